"""What truly happened in each visit that the tracker saw."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from vision.tracking.moments import Array
from vision.tracking.versions import ALONE, KINDS, MOVES

EARLY, LATE = 0.3, 0.5  # seconds by which a rest may be found outside its true span
UNSEEN_FOR = 12.0  # seconds. A die that first shows later than this is no longer being thrown.
LET_FALL = "drop", "slam"  # of the simulator's ways of throwing
TUMBLED, PUT_DOWN, NO_DIE = range(len(ALONE))

Label = dict[str, Any]


class Sighting(NamedTuple):
    """Where and when the tracker first reported a rest."""

    pixel: tuple[float, float]
    began: float
    time: float
    face: int  # as it was read in the end
    sure: bool  # it was plainly a die, and lay there a while


class Truth(NamedTuple):
    alone: list[int]  # for each of the visit's rests, its place in `ALONE`, or -1
    moves: list[tuple[int, int, int]]  # each other rest, its source, and a place in `MOVES`
    misread: list[int]  # for each, 1 if it is, or -1 if it is no die
    kind: int  # in `KINDS`, or -1 if nothing tumbled
    way: int  # in `WAYS`, or -1 if the log does not say


class Labels:
    def __init__(self, log: Mapping[str, Any], sightings: Mapping[int, Sighting]) -> None:
        self._sightings = sightings
        self._throws, true = log["throws"], _with_history(log["rests"])
        spans = np.array([(each["time"] - EARLY, each["until"] + LATE) for each in true])
        self.of: dict[int, Label] = {}  # by rest, if it is a die
        self._first: dict[int, Label] = {}  # the tumble that each rest is the first sight of
        self._by_throw, seen = defaultdict[int, list[int]](list), set[int]()
        for rest, (pixel, began, time, face, _) in sorted(
            sightings.items(), key=lambda e: e[1].began
        ):
            during = (true[i] for i in np.flatnonzero((spans[:, 0] < time) & (began < spans[:, 1])))
            gaps = [(math.dist((e["x"], e["y"]), pixel) / e["width"], e) for e in during]
            there = [e for gap, e in gaps if gap < 0.55] or [
                e for gap, e in gaps if gap < 1 and e["face"] == face
            ]
            if not there:
                continue
            label = self.of[rest] = min(there, key=lambda e: abs((e["seen"] or e["time"]) - began))
            tumble = label["tumble"]
            if tumble and id(tumble) not in seen and tumble["face"] == label["face"]:
                seen.add(id(tumble))
                if began < tumble["time"] + UNSEEN_FOR:
                    self._first[rest] = tumble
                    self._by_throw[tumble["throw"]].append(rest)

    def history(self, rests: Sequence[int], new: int) -> list[tuple[bool, bool]]:
        """For each rest before a visit: whether it tumbled, and whether its die has moved on."""
        earlier = rests[new:]
        return [
            (e in self._first, any(self._follows(later, e) for later in earlier)) for e in earlier
        ]

    def truth(self, rests: Sequence[int], possible: Array) -> Truth | None:
        """Of a visit, whose own rests are the first. None if a plain die in it has no label."""
        own = rests[: len(possible)]
        if any(self._sightings[each].sure and each not in self.of for each in own):
            return None
        alone, moves = list[int](), list[tuple[int, int, int]]()
        for place, rest in enumerate(own):
            label, taken = self.of.get(rest), {source for _, source, _ in moves}
            same = [(i, self.of[e]) for i, e in enumerate(rests) if self._follows(rest, e)]
            sources = [(i, its) for i, its in same if possible[place, i] and i not in taken]
            if label is None or rest in self._first:
                alone.append(TUMBLED if label else NO_DIE)
            elif any(its["stay"] is label["stay"] and not possible[place, i] for i, its in same):
                alone.append(NO_DIE)  # it is seen twice
            elif sources:
                source, was = max(sources, key=lambda each: rests[each[0]])
                alone.append(-1)
                moves.append((place, source, MOVES.index(_move(was, label))))
            else:
                alone.append(PUT_DOWN)
        misread = [
            int(self.of[e]["face"] != self._sightings[e].face) if e in self.of else -1 for e in own
        ]
        return Truth(alone, moves, misread, *self._meaning(own))

    def _follows(self, rest: int, earlier: int) -> bool:
        """Whether they are one die, which has not tumbled between."""
        a, b = self.of.get(rest), self.of.get(earlier)
        return bool(
            earlier < rest and a and b and a["die"] == b["die"] and a["tumble"] is b["tumble"]
        )

    def _meaning(self, rests: Sequence[int]) -> tuple[int, int]:
        tumbles = [self._first[each] for each in rests if each in self._first]
        number = next((each["throw"] for each in tumbles if each["role"] != "idle"), None)
        if number is None:
            return (KINDS.index("idle"), 1) if tumbles else (-1, -1)
        so_far = [each for each in self._by_throw[number] if each <= max(rests)]
        if not set(so_far) <= set(rests):
            return KINDS.index("more"), -1
        return KINDS.index("throw"), int(self._throws[number]["way"] in LET_FALL)


def _with_history(rests: Sequence[Label]) -> list[Label]:
    """Each with its die's last tumble and last coming to rest, and how often it was handled."""
    last, found = dict[int, Label](), []
    for rest in map(dict, rests):
        was: Label = last.get(rest["die"], {"tumble": None, "stay": rest, "handled": 0})
        rest["tumble"] = rest if rest["how"] == "tumbled" else was["tumble"]
        rest["stay"] = was["stay"] if rest["how"] == "uncovered" else rest
        rest["handled"] = was["handled"] + (rest["how"] in ("set down", "slid"))
        found.append(rest)
        last[rest["die"]] = rest
    return found


def _move(was: Label, now: Label) -> str:
    if was["stay"] is now["stay"]:
        return "unmoved"
    return "moved" if now["handled"] > was["handled"] else "knocked"
