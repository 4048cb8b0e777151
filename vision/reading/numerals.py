"""Reads the numerals on dice that have no pips."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.reading import layout, nets
from vision.reading.face import DIE_SHAPED, Face

TURNS = 2  # the net's chance errors differ from one quarter turn to the next
MAY_BE_PRINT = 0.3
LIKELY_REAL = 0.75  # by the face net, which then overrules the finder
# The most that the chance of no numeral may be.
POSSIBLE = 0.5
PLAIN = 0.02  # for most faces of a set, since letter blocks and keys bear a few as well
AMONG_PIPS = 0.002  # where dice have pips, print is far likelier an emblem or clutter


class NumeralReader:
    def __init__(self) -> None:
        self._net = nets.load("numeral")

    def read(self, faces: Sequence[Face]) -> list[Face]:
        """The same faces, with the odds of its numeral for each that bears one."""
        pipped = any(face.pips_agree and face.value > 1 and face.real > 0.9 for face in faces)
        among_pips = [
            pipped or bool(face.set_has.pipped and not face.set_has.printed) for face in faces
        ]
        chosen = {i: face for i, face in enumerate(faces) if _may_bear_one(face)}
        odds = dict(zip(chosen, self._odds(list(chosen.values())), strict=True))
        read = list(faces)
        for i, (none, *values) in odds.items():
            its_set = (each[0] for j, each in odds.items() if faces[j].is_of_one_set(faces[i]))
            most = AMONG_PIPS if among_pips[i] else PLAIN if faces[i].clear else POSSIBLE
            if none < most and statistics.median_low(its_set) < PLAIN:
                read[i] = _numbered(faces[i], values, 1 if among_pips[i] else min(1, none / PLAIN))
        return read

    def _odds(self, faces: list[Face]) -> list[list[float]]:
        """For each, the probability of no numeral, and then of 1 to 6."""
        if not faces:
            return []
        flat = np.array([face.flattened for face in faces])
        turned = np.concatenate([np.rot90(flat, turn, (1, 2)) for turn in range(TURNS)])
        (scores,) = nets.run(self._net, layout.face_input(turned), ["scores"])
        return list(nets.softmax(scores.reshape(TURNS, len(faces), -1).mean(axis=0)).tolist())


def _may_bear_one(face: Face) -> bool:
    printed = face.value == 1 and face.printed > MAY_BE_PRINT  # to the face net all print is a 1
    likely = face.spot.heat > DIE_SHAPED or face.real > LIKELY_REAL
    return printed and likely and face.taught is None


def _numbered(face: Face, values: Sequence[float], against: float) -> Face:
    """`against` scales the odds against its being a die, which a plain numeral lowers."""
    real = face.real / (face.real + face.odds[0] * against)
    return replace(face, odds=(1 - real, *(real * each for each in values)), pips=(), numbered=True)
