"""Opens recorded videos."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.sources.ffmpeg import NO_FFMPEG, has_ffmpeg
from vision.sources.frames import Frame, with_holds
from vision.sources.photo import DAMAGED, Unreadable

SUFFIXES = frozenset({".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm", ".mjpeg", ".mpg", ".wmv"})
USUAL_RATE = 30.0
LONGEST_FRAME = 60.0  # seconds; a larger step in a file's own times is cut to this
LOOSE_END = 1.0  # seconds by which a sound file may overstate its length
LEAST_RATE, MOST_RATE = 0.5, 1000  # frames a second; a file that states another is not believed


class Video:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise Unreadable("there is no such file. Check the name.")
        # An absolute path, since FFmpeg takes what comes before a colon for a protocol.
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        # FFmpeg will also draw any text file as a film.
        codec = int(self._capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(8, "little", signed=True)
        if not self._capture.isOpened() or codec.startswith(b"ansi") or not self._capture.grab():
            if path.suffix.lower() in SUFFIXES:
                raise Unreadable(DAMAGED if has_ffmpeg() else NO_FFMPEG)
            raise Unreadable("it is not a photo or a video. Use JPEG, PNG, WebP, HEIC or MP4.")
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (rate if LEAST_RATE <= rate <= MOST_RATE else USUAL_RATE)
        self.length = max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        self.cut_short = ""  # a warning, once the frames have run out before they should

    @property
    def seconds(self) -> float:
        """The length that the file states."""
        return self.length * self._step

    def frames(self) -> Iterator[Frame]:
        """Yields each frame the right way up, and again while it is held. It can be called once."""
        return with_holds(self._decoded())

    def _decoded(self) -> Iterator[Frame]:
        number, time, stamp = 0, 0.0, self._stamp()
        try:
            while True:
                ok, picture = self._capture.retrieve()
                if ok:
                    yield Frame(number, time, np.asarray(picture, np.uint8))
                if not self._capture.grab():
                    self._ended(max(time, stamp) + self._step)
                    return
                # Phones film at an uneven rate, so the file's own times come first.
                step, stamp = self._stamp() - stamp, self._stamp()
                number, time = (
                    number + 1,
                    time + (min(step, LONGEST_FRAME) if step > 0 else self._step),
                )
        finally:
            self._capture.release()

    def _ended(self, seconds: float) -> None:
        if seconds + LOOSE_END < self.seconds:
            self.cut_short = (
                f"only the first {seconds:.0f} of its {self.seconds:.0f} seconds could be read. "
                "Copy or save it again."
            )

    def _stamp(self) -> float:
        return self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
