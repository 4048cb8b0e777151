"""Tracks a simulated film, and keeps what each net would be given, with the true answers."""

import json
import math
import pickle
import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from training.visits.labels import Labels, Sighting, Truth
from vision.sources.video import Video
from vision.tracking import arms, clues
from vision.tracking.evidence import Line
from vision.tracking.handling import Handling
from vision.tracking.moments import Moment
from vision.tracking.observation import SIDE
from vision.tracking.rests import TrackedRest
from vision.tracking.tracker import Tracker

Log = Mapping[str, Any]

# In seconds.
JUDGED_AFTER = 0.2, 0.8  # a landing
IN_HAND = 0.5, 5.0  # before a throw, when its thrower is also asked for
PLAINLY_LAY = 1.5
NEAR_THE_SEAT = 40  # degrees


class ArmExample(NamedTuple):
    given: arms.Given
    thrower: int
    seat: float  # the bearing of theirs, in degrees
    landed: bool


class Recorded(NamedTuple):
    visits: list[tuple[clues.Given, Truth]]
    arms: list[ArmExample]


class Ask(NamedTuple):
    """When to ask for the arm behind a throw, and what `Arms.behind` is then told."""

    due: float
    thrower: int
    about: tuple[float, float, complex | None]


class Recorder(Handling):
    """It judges nothing, so the nets that it is to train need not exist."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log, self._zoom = log, SIDE / max(log["scene"]["size"])
        self._asks = sorted(_asks(log, self._zoom), key=lambda each: -each.due)
        self._first: dict[TrackedRest, tuple[complex, float]] = {}  # where and when it was reported
        self._given: list[tuple[list[int], clues.Given]] = []
        self._behind: list[tuple[Ask, arms.Given]] = []

    def see(
        self, moment: Moment, landed: Sequence[TrackedRest], lost: Sequence[TrackedRest]
    ) -> list[Line]:
        self._moments.add(moment)
        self._arms.see(moment, [complex(*rest.place) for rest in lost])
        self._first |= {e: (complex(*e.place) - moment.corner, moment.time) for e in landed}
        for visit, earlier in self._visits.due(landed, moment.time):
            rests = [*visit.rests, *earlier]
            own, pairs, possible = clues.given(self._moments, rests, len(visit.rests))
            small = clues.Given(own.astype(np.float16), pairs.astype(np.float16), possible)
            self._given.append(([rest.id for rest in rests], small))
        while self._asks and self._asks[-1].due <= moment.time:
            if given := self._arms.behind(*(ask := self._asks.pop()).about):
                self._behind.append((ask, given))
        return []

    def recorded(self) -> Recorded:
        labels, visits = Labels(self._log, {e.id: self._sighting(e) for e in self._first}), []
        for rests, given in self._given:
            if truth := labels.truth(rests, given.possible):
                for place, told in enumerate(
                    labels.history(rests, len(truth.alone)), len(truth.alone)
                ):
                    given.rests[place, : len(told)] = told
                visits.append((given, truth))
        seats = _seats(self._log, self._behind)
        examples = (
            ArmExample(given, ask.thrower, seats[ask.thrower], ask.about[2] is not None)
            for ask, given in self._behind
        )
        return Recorded(visits, list(examples))

    def _sighting(self, rest: TrackedRest) -> Sighting:
        place, time = self._first[rest]
        pixel, face = (place + 0.5 + 0.5j) / self._zoom, int(np.argmax(rest.faces)) + 1
        sure = rest.real > 0.9 and rest.seen - rest.began > PLAINLY_LAY
        return Sighting((pixel.real, pixel.imag), rest.began, time, face, sure)


def recorded(film: Path) -> Recorded:
    """The result is kept beside the film, since tracking is nearly all of the work."""
    kept = film.with_suffix(".tracked")
    if not kept.exists():
        recorder = Recorder(json.loads(film.with_suffix(".json").read_text()))
        tracker = Tracker(handling=recorder)
        for _, time, picture in Video(film).frames():
            tracker.see(picture, time)
        kept.write_bytes(pickle.dumps(recorder.recorded()))
    return Recorded(*pickle.loads(kept.read_bytes()))


def _asks(log: Log, zoom: float) -> Iterator[Ask]:
    """For each throw: once it has landed, and once while its dice are being gathered."""
    names, tumbles = [each["name"] for each in log["scene"]["players"]], defaultdict(list)
    for rest in log["rests"]:
        tumbles[rest["throw"]].append(rest)
    chance, thrown = Random(0), -math.inf
    for number, throw in enumerate(log["throws"]):
        own, thrower = tumbles[number], names.index(throw["thrower"])
        dice = [each for each in own if each["time"] > throw["released"]] or own
        landed = min(each["seen"] or each["time"] for each in dice)
        place = sum(complex(each["x"], each["y"]) for each in dice) / len(dice) * zoom
        thrown = max([thrown, *(each["time"] for each in own if each not in dice)])
        yield Ask(landed + chance.choice(JUDGED_AFTER), thrower, (landed, thrown, place))
        last, first = (throw["released"] - each for each in IN_HAND)
        if last > thrown + 1:
            time = chance.uniform(max(first, thrown + 1), last)
            yield Ask(time, thrower, (time, thrown, None))
        thrown = max(each["seen"] or each["time"] for each in own)


def _seats(log: Log, behind: Sequence[tuple[Ask, arms.Given]]) -> list[float]:
    """Each player's bearing. The camera's tilt turns it a little, so their arms correct it."""
    seats, turns = (
        [-each["bearing"] for each in log["scene"]["players"]],
        defaultdict[int, list[float]](list),
    )
    for ask, given in behind:
        entry, middle = (given.ways[-12:, :2] @ (1, 1j)).T
        off = (np.angle(entry - 2.4 * middle, deg=True) - seats[ask.thrower] + 180) % 360 - 180
        turns[ask.thrower] += off[(abs(off) < NEAR_THE_SEAT) & (abs(middle) > 0.7)].tolist()
    return [seat + statistics.median(turns[i] or [0]) for i, seat in enumerate(seats)]
