"""Looks back over the last moments: how did this die get here, and did any other roll away?"""

import math
from collections.abc import Sequence
from typing import Literal

from vision.backdrop import Backdrop
from vision.glance import Glance
from vision.reading import Die, Point
from vision.shapes import Loose, Shapes, look_alike

Arrival = Literal["tumbled", "placed", "unknown", "there"]
PLAINEST_FIRST: tuple[Arrival, ...] = ("tumbled", "placed", "unknown")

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
        same = [look_alike(self._now.small, glance.small, die) for glance in glances]
        # A hand may have passed over it since it landed, so each time it came into view counts.
        comings = (i for i in range(1, len(same)) if not same[i - 1] and all(same[i : i + 2]))
        ways = {self._way(die, glances[max(0, i - 2) : i]) for i in comings}
        return next((way for way in PLAINEST_FIRST if way in ways), "there")

    def _way(self, die: Die, landing: list[Glance]) -> Arrival:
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
        rolling = [[each for each in loose if each.moving] for loose in seen]
        lying = [each for each in seen[-1] if each.alone and not (each.moving or each.at_edge)]
        lying = [each for each in lying if not _nearest(each[:2], seen[0], 0.4)]
        stopped = sum(any(_nearest(each[:2], then, 2) for then in rolling) for each in lying)
        moments = zip(rolling, rolling[1:], rolling[2:], rolling[3:], strict=False)
        return stopped + sum(self._rolls_out(last, *four) for four in moments for last in four[2])

    def _rolls_out(self, last: Loose, *moments: list[Loose]) -> bool:
        """Whether this is the last sight of something that ran straight for the edge."""
        height, width = (side / self._width for side in self._now.small.shape[:2])
        # Fingertips that withdraw are never seen clear of the edge.
        first, second = ([e for e in each if e.alone and not e.at_edge] for each in moments[:2])
        before = _nearest(last[:2], second, LONGEST_HOP)
        if not (before and last.alone):
            return False
        dx, dy = last.x - before.x, last.y - before.y
        if _nearest((last.x + dx / 2, last.y + dy / 2), moments[3], 2.5):
            return False
        steady = _nearest((before.x - dx, before.y - dy), first, 0.3 + 0.6 * math.hypot(dx, dy))
        inside = 0.5 < last.x + 1.5 * dx < width - 0.5 and 0.5 < last.y + 1.5 * dy < height - 0.5
        return steady is not None and not inside

    def _loose(self, glance: Glance) -> list[Loose]:
        return self._shapes(glance, solid=True).loose(glance.motion)

    def _shapes(self, glance: Glance, solid: bool = False) -> Shapes:
        if (glance.time, solid) not in self._sorted:
            mask = glance.solid if solid else glance.front
            self._sorted[glance.time, solid] = Shapes(mask, self._dice, self._width)
        return self._sorted[glance.time, solid]

    def _small(self, die: Die) -> Die:
        return die.moved(zoom=self._backdrop.zoom)


def _nearest(to: Point, others: list[Loose], within: float) -> Loose | None:
    near = min(others, key=lambda other: math.dist(to, other[:2]), default=None)
    return near if near and math.dist(to, near[:2]) < within else None
