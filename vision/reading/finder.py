"""Finds where top faces may be. It errs towards too many: the face net weeds them out."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import nets
from vision.reading.layout import FINDER_DIE, FINDER_STRIDE, Floats, Picture, finder_input
from vision.reading.pyramid import Pyramid

LEAST_HEAT = 0.22
MOST_SPOTS = 64
STEP = 8  # the net's own stride
BRIGHT = 200
MOST_GAIN = 4


class Spot(NamedTuple):
    x: float
    y: float
    size: float
    heat: float

    def overlaps(self, other: "Spot") -> bool:
        near = math.hypot(self.x - other.x, self.y - other.y) < 0.3 * min(self.size, other.size)
        return near and 0.6 < self.size / other.size < 1 / 0.6


class Finder:
    def __init__(self, net: cv2.dnn.Net | None = None) -> None:
        self._net = net or nets.load("finder")

    def find(self, pyramid: Pyramid, zooms: Sequence[float]) -> list[Spot]:
        """The likeliest first. Each zoom finds the dice that it brings to 10 to 30 pixels."""
        levels = [pyramid.whole(zoom) for zoom in zooms]
        sheet, corners = _one_sheet(levels)
        gain = min(MOST_GAIN, BRIGHT / (int(sheet[::2, ::2].max()) + 1))
        if gain > 1:
            sheet = np.asarray(cv2.convertScaleAbs(sheet, alpha=gain), np.uint8)
        self._net.setInput(finder_input(sheet[None]))
        spots: list[Spot] = []
        for x, y, size, heat in _peaks(np.asarray(self._net.forward()[0], np.float32)):
            for level, (left, top) in zip(levels, corners, strict=True):
                across, down = (x - left + 0.5) / level.shape[1], (y - top + 0.5) / len(level)
                if 0 <= across <= 1 and 0 <= down <= 1:
                    width = size * pyramid.width / level.shape[1]
                    spot = Spot(
                        across * pyramid.width - 0.5, down * pyramid.height - 0.5, width, heat
                    )
                    if not any(spot.overlaps(other) for other in spots):
                        spots.append(spot)
            if len(spots) >= MOST_SPOTS:
                break
        return spots


def _one_sheet(levels: list[Picture]) -> tuple[Picture, list[tuple[int, int]]]:
    """The levels in one picture, so that the net runs once: the first, then a row of the rest."""
    padded = [_padded(level) for level in levels]
    lefts = accumulate((level.shape[1] for level in padded[1:-1]), initial=0)
    corners = [(0, 0), *((left, len(padded[0])) for left in lefts)][: len(levels)]
    ends = [(x + p.shape[1], y + len(p)) for p, (x, y) in zip(padded, corners, strict=True)]
    width, height = np.max(ends, axis=0)
    sheet = np.zeros((height, width, 3), np.uint8)
    for level, (x, y), (right, bottom) in zip(padded, corners, ends, strict=True):
        sheet[y:bottom, x:right] = level
    return sheet, corners


def _padded(level: Picture) -> cv2.typing.MatLike:
    below, beside = (STEP - side % STEP for side in level.shape[:2])
    return cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_REPLICATE)


def _peaks(marks: Floats) -> Iterator[Spot]:
    logits = marks[0]
    highest = cv2.dilate(logits, np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero(
        (logits >= highest) & (logits > math.log(LEAST_HEAT / (1 - LEAST_HEAT)))
    )
    for i in np.argsort(-logits[rows, columns]):
        logit, dx, dy, growth = marks[:, rows[i], columns[i]].tolist()
        x, y = ((at + 0.5) * FINDER_STRIDE - 0.5 for at in (columns[i] + dx, rows[i] + dy))
        yield Spot(
            float(x), float(y), FINDER_DIE * math.exp(growth / 4), 1 / (1 + math.exp(-logit))
        )
