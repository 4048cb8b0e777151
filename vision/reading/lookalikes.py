"""Finds dice by the size and colour of their fellows. The finder can miss one among others."""

from collections.abc import Iterator, Sequence
from statistics import median

import cv2
import numpy as np

from vision.reading.face import Face
from vision.reading.finder import Spot
from vision.reading.layout import Floats, Picture
from vision.reading.pyramid import Pyramid

WIDTH = 10  # pixels, at which a die is looked for
LONGEST_SIDE = 1000
BRIGHTER_BY, TINTED_BY = 1.5, 0.1
PIP, CORE = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)) for side in (5, 7))
A_DIE = 2.5 * WIDTH**2  # the area of one, with its sides
MOST_MISSED = 4  # any more of that colour is the table's own
PIPS_COVER = 0.04, 0.5  # of the middle of a face
HEAT = 0.55  # which counts neither for it nor against it


def lookalikes(pyramid: Pyramid, dice: Sequence[Face]) -> Iterator[Spot]:
    """Spotted patches of the size and colour of these dice, that are none of them."""
    size = median(die.spot.size for die in dice)
    zoom = WIDTH / size
    if max(pyramid.width, pyramid.height) * zoom > LONGEST_SIDE:
        return
    colour = np.median([die.colour for die in dice], axis=0).astype(np.float32)
    patches = cv2.morphologyEx(_coloured(pyramid.whole(zoom), colour), cv2.MORPH_CLOSE, PIP)
    patches = cv2.morphologyEx(patches, cv2.MORPH_OPEN, CORE)
    if cv2.countNonZero(patches) > A_DIE * (len(dice) + MOST_MISSED):
        return
    for die in dice:
        x, y, width, _ = die.spot
        for depth in (0, width / 2, width):  # its sides show away from its lean
            place = round((x - depth * die.lean[0]) * zoom), round((y - depth * die.lean[1]) * zoom)
            cv2.circle(patches, place, round(0.8 * width * zoom), 0, cv2.FILLED)
    others = cv2.morphologyEx(patches, cv2.MORPH_OPEN, CORE)
    _, _, boxes, middles = cv2.connectedComponentsWithStats(others)
    for (left, top, across, down, area), middle in zip(boxes[1:], middles[1:], strict=True):
        inside = left and top and left + across < others.shape[1] and top + down < len(others)
        x, y = (middle / zoom).tolist()
        if inside and area < 1.5 * A_DIE and _spotted(pyramid.crop(x, y, 24 / size, 17), colour):
            yield Spot(x, y, size, HEAT)


def _coloured(picture: Picture, colour: Floats) -> Picture:
    """Where the picture has this colour, in more light or less."""
    planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")  # far quicker to add up
    light = planes.sum(axis=0) + 30
    brighter = light / (colour.sum() + 30)
    tint = np.linalg.norm(planes - brighter * colour[:, None, None], axis=0) / light
    alike = (brighter > 1 / BRIGHTER_BY) & (brighter < BRIGHTER_BY) & (tint < TINTED_BY)
    return np.asarray(alike, np.uint8)


def _spotted(face: Picture, colour: Floats) -> bool:
    unlike = np.linalg.norm(face - colour, axis=2) > (np.linalg.norm(colour) + 50) / 2
    return bool(PIPS_COVER[0] < unlike.mean() < PIPS_COVER[1])
