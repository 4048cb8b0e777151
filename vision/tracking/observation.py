"""One frame as the tracker sees it.

Places are in table coordinates: pixels of the thumbnail, with the camera's shake taken out. So
they hold when the camera is bumped, or changes the size of its pictures.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.results import Point
from vision.tracking import steadying

SIDE = 320  # of a thumbnail
LEAST_PIXELS = 4  # fewer than this that change are noise
SQUARE = np.ones((3, 3), np.uint8)
SHARP = 12  # of 255, from one pixel to the next but one
LOGARITHM = np.log(24 + np.arange(256, dtype=np.float32))
SHARP_RATIO = 0.04  # the spread of that, over six pixels across an edge
SHADE = 11  # pairs of pixels, over which a pattern is looked for
UNLIKE = 25  # of 255, from a background of some time ago
UPHEAVAL = 0.75  # of the picture's tiles
TILE_CHANGED = 0.1  # of its pixels


@dataclass(frozen=True)
class Observation:
    time: float
    shift: Point  # of the picture from the table
    gain: tuple[float, ...]  # of each channel, since the first observation
    small: MatLike = field(repr=False)  # the thumbnail, shifted to whole pixels of the table
    table: MatLike = field(repr=False)  # the background, in this light
    motion: MatLike = field(repr=False)  # 1 where it differs from the observation before
    front: MatLike = field(repr=False)  # 1 where it differs from the background
    earlier: "tuple[Observation, ...]" = field(default=(), repr=False)  # for their backgrounds
    least: float = 0  # of 255: a smaller change is grain

    @cached_property
    def moving(self) -> bool:
        return cv2.countNonZero(self.motion) >= LEAST_PIXELS

    @cached_property
    def upheaval(self) -> bool:
        """So much differs from the background that the camera or the lamps must have moved."""
        if cv2.countNonZero(self.front) < UPHEAVAL * TILE_CHANGED * self.front.size:
            return False
        rows, columns = (np.arange(9) * side // 8 for side in self.front.shape)
        sums = cv2.integral(self.front)[rows][:, columns]
        tiles = sums[1:, 1:] - sums[1:, :-1] - sums[:-1, 1:] + sums[:-1, :-1]
        return bool((tiles > TILE_CHANGED * self.front.size / 64).mean() > UPHEAVAL)

    def solid(self, part: Callable[[MatLike], MatLike]) -> MatLike:
        """A part of the front, without shadows, which only dim the table's own colour."""
        now, table = (part(each).astype(np.float32) for each in (self.small, self.table))
        add = np.ones((1, 3))
        dimming = cv2.divide(cv2.transform(now * table, add), cv2.transform(table * table + 1, add))
        tint = largest(cv2.absdiff(now, table * cv2.merge([dimming] * 3)))
        unlike = (tint > 6 + 0.05 * largest(now)) | (dimming < 0.25) | (dimming > 1.08)
        return np.asarray(part(self.front) & unlike.view(np.uint8))

    @cached_property
    def outline(self) -> MatLike:
        """1 at sharp edges that the background lacks. Soft shade has none."""
        now, before = self._edges
        return cv2.threshold(cv2.subtract(now, before), SHARP, 1, cv2.THRESH_BINARY)[1]

    @cached_property
    def vanished(self) -> MatLike:
        """1 at sharp edges that only the background has."""
        now, before = self._edges
        return cv2.threshold(cv2.subtract(before, now), SHARP, 1, cv2.THRESH_BINARY)[1]

    @cached_property
    def _edges(self) -> list[MatLike]:
        return [cv2.morphologyEx(each, cv2.MORPH_GRADIENT, SQUARE) for each in self._greys]

    @cached_property
    def occluded(self) -> MatLike:
        """1 where an edge has come or gone, however the light there has changed."""
        most, _, unexplained = self._patterns
        return self._enlarged((unexplained > SHARP_RATIO**2 + 0.3 * most).view(np.uint8))

    @cached_property
    def shaded(self) -> MatLike:
        """1 where the table's own pattern still shows all round, as it does through a shadow."""
        most, least, unexplained = self._patterns
        shows = (least > SHARP_RATIO**2 / 4) & (unexplained < 0.3 * most)
        hidden = unexplained > SHARP_RATIO**2 + 0.5 * most
        votes = cv2.blur(shows.astype(np.float32) - hidden, (SHADE, SHADE))
        return self._enlarged((votes > 0.03).view(np.uint8))

    @cached_property
    def _patterns(self) -> tuple[MatLike, MatLike, MatLike]:
        """Local variances: the larger, the smaller, and what the one leaves of the other."""
        a, b = (cv2.LUT(cv2.pyrDown(each), LOGARITHM) for each in self._greys)
        a, b, aa, bb, ab = (cv2.blur(each, (3, 3)) for each in (a, b, a * a, b * b, a * b))
        aa, bb, ab = aa - a * a, bb - b * b, np.maximum(0, ab - a * b)
        most, least = cv2.max(aa, bb), cv2.min(aa, bb)
        return most, least, most - ab * ab / (least + SHARP_RATIO**2 / 50)

    def _enlarged(self, mask: MatLike) -> MatLike:
        return cv2.resize(mask, self.front.shape[::-1], interpolation=cv2.INTER_NEAREST)

    @cached_property
    def _greys(self) -> list[MatLike]:
        return [cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (self.small, self.table)]

    @cached_property
    def unlike_earlier(self) -> list[MatLike]:
        """1 where it differs from each earlier background, allowing for the light and the shift."""
        return [self._unlike(each) for each in self.earlier]

    def _unlike(self, earlier: "Observation") -> MatLike:
        dx, dy = (
            round(now) - round(was) for now, was in zip(self.shift, earlier.shift, strict=True)
        )
        table = steadying.shifted(earlier.table, dx, dy, self.small)
        lit = cv2.transform(table, np.diag(np.divide(self.gain, earlier.gain)))
        return cv2.threshold(largest(cv2.absdiff(self.small, lit)), UNLIKE, 1, cv2.THRESH_BINARY)[1]

    def pixel(self, place: Point) -> tuple[int, int]:
        """The column and row of a place, in this observation's pictures."""
        (x, y), (dx, dy) = place, self.shift
        return round(x) + round(dx), round(y) + round(dy)

    def place(self, column: float, row: float) -> Point:
        return column - round(self.shift[0]), row - round(self.shift[1])

    def around(self, picture: MatLike, place: Point, reach: float) -> MatLike:
        """The square about a place in one of these pictures, cut short at the edges."""
        (x, y), half = self.pixel(place), max(1, round(reach))
        return picture[
            max(0, y - half) : max(0, y + half + 1), max(0, x - half) : max(0, x + half + 1)
        ]


def largest(channels: MatLike) -> MatLike:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)
