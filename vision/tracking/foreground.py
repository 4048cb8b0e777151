"""Sorts what stands in front of the table into arms and loose things, never by colour."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.reading.results import Point
from vision.tracking.masks import Blobs, pixels_of, rim
from vision.tracking.observation import LEAST_PIXELS, SQUARE, Observation

# In die widths, or their squares.
DIE_REACH = 0.85  # from the middle of a top face to the farthest corner
LEAST_ARM = 2.5  # of what crosses the border
LEAST_HAND = 20.0  # of what does not, as when a sleeve is the table's colour
LEAST_OUTLINE = 6.0  # of edges that it has or hides, as a line one pixel wide
LOOSE_DIE = 0.35, 6.0  # with its shadow and its blur
FAR = 3.0
STILL, AS_EARLIER = 0.02, 0.15  # the shares of a ghost that may move, and that may differ
HAND_UNLIKE = 0.4  # the share of a real one that differs
GHOSTLY = 2.0  # edges gone to edges come. A still hand on a patterned cloth reaches 1.4.


class Loose(NamedTuple):
    """Something of a die's size, clear of any arm."""

    place: Point
    moving: bool


@dataclass(frozen=True)
class Foreground:
    observation: Observation
    width: float  # of a die
    arms: MatLike = field(repr=False)  # 1 for arms and cups, and on a plain table their shadows
    loose: tuple[Loose, ...] = ()

    @classmethod
    def of(cls, observation: Observation, dice: Iterable[Point], width: float) -> "Foreground":
        """Finds the arms and loose things. `dice` are cut out, lest a cluster pass for a hand."""
        if cv2.countNonZero(observation.front) < LEAST_PIXELS or observation.upheaval:
            return cls(observation, width, np.zeros_like(observation.front))
        front = cv2.morphologyEx(observation.front, cv2.MORPH_CLOSE, SQUARE)
        bare = front.copy()
        for place in dice:
            cv2.circle(bare, observation.pixel(place), round(DIE_REACH * width), (0,), cv2.FILLED)
        bare = cv2.morphologyEx(bare, cv2.MORPH_OPEN, SQUARE)
        blobs = Blobs(bare)
        crossing = blobs.overlap(rim(bare, 3)) > 0
        large = blobs.areas > np.where(crossing, LEAST_ARM, LEAST_HAND) * width**2
        if large.any():
            large &= ~_ghosts(observation, bare, blobs, large)
        wide = blobs.mask(*np.flatnonzero(large).tolist())
        arms = _without_shade(observation, wide, width) if large.any() else wide
        return cls(
            observation, width, arms, _loose(observation, cv2.subtract(front, wide), arms, width)
        )

    @cached_property
    def any_arm(self) -> bool:
        return bool(cv2.countNonZero(self.arms))

    def arms_holding(self, dice: Iterable[Point]) -> MatLike:
        """The arms, and whichever of these dice lie in a hand."""
        arms = self.arms.copy()
        for place in filter(self.holds, dice):
            cv2.circle(arms, self.observation.pixel(place), round(self.width), (1,), cv2.FILLED)
        return arms

    def clearance(self, place: Point) -> float:
        """How far the nearest arm is from the middle of a die, in die widths, up to `FAR`."""
        if not self.any_arm:
            return FAR
        (x, y), reach = self.observation.pixel(place), round(FAR * self.width)
        rows, columns = pixels_of(self.observation.around(self.arms, place, reach))
        squares = (columns - min(x, reach)) ** 2 + (rows - min(y, reach)) ** 2
        return min(FAR, math.sqrt(squares.min()) / self.width) if len(squares) else FAR

    def holds(self, place: Point) -> bool:
        """Whether a die has hand all round it, as on an open palm."""
        if self.clearance(place) > 1.2:
            return False
        near = partial(self.observation.around, place=place, reach=self.width)
        hand = near(self.arms) > 0
        if not (hand.any() and self.observation.solid(near).mean() > 0.8):
            return False
        # The ghost of a hand that had joined the background looks as the table did before that.
        return all(
            near(each)[hand].mean() > HAND_UNLIKE for each in self.observation.unlike_earlier
        )


def _without_shade(observation: Observation, mask: MatLike, width: float) -> MatLike:
    """The parts of the mask that hide the table, and have an outline."""
    blobs = Blobs(cv2.subtract(mask, observation.shaded))
    outlined = blobs.overlap(observation.occluded) > LEAST_OUTLINE * width
    return blobs.mask(*np.flatnonzero(outlined & (blobs.areas > LEAST_ARM * width**2)).tolist())


def _ghosts(
    observation: Observation, mask: MatLike, blobs: Blobs, large: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """For each blob, whether it is table, bared by something that had joined the background.

    Such a ghost keeps still. Its border is sharp in the background, not in the picture; or on a
    patterned table, where it is sharp in both, the ghost looks as the table did earlier.
    """
    border = cv2.subtract(mask, cv2.erode(mask, SQUARE, iterations=2))
    present = blobs.overlap(cv2.max(cv2.min(border, observation.outline), observation.motion))
    ghosts = blobs.overlap(cv2.min(border, observation.vanished)) > GHOSTLY * present
    still = ~ghosts & (blobs.overlap(observation.motion) < STILL * blobs.areas)
    for unlike in observation.unlike_earlier if (still & large).any() else ():
        ghosts |= still & (blobs.overlap(unlike) < AS_EARLIER * blobs.areas)
    return np.asarray(ghosts)


def _loose(
    observation: Observation, rest: MatLike, arms: MatLike, width: float
) -> tuple[Loose, ...]:
    blobs, (least, most) = Blobs(rest), LOOSE_DIE
    sized = (blobs.areas > least * width**2) & (blobs.areas < most * width**2)
    if not sized.any():
        return ()
    clear = blobs.overlap(cv2.dilate(arms, SQUARE)) == 0
    moving = blobs.overlap(observation.motion) > 0.12 * blobs.areas
    chosen = np.flatnonzero(sized & clear).tolist()
    return tuple(Loose(observation.place(*blobs.middle(i)), bool(moving[i])) for i in chosen)
