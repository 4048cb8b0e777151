"""Where live frames come from: a film at its own pace, or a feed that something else fills."""

import threading
import time
from collections.abc import Iterator
from typing import Protocol

from vision.reading.layout import Picture
from vision.sources.frames import Frame

MOST_LAG = 0.5  # seconds; a film that falls further behind goes on from there, and does not rush


class Source(Protocol):
    problem: str  # why no frames come, and what to do about it

    def next_frame(self, timeout: float) -> Frame | None: ...

    def close(self) -> None: ...


class Feed:
    """Holds only the newest frame, so that the picture never lags."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._count, self._woken = 0, False

    def put(self, picture: Picture, taken: float) -> None:
        with self._changed:
            self._newest, self._count = Frame(self._count, taken, picture), self._count + 1
            self._changed.notify_all()

    def wake(self) -> None:
        """Cuts short the wait for a frame."""
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def next_frame(self, timeout: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not None or self._woken, timeout)
            frame, self._newest, self._woken = self._newest, None, False
            return frame

    def close(self) -> None:
        self.next_frame(0)


class Frames(Protocol):
    cut_short: str  # a warning, once the frames have run out before they should

    def frames(self) -> Iterator[Frame]: ...


class Recording:
    """Gives every frame from `start` on.

    A `paced` one goes no faster than it was filmed, except between the two times of `hurried`.
    """

    def __init__(
        self, film: Frames, start: float, paced: bool, hurried: tuple[float, float]
    ) -> None:
        self.problem, self.cut_short = "The film has ended. Start a new game to see it again.", ""
        self._film, self._paced, self._hurried = film, paced, hurried
        self._frames: Iterator[Frame] = (each for each in film.frames() if each.time >= start)
        self._began: float | None = None

    def next_frame(self, timeout: float) -> Frame | None:
        frame = next(self._frames, None)
        if frame is None:
            if self._film.cut_short:
                self.cut_short = self._film.cut_short
                self.problem = f"The film is cut short: {self.cut_short}"
            time.sleep(timeout if self._began is None or self._paced else 0)
            self._began = None
            return None
        start = time.monotonic() - frame.time  # had this frame been due now
        hurried = self._hurried[0] <= frame.time < self._hurried[1]
        if self._began is None or start - self._began > MOST_LAG or hurried:
            self._began = start
        if self._paced:
            time.sleep(max(0, self._began - start))
        return frame

    def close(self) -> None:
        self._frames = iter(())
