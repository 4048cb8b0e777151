"""Evidence as plain values, one JSON line each. docs/following.md says what each key holds."""

from collections.abc import Sequence
from typing import Any, Literal

from vision.tracking.arms import Traits
from vision.tracking.judge import Judgement
from vision.tracking.rests import TrackedRest
from vision.tracking.versions import Version
from vision.tracking.visits import Visit

Line = dict[str, Any]
Cause = Literal["stall", "dark", "slow", "view"]


def rest(rest: TrackedRest, width: float, time: float) -> Line:
    """`width` is that of a die, which is the unit of length."""
    return {
        "time": round(time, 3),
        "kind": "rest",
        "id": rest.id,
        "began": round(rest.began, 3),
        "place": [round(at / width, 2) for at in rest.place],
        "faces": [_chance(each + rest.misread * (1 - 6 * each) / 5, 3) for each in rest.faces],
        "real": _chance(rest.real, 2),
        "doubt": rest.die.doubt if rest.die else "unclear",
        "came": rest.clearance is not None,
        "seen": round(rest.seen, 3) if rest.ending else None,
        "ending": rest.ending,
    }


def visit(
    visit: Visit, rests: Sequence[TrackedRest], judged: Judgement, arm: Traits | None, time: float
) -> Line:
    """`rests` are as the net was given them."""
    ids = [rest.id for rest in rests]
    return {
        "time": round(time, 3),
        "kind": "visit",
        "id": visit.id,
        "rests": ids[: len(visit.rests)],
        "versions": [_version(each, ids) for each in judged.versions],
        "kinds": [_small_chance(each) for each in judged.kinds],
        "rolled": _small_chance(judged.ways[0]),
        "arm": _traits(arm),
    }


def arm(began: float, hand: complex, traits: Traits | None, time: float) -> Line:
    return {
        "time": round(time, 3),
        "kind": "arm",
        "began": round(began, 3),
        "hand": [round(hand.real, 1), round(hand.imag, 1)],
        "traits": _traits(traits),
    }


def gap(began: float, time: float, cause: Cause) -> Line:
    return {"time": round(time, 3), "kind": "gap", "began": round(began, 3), "cause": cause}


def _version(version: Version, ids: Sequence[int]) -> Line:
    parts = {
        "tumbled": [ids[each] for each in version.tumbled],
        "moves": [(ids[rest], ids[was], move) for rest, was, move in version.moves],
        "put_down": [ids[each] for each in version.put_down],
    }
    return {"chance": _small_chance(version.chance)} | {k: its for k, its in parts.items() if its}


def _traits(traits: Traits | None) -> Line | None:
    if traits is None:
        return None
    return {
        "bearing": round(traits.bearing, 1),
        "looks": [round(each, 2) for each in traits.looks],
        "spreads": [round(each, 2) for each in traits.spreads],
        "misleads": _small_chance(traits.misleads),
    }


def _small_chance(probability: float) -> float:
    return max(1e-6, float(f"{probability:.3g}"))


def _chance(probability: float, digits: int) -> float:
    """Never rounded to 0, which the referee does not take."""
    return max(0.0005, round(probability, digits))
