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
        return [
            cv2.morphologyEx(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), cv2.MORPH_GRADIENT, SQUARE)
            for each in (self.small, self.table)
        ]

    def unlike(self, earlier: "Observation") -> MatLike:
        """1 where it differs from an earlier background, allowing for the light and the shift."""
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
