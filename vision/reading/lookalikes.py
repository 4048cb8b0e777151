"""Finds dice by the size and colour of their fellows. The finder can miss one among others."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median

import cv2
import numpy as np

from vision.reading.face import FAINT, Face
from vision.reading.finder import Spot
from vision.reading.layout import Floats, Picture
from vision.reading.patterns import Complexes, foreshortened
from vision.reading.pyramid import Pyramid

WIDTH = 10  # pixels, at which a die is looked for
LONGEST_SIDE = 1000
BRIGHTER_BY, TINTED_BY = 1.5, 0.1
PIP, CORE = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)) for side in (5, 7))
A_DIE = 2.5 * WIDTH**2  # the area of one, with its sides
MOST_MISSED = 4  # any more of that colour is the table's own
CROWDED = 0.7  # and so is this share of the five die widths round a die
FILLED = 0.9  # the share of a face's middle that is of that colour, once its pips are painted over
PIPS_COVER = 0.04, 0.5  # of the middle of a face
PLAIN_PIP = 0.6  # of the contrast of the fellows' own pips
HEAT = 0.55  # which counts neither for it nor against it
TOUCHING = np.array([cmath.rect(1.04, i * math.tau / 24) for i in range(24)])  # in die widths
MOST_TRIED = 16
PARALLEL = 0.4  # the most that a top's lean differs from its fellows', which a side's exceeds


class Lookalikes:
    """Where a picture has the colour of these dice."""

    def __init__(self, pyramid: Pyramid, dice: Sequence[Face]) -> None:
        self._pyramid, self._dice, self._tried = pyramid, dice, list[complex]()
        self._size = median(die.spot.size for die in dice)
        self._zoom = min(WIDTH / self._size, LONGEST_SIDE / max(pyramid.width, pyramid.height))
        self._lean = complex(*np.median([die.lean for die in dice], axis=0))
        self._colour = np.median([die.colour for die in dice], axis=0).astype(np.float32)
        coloured = _coloured(pyramid.whole(self._zoom), self._colour)
        self._patches = cv2.morphologyEx(coloured, cv2.MORPH_CLOSE, PIP)

    def apart(self) -> Iterator[Spot]:
        """Spotted patches of a die's size that lie by themselves."""
        patches, zoom = cv2.morphologyEx(self._patches, cv2.MORPH_OPEN, CORE), self._zoom
        if cv2.countNonZero(patches) > A_DIE * (len(self._dice) + MOST_MISSED):
            return
        for die in self._dice:
            x, y, width, _ = die.spot
            for depth in (0, width / 2, width):  # its sides show away from its lean
                u, v = (x - depth * die.lean[0]) * zoom, (y - depth * die.lean[1]) * zoom
                cv2.circle(patches, (round(u), round(v)), round(0.8 * width * zoom), 0, cv2.FILLED)
        others = cv2.morphologyEx(patches, cv2.MORPH_OPEN, CORE)
        _, _, boxes, middles = cv2.connectedComponentsWithStats(others)
        for (left, top, across, down, area), middle in zip(boxes[1:], middles[1:], strict=True):
            inside = left and top and left + across < others.shape[1] and top + down < len(others)
            place = complex(*((middle + 0.5) / zoom - 0.5))
            if inside and area < 1.5 * A_DIE:
                yield from self._spot(place)

    def touching(self, dice: Sequence[Face]) -> Iterator[Spot]:
        """Spotted patches where a die would touch one of these, and none is given twice.

        Dice that are pushed together may show no edge, so the finder takes them for one thing.
        """
        tops = np.array([complex(*die.spot[:2]) for die in dice])
        places = (tops[:, None] + self._size * foreshortened(TOUCHING, self._lean)).ravel()
        gaps = foreshortened(places[:, None] - tops, self._lean, back=True) / self._size
        free = abs(gaps).min(axis=1) > 0.85
        free &= np.repeat(self._shares(tops, 5 * WIDTH) < CROWDED, len(TOUCHING))
        free &= self._shares(places, len(CORE)) > FILLED
        ranked = np.argsort(-self._shares(places, WIDTH + 1), kind="stable")
        for place in places[ranked[free[ranked]]].tolist():
            fresh = all(abs(place - each) > 0.45 * self._size for each in self._tried)
            if fresh and len(self._tried) < MOST_TRIED and (spots := self._spot(place)):
                self._tried.append(place)
                yield from spots

    def lies_flat(self, face: Face) -> bool:
        return abs(complex(*face.lean) - self._lean) < PARALLEL

    def _shares(self, places: Complexes, side: int) -> Floats:
        """How much has the dice's colour, of a square of the small picture about each place."""
        shares = cv2.boxFilter(self._patches, cv2.CV_32F, (side, side))
        cells = ((places[None] + 0.5 + 0.5j) * self._zoom - 0.5 - 0.5j).astype(np.complex64)
        return np.asarray(cv2.remap(shares, cells.real, cells.imag, cv2.INTER_NEAREST)[0])

    def _spot(self, place: complex) -> list[Spot]:
        """One, if the place bears spots. Dull ones are no suspect unless the face net agrees."""
        contrast, bold = self._contrast(place), (float(np.linalg.norm(self._colour)) + 50) / 2
        for least, heat in (bold, HEAT), (self._dull, FAINT):
            if PIPS_COVER[0] < (contrast > least).mean() < PIPS_COVER[1]:
                return [Spot(place.real, place.imag, self._size, heat)]
        return []

    @cached_property
    def _dull(self) -> float:
        """The least contrast of a pip like those of the dice, and never as little as grain has."""
        own = [self._contrast(complex(*die.spot[:2])) for die in self._dice]
        return max(15, PLAIN_PIP * float(np.median(np.percentile(own, 97, axis=(1, 2)))))

    def _contrast(self, place: complex) -> Floats:
        middle = self._pyramid.crop(place.real, place.imag, 24 / self._size, 17)
        return np.asarray(np.linalg.norm(middle - self._colour, axis=2), np.float32)


def _coloured(picture: Picture, colour: Floats) -> Picture:
    """Where the picture has this colour, in more light or less."""
    planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")  # far quicker to add up
    light = planes.sum(axis=0) + 30
    brighter = light / (colour.sum() + 30)
    tint = np.linalg.norm(planes - brighter * colour[:, None, None], axis=0) / light
    alike = (brighter > 1 / BRIGHTER_BY) & (brighter < BRIGHTER_BY) & (tint < TINTED_BY)
    return np.asarray(alike, np.uint8)
