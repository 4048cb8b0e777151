"""The recent evidence, gathered into landings: dice that came to rest at about the same time."""

import math
from collections import deque
from copy import copy
from dataclasses import dataclass, field
from typing import get_args

from msgspec import structs

from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee.evidence import Arm, Evidence, Exit, Gap, NewTracker, Rest
from scorekeeper.referee.position import Position
from scorekeeper.referee.seats import ArmSeen, Seats

# In seconds.
SAME_FRAME = 0.05
ONE_LANDING = 0.8  # between one die's stopping and the next
LONGEST_LANDING = 2.5
PASSING = 0.7  # a die that is rolled or pushed on within this time had only paused
STACKING = 1.5  # from covering a die to letting go of the one on top
REMEMBERED = 60.0
ON_TOP = 0.9  # die widths
MOST_ARMS = 1000
MOST_LANDINGS = 600
MOST_IN_A_LANDING = 14


@dataclass(eq=False)
class Landing:
    began: float
    ended: float
    first_id: MoveId  # of the moves that it may make, the same in every hypothesis
    gap: Gap | None = None  # whose end showed these dice
    rests: list[int] = field(default_factory=list)
    on_request: bool = False  # the players say that a throw is among them

    def add(self, rest: Rest) -> None:
        self.rests.append(rest.id)
        self.began, self.ended = min(self.began, rest.began), max(self.ended, rest.began)


class Scene:
    def __init__(self) -> None:
        self.now = -math.inf
        self.rests: dict[int, Rest] = {}
        self.arms: deque[Arm] = deque(maxlen=MOST_ARMS)
        self.arm_behind: dict[MoveId, ArmSeen] = {}  # by the move that each landing would be
        self.surprises: dict[MoveId, float] = {}  # likewise: how badly it fitted, in nats
        self.requested: set[MoveId] = set()  # the throws that the players asked to have read
        self.throwers: dict[MoveId, PlayerId] = {}  # of the last rounds that are settled
        self._on_top: dict[int, int] = {}  # the rest that a hand has put on another
        self.exits: deque[float] = deque(maxlen=20)
        self.gaps: deque[Gap] = deque(maxlen=50)

    @property
    def in_sight(self) -> list[Rest]:
        return [rest for rest in self.rests.values() if rest.seen is None]

    def copy(self) -> "Scene":
        """One on which to decode again, leaving this one as it is."""
        other = copy(self)
        other.arm_behind, other.surprises = dict(self.arm_behind), dict(self.surprises)
        return other

    def seats(self, position: Position) -> Seats:
        return Seats(self.arm_behind, self.throwers | position.throwers)

    def note(self, line: Evidence) -> Rest | None:
        """Takes in one line. For news of a rest, gives what was known of it."""
        match line:
            case Rest():
                was, self.rests[line.id] = self.rests.get(line.id), line
                if was is None and line.how and sum(line.how[:2]) < 0.5:
                    self._on_top |= {
                        e.id: line.id for e in self.rests.values() if _is_under(e, line)
                    }
                return was
            case Arm():
                self.arms.append(line)
            case Exit():
                self.exits.append(line.time)
            case Gap():
                self.gaps.append(line)
                for rest in self.in_sight if line.cause in get_args(NewTracker) else ():
                    self.rests[rest.id] = structs.replace(rest, seen=line.began, ending="hidden")
        return None

    def lain(self, rest: Rest) -> float:
        """For how many seconds the die has lain there so far."""
        return min(rest.until, self.now) - rest.began

    def lies(self, rest: Rest, time: float) -> bool:
        """Whether its die was still there then, if only under another that was put on top."""
        top = self.rests.get(self._on_top.get(rest.id, 0))
        return rest.until > time or (top is not None and self.lies(top, time))

    def joins(self, rest: Rest, landing: Landing) -> bool:
        near = landing.began - ONE_LANDING < rest.began < landing.ended + ONE_LANDING
        room = (
            len(landing.rests) < MOST_IN_A_LANDING and rest.began < landing.began + LONGEST_LANDING
        )
        lying = any(each.until > rest.began for each in self.landed(landing))
        return (
            near
            and room
            and lying
            and landing.gap is self.gap_before(rest)
            and not landing.on_request
        )

    def landed(self, landing: Landing) -> list[Rest]:
        """The rests of a landing, in the order that they stopped."""
        rests = [self.rests[each] for each in landing.rests if each in self.rests]
        last = max((rest.began for rest in rests), default=0)

        def paused(rest: Rest) -> bool:
            return rest.lasted < PASSING and rest.until <= last

        return sorted((rest for rest in rests if not paused(rest)), key=lambda rest: rest.began)

    def gap_before(self, rest: Rest) -> Gap | None:
        """The gap in which this die came, if it did."""
        gaps = (gap for gap in reversed(self.gaps) if gap.cause != "slow")
        return next((gap for gap in gaps if abs(rest.began - gap.time) < SAME_FRAME), None)

    def unseen(self, start: float, end: float) -> float:
        """For how many seconds between these times nothing could be seen."""
        return sum(max(0, min(end, gap.time) - max(start, gap.began)) for gap in self.gaps)

    def forget(self, open_from: float) -> None:
        """Forgets what no landing from this time on can need."""
        self.rests = {i: e for i, e in self.rests.items() if open_from - e.until < REMEMBERED}
        for move in list(self.arm_behind)[:-MOST_LANDINGS]:
            del self.arm_behind[move], self.surprises[move]
        self._on_top = {under: top for under, top in self._on_top.items() if under in self.rests}


def _is_under(rest: Rest, top: Rest) -> bool:
    """Whether `top` was put on this die. One with the same face may be the same die, nudged."""
    covered = rest.began < top.began and rest.until < top.time and top.began - rest.until < STACKING
    return covered and rest.face != top.face and math.dist(rest.place, top.place) < ON_TOP
