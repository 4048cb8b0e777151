"""What the reader saw in one picture."""

import math
from dataclasses import dataclass, replace
from typing import Literal

Point = tuple[float, float]
Doubt = Literal["", "cut off", "half hidden", "cocked", "pips disagree", "unclear"]


@dataclass(frozen=True)
class Die:
    """One die's top face. Places are pixels."""

    value: int
    x: float
    y: float
    size: float  # the length of an edge
    confidence: float
    pips: tuple[Point, ...] = ()
    doubt: Doubt = ""

    def gap(self, other: "Die") -> float:
        """How far off another die is, in this one's widths."""
        return math.hypot(self.x - other.x, self.y - other.y) / self.size

    def moved(self, dx: float = 0, dy: float = 0, zoom: float = 1) -> "Die":
        pips = tuple((x * zoom + dx, y * zoom + dy) for x, y in self.pips)
        x, y = self.x * zoom + dx, self.y * zoom + dy
        return replace(self, x=x, y=y, size=self.size * zoom, pips=pips)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()
    suspects: tuple[Die, ...] = ()  # probably not dice, but too like them to dismiss

    @property
    def sure(self) -> bool:
        return not self.suspects and not any(die.doubt for die in self.dice)

    def zoomed(self, zoom: float) -> "Reading":
        dice, suspects = (
            tuple(die.moved(zoom=zoom) for die in group) for group in (self.dice, self.suspects)
        )
        return Reading(dice, suspects)
