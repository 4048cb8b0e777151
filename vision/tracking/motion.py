"""How a die came to rest: what moved, and where the arms were, in rings round it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading.layout import Floats
from vision.reading.results import Point
from vision.tracking.foreground import Foreground
from vision.tracking.observation import Observation, largest

BEFORE = 0.06, 0.13, 0.21, 0.33, 0.5, 0.75, 1.1, 1.6  # seconds before the rest began
SEARCHED = 3  # so many of those observations are searched for the die on its way
RINGS = 0.7, 1.3, 2.1, 3.2  # die widths
GRID = 24
CHANGED = 25  # of 255

_axis = (np.arange(GRID) + 0.5 - GRID / 2) * 2 * RINGS[-1] / GRID
_PLACES = (_axis + 1j * _axis[:, None]).ravel()
_RING = np.searchsorted(RINGS, abs(_PLACES))
_MEANS = np.array([(ring == _RING) / (ring == _RING).sum() for ring in range(len(RINGS))])


def features(history: Sequence[Foreground], place: Point, size: float, began: float) -> Floats:
    """What the net is given, for a die of this size that has lain there since `began`."""
    now = history[-1].observation
    first = min(history, key=lambda each: abs(each.observation.time - began))
    earlier = [each for each in history if each.observation.time < began] or [first]
    chosen = [min(earlier, key=lambda e: abs(began - e.observation.time - ago)) for ago in BEFORE]
    final = _near(now, now.small, place, size)
    found = [math.log(size), now.time - began, float(earlier[0] is first)]
    side = 0j  # where the arm was as the die stopped
    for each in (history[-1], first, *chosen):
        observation = each.observation
        unlike = (
            largest(cv2.absdiff(_near(observation, observation.small, place, size), final))
            > CHANGED
        )
        arms, motion, front = (
            _near(observation, mask * np.uint8(255), place, size).ravel() / 255
            for mask in (each.arms, observation.motion, observation.front)
        )
        masks = arms, motion * arms, motion * (1 - arms), front * (1 - arms), unlike.ravel()
        middle = complex(arms @ _PLACES) / (arms.sum() + 1)
        side = side or middle / (abs(middle) or 1)
        along = middle * side.conjugate()
        found += [*np.sqrt(_MEANS @ np.transpose(masks)).ravel(), along.real, abs(along.imag)]
        found += [
            min(2, began - observation.time),
            float(observation.upheaval),
            each.clearance(place),
        ]
    for each in chosen[:SEARCHED]:
        found += _on_its_way(now, each.observation, place, size)
    return np.array(found, np.float32)


def _near(observation: Observation, picture: MatLike, place: Point, size: float) -> MatLike:
    step = 2 * RINGS[-1] * size / GRID
    left, top = (at - step * (GRID - 1) / 2 for at in observation.pixel(place))
    warp, flags = np.array([[step, 0, left], [0, step, top]]), cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, warp, (GRID, GRID), None, flags | cv2.INTER_LINEAR)


def _on_its_way(now: Observation, then: Observation, place: Point, size: float) -> list[float]:
    """How like the die the likest thing nearby was, and how far off. A slid die keeps its face."""
    die, around = (
        now.around(now.small, place, 0.55 * size),
        then.around(then.small, place, 3 * size),
    )
    if not die.size or die.shape[0] > around.shape[0] or die.shape[1] > around.shape[1]:
        return [0, 0, 0]
    likeness = cv2.matchTemplate(around, die, cv2.TM_CCOEFF_NORMED)
    _, best, _, at = cv2.minMaxLoc(likeness)
    here = [min(e, round(3 * size)) - min(e, round(0.55 * size)) for e in then.pixel(place)]
    column, row = np.clip(here, 0, np.subtract(likeness.shape[::-1], 1))
    return [best, math.dist(at, here) / size, float(likeness[row, column])]
