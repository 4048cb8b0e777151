"""Looks back over the last moments: how did this die get here, and did any other roll away?"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from vision.backdrop import Backdrop, Glance
from vision.reading import Die
from vision.shapes import Loose, Shapes, look_alike

Arrival = Literal["tumbled", "placed", "unknown", "there"]

A_THROW = 2.0  # seconds, from leaving the hand to being read
LONGEST_HOP = 4.0  # die widths from one glance to the next


class Witness:
    """Answers for one moment. Dice are given at the scale of the full picture."""

    def __init__(self, backdrop: Backdrop, dice: Sequence[Die], die_size: float) -> None:
        self._backdrop, self._now = backdrop, backdrop.now
        self._dice = [self._small(die) for die in dice]
        self._width = max(2, die_size * backdrop.zoom)
        self._sorted: dict[tuple[float, bool], Shapes] = {}

    def unchanged(self, die: Die, since: Glance) -> bool:
        return look_alike(since.small, self._now.small, self._small(die))

    def covered(self, die: Die) -> bool:
        """A hand or its shadow is over this place, or there is no telling."""
        return self._now.upheaval or self._shapes(self._now).hand_near(self._small(die), 0.6)

    def bare(self, die: Die) -> bool:
        """This place looks like the table."""
        return look_alike(self._now.small, self._now.table, self._small(die))

    def held(self, die: Die) -> bool:
        solid = self._shapes(self._now, solid=True)
        return not self._now.upheaval and solid.hand_near(self._small(die))

    def arrival(self, die: Die) -> Arrival:
        """A thrown die makes its last move alone. One that is put down has a hand on it."""
        if self.bare(die):
            return "there"
        die, glances = self._small(die), list(self._backdrop.glances)
        moved = (i for i in reversed(range(len(glances))) if not self._as_now(glances[i], die))
        last = next(moved, None)
        if last is None:
            return "there"
        landing = glances[max(0, last - 1) : last + 1]
        if any(glance.upheaval for glance in landing):
            return "unknown"
        if not any(self._shapes(glance).hand_near(die) for glance in landing):
            return "tumbled"
        touched = any(self._shapes(glance, solid=True).hand_near(die) for glance in landing)
        return "placed" if touched else "unknown"

    def still_rolling(self) -> bool:
        return not self._now.upheaval and any(each.moving for each in self._loose(self._now))

    def unread(self) -> int:
        """How many dice of this throw left the picture, or lie where they cannot be read."""
        recent = [each for each in self._backdrop.glances if each.time > self._now.time - A_THROW]
        if any(glance.upheaval for glance in recent):
            return 0
        seen = [self._loose(glance) for glance in recent]
        lying = [
            each
            for each in seen[-1]
            if not each.moving and any(_nearest(each, rolling, 2) for rolling in map(_moving, seen))
        ]
        return sum(not each.at_edge for each in lying) + self._rolled_out(seen)

    def _rolled_out(self, seen: list[list[Loose]]) -> int:
        height, width = (side / self._width for side in self._now.small.shape[:2])
        landed = [
            Loose(die.x / self._width, die.y / self._width, False, False) for die in self._dice
        ]
        count = 0
        for (earlier, before), (_, after) in pairwise(pairwise(map(_moving, seen))):
            for last in before:
                # Fingertips that withdraw are never seen clear of the edge.
                start = _nearest(last, [each for each in earlier if not each.at_edge], LONGEST_HOP)
                if start and not _nearest(last, after, 2.5) and not _nearest(last, landed, 1.2):
                    x, y = last.x + 2 * (last.x - start.x), last.y + 2 * (last.y - start.y)
                    count += not (0 < x < width and 0 < y < height)
        return count

    def _as_now(self, glance: Glance, die: Die) -> bool:
        return look_alike(self._now.small, glance.small, die)

    def _loose(self, glance: Glance) -> list[Loose]:
        return self._shapes(glance).loose(glance.motion)

    def _shapes(self, glance: Glance, solid: bool = False) -> Shapes:
        if (glance.time, solid) not in self._sorted:
            mask = glance.solid if solid else glance.front
            self._sorted[glance.time, solid] = Shapes(mask, self._dice, self._width)
        return self._sorted[glance.time, solid]

    def _small(self, die: Die) -> Die:
        return die.moved(zoom=self._backdrop.zoom)


def _moving(loose: list[Loose]) -> list[Loose]:
    return [each for each in loose if each.moving]


def _nearest(to: Loose, others: list[Loose], within: float) -> Loose | None:
    near = min(others, key=lambda other: math.dist(to[:2], other[:2]), default=None)
    return near if near and math.dist(to[:2], near[:2]) < within else None
