"""Sorts what stands in front of the table into hands and loose dice, by size alone."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.glance import SQUARE
from vision.reading import Die

# Areas are in die faces, and leave out the dice that are known.
HAND = 14
HAND_AT_EDGE = 2.5  # an arm has to come from outside the picture
LOOSE_DIE = (0.45, 4.5)
DIE_RADIUS = 0.95  # with its sides and its own shadow


class Loose(NamedTuple):
    """Something the size of a die. Its place is in die widths."""

    x: float
    y: float
    at_edge: bool
    moving: bool
    alone: bool  # it touches no known die, whose side or shadow it might be


class Shapes:
    def __init__(self, mask: MatLike, dice: Sequence[Die], width: float) -> None:
        """`dice` and their `width` are at the scale of the mask."""
        self._width = width
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, SQUARE)
        count, labels, self._boxes, self._middles = cv2.connectedComponentsWithStats(joined)
        self._labels = np.asarray(labels, np.int32)
        for die in dice:
            cv2.circle(joined, (round(die.x), round(die.y)), round(die.size * DIE_RADIUS), (0,), -1)
        self._unknown = joined > 0
        self._areas = np.bincount(self._labels[self._unknown], minlength=count) / width**2
        self._alone = self._areas * width**2 > 0.9 * self._boxes[:, cv2.CC_STAT_AREA]
        rim = self._labels[0], self._labels[-1], self._labels[:, 0], self._labels[:, -1]
        self._at_edge = np.bincount(np.concatenate(rim), minlength=count) > 0
        self._hands = self._areas > np.where(self._at_edge, HAND_AT_EDGE, HAND)

    def hand_near(self, die: Die, reach: float = 0.9) -> bool:
        return bool(self._hands[self._labels[around(die, reach)]].any())

    def loose(self, motion: MatLike) -> list[Loose]:
        stirred = self._labels[self._unknown & (motion > 0)]
        moving = np.bincount(stirred, minlength=len(self._areas)) / self._width**2 > 0.12
        sized = (self._areas > LOOSE_DIE[0]) & (self._areas < LOOSE_DIE[1]) & ~self._hands
        found = []
        for label in np.flatnonzero(sized):
            wide, tall, pixels = self._boxes[label, 2:]
            stout = pixels > 0.35 * wide * tall and min(wide, tall) > 0.6 * self._width
            if stout or self._at_edge[label]:
                x, y = (self._middles[label] / self._width).tolist()
                flags = (bool(each[label]) for each in (self._at_edge, moving, self._alone))
                found.append(Loose(x, y, *flags))
        return found


def around(die: Die, reach: float) -> tuple[slice, slice]:
    """The rows and columns within `reach` widths of a die's middle."""
    half = max(2, round(die.size * reach))
    rows, columns = (
        slice(max(0, round(at) - half), max(1, round(at) + half + 1)) for at in (die.y, die.x)
    )
    return rows, columns


def look_alike(a: MatLike, b: MatLike, die: Die) -> bool:
    """Whether a die's place looks the same in two thumbnails, however brightly lit."""
    face = around(die, 0.5)
    first, second = a[face], b[face]
    if not first.size:
        return False
    gain = (sum(cv2.mean(first)) + 3) / (sum(cv2.mean(second)) + 3)
    lit = cv2.convertScaleAbs(second, alpha=min(1.7, max(0.6, gain)))
    spread = float(cv2.meanStdDev(a[around(die, 0.7)])[1].sum()) / 3
    return cv2.norm(first, lit, cv2.NORM_L1) / first.size < 2.5 + 0.25 * spread
