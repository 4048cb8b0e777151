"""Weighs the faces of one picture together: which are dice, and which cannot be trusted."""

import math
import statistics

from vision.faces import Face
from vision.reading import Die, Doubt, Reading

A_DIE = 0.5
A_SUSPECT = 0.2
TRUSTED = 0.9
SIZE_SPREAD = 2.0  # the dice on one table differ by no more than this


def weigh(faces: list[Face], width: int, height: int) -> Reading:
    apart: list[Face] = []
    rivalled: list[Face] = []
    for face in sorted(faces, key=_belief, reverse=True):
        rival = next((other for other in apart if _same_die(face, other)), None)
        if rival is None:
            apart.append(face)
        elif face.real > TRUSTED and face.value != rival.value and _alike_in_size(face, rival):
            rivalled.append(rival)
    plain = [face for face in apart if face.real > TRUSTED and face.pips_agree]
    dice, suspects = [], []
    for face in apart:
        others = [other for other in plain if other is not face]
        real = _real(face, others)
        if real > A_DIE:
            unclear = real < TRUSTED or face in rivalled
            dice.append(
                _die(face, _doubt(face, others, width, height) or ("unclear" if unclear else ""))
            )
        elif real > A_SUSPECT:
            suspects.append(_die(face, "unclear"))
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), tuple(suspects))


def _belief(face: Face) -> float:
    return face.odds[face.value] + face.spot.heat / 2


def _real(face: Face, others: list[Face]) -> float:
    """The odds that this is a die, by both nets, its pips and the dice around it."""
    logit = math.log((face.real + 1e-4) / (1 - face.real + 1e-4))
    logit += min(0, 6 * (face.spot.heat - 0.45))
    if not face.pips_agree and face.hidden < 0.5:
        logit -= 1.5
    if others:
        usual = statistics.median(other.spot.size for other in others)
        odd = abs(math.log(face.spot.size / usual)) / math.log(SIZE_SPREAD)
        logit -= min(6, max(0, odd - 0.5) * 6)
    return 1 / (1 + math.exp(-logit))


def _gap(a: Face, b: Face) -> float:
    return math.dist(a.spot[:2], b.spot[:2]) / max(a.spot.size, b.spot.size)


def _alike_in_size(a: Face, b: Face) -> bool:
    return 0.7 < a.spot.size / b.spot.size < 1 / 0.7


def _same_die(a: Face, b: Face) -> bool:
    """Two top faces are parallel, and a die apart. Two faces of one die are neither."""
    flattened = math.sqrt(max(0.1, 1 - math.hypot(*b.lean) ** 2))
    if _gap(a, b) < (0.7 * flattened if _alike_in_size(a, b) else 0.6):
        return True
    return _gap(a, b) < 0.8 and math.dist(a.lean, b.lean) > 0.75


def _doubt(face: Face, others: list[Face], width: int, height: int) -> Doubt:
    x, y, size, _ = face.spot
    inside = min(x, y, width - 1 - x, height - 1 - y) / size
    if inside < 0.3 or (inside < 0.6 and face.hidden > 0.5):
        return "cut off"
    if face.hidden > 0.5:
        return "half hidden"
    if face.cocked > 0.6 or _leans_alone(face, others):
        return "cocked"
    if not face.pips_agree:
        return "pips disagree"
    return "unclear" if face.odds[face.value] < TRUSTED * face.real else ""


def _leans_alone(face: Face, others: list[Face]) -> bool:
    """Flat dice all lean alike, but for what a wide lens adds with distance."""
    return len(others) > 1 and all(
        math.dist(face.lean, other.lean) > 0.3 + 0.04 * _gap(face, other) for other in others
    )


def _die(face: Face, doubt: Doubt) -> Die:
    x, y, size, _ = face.spot
    pips = tuple((x + u * size, y + v * size) for u, v in face.pips)
    return Die(face.value, x, y, size, face.odds[face.value], pips, doubt)
