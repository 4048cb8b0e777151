"""Reports where arms cross the picture's border, and their colours. No picture is kept."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.tracking.foreground import Foreground
from vision.tracking.masks import pixels_of, rim
from vision.tracking.observation import SQUARE, Observation

Colour = tuple[float, ...]

STRETCH = 0.25  # seconds of an arm's presence that one report covers
BORDER = 5  # pixels
ONE_ARM = math.radians(35)  # between two observations at the same arm
WRIST = 7.5  # die widths from the fingertips; beyond it there may be a sleeve
LEAST_SKIN = 2.0  # square die widths


@dataclass
class Reach:
    """One arm over a short stretch of time."""

    began: float
    ended: float
    crossing: complex = 0  # its angle is the bearing from the middle of the picture
    motion: float = 0  # square die widths swept
    skin: Colour | None = None
    sleeve: Colour | None = None
    covered: set[int] = field(default_factory=set)  # rests


class Arms:
    def __init__(self) -> None:
        self._open: list[Reach] = []

    def see(self, foreground: Foreground, lost: dict[int, tuple[float, float]]) -> None:
        """`lost` are the places of the rests that have just gone out of sight."""
        observation = foreground.observation
        if not (foreground.any_arm and observation.moving):
            return
        count, labels = cv2.connectedComponents(foreground.arms)
        for label in range(1, count):
            whole = np.equal(labels, label).view(np.uint8)
            motion = cv2.countNonZero(cv2.min(whole, observation.motion)) / foreground.width**2
            crossing = _crossing(whole, observation) if motion else 0
            if not crossing:
                continue
            reach = self._reach(crossing, observation.time)
            reach.ended, reach.motion = observation.time, reach.motion + motion
            reach.crossing += crossing * motion
            reach.covered |= {
                rest
                for rest, at in lost.items()
                if observation.around(whole, at, foreground.width).any()
            }
            if reach.skin is None:
                reach.skin, reach.sleeve = _colours(foreground, whole)

    def finished(self, time: float) -> Iterator[Reach]:
        for reach in [each for each in self._open if time - each.began >= STRETCH]:
            self._open.remove(reach)
            yield reach

    def _reach(self, crossing: complex, time: float) -> Reach:
        for reach in self._open:
            if abs(cmath.phase(reach.crossing / crossing)) < ONE_ARM:
                return reach
        self._open.append(Reach(time, time))
        return self._open[-1]


def _crossing(arm: MatLike, observation: Observation) -> complex:
    """A unit vector to where it crosses. A shadow or a resting neighbour counts for little."""
    rows, columns = pixels_of(rim(arm, BORDER))
    if not len(rows):
        return 0
    solid = observation.solid(lambda picture: picture[rows, columns][None])[0]
    weights = (0.1 + solid) * (0.15 + observation.motion[rows, columns])
    height, width = arm.shape
    total = complex(weights @ (columns / width - 0.5), weights @ (rows / height - 0.5))
    return total / abs(total) if total else 0


def _colours(foreground: Foreground, arm: MatLike) -> tuple[Colour | None, Colour | None]:
    """Of the hand, and of what follows the wrist."""
    observation, width = foreground.observation, foreground.width
    left, top, wide, tall = cv2.boundingRect(arm)
    box, solid = np.s_[top : top + tall, left : left + wide], arm.copy()
    solid[box] = cv2.min(arm[box], observation.solid(lambda picture: picture[box]))
    rows, columns = (2 * each for each in pixels_of(cv2.erode(solid, SQUARE)[::2, ::2]))
    if 4 * len(rows) < LEAST_SKIN * width**2:
        return None, None
    height, side = arm.shape
    edges = np.array([rows, columns, height - rows, side - columns])
    depth = edges[(edges < BORDER + 2).sum(axis=1).argmax()]
    from_tips = (depth.max() - depth) / width
    pixels = np.minimum(255, observation.small[rows, columns] / np.array(observation.gain))

    def colour(chosen: MatLike) -> Colour | None:
        enough = 4 * chosen.sum() >= LEAST_SKIN * width**2
        return tuple(np.median(pixels[chosen], axis=0).round().tolist()) if enough else None

    return colour(from_tips < 0.7 * WRIST), colour(from_tips > 1.3 * WRIST)
