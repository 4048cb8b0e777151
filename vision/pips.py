"""Locates the pips on a face, and checks that they lie as some face's pips do."""

import itertools
import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.layout import CROP, CROP_DIE, PIP_STRIDE, Floats
from vision.reading import Point

LEAST_HEAT = 0.3
SLACK = 0.11  # in die widths
REACH = 0.62


def locate(heat: Floats) -> list[Point]:
    """The peaks of a map of pips, in die widths from the middle of the crop."""
    framed = np.pad(heat, 1)
    highest = cv2.dilate(framed, np.ones((3, 3), np.uint8))
    pips = []
    for row, column in np.argwhere((framed >= highest) & (framed > LEAST_HEAT)).tolist():
        near = framed[row - 1 : row + 2, column - 1 : column + 2]
        x = column - 1 + float(near[:, 2].sum() - near[:, 0].sum()) / float(near.sum())
        y = row - 1 + float(near[2].sum() - near[0].sum()) / float(near.sum())
        x, y = (((at + 0.5) * PIP_STRIDE - CROP / 2) / CROP_DIE for at in (x, y))
        pips.append((x, y))
    return pips


def form_a_face(pips: Sequence[Point]) -> bool:
    """Whether pips, in die widths from a face's middle, make the pattern for their number.

    From any angle, every face looks the same after a half turn about its middle.
    """
    if not 1 <= len(pips) <= 6 or any(math.hypot(*pip) > REACH for pip in pips):
        return False
    x, y = (sum(axis) / len(pips) for axis in zip(*pips, strict=True))
    turned = [(2 * x - u, 2 * y - v) for u, v in pips]
    if math.hypot(x, y) > 1.5 * SLACK or not all(_among(pip, pips) for pip in turned):
        return False
    if len(pips) == 6:
        return any(_in_a_row(*three) for three in itertools.permutations(pips, 3))
    corners = [pip for pip in pips if math.dist(pip, (x, y)) > SLACK / 2]
    return len(pips) < 4 or not any(
        _in_a_row(*three) for three in itertools.permutations(corners, 3)
    )


def _among(point: Point, pips: Sequence[Point]) -> bool:
    return any(math.dist(point, pip) < SLACK for pip in pips)


def _in_a_row(first: Point, middle: Point, last: Point) -> bool:
    halfway = (first[0] + last[0]) / 2, (first[1] + last[1]) / 2
    return math.dist(middle, halfway) < SLACK / 2
