"""Finds where top faces may be. It errs towards too many: the face net weeds them out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import nets
from vision.reading.layout import (
    FINDER_DIE,
    FINDER_STRIDE,
    Floats,
    Picture,
    finder_input,
    turned_back,
)
from vision.reading.pyramid import Pyramid

LEAST_HEAT = 0.22
MOST_SPOTS = 64
STEP = 8  # the net's own stride
CONTEXT = 16  # pixels about a box that the net is also shown
BRIGHT = 200
MOST_GAIN = 4


class Spot(NamedTuple):
    x: float
    y: float
    size: float
    heat: float

    def size_gap(self, other: "Spot") -> float:
        return abs(math.log(self.size / other.size))

    def overlaps(self, other: "Spot") -> bool:
        near = math.hypot(self.x - other.x, self.y - other.y) < 0.3 * min(self.size, other.size)
        return near and 0.6 < self.size / other.size < 1 / 0.6


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, spot: Spot) -> bool:
        return self.left <= spot.x + 0.5 < self.right and self.top <= spot.y + 0.5 < self.bottom

    def union(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def padded_area(self, margin: float) -> float:
        return (self.right - self.left + 2 * margin) * (self.bottom - self.top + 2 * margin)


class Finder:
    def __init__(self, net: cv2.dnn.Net | None = None, least_heat: float = LEAST_HEAT) -> None:
        self._net = net or nets.load("finder")
        self._least = math.log(least_heat / (1 - least_heat))

    def find(self, pyramid: Pyramid, zooms: Sequence[float], keenness: float = 0) -> list[Spot]:
        """The likeliest first. Each zoom finds the dice that it brings to 10 to 30 pixels.

        `keenness` lowers the least heat, as log odds.
        """
        levels = [pyramid.whole(zoom) for zoom in zooms]
        sheet, corners = _one_sheet(levels)
        spots: list[Spot] = []
        marks = self._marks(sheet, _gain(sheet), pyramid.turns)
        for x, y, size, heat in _peaks(marks, self._least - keenness):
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

    def find_within(self, pyramid: Pyramid, zoom: float, boxes: Iterable[Box]) -> list[Spot]:
        """As `find`, in these parts of the picture alone. The cost goes by their area."""
        level = pyramid.whole(zoom)
        sheet, gain = np.asarray(_padded(level), np.uint8), _gain(level)
        across, down = level.shape[1] / pyramid.width, len(level) / pyramid.height
        spots: list[Spot] = []
        for box in boxes:
            columns, rows = _span(box.left, box.right, across), _span(box.top, box.bottom, down)
            marks = self._marks(sheet[rows, columns], gain, pyramid.turns)
            for x, y, size, heat in _peaks(marks, self._least):
                x, y = (columns.start + x + 0.5) / across - 0.5, (rows.start + y + 0.5) / down - 0.5
                if box.holds(spot := Spot(x, y, size / across, heat)):
                    spots.append(spot)
        return apart(spots)

    def _marks(self, picture: Picture, gain: float, turns: int) -> Floats:
        if gain > 1:
            picture = np.asarray(cv2.convertScaleAbs(picture, alpha=gain), np.uint8)
        self._net.setInput(finder_input(np.rot90(picture, turns)[None]))
        marks = np.rot90(np.asarray(self._net.forward()[0], np.float32), -turns, (1, 2))
        marks[1], marks[2] = turned_back(marks[1], marks[2], turns)
        return marks


def apart(spots: Iterable[Spot]) -> list[Spot]:
    """The likeliest first, without those that overlap a likelier one."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.heat):
        if len(kept) < MOST_SPOTS and not any(spot.overlaps(other) for other in kept):
            kept.append(spot)
    return kept


def _gain(picture: Picture) -> float:
    brightest = int(picture[::2].max(axis=0)[::2].max())
    return min(MOST_GAIN, BRIGHT / (brightest + 1))


def _span(start: float, end: float, zoom: float) -> slice:
    """With some context, and on the net's own stride, so that it sees much as in the whole."""
    first, last = (round(at / STEP) * STEP for at in (start * zoom - CONTEXT, end * zoom + CONTEXT))
    return slice(max(0, first), last)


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


def _peaks(marks: Floats, least: float) -> Iterator[Spot]:
    logits = marks[0]
    highest = cv2.dilate(logits, np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero((logits >= highest) & (logits > least))
    for i in np.argsort(-logits[rows, columns]):
        logit, dx, dy, growth = marks[:, rows[i], columns[i]].tolist()
        x, y = ((at + 0.5) * FINDER_STRIDE - 0.5 for at in (columns[i] + dx, rows[i] + dy))
        yield Spot(
            float(x), float(y), FINDER_DIE * math.exp(growth / 4), 1 / (1 + math.exp(-logit))
        )
