"""Lays the texture of real photographs over renders.

Only the clutter in a scene is photographed, so a net could learn that what looks real is no die.
"""

import functools
import math

import cv2
import numpy as np
from cv2.typing import MatLike

from training.render import assets
from training.render.randomness import Chance, Floats

TILE = 128
TILES = 12  # each way


def add_sheen(picture: MatLike, chance: Chance) -> MatLike:
    """Mottles strong colours most, as light does in a clear die, and adds glints and shade."""
    saturation = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV)[..., 1] * np.float32(1 / 255)
    strength = chance.uniform(0, 0.1) + saturation**2 * chance.choice([0, 0.25, 0.5])
    gain = cv2.exp(_piece(picture, chance) * strength)
    if chance.odds(0.4):
        gain = gain * _shadow(len(picture), chance)
    mottled = picture * gain[..., None]
    if chance.odds(0.35):
        mottled += np.maximum(_piece(picture, chance) - 0.7, 0)[..., None] * chance.uniform(5, 45)
    return cv2.convertScaleAbs(mottled)


def _shadow(side: int, chance: Chance) -> Floats:
    """With its edge near the middle. Across a face, that looks much like the die's own edge."""
    line, turn = np.linspace(-1, 1, side, dtype=np.float32), chance.uniform(0, math.tau)
    beyond = line * math.cos(turn) + line[:, None] * math.sin(turn) + chance.gauss(0, 0.3)
    depth = np.clip(0.5 + beyond * chance.ratio(1, 12), 0, 1) * chance.uniform(0.2, 0.65)
    return np.asarray(1 - depth, np.float32)


def _piece(picture: MatLike, chance: Chance) -> Floats:
    height, width = picture.shape[:2]
    y, x = (chance.randrange(TILE * TILES - side) for side in (height, width))
    return _textures()[y : y + height, x : x + width]


@functools.cache
def _textures() -> Floats:
    chance = Chance("textures")
    return np.block([[_tile(chance) for _ in range(TILES)] for _ in range(TILES)])


def _tile(chance: Chance) -> Floats:
    photo = chance.choice(assets.photos())
    side = min(round(TILE * chance.ratio(0.5, 3)), *photo.shape[:2])
    y, x = (chance.randint(0, length - side) for length in photo.shape[:2])
    grey = photo[y : y + side, x : x + side, 1].astype(np.float32)
    tile = np.asarray(cv2.resize(grey, (TILE, TILE), interpolation=cv2.INTER_AREA), np.float32)
    tile -= cv2.GaussianBlur(tile, (0, 0), 14)
    return np.asarray(np.clip(tile / (tile.std() + 1), -2.5, 2.5), np.float32)
