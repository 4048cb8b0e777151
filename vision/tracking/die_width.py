"""How wide this family's dice are in the picture, learnt from those that are thrown."""

import math
import statistics
from collections import deque
from collections.abc import Iterable

REMEMBERED = 9  # dice: a throw of other dice outvotes the old ones, and a few odd things cannot
ENOUGH = 3
TOLERANCE = 0.25  # of the logarithm. Evidence is in die widths, so the width seldom changes.


class DieWidth:
    def __init__(self) -> None:
        self.pixels: float | None = None  # of the thumbnail
        self._seen: deque[float] = deque(maxlen=REMEMBERED)

    @property
    def trusted(self) -> bool:
        """Whether so many dice gave it that it is not the width of one odd thing."""
        return len(self._seen) >= ENOUGH

    def learn(self, widths: Iterable[float]) -> None:
        self._seen += widths
        if self._seen:
            usual = statistics.median(self._seen)
            if self.pixels is None or abs(math.log(usual / self.pixels)) > TOLERANCE:
                self.pixels = usual
