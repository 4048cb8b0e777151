"""Opens a webcam briefly to see what it gives, in a child process in case it crashes or hangs."""

import statistics
import time
from contextlib import closing
from enum import IntEnum
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from vision import Reader, Reading
from vision.reading import overlay
from vision.reading.advice import is_blind
from vision.sources import webcams
from vision.sources.camera import pictures, why_no_picture
from web.camera.health import BLACK
from web.camera.messages import Mode
from web.camera.process import prepare_child
from web.children import Died, Stopped, Worker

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


class Trials(Worker):
    def __init__(self) -> None:
        super().__init__("camera trials")

    def run(self, name: str) -> Trial | None:
        """Tries the webcam with this name. It gives None if `stop` is called meanwhile."""
        try:
            return self.call(partial(_try, name), TIMEOUT)
        except Stopped:
            return None
        except Died:
            return Trial(NO_ANSWER)


@cache
def _prepared_reader() -> Reader:
    prepare_child()
    webcams.ask_permission()
    return Reader()


def _try(name: str) -> Trial:
    reader = _prepared_reader()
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
