"""What the nets take and give. Training and reading both go by this."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.reading.results import Point

Picture = NDArray[np.uint8]  # BGR
Floats = NDArray[np.float32]

# The finder gives, for every 4 x 4 pixels: heat, the offset to a top face's middle, and its width.
FINDER_STRIDE = 4
FINDER_DIE = 18.0  # widths are given as the logarithm of their ratio to this
FINDER_WIDTHS = (10.0, 30.0)

# The face net takes a square crop about one top face, and gives a verdict and a map of its pips.
CROP = 64
CROP_DIE = CROP / 1.9  # a die's width in the crop
PIP_STRIDE = 2
VALUE = slice(0, 7)  # scores for "no top face", then 1 to 6
SHIFT = slice(7, 9)  # to the face's true middle, in tenths of a die
GROWTH = 9  # to its true width, as ten times the logarithm of the ratio
LEAN = slice(10, 12)  # the face's normal, across the line of sight
HIDDEN = 12
COCKED = 13
PRINTED = 14  # an emblem, a word or a numeral, in place of pips
VERDICT = 15

# The numeral net takes one top face as if from straight above, and scores "none", then 1 to 6.
FLAT = 32
FLAT_DIE = 30.0  # a die's width in that


def finder_input(pictures: Picture) -> Floats:
    planes = pictures.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes *= 1 / 64  # in place, since fresh memory costs more than the sums
    planes -= 2
    return planes


def face_input(crops: Picture) -> Floats:
    """Each crop at one brightness and contrast, so that dim dice look like any others."""
    flat = crops.reshape(len(crops), -1).astype(np.float32)
    flat -= flat.mean(axis=1, keepdims=True)
    flat /= np.sqrt(np.einsum("ij,ij->i", flat, flat) / flat.shape[1])[:, None] + 4
    return flat.reshape(crops.shape).transpose(0, 3, 1, 2)


def turned_back(xs: Floats, ys: Floats, turns: int) -> tuple[Floats, Floats]:
    """Steps that a net gave for a picture after `np.rot90`, as they are in the picture itself."""
    for _ in range(turns):
        xs, ys = -ys, xs.copy()
    return xs, ys


def flattened(picture: MatLike, middle: Point, size: float, lean: Point) -> Picture:
    """What the numeral net is shown of the face that has this place, width and lean."""
    tilt = np.array(lean)
    squeeze = 1 - np.sqrt(max(0.2, 1 - tilt @ tilt))
    linear = (np.eye(2) - squeeze * np.outer(tilt, tilt) / (tilt @ tilt + 1e-9)) * size / FLAT_DIE
    warp = np.column_stack([linear, middle - linear @ np.full(2, (FLAT - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpAffine(picture, warp, (FLAT, FLAT), None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(flat, np.uint8)
