"""Locates the pips on a face, and checks that they lie as some face's pips do."""

import itertools
import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading.layout import CROP, CROP_DIE, PIP_STRIDE, Floats
from vision.reading.results import Point

LEAST_HEAT = 0.3
ROW_AREA = 7  # cells; one pip covers about four
SLACK = 0.11  # in die widths
REACH = 0.62


def locate(heat: Floats) -> list[Point]:
    """The pips on a map of them, in die widths from the middle of the crop."""
    framed = np.asarray(cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT), np.float32)
    hot = framed > LEAST_HEAT
    peaks = hot & (framed >= cv2.dilate(framed, np.ones((3, 3), np.uint8)))
    _, patches, boxes, _ = cv2.connectedComponentsWithStats(hot.astype(np.uint8))
    cells: list[Point] = []
    for label in np.flatnonzero(boxes[:, cv2.CC_STAT_AREA] >= ROW_AREA)[1:]:
        patch = patches == label
        if peaks[patch].sum() < 3 and (row := _row_of_three(framed * patch)):
            peaks[patch] = False
            cells += row
    for y, x in np.argwhere(peaks).tolist():
        near = framed[y - 1 : y + 2, x - 1 : x + 2]
        dx, dy = near[:, 2].sum() - near[:, 0].sum(), near[2].sum() - near[0].sum()
        total = near.sum()
        cells.append((x + float(dx / total), y + float(dy / total)))
    return [(_in_die_widths(x), _in_die_widths(y)) for x, y in cells]


def _in_die_widths(cell: float) -> float:
    return ((cell - 0.5) * PIP_STRIDE - CROP / 2) / CROP_DIE


def _row_of_three(patch: Floats) -> list[Point]:
    """Seen from low down, a row of pips runs together into a ridge with no dip in its middle."""
    moments = cv2.moments(patch)
    x, y, xx, xy, yy = (moments[k] / moments["m00"] for k in ("m10", "m01", "mu20", "mu11", "mu02"))
    (across, along), axes = np.linalg.eigh([[xx, xy], [xy, yy]])
    spacing = math.sqrt(1.5 * (along - across))
    if spacing < 1.45 or across > 0.6 or patch[round(y), round(x)] < 0.5 * patch.max():
        return []
    dx, dy = (axes[:, 1] * spacing).tolist()
    return [(x + step * dx, y + step * dy) for step in (-1, 0, 1)]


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
