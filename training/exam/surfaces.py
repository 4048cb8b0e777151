"""Tables that training never saw. Each is square BGR from 0 to 1, as a screen shows it."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from training.render import assets
from training.render.randomness import Chance, Floats


def tartan(chance: Chance, side: int) -> Floats:
    bands = [[chance.colour()] * chance.randint(2, 30) for _ in range(chance.randint(2, 6))]
    threads = np.resize(np.concatenate(bands), (side, 3))
    return np.asarray((threads[:, None] + threads) / 2, np.float32)


def mosaic(chance: Chance, side: int) -> Floats:
    """Cork, granite or crazy paving: cells about random points."""
    seeds = (chance.arrays.random((side, side)) > chance.ratio(5e-4, 3e-2)).astype(np.uint8)
    _, cells = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5, None, None, 1)
    shades = np.exp(chance.arrays.normal(0, chance.uniform(0.05, 0.4), int(cells.max()) + 1))
    return np.asarray(
        np.minimum(shades[cells.astype(int)][..., None] * chance.colour(), 1), np.float32
    )


def planks(chance: Chance, side: int) -> Floats:
    """Boards with knots in them."""
    y, x = np.mgrid[:side, :side].astype(np.float32)
    rings = y * chance.uniform(0.2, 0.9)
    shade = np.ones_like(x)
    for _ in range(chance.randint(1, 6)):
        away = np.hypot((x - chance.uniform(0, side)) / 2, y - chance.uniform(0, side))
        rings += 14 * np.exp(-away / 25)
        shade -= 0.6 * np.exp(-((away / chance.uniform(3, 9)) ** 2))
    shade *= (0.85 + 0.15 * (rings / math.tau % 1)) * np.where(
        y % chance.randint(90, 250) < 2, 0.4, 1
    )
    colour = chance.colour((0.04, 0.11), (0.3, 0.7), (0.4, 0.95))
    return np.asarray(np.maximum(shade, 0)[..., None] * colour, np.float32)


def doodles(chance: Chance, side: int) -> Floats:
    """Paper or oilcloth, with loops and spots drawn on it."""
    sheet = np.full(
        (side, side, 3), chance.colour(saturation=(0, 0.3), value=(0.6, 1)) * 255, np.uint8
    )
    for _ in range(chance.choice([0, 20, 150])):
        middle, axes = chance.arrays.integers(0, side, 2), chance.arrays.integers(3, 30, 2)
        ink, pen = (chance.colour() * 255).tolist(), chance.choice([1, 2, 3, cv2.FILLED])
        cv2.ellipse(sheet, (middle.tolist(), axes.tolist(), chance.uniform(0, 180)), ink, pen, 16)
    return np.asarray(sheet / 255, np.float32)


def photo(chance: Chance, side: int) -> Floats:
    picture = cv2.resize(chance.choice(assets.photos(held_out=True)), (side * 2, side * 2))
    x, y = chance.randrange(side), chance.randrange(side)
    return np.asarray(picture[y : y + side, x : x + side] / 255, np.float32)


SURFACES: list[Callable[[Chance, int], Floats]] = [tartan, mosaic, planks, doodles, photo]
