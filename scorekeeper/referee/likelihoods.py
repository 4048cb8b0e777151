"""How far the evidence can be trusted. `python -m benchmarks.trust` counts it on simulated games.

A place's likelihood is a density, as a ratio to that of a die landing anywhere at all.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from importlib import resources

import msgspec

from scorekeeper.referee import priors
from scorekeeper.referee.evidence import How, Rest

UNLIKE_RENDERS = 0.1  # a die comes in some way that the simulated table never showed the net
GLIMPSE = 1.0  # seconds
GLIMPSE_MISLEADS = 0.07, 0.7  # if the reader was sure of it, and if not
STRUCK_OVER = 0.16, 0.4  # a die that a throw knocks shows another face: near, and far off
STRIKER_STOPS = 2.6  # die widths from there, on average
AREA = 100.0  # square die widths over which thrown dice scatter


class Trust(msgspec.Struct, frozen=True):
    how: dict[How, float]  # the share of all rests that come in each way
    correlation: float  # between the net's errors about two dice of one landing
    turns_over: dict[How, tuple[float, float]]  # it shows another face: near its place, and far off
    distances: dict[How, tuple[tuple[float, float], ...]]  # shares, and their mean die widths
    knocked: dict[str, float]  # a rest's die is next seen knocked, by how the rest ended
    real: tuple[float, float]  # the slope and offset that calibrate the reader's log odds
    lies_badly: dict[str, float]  # it is cocked or stacked, by the reader's doubt
    missing: float  # a die of a throw is not in its first landing
    each_more_missing: float
    missing_after_exit: float
    never_found: float
    seat_spread: tuple[float, float]  # degrees between one player's throws, and their reaches
    seat_misleads: float
    none_fits: tuple[float, float]  # the slope and offset of the log odds of that, by the surprise


TRUST = msgspec.json.decode((resources.files(__package__) / "trust.json").read_bytes(), type=Trust)
HOWS: tuple[How, ...] = tuple(TRUST.how)


@lru_cache(maxsize=512)
def motion(rest: Rest) -> dict[How, float]:
    """The likelihood of what was seen as it came, for each way of coming. The largest is 1."""
    if rest.how is None:
        return dict.fromkeys(HOWS, 1)
    ratios = [
        UNLIKE_RENDERS + chance / TRUST.how[how] for how, chance in zip(HOWS, rest.how, strict=True)
    ]
    return {how: ratio / max(ratios) for how, ratio in zip(HOWS, ratios, strict=True)}


def together(product: float, count: int) -> float:
    """The product of so many rests' `motion`, less what their errors have in common."""
    return float(product ** (1 / (1 + max(0, count - 1) * TRUST.correlation)))


def real(rest: Rest) -> float:
    """The chance that it is a die."""
    return logistic(TRUST.real, [logit(rest.real)])


def faces(rest: Rest) -> Sequence[float]:
    """The chance of each face. A die that was only glimpsed was often moving, or under a finger."""
    if rest.how is None or rest.until - rest.began > GLIMPSE:
        return rest.faces
    misread = GLIMPSE_MISLEADS[bool(rest.doubt)]
    return [(1 - misread) * each + misread / 6 for each in rest.faces]


def face(rest: Rest, was: int, how: How, far: bool) -> float:
    """The likelihood of a rest's reading, if it is a die that showed `was` before it moved."""
    same, turns = rest.faces[was - 1], TRUST.turns_over[how][far]
    return same * (1 - turns) + (1 - same) * turns / 5


def distance(widths: float, how: How) -> float:
    """The likelihood of a die's having gone so many die widths."""
    parts = TRUST.distances[how]
    return AREA * sum(
        e * math.exp(-2 * widths / mean) * 2 / (math.pi * mean**2) for e, mean in parts
    )


def striker(widths: float) -> float:
    """The likelihood of a thrown die's stopping so far from where it knocked another."""
    near = math.exp(-2 * widths / STRIKER_STOPS) * 2 / (math.pi * STRIKER_STOPS**2)
    return 0.3 + 0.7 * AREA * near


def landing_place(place: tuple[float, float], zone: tuple[complex, float] | None) -> float:
    """The likelihood of a thrown die's place, at a table whose dice mostly land in this zone."""
    if zone is None:
        return 1
    middle, variance = zone
    near = math.exp(-(abs(complex(*place) - middle) ** 2) / (2 * variance)) / (math.tau * variance)
    return 0.3 + min(1, AREA * near)


def missing(count: int, exits: int, habit: float) -> float:
    """The chance of a throw with `count` dice unseen, when `exits` things were seen to roll out.

    `habit` is how much oftener than usual that happens at this table.
    """
    first = TRUST.missing_after_exit if exits else TRUST.missing * habit + priors.TWO_HANDFULS
    first = min(priors.OFTEN, first)
    return first * TRUST.each_more_missing ** (count - 1) if count else 1 - first


@lru_cache(maxsize=4096)
def alike(a: Sequence[float], b: Sequence[float], tint: float, shade: float) -> float:
    """From 0 to 1, for two colours that may differ so much in hue and in brightness."""
    total_a, total_b = sum(a) + 30, sum(b) + 30
    hue = sum(((x + 10) / total_a - (y + 10) / total_b) ** 2 for x, y in zip(a, b, strict=True))
    return math.exp(-(hue / tint**2 + (math.log(total_a / total_b) / shade) ** 2) / 2)


def logit(chance: float) -> float:
    return math.log((chance + 0.003) / (1.003 - chance))


def logistic(weights: Sequence[float], given: Sequence[float]) -> float:
    """The last of the weights is an offset."""
    return 1 / (1 + math.exp(-sum(a * b for a, b in zip(weights, (*given, 1), strict=True))))
