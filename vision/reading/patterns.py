"""What is on a face, as numbers that can be compared at any angle.

The face is sampled on rings about its middle. Turning a die only shifts each ring, so two faces
are compared at every angle at once through the rings' Fourier coefficients.
"""

import itertools
import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading.layout import Floats, Picture
from vision.reading.results import Point

RADII = np.linspace(0.04, 0.4, 9)  # die widths
ANGLES, HARMONICS = 48, 12
RINGS = RADII[:, None] * np.exp(1j * np.arange(ANGLES) * math.tau / ANGLES)
# The net's middle and width of a face are a little off, so a few others are tried.
STEPS = (0, -0.04, 0.04, -0.08, 0.08)
TRIES = [
    (complex(x, y), zoom)
    for zoom in (1, 0.9, 1.1, 0.8, 1.22)
    for x, y in itertools.product(STEPS, STEPS)
]
LENGTH = 2 * len(RADII) * HARMONICS
SCALE = 1000

Pattern = tuple[int, ...]
Complexes = NDArray[np.complexfloating]


def foreshortened(points: Complexes, lean: complex, back: bool = False) -> Complexes:
    """Points on a plane that leans so, as the camera sees them; or `back`, as they lie on it."""
    along = lean / abs(lean) if lean else 1
    flattened = math.sqrt(max(0.2, 1 - abs(lean) ** 2))
    kept = 1 / flattened if back else flattened
    return np.asarray(points - (1 - kept) * (points / along).real * along)


def sampled(crop: Floats, middle: Point, size: float, lean: Point, points: Complexes) -> Floats:
    """The colour at each of these points of a face, which are in die widths from its middle."""
    leaning = foreshortened(points, complex(*lean))
    places = (leaning * size + complex(*middle)).astype(np.complex64).reshape(-1, points.shape[-1])
    colours = cv2.remap(crop, places.real.copy(), places.imag.copy(), 1, None, 1)
    return np.asarray(colours, np.float32).reshape(*points.shape, 3)


def patterns(crop: Picture, middle: Point, size: float, lean: Point, tries: int) -> Floats:
    """One row of length 1 for each of the first so many tries. Places are the crop's pixels."""
    points = np.array([shift + zoom * RINGS for shift, zoom in TRIES[:tries]])
    samples = sampled(crop.astype(np.float32), middle, size, lean, points)
    # As a distance from the die's own colour, ink is the same on a dark die as on a light one.
    ink = np.linalg.norm(samples - np.median(samples[0, -2:].reshape(-1, 3), axis=0), axis=-1)
    ink -= np.average(ink.mean(axis=2), axis=1, weights=RADII)[:, None, None]
    spectrum = np.fft.rfft(ink)[..., :HARMONICS] * np.sqrt(RADII)[:, None]
    spectrum[..., 0] /= math.sqrt(2)  # the others each stand for two
    rows = np.ascontiguousarray(spectrum, np.complex64).reshape(tries, -1).view(np.float32)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)


def stored(row: Floats) -> Pattern:
    return tuple(np.rint(row * SCALE).astype(int).tolist())


def rows_of(known: Sequence[Pattern]) -> Floats:
    return np.array(known, np.float32) / np.float32(SCALE)


def likeness(rows: Floats, known: Sequence[Pattern]) -> list[float]:
    """The correlation with each known pattern, at the best try and angle."""
    ours, theirs = (
        each.view(np.complex64).reshape(len(each), len(RADII), HARMONICS)
        for each in (rows, rows_of(known))
    )
    products = np.einsum("trh,krh->tkh", ours, theirs.conj())
    turns = np.exp(1j * np.outer(np.arange(HARMONICS), np.arange(72) * math.tau / 72))
    return list((products @ turns.astype(np.complex64)).real.max(axis=(0, 2)).tolist())
