"""Learns templates from dice that were thrown, by expectation maximisation.

Nobody says what each die showed, and the net may be wrong about many. Three things keep a wrong
reading from spreading: it is one among dozens, every template starts from and leans towards the
pips that its face must have, and dice are fair, so each face must take about a sixth of the throws.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.reading import nets
from vision.reading.face import Face
from vision.reading.family import Colour, of_one_colour
from vision.reading.layout import Floats
from vision.reading.patterns import Complexes
from vision.reading.templates import (
    COUNTED,
    HARMONICS,
    RADII,
    RINGS,
    TURNS,
    Templates,
    by_the_net,
    rings,
    spectrum,
    together,
)

ENOUGH = 20  # dice of one colour
NEAR = 5  # of the shifts, since most thrown dice were marked in their middle
ROUNDS = 5
TOLD = 5  # log odds for the face that a player named, since a finger can slip
# The share of the dice on which the net agrees with the templates. Letter dice have about a sixth.
USEFUL, TRUSTED = 0.35, 0.6
TOO_OFTEN = 4  # standard deviations
SHRINKAGE = 0.1  # of the covariance, towards a plain one
STEP, PIP, BLUR = 0.24, 0.1, 0.018  # of the faces as they are first drawn, in die widths
CORNERS = [1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j]
PIPS = [0], CORNERS[:2], [*CORNERS[:2], 0], CORNERS, [*CORNERS, 0], [*CORNERS, 1, -1]
# A half turn leaves every face as it was, and a quarter turn leaves the 1, the 4 and the 5.
SYMMETRIC = (np.arange(HARMONICS) % np.array([4, 2, 2, 4, 4, 2])[:, None] == 0)[..., None]


class Example(NamedTuple):
    colour: Colour
    rings: Complexes
    opinion: Floats  # the log odds of each value

    @classmethod
    def of(cls, face: Face) -> "Example":
        return cls(face.colour, rings(face, NEAR), by_the_net(face))

    def told(self, value: int | None) -> "Example":
        if not value:
            return self
        return self._replace(opinion=TOLD * np.eye(6, dtype=np.float32)[value - 1])


def learn(examples: Iterable[Example]) -> list[Templates]:
    """For each colour of which there are enough, the commonest first."""
    groups: list[list[Example]] = []
    for example in examples:
        alike = (each for each in groups if of_one_colour(each[0].colour, example.colour))
        if (group := next(alike, None)) is None:
            groups.append(group := [])
        group.append(example)
    fitted = (_fit(each) for each in sorted(groups, key=len, reverse=True) if len(each) >= ENOUGH)
    return list(filter(None, fitted))


def _fit(examples: Sequence[Example]) -> Templates | None:
    colours, looks, opinions = (np.array(each) for each in zip(*examples, strict=True))
    colour, shares = tuple(np.median(colours, axis=0).tolist()), nets.softmax(opinions)
    drawn = _drawn(looks[:, 0], shares)
    plain = np.diag(np.repeat(RADII, 3)).astype(np.complex64)
    templates = Templates(colour, drawn, np.tile(plain, (HARMONICS, 1, 1)))
    for done in range(ROUNDS):
        scores, _, aligned = templates.match(looks)
        if done:  # the first scores have no unit, since the noise is not known yet
            shares = _fair(together(scores, opinions))
        templates = Templates(colour, *_averaged(aligned, shares**2, drawn))
    agreed = _agreement(shares, opinions)
    trusted = agreed > TRUSTED and not _sees_extra_pips(opinions)
    return replace(templates, trusted=trusted) if agreed > USEFUL else None


def _sees_extra_pips(opinions: Floats) -> bool:
    """Whether the net reads some face far too often, as when a clear die's far pips show.

    Its mistakes are then the same each time, and templates would only learn them. Too many 1s are
    no such sign, since it reads a 1 wherever the pips are faint.
    """
    counts, dice = np.bincount(opinions.argmax(axis=1), minlength=6), len(opinions)
    return bool(counts[1:].max() > dice / 6 + TOO_OFTEN * math.sqrt(dice * 5 / 36))


def _agreement(shares: Floats, opinions: Floats) -> float:
    """The share of a face's dice that the net reads so, on average. Its guesses hardly count."""
    firm = shares * nets.softmax(opinions).max(axis=1, keepdims=True) ** 3
    return float(np.mean((firm * np.eye(6)[opinions.argmax(axis=1)]).sum(0) / firm.sum(0)))


def _drawn(looks: Complexes, shares: Floats) -> Complexes:
    """The six faces with ordinary pips, in the colour that these dice's pips seem to have."""
    gaps = [np.abs(RINGS[..., None] - STEP * np.array(each)).min(axis=2) for each in PIPS]
    shapes = spectrum(1 / (1 + np.exp((np.array(gaps)[..., None] - PIP) / BLUR)))
    theirs = shapes[shares.argmax(axis=1)]
    filters = theirs.conj() * RADII * COUNTED[:, None]
    channels = np.einsum("nhr,nhrc->nhc", filters, looks.reshape(*theirs.shape, 3))
    turned = (TURNS @ channels).real
    paints = turned[np.arange(len(looks)), np.square(turned).sum(axis=2).argmax(axis=1)]
    paint = shares.max(axis=1) @ paints / (shares.max(axis=1) @ (filters * theirs).real.sum((1, 2)))
    return np.asarray(shapes[..., None] * paint, np.complex64).reshape(6, HARMONICS, -1)


def _fair(odds: Floats) -> Floats:
    """Each die's share in each face, once the faces have been made about equally common."""
    for _ in range(20):  # Sinkhorn's iteration
        odds = odds - np.log(6 * nets.softmax(odds).mean(axis=0) + 1e-3)
    return nets.softmax(odds)


def _averaged(aligned: Complexes, weights: Floats, drawn: Complexes) -> tuple[Complexes, Complexes]:
    """The mean look of each face, and the precision of looks about those means."""
    sums = np.einsum("nv,nvhd->vhd", weights, aligned) + drawn  # which counts as one look more
    means = sums * SYMMETRIC / (weights.sum(axis=0) + 1)[:, None, None]
    faces = weights.argmax(axis=1)
    misses = (aligned[np.arange(len(faces)), faces] - means[faces]).transpose(1, 2, 0)
    covariance = (misses @ misses.conj().swapaxes(1, 2)).real / len(faces)
    spread = np.diagonal(covariance, axis1=1, axis2=2).mean(axis=1)[:, None, None] + 1e-7
    precision = np.linalg.inv(covariance + SHRINKAGE * spread * np.eye(len(misses[0])))
    return means.astype(np.complex64), precision.astype(np.complex64)
