"""Weighs the faces of one picture together: which are dice, and which cannot be trusted."""

import math
from typing import NamedTuple

from vision.reading.face import ONE_SIZE, Face
from vision.reading.lean import is_cocked, leans_alone
from vision.reading.pyramid import Pyramid
from vision.reading.results import Die, Doubt, Reading

A_DIE = 0.5
A_SUSPECT = 0.2
LONE_SUSPECT = 0.3  # by the face net alone, where there is no die to compare it with
LONE_EMBLEM = 0.4  # a suspect, which can still be asked about and taught
TRUSTED = 0.85
PATTERNED = 0.7  # is enough, for a face whose pips make its pattern
TRUSTED_NUMERAL = 0.92  # higher, since no count of pips checks it
PLAIN_HEAT = 0.5
STEEPEST = 0.87  # the lean of a top face from 60 degrees off; beyond it, likelier a side
LOW = 0.75  # the lean from which a camera is low
SMALLEST = 18  # pixels; a smaller die's pips run together
LIKELY = 0.3  # a die this likely to be covered or cocked is worth a question


class Verdict(NamedTuple):
    face: Face
    real: float  # the chance that it is a die's top face
    die: Die


def weigh(faces: list[Face], picture: Pyramid, die_size: float | None = None) -> Reading:
    """Sorts faces into dice and suspects. `die_size` is the width expected, in pixels."""
    found = verdicts(faces, picture, die_size)
    dice = sorted((each.die for each in found if each.real > A_DIE), key=lambda die: die.x)
    plain = [each.face for each in found if each.real > A_DIE]
    # Any look at a thing may raise the doubt, since the likeliest can be at one of its sides.
    apart = (e for e in faces if not any(_same_die(e, die) or _same_die(die, e) for die in plain))
    doubtful = [face for face in apart if _may_be_unread(face, plain)]
    # A mottled cloth has many specks like a tiny die, so it takes a die to vouch for one.
    rest = (e for e in found if e.real <= A_DIE and (dice or e.die.size >= SMALLEST))
    suspects = (
        e.die for e in rest if e.real > A_SUSPECT or any(_same_die(e.face, f) for f in doubtful)
    )
    return Reading(tuple(dice), tuple(suspects))


def _may_be_unread(face: Face, dice: list[Face]) -> bool:
    """Whether a thing is too like a die, or like those beside it, to be dropped in silence."""
    if face.patterned and face.odds[face.value] > A_DIE:
        return True
    if not dice:
        return face.real > LONE_SUSPECT and not face.emblem
    gap = min(map(face.size_gap, dice))
    if face.hidden > LIKELY and face.pips:  # what is left of a covered die has no such shape
        return gap < 2 * ONE_SIZE
    sizes = 3 if math.hypot(*face.lean) > LOW else 1  # from low down, a far die is much smaller
    a_label = face.emblem and all(die.pips_agree for die in dice)
    of_another_set = face.real > A_DIE and gap < sizes * ONE_SIZE and not a_label
    return face.spot.heat > PLAIN_HEAT and (of_another_set or any(map(face.is_of_one_set, dice)))


def verdicts(faces: list[Face], picture: Pyramid, die_size: float | None = None) -> list[Verdict]:
    """One for the likeliest face of each thing that may be a die."""
    plain = _apart([face for face in faces if _is_plain(face)], [])
    found = []
    for face in _apart(faces, plain):
        others = _others(face, plain)
        real = _real(face, others, die_size)
        doubt: Doubt = "unclear"
        if real > A_DIE:
            rivals = (each for each in faces if each.value != face.value and _same_die(each, face))
            rivalled = any(_real(e, others, die_size) > max(TRUSTED, real - 0.05) for e in rivals)
            unclear: Doubt = "unclear" if real < TRUSTED or rivalled else ""
            doubt = _doubt(face, others, picture) or unclear
        value = _stands_for(face, others)[0] if face.emblem else face.value
        found.append(Verdict(face, real, _die(face, value, doubt)))
    return found


def _is_plain(face: Face) -> bool:
    least = PATTERNED if face.patterned else TRUSTED
    return face.odds[face.value] > least and face.confirmed and face.spot.heat > PLAIN_HEAT


def _others(face: Face, plain: list[Face]) -> list[Face]:
    return [other for other in plain if face.size_gap(other) > 0.6 or not _same_die(face, other)]


def _apart(faces: list[Face], plain: list[Face]) -> list[Face]:
    """The likeliest face of each die."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -_real(face, _others(face, plain))):
        if not any(_same_die(face, other) for other in kept):
            kept.append(face)
    return kept


def _real(face: Face, others: list[Face], die_size: float | None = None) -> float:
    """The odds that this is a top face, by both nets, its pips and the plain dice around it."""
    clear = face.real if face.hidden > 0.5 else (face.real + face.odds[face.value]) / 2
    evidence = min(4.5, math.log((clear + 1e-4) / (1 - clear + 1e-4)))
    evidence += min(1, 11 * (face.spot.heat - 0.55))
    fellow = any(face.is_of_one_set(other) for other in others)
    stray_numeral = face.numbered and any(e.pips_agree and e.value > 1 for e in others)
    if face.emblem or stray_numeral:  # counters, knobs and labels have print on them too
        evidence -= 1.5 if fellow or face.owned else 2.5
    elif not face.confirmed and face.taught is None:
        # The net maps no pips on what it doubts, which must not count against a face twice.
        evidence -= 3 * face.real * (1 - face.hidden / 2) * (0.75 if face.pips else 1)
    evidence -= 20 * max(0, math.hypot(*face.lean) - STEEPEST)
    if others:
        # The dice on one table are much of a size, and mostly of one set.
        odd_size = _odd_size(min(face.size_gap(other) for other in others))
        evidence -= min(6 * max(other.real for other in others) ** 8, odd_size)
        evidence += 1.5 if fellow else -0.7
        evidence -= 2.0 * leans_alone(face, others)
    elif die_size:  # never enough to lose a clear die, since the dice may have been changed
        evidence -= min(3, _odd_size(abs(math.log(face.spot.size / die_size))))
    if not fellow and face.owned is not None:
        evidence += 0.7 if face.owned else 0 if face.clear else -1
    real = 1 / (1 + math.exp(-evidence))
    # With no pips anywhere about, it is likelier a letter block than a die.
    return min(real, LONE_EMBLEM) if face.emblem and not (others or face.owned) else real


def _odd_size(size_gap: float) -> float:
    """The evidence against a face. Perspective alone can make dice differ by four tenths."""
    return 8 * max(0, size_gap - 0.35)


def _same_die(a: Face, b: Face) -> bool:
    """Two top faces are parallel, and a die apart. Two faces of one die are neither."""
    gap = math.dist(a.spot[:2], b.spot[:2]) / max(a.spot.size, b.spot.size)
    if gap >= 0.8:
        return False
    flattened = math.sqrt(max(0.1, 1 - math.hypot(*b.lean) ** 2))
    one_face = gap < (0.7 * flattened if a.size_gap(b) < 0.35 else 0.6)
    return one_face or math.dist(a.lean, b.lean) > 0.75


def _doubt(face: Face, others: list[Face], picture: Pyramid) -> Doubt:
    x, y, size, _ = face.spot
    inside = min(x, y, picture.width - 1 - x, picture.height - 1 - y) / size
    if inside < 0.3 or (inside < 0.6 and face.hidden > LIKELY):
        return "cut off"
    if face.hidden > LIKELY:
        return "half hidden"
    if face.cocked > LIKELY or is_cocked(face, others):
        return "cocked"
    if size < SMALLEST or face.taught is False:
        return "unclear"
    if face.emblem:
        return "" if face.plain_emblem and _stands_for(face, others)[1] else "unclear"
    if face.numbered:
        among_pips = any(each.pips_agree and each.is_of_one_set(face) for each in others)
        return (
            "unclear" if among_pips or face.odds[face.value] < TRUSTED_NUMERAL * face.real else ""
        )
    if not face.confirmed:
        return "pips disagree"
    # Its fellows can vouch that it is a die, but not for its face.
    return "unclear" if face.odds[face.value] < TRUSTED * max(face.real, TRUSTED) else ""


def _stands_for(emblem: Face, others: list[Face]) -> tuple[int, bool]:
    """The face that an emblem takes the place of, and whether that is sure.

    It is the one that its set lacks, which is nearly always the 1, and otherwise the 6.
    """
    pipped = {each.value for each in others if each.pips_agree and each.is_of_one_set(emblem)}
    pipped |= emblem.set_has.pipped
    missing = [each for each in (1, 6, 2, 3, 4, 5) if each not in pipped] or [1]
    if (told := emblem.set_has.emblem) in missing:
        return told, True
    usual = missing[0] == 1 and 6 in pipped
    return missing[0], (usual or len(pipped) == 5) and not emblem.set_has.printed


def _die(face: Face, value: int, doubt: Doubt) -> Die:
    x, y, size, _ = face.spot
    pips = tuple((x + u * size, y + v * size) for u, v in face.pips)
    return Die(value, x, y, size, face.odds[face.value], pips, doubt)
