"""Cheap looks at thumbnails: what moves, and what stands in front of the table."""

from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.layout import Picture
from vision.pyramid import Pyramid
from vision.reading import Die

SIDE = 320
MEMORY = 3.0  # seconds of glances that are kept
ABSORB = 6.0  # whatever keeps still this long is part of the table
ABSORB_UPHEAVAL = 0.4  # the same, after the light has changed or the camera has moved
UNSETTLED = 1.7  # and for how long that holds
GHOST_STILL = 0.2
LEAST_CHANGE = 11  # of 255
FAINT = 0.45  # as a share of that
LEAST_PIXELS = 4
DARK, BURNT_OUT = 24, 250
SQUARE = np.ones((3, 3), np.uint8)
Mask = NDArray[np.bool_]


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
        tint = _largest(cv2.absdiff(now, table * cv2.merge([dimming] * 3)))
        edge = cv2.morphologyEx(dimming, cv2.MORPH_GRADIENT, SQUARE) > 0.25
        unlike = (tint > 6 + 0.05 * _largest(now)) | edge | (dimming < 0.3) | (dimming > 1.5)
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


class Backdrop:
    """The last few seconds, and the table behind them."""

    def __init__(self, pyramid: Pyramid, time: float) -> None:
        self.shape = pyramid.width, pyramid.height
        self.zoom = min(1, SIDE / max(self.shape))
        small = self._shrink(pyramid)
        self.glances = deque([Glance(time, small, np.zeros(small.shape[:2], np.uint8), small)])
        self._stirred = np.full(small.shape[:2], time)
        self._absorbed, self._upheaved = time, time - UNSETTLED

    @property
    def now(self) -> Glance:
        return self.glances[-1]

    def add(self, pyramid: Pyramid, time: float, lying: list[Die], lost: list[Die]) -> None:
        """The dice `lying` in sight will be picked up, so they never become part of the table."""
        small, last = self._shrink(pyramid), self.now
        difference, noise = _difference(small, last.small)
        motion = _above(difference, _least_change(noise))
        self.glances.append(Glance(time, small, motion, self._table(last, lying, lost), noise))
        if self.now.moving:
            self._stirred[motion > 0] = time
        while self.glances[0].time < time - MEMORY:
            self.glances.popleft()

    def _table(self, last: Glance, lying: list[Die], lost: list[Die]) -> Picture:
        if last.time - self._absorbed < ABSORB_UPHEAVAL:
            return last.table
        self._absorbed = last.time
        self._upheaved = last.time if last.upheaval else self._upheaved
        patience = ABSORB_UPHEAVAL if last.time - self._upheaved < UNSETTLED else ABSORB
        # The inside of a plain sleeve never seems to move, so it goes by its edges.
        stirred = (self._stirred > last.time - patience).astype(np.uint8)
        busy = np.asarray(cv2.dilate(stirred, SQUARE, iterations=3), np.uint8)
        restless = self._stirred > last.time - GHOST_STILL
        busy[_ghosts(last, restless, self._places(lost, 0.2) > 0)] = 0
        busy |= self._places(lying, 1.1)
        return np.asarray(cv2.copyTo(last.lit_table, busy, last.small.copy()), np.uint8)

    def _places(self, dice: list[Die], reach: float) -> NDArray[np.uint8]:
        mask = np.zeros(self._stirred.shape, np.uint8)
        for die in (each.moved(zoom=self.zoom) for each in dice):
            cv2.circle(mask, (round(die.x), round(die.y)), round(die.size * reach), (1,), -1)
        return mask

    def _shrink(self, pyramid: Pyramid) -> Picture:
        return np.asarray(cv2.blur(pyramid.whole(self.zoom), (2, 2)), np.uint8)


def changes(a: MatLike, b: MatLike) -> MatLike:
    """1 where two thumbnails differ by more than their noise."""
    difference, noise = _difference(a, b)
    return _above(difference, _least_change(noise))


def _difference(a: MatLike, b: MatLike) -> tuple[MatLike, float]:
    """With its median, which is mostly noise."""
    difference = _largest(cv2.absdiff(a, b))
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


def _ghosts(glance: Glance, stirred: Mask, lost: Mask) -> Mask:
    """Where something has been taken away: a die was lost there, or only the table has its rim."""
    patches = cv2.dilate(glance.front, SQUARE)
    count, numbered = cv2.connectedComponents(patches)
    labels = np.asarray(numbered, np.int32)
    rim = patches > cv2.erode(glance.front, SQUARE, iterations=2)
    now, before = (
        np.bincount(
            labels[rim], _largest(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, SQUARE))[rim], count
        )
        for each in (glance.small, glance.table)
    )
    still = np.bincount(labels[stirred], minlength=count) < LEAST_PIXELS
    emptied = np.bincount(labels[lost], minlength=count) > 0
    table_or_arm = np.concatenate([[0], labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    emptied[table_or_arm] = False
    return np.asarray((still & (emptied | (before > 1.5 * now)))[labels])


def _largest(channels: MatLike) -> MatLike:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)
