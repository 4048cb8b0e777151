"""A second opinion on a face, from how this evening's dice look to this camera.

Each of the six faces has a template, which is matched at every angle and a few places. The match
is whitened, so it ignores whatever varies from one look to the next: grain, marbling and glints.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.reading import nets, patterns
from vision.reading.face import Face
from vision.reading.family import Colour, of_one_colour
from vision.reading.layout import Floats
from vision.reading.patterns import Complexes

RADII = np.linspace(0.04, 0.46, 8)  # die widths
ANGLES, HARMONICS = 32, 12
RINGS = RADII[:, None] * np.exp(1j * np.arange(ANGLES) * math.tau / ANGLES)
COUNTED = np.array([0.5, *[1] * (HARMONICS - 1)], np.float32)  # each but the first stands for two
# Every face looks the same after a half turn.
TURNS = np.exp(1j * np.outer(np.arange(36) * math.pi / 36, np.arange(HARMONICS)), dtype="c8")
GRID = [complex(x, y) for x in range(-3, 4) for y in range(-3, 4) if x * x + y * y <= 10]
SHIFTS = 0.05 * np.array(sorted(GRID, key=abs))  # from the net's middle of the face, nearest first
BLACK = 20  # of 255, which is added before the logarithm is taken
# In units of twice the log likelihood.
SHIFT_COST = 140  # for a whole die width
USUAL_CONTRAST = 30  # how firmly a face is expected to be as vivid as its template
USUAL_NOISE = 30  # and no noisier than the others
FREEDOM = 280  # about how many independent numbers a look has
# Fitted on rendered evenings, so that the odds come true.
MATCH_COUNTS, NET_COUNTS = 0.82, 0.75
AGAINST_ONE = 2.7  # log odds: a face whose pips are lost in glare is most like a 1
SURE = 0.95
GUESSED = 0.2  # the share of the odds that is spread evenly, by templates that are not trusted
FAINTEST = 0.5  # of its template's contrast
COVERED = 0.1  # the chance from which a face is left alone, since templates are of whole ones
MORE_REAL = 10  # times the odds that it is a die, if it is sure


class Match(NamedTuple):
    """Of some faces, with each of the six templates."""

    scores: Floats
    contrasts: Floats  # as a share of the template's
    aligned: Complexes  # the face's rings, shifted and turned to lie on the template


@dataclass(frozen=True)
class Templates:
    colour: Colour
    means: Complexes  # by face, by harmonic, and by ring and channel
    precision: Complexes  # for each harmonic, the inverse covariance of looks about their template
    trusted: bool = False  # or else they may have learnt the marbling, and only guess

    def match(self, looks: Complexes) -> Match:
        """`looks` are the `rings` of some faces, each at so many of the first `SHIFTS`."""
        count, shifts = looks.shape[:2]
        rows = looks.reshape(count * shifts, HARMONICS, -1).swapaxes(0, 1)
        whitened = rows @ self.precision * COUNTED[:, None, None]
        means = self.means.transpose(1, 2, 0)
        energies = COUNTED @ (means.conj() * (self.precision @ means)).real.sum(axis=1)
        totals = np.einsum("hnd,hnd->n", whitened.view("f4"), rows.view("f4"))[:, None]
        turned = np.tensordot(whitened @ means.conj(), TURNS, (0, 1)).real
        products = turned.max(axis=2)
        explained = np.maximum(products + USUAL_CONTRAST, 0) ** 2 / (energies + USUAL_CONTRAST)
        # As Student's t has it: a face that is odd all over is weak evidence for anything.
        unexplained = 1 - (explained - USUAL_CONTRAST) / (totals + USUAL_NOISE)
        scores = -FREEDOM * np.log(np.maximum(unexplained, 0.01))
        scores = scores.reshape(count, shifts, 6) - SHIFT_COST * abs(SHIFTS[:shifts, None])
        best = scores.argmax(axis=1) + shifts * np.arange(count)[:, None], np.arange(6)
        aligned = rows.swapaxes(0, 1)[best[0]] * TURNS[turned[best].argmax(axis=2), :, None]
        return Match(scores.max(axis=1), products[best] / energies, aligned)


def rings(face: Face, shifts: int = len(SHIFTS)) -> Complexes:
    """The Fourier coefficients of rings about a face's middle, whatever its brightness."""
    x, y, size, _ = face.in_crop
    light = np.log(face.crop.astype(np.float32) + BLACK)
    points = SHIFTS[:shifts, None, None] + RINGS
    return spectrum(patterns.sampled(light, (x, y), size, face.lean, points))


def spectrum(samples: Floats) -> Complexes:
    """Of several faces, each by ring, angle and channel."""
    coefficients = np.fft.rfft(samples, axis=2, norm="forward")[:, :, :HARMONICS].swapaxes(1, 2)
    coefficients[:, 0] -= np.average(coefficients[:, 0], axis=1, weights=RADII)[:, None]
    return np.asarray(coefficients.reshape(len(samples), HARMONICS, -1), np.complex64)


def by_the_net(face: Face) -> Floats:
    """The log odds of each value, never so low that a template could not overrule them."""
    odds = np.array((face.unaided or face.odds)[1:], np.float32) + 1e-9
    return np.asarray(np.log(odds / odds.sum() + 1e-3), np.float32)


def together(scores: Floats, net: Floats) -> Floats:
    """The log odds of each value by both opinions. A wide lead counts for less than it claims."""
    behind = np.sqrt(scores.max(axis=-1, keepdims=True) - scores + 1)
    return np.asarray(NET_COUNTS * net - MATCH_COUNTS * behind, np.float32)


def templates_for(face: Face, known: Sequence[Templates]) -> Templates | None:
    """Those of its colour, if it is unclear and is the kind of face that they show."""
    # The net takes faint pips and marbling for an emblem, though seldom plainly.
    settled = face.plain_emblem if face.emblem else face.clear
    if settled or not face.may_have_pips or face.hidden >= COVERED:
        return None
    return next((each for each in known if of_one_colour(each.colour, face.colour)), None)


def second_opinion(face: Face, known: Sequence[Templates]) -> Face:
    """The face as it seems once any templates of its colour have had their say."""
    if not (templates := templates_for(face, known)):
        return face
    scores, contrasts, _ = templates.match(rings(face)[None])
    odds = nets.softmax(together(scores[0], by_the_net(face)) - AGAINST_ONE * np.eye(6)[0])
    odds = odds if templates.trusted else (1 - GUESSED) * odds + GUESSED / 6
    best = int(odds.argmax())
    sure = bool(odds[best] > SURE and contrasts[0, best] > FAINTEST)
    real = face.real / (face.real + face.odds[0] / (MORE_REAL if sure else 1))
    pips = face.pips if face.counted == best + 1 else ()
    aided = 1 - real, *(real * odds).tolist()
    return replace(face, odds=aided, unaided=face.odds, pips=pips, matched=sure)
