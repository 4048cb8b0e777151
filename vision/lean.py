"""Flat dice all lean alike, but for what a wide lens adds with distance. Points are complex."""

import itertools
import statistics

from vision.faces import Face

WIDEST = 0.2  # the lean that a lens may add, for each die width across the table
SLACK = 0.3


def leans_alone(face: Face, others: list[Face]) -> bool:
    """No lens could make it lean with any one of the others."""
    return not any(_leans_with(face, other, _spread(face, other)) for other in others)


def is_cocked(face: Face, others: list[Face]) -> bool:
    """The same, but through the one lens that the others show, if they are enough to tell."""
    apart = [(a, b) for a, b in itertools.combinations(others, 2) if abs(_away(a, b)) > 2.5]
    if len(apart) < 3:
        return len(others) > 1 and leans_alone(face, others)
    spread = statistics.median(_spread(a, b) for a, b in apart)
    return not any(_leans_with(face, other, spread) for other in others)


def _leans_with(face: Face, other: Face, spread: float) -> bool:
    away = _away(face, other)
    return abs(_unlike(face, other) - spread * away) < SLACK + 0.015 * abs(away)


def _spread(face: Face, other: Face) -> float:
    """Through a wide lens, each die leans away from the point below the camera."""
    return min(WIDEST, max(0, (_unlike(face, other) / (_away(face, other) or 1)).real))


def _away(face: Face, other: Face) -> complex:
    return (complex(*face.spot[:2]) - complex(*other.spot[:2])) / other.spot.size


def _unlike(face: Face, other: Face) -> complex:
    return complex(*face.lean) - complex(*other.lean)
