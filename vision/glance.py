"""One cheap look at a thumbnail: what moves, and what stands in front of the table."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.layout import Picture

LEAST_CHANGE = 11  # of 255
FAINT = 0.45  # as a share of that
LEAST_PIXELS = 4
DARK, BURNT_OUT = 24, 250
SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Glance:
    time: float
    small: Picture
    motion: MatLike = field(repr=False)  # since the glance before
    table: Picture = field(repr=False)  # as it lay before whatever is going on now
    noise: float = 0  # the usual difference from the glance before

    @cached_property
    def moving(self) -> bool:
        return cv2.countNonZero(self.motion) >= LEAST_PIXELS

    @cached_property
    def front(self) -> MatLike:
        """Where the picture is not the table: dice, hands and their shadows."""
        difference, noise = _difference(self.small, self.lit_table)
        least = _least_change(min(noise, self.noise + 1))  # any more is the camera having moved
        # A hand may be nearly the table's colour, but then it differs a little everywhere.
        faint = cv2.blur(_above(difference, least * FAINT), (7, 7))
        return cv2.max(_above(difference, least), faint)

    @cached_property
    def solid(self) -> MatLike:
        """The same without soft shadows, which only dim the table's own colour."""
        now, table = self.small.astype(np.float32), self.lit_table.astype(np.float32)
        add = np.ones((1, 3))
        dimming = cv2.divide(cv2.transform(now * table, add), cv2.transform(table * table + 1, add))
        tint = largest(cv2.absdiff(now, table * cv2.merge([dimming] * 3)))
        edge = cv2.morphologyEx(dimming, cv2.MORPH_GRADIENT, SQUARE) > 0.25
        unlike = (tint > 6 + 0.05 * largest(now)) | edge | (dimming < 0.3) | (dimming > 1.5)
        return np.asarray(self.front & unlike.astype(np.uint8))

    @cached_property
    def upheaval(self) -> bool:
        """So much differs from the table that the camera or the light must have changed."""
        tiles = cv2.resize(self.front * 255, (8, 8), interpolation=cv2.INTER_AREA)
        return bool((tiles > 12).mean() > 0.7)

    @cached_property
    def lit_table(self) -> MatLike:
        """The table in this light. Cameras change their exposure whenever a hand comes in."""
        now, table = (cv2.split(each[::6, ::6]) for each in (self.small, self.table))
        return cv2.transform(self.table, np.diag(list(map(_gain, now, table))))

    def then(self, time: float, small: Picture, table: Picture) -> "Glance":
        difference, noise = _difference(small, self.small)
        return Glance(time, small, _above(difference, _least_change(noise)), table, noise)


def changes(a: MatLike, b: MatLike) -> MatLike:
    """1 where two thumbnails differ by more than their noise."""
    difference, noise = _difference(a, b)
    return _above(difference, _least_change(noise))


def _difference(a: MatLike, b: MatLike) -> tuple[MatLike, float]:
    """With its median, which is mostly noise."""
    difference = largest(cv2.absdiff(a, b))
    return difference, _middle(difference[::8, ::8])


def _least_change(noise: float) -> float:
    return LEAST_CHANGE + 2.5 * min(10, noise)


def _above(values: MatLike, least: float) -> MatLike:
    return cv2.threshold(values, least, 1, cv2.THRESH_BINARY)[1]


def _middle(values: MatLike) -> float:
    """A median, several times quicker than NumPy's on so few."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def _gain(now: MatLike, before: MatLike) -> float:
    """How much brighter one channel has become. Black and burnt-out parts cannot tell."""
    telling = (before > DARK) & (before < BURNT_OUT) & (now < BURNT_OUT)
    if telling.mean() < 0.2:
        return 1
    return _middle(now[telling].astype(np.float32) / before[telling])


def largest(channels: MatLike) -> MatLike:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)
