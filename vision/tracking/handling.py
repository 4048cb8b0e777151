"""What the hands did: each visit that brought dice to rest, and whose arm has the dice."""

import math
from collections.abc import Sequence

import numpy as np

from vision.reading import doubt
from vision.tracking import clues, evidence
from vision.tracking.arms import Arms, Describer, Traits
from vision.tracking.evidence import Line
from vision.tracking.judge import Judge, Judgement
from vision.tracking.moments import Moment, Moments
from vision.tracking.rests import TrackedRest
from vision.tracking.visits import Visit, Visits

LEAST_MISREAD = 0.01
REACHES_IN = 3.0  # die widths. Bodies, and what is left of their shadows, keep to the border.
BETWEEN_ARMS = 0.3  # seconds of a busy hand that one line covers


class Handling:
    def __init__(self) -> None:
        self._judge, self._describer = Judge(), Describer()
        self._moments, self._visits, self._arms = Moments(), Visits(), Arms()
        self._thrown: dict[Visit, float] = {}  # when the dice of the last few throws stopped
        self._busy: tuple[float, complex] | None = None  # a hand: since when, and where it is
        self.tumbled = False  # the last moment brought a die that had

    def see(
        self, moment: Moment, landed: Sequence[TrackedRest], lost: Sequence[TrackedRest]
    ) -> list[Line]:
        """`landed` are the rests that this moment brought, and `lost` went out of sight in it."""
        self._moments.add(moment)
        busy = self._arms.see(moment, [complex(*rest.place) for rest in lost])
        if hands := [each for each in busy if self._moments.inset(np.array(each.tip)) > REACHES_IN]:
            since = self._busy[0] if self._busy else moment.time
            self._busy = since, max(hands, key=lambda hand: hand.motion).tip
        lines, self.tumbled = [], False
        for visit, earlier in self._visits.due(landed, moment.time):
            rests = [*visit.rests, *earlier]
            judged = self._judge.judge(clues.given(self._moments, rests, len(visit.rests)))
            _note(judged, rests)
            dice = (rests[each] for each in judged.versions[0].tumbled)
            self.tumbled |= any(each in landed and each.real > doubt.A_DIE for each in dice)
            lines.append(
                evidence.visit(visit, rests, judged, self._thrower(visit, judged), moment.time)
            )
        if self._busy and moment.time - self._busy[0] >= BETWEEN_ARMS:
            (since, tip), self._busy = self._busy, None
            lines.append(
                evidence.arm(since, tip / moment.width, self._traits(moment.time), moment.time)
            )
        return lines

    def _thrower(self, visit: Visit, judged: Judgement) -> Traits | None:
        self._thrown.pop(visit, None)
        version = next((each for each in judged.versions if each.tumbled), None)
        if version is None:
            return None
        dice = [visit.rests[each] for each in version.tumbled]
        traits = self._traits(dice[0].began, sum(complex(*e.place) for e in dice) / len(dice))
        if version.chance * (1 - judged.kinds[-1]) > 0.5:
            self._thrown = dict([*self._thrown.items(), (visit, dice[-1].began)][-4:])
        return traits

    def _traits(self, time: float, landing: complex | None = None) -> Traits | None:
        thrown = max((each for each in self._thrown.values() if each < time), default=-math.inf)
        given = self._arms.behind(time, thrown, landing)
        return self._describer.traits(given) if given else None


def _note(judged: Judgement, rests: Sequence[TrackedRest]) -> None:
    """Marks the rests with what has been made of them, which later visits go by."""
    for place, misread in enumerate(judged.misread):
        rests[place].misread = round(min(0.8, misread), 2) if misread > LEAST_MISREAD else 0
        rests[place].tumbled = sum(e.chance for e in judged.versions if place in e.tumbled)
    for _, source, _ in judged.versions[0].moves:
        rests[source].went_on = judged.versions[0].chance
