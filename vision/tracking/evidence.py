"""Evidence as plain values, one JSON line each. docs/following.md says what each key holds."""

import cmath
import math
from typing import Any, Literal

from vision.tracking.arms import Reach
from vision.tracking.rests import TrackedRest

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
        "colour": [round(part) for part in rest.readings[-1].face.colour],
        "faces": [_chance(each, 3) for each in rest.faces],
        "real": _chance(rest.real, 2),
        "doubt": rest.die.doubt if rest.die else "unclear",
        "how": None if rest.how is None else [_chance(each, 3) for each in rest.how],
        "seen": round(rest.seen, 3) if rest.ending else None,
        "ending": rest.ending,
    }


def arm(reach: Reach, time: float) -> Line:
    return {
        "time": round(time, 3),
        "kind": "arm",
        "began": round(reach.began, 3),
        "ended": round(reach.ended, 3),
        "bearing": round(math.degrees(cmath.phase(reach.crossing))),
        "motion": round(reach.motion, 1),
        "skin": reach.skin,
        "sleeve": reach.sleeve,
        "covered": sorted(reach.covered),
    }


def exit_(time: float) -> Line:
    return {"time": round(time, 3), "kind": "exit"}


def gap(began: float, time: float, cause: Cause) -> Line:
    return {"time": round(time, 3), "kind": "gap", "began": round(began, 3), "cause": cause}


def _chance(probability: float, digits: int) -> float:
    """Never rounded to 0, which the referee does not take."""
    return max(0.0005, round(probability, digits))
