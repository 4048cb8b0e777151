"""Remembers the last few seconds, and learns what the bare table looks like."""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.glance import LEAST_PIXELS, SQUARE, Glance, largest
from vision.layout import Picture
from vision.pyramid import Pyramid
from vision.reading import Die

SIDE = 320
MEMORY = 3.0  # seconds of glances that are kept
ABSORB = 6.0  # whatever keeps still this long is part of the table
ABSORB_UPHEAVAL = 0.4  # the same, after the light has changed or the camera has moved
UNSETTLED = 1.7  # and for how long that holds
GHOST_STILL = 0.2
Mask = NDArray[np.bool_]


class Backdrop:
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
        table = self._table(self.now, lying, lost)
        self.glances.append(self.now.then(time, self._shrink(pyramid), table))
        if self.now.moving:
            self._stirred[self.now.motion > 0] = time
        while self.glances[0].time < time - MEMORY:
            self.glances.popleft()

    def _table(self, last: Glance, lying: list[Die], lost: list[Die]) -> Picture:
        if last.time - self._absorbed < ABSORB_UPHEAVAL:
            return last.table
        self._absorbed = last.time
        if aligned := _after_bump(last):
            last = aligned
        self._upheaved = last.time if aligned or last.upheaval else self._upheaved
        stirred = self._stirred > last.time - ABSORB
        if last.time - self._upheaved < UNSETTLED:
            # What is left of a shifted pattern is thin, and a hand is not.
            thick = cv2.morphologyEx(last.front, cv2.MORPH_OPEN, SQUARE, iterations=6) > 0
            stirred &= (self._stirred > last.time - ABSORB_UPHEAVAL) | (thick & (not last.upheaval))
        # The inside of a plain sleeve never seems to move, so it goes by its edges.
        busy = np.asarray(cv2.dilate(stirred.astype(np.uint8), SQUARE, iterations=3), np.uint8)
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


def _after_bump(glance: Glance) -> Glance | None:
    """The glance with its table moved into place, if the camera has moved."""
    if cv2.countNonZero(glance.front) < glance.front.size / 25:
        return None
    now, before = (each[..., 1].astype(np.float32) for each in (glance.small, glance.table))
    shift, agreement = cv2.phaseCorrelate(before, now)
    if agreement < 0.15 or max(map(abs, shift)) < 0.6:
        return None
    warp, table = np.column_stack([np.eye(2), shift]), glance.small.copy()
    cv2.warpAffine(
        glance.lit_table, warp, now.shape[::-1], table, borderMode=cv2.BORDER_TRANSPARENT
    )
    return replace(glance, table=table)


def _ghosts(glance: Glance, stirred: Mask, lost: Mask) -> Mask:
    """Still patches that are no thing: mere shade, or where something has been taken away.

    That is where a die was lost, or where the table has a rim and the glance has none.
    """
    patches = cv2.dilate(glance.front, SQUARE)
    count, numbered = cv2.connectedComponents(patches)
    labels = np.asarray(numbered, np.int32)
    rim = patches > cv2.erode(glance.front, SQUARE, iterations=2)
    now, before = (
        np.bincount(
            labels[rim], largest(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, SQUARE))[rim], count
        )
        for each in (glance.small, glance.table)
    )
    still = np.bincount(labels[stirred], minlength=count) < LEAST_PIXELS
    emptied = np.bincount(labels[lost], minlength=count) > 0
    table_or_arm = np.concatenate([[0], labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    emptied[table_or_arm] = False
    solid, whole = (
        np.bincount(labels[m > 0], minlength=count) for m in (glance.solid, glance.front)
    )
    shade = solid < 0.15 * whole
    return np.asarray((still & (shade | emptied | (before > 1.5 * now)))[labels])
