"""A visit: the dice that came to rest at about one time, judged together by a small net."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from vision.tracking.rests import TrackedRest

# In seconds.
TOGETHER, LONGEST = 0.8, 2.5  # from one die's stopping to the next's, and to the last's
JUDGED_AFTER = 0, 0.6, 1.6, 3.5  # its last die, since what follows tells too
IN_A_HAND, UNDER_SOMETHING = 10.0, 120.0  # for which a die is remembered
MOST_NEW, MOST_RESTS = 10, 22


@dataclass(eq=False)
class Visit:
    id: int  # that of its first rest
    rests: list[TrackedRest] = field(default_factory=list)  # in the order that they stopped
    due: list[float] = field(default_factory=list)  # when it is to be judged again

    @property
    def began(self) -> float:
        return self.rests[0].began

    def takes(self, rest: TrackedRest) -> bool:
        near = self.began - TOGETHER < rest.began < self.rests[-1].began + TOGETHER
        lying = any(not each.ending or each.seen > rest.began for each in self.rests)
        return near and lying and rest.began < self.began + LONGEST and len(self.rests) < MOST_NEW


class Visits:
    def __init__(self) -> None:
        self._open: list[Visit] = []
        self._rests: list[TrackedRest] = []  # any that a new one may have come from

    def due(
        self, landed: Sequence[TrackedRest], now: float
    ) -> Iterator[tuple[Visit, list[TrackedRest]]]:
        """Takes in a frame's new rests. Gives each visit to be judged, with those before it."""
        if landed:
            self._rests = [
                *(e for e in self._rests if _matters(e, now - JUDGED_AFTER[-1])),
                *landed,
            ]
        for rest in sorted(landed, key=lambda each: each.began):
            if rest.clearance is not None:
                self._add(rest, now)
        for visit in (each for each in self._open if each.due[0] <= now):
            visit.due = [each for each in visit.due if each > now]
            yield visit, self._earlier(visit)
        self._open = [each for each in self._open if each.due]

    def _add(self, rest: TrackedRest, now: float) -> None:
        if not (self._open and self._open[-1].takes(rest)):
            self._open.append(Visit(rest.id))
        visit = self._open[-1]
        visit.rests = sorted([*visit.rests, rest], key=lambda each: each.began)
        visit.due = [now + each for each in JUDGED_AFTER]

    def _earlier(self, visit: Visit) -> list[TrackedRest]:
        """Those last seen come first."""
        others = (e for e in self._rests if e not in visit.rests and _matters(e, visit.began))
        earlier = (each for each in others if each.began < visit.rests[-1].began)
        ranked = sorted(earlier, key=lambda e: (e.real < 0.3, -min(e.seen, visit.began)))
        return ranked[: MOST_RESTS - len(visit.rests)]


def _matters(rest: TrackedRest, time: float) -> bool:
    return time - rest.seen < (UNDER_SOMETHING if rest.ending == "hidden" else IN_A_HAND)
