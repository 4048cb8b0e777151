"""Opens a webcam briefly to see what it gives, in a child process in case it crashes or hangs."""

import multiprocessing
import statistics
import threading
import time
from contextlib import closing, suppress
from enum import IntEnum
from itertools import pairwise
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from vision import Reader, Reading
from vision.reading import overlay
from vision.reading.advice import is_blind
from vision.sources import webcams
from vision.sources.camera import pictures, why_no_picture
from web.live.camera_health import BLACK
from web.live.camera_process import EXIT_TIMEOUT, prepare_child
from web.live.messages import Mode

# In seconds.
WARM_UP = 1.2  # from the first picture, for the exposure to settle
TIMEOUT = 25.0  # for the process to start, and for a stalled read to end
LEAST_DICE = 2  # one may be anything in a room

NO_ANSWER = "The camera does not answer. Unplug it, and plug it in again."
GONE = "The camera is no longer there."


class PictureQuality(IntEnum):
    NO_PICTURE = 0
    BLACK = 1
    PICTURE = 2
    DICE = 3


class Trial(NamedTuple):
    problem: str = ""
    jpeg: bytes | None = None
    dice: int = 0  # that were plainly seen
    mode: Mode | None = None

    @property
    def quality(self) -> PictureQuality:
        if self.jpeg is None:
            return PictureQuality.NO_PICTURE
        return (
            PictureQuality.BLACK
            if self.problem
            else PictureQuality.DICE
            if self.dice
            else PictureQuality.PICTURE
        )


def sure_dice(reading: Reading) -> int:
    count = sum(not die.doubt for die in reading.dice)
    return count if count >= LEAST_DICE else 0


class Trials:
    """Runs trials one at a time, in a child process. Safe from any thread."""

    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._child: tuple[BaseProcess, Connection] | None = None

    def run(self, name: str) -> Trial | None:
        """Tries the webcam with this name. It gives None if `stop` is called meanwhile."""
        with self._one_at_a_time:
            child = self._child = self._child or _start()
            with suppress(EOFError, OSError):
                child[1].send(name)
                if child[1].poll(TIMEOUT):
                    trial: Trial = child[1].recv()
                    return trial
            if child is not self._child:
                return None
            self.stop()
            return Trial(NO_ANSWER)

    def stop_if_idle(self) -> None:
        """Ends the process, unless a trial is under way."""
        if self._one_at_a_time.acquire(blocking=False):
            self.stop()
            self._one_at_a_time.release()

    def stop(self) -> None:
        """Ends the process. Once this returns, the camera is free."""
        child, self._child = self._child, None
        if child:
            child[0].kill()
            child[0].join(EXIT_TIMEOUT)


def _start() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), name="camera trials", daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    prepare_child()
    reader = Reader()
    webcams.ask_permission()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_try(pipe.recv(), reader))


def _try(name: str, reader: Reader) -> Trial:
    if (webcam := webcams.find(name)) is None:
        return Trial(GONE)
    times, picture = list[float](), None
    with closing(pictures(webcam.number)) as coming:
        for picture in coming:  # noqa: B007
            times.append(time.perf_counter())
            if times[-1] - times[0] > WARM_UP:
                break
    if picture is None or len(times) < 2:
        return Trial(why_no_picture(webcam))
    # The later half, since a camera's first frames come unevenly.
    steps = [after - before for before, after in pairwise(times[(len(times) - 1) // 2 :])]
    mode = Mode(picture.shape[1], picture.shape[0], 1 / statistics.mean(steps))
    dice = sure_dice(reader.read(picture))
    return Trial(BLACK * is_blind(picture), overlay.jpeg(picture), dice, mode)
