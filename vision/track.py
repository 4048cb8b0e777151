"""One die, followed from reading to reading."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field, replace

from vision.glance import Glance
from vision.reading import Die
from vision.witness import Arrival

VOTES = 6
STILL = 0.1  # die widths that a die at rest may seem to wander
SAME_PLACE = 0.35


@dataclass(eq=False)
class Track:
    id: int
    die: Die  # where it was last seen, showing the face that most readings gave
    seen: Glance
    anchor: Die  # where it came to rest
    since: float  # and when
    arrival: Arrival | None = None  # None until it has been reported
    missed: int = 0  # readings in a row that found its place bare
    hidden: bool = False
    handled: bool = False  # a hand was over it when it was lost from sight
    vacated: bool = False  # the table has shown where it lay
    read: Glance | None = None  # the last in which it was plainly read
    votes: deque[tuple[Die, bool]] = field(default_factory=lambda: deque(maxlen=VOTES))

    @property
    def gone(self) -> bool:
        return self.missed >= 2

    @property
    def faint(self) -> bool:
        """Most readings took it for something else than a die."""
        return sum(faint for _, faint in self.votes) * 2 > len(self.votes)

    @property
    def pattern(self) -> bool:
        """Never plain, and never seen to roll: no real die may take over its id."""
        return (self.faint or bool(self.die.doubt)) and self.arrival in ("there", "placed")

    def lies_as(self, die: Die, dx: float = 0, dy: float = 0) -> bool:
        """Whether a reading shows this die unmoved and unturned, but for the picture's drift."""
        anchor = self.anchor.moved(dx, dy)
        slack = STILL * die.size + 1
        if die.value != anchor.value or math.hypot(die.x - anchor.x, die.y - anchor.y) > slack:
            return False
        if len(die.pips) != len(anchor.pips):
            return True
        return all(any(math.dist(a, b) < slack for b in anchor.pips) for a in die.pips)

    def sight(self, die: Die, faint: bool, glance: Glance) -> None:
        self.votes.append((die, faint))
        self.read = self.read if die.doubt else glance
        verdict = self._verdict()
        # A finger or a shadow spoils a reading, but never what was already sure.
        if self.arrival and verdict.doubt:
            verdict = self.die
        self.die = verdict.moved(die.x - verdict.x, die.y - verdict.y)
        self.present(glance)

    def present(self, glance: Glance) -> None:
        self.seen, self.missed, self.hidden = glance, 0, False
        self.handled = self.vacated = False

    def _verdict(self) -> Die:
        readings = [die for die, _ in self.votes]
        weights: Counter[int] = Counter()
        for die in readings:
            weights[die.value] += 1 if die.doubt else 3
        value, weight = weights.most_common(1)[0]
        agreeing = [die for die in readings if die.value == value]
        sure = [die for die in agreeing if not die.doubt]
        if weight >= 0.8 * weights.total() and len(sure) * 2 >= len(readings):
            return sure[-1]
        doubts = [die.doubt for die in agreeing if die.doubt]
        return replace(agreeing[-1], doubt=doubts[-1] if doubts else "unclear")
