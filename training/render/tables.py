"""What dice are thrown on. Each surface is square BGR from 0 to 1, as a screen shows it."""

import math
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from training.render import assets
from training.render.randomness import Chance, Floats

Shades = NDArray[np.floating[Any]]


def blend(a: Shades, b: Shades, share: Shades) -> Floats:
    """Two colours mixed pixel by pixel."""
    mixer = np.stack([b - a, a], axis=1)
    return np.asarray(cv2.transform(np.clip(share, 0, 1).astype(np.float32), mixer))


def plain(chance: Chance, side: int) -> Floats:
    pale = chance.colour(saturation=(0, 0.2), value=(0.6, 1))
    dark = chance.colour(saturation=(0, 0.4), value=(0.05, 0.4))
    colour = chance.choice([pale, dark, chance.colour()])
    mottle = chance.noise((side, side), chance.ratio(15, 150)) * chance.ratio(0.01, 0.15)
    return blend(colour * 0.7, colour, 0.7 + mottle)


def wood(chance: Chance, side: int) -> Floats:
    shape = side, side
    colour = chance.colour((0.02, 0.12), (0.15, 0.85), (0.3, 0.95))
    grain = chance.noise(shape, chance.ratio(30, 200), chance.ratio(1.5, 5)) * 0.15
    grain += np.sin(chance.noise(shape, 300, chance.ratio(20, 90)) * chance.uniform(2, 12)) * 0.15
    grain += chance.noise(shape, 9, 1.5) * chance.uniform(0, 0.15)
    return blend(colour * chance.uniform(0.35, 0.9), colour, 0.6 + grain)


def carpet(chance: Chance, side: int) -> Floats:
    colour, tuft = chance.colour(saturation=(0, 0.8)), chance.ratio(1.3, 12)
    pile = chance.noise((side, side), tuft, tuft * chance.ratio(0.6, 2)) * chance.ratio(0.1, 0.8)
    pile += chance.noise((side, side), tuft * 5) * chance.uniform(0, 0.2)
    return blend(colour * chance.uniform(0.1, 0.8), colour, 0.5 + pile)


def stone(chance: Chance, side: int) -> Floats:
    rough = sum(chance.noise((side, side), size) * size**0.4 for size in (3, 9, 27, 81)) / 14
    share = abs(np.asarray(rough)) * 3 if chance.odds(0.4) else 0.7 + np.asarray(rough)
    colour = chance.colour(saturation=(0, 0.35), value=(0.3, 1))
    return blend(colour * chance.uniform(0.15, 0.8), colour, share)


def _two_colours(chance: Chance) -> tuple[Floats, Floats]:
    light, dark = chance.colour(saturation=(0, 0.4), value=(0.5, 1)), chance.colour(value=(0, 0.5))
    return chance.choice([(light, dark), (dark, light), (chance.colour(), chance.colour())])


def blotches(chance: Chance, side: int) -> Floats:
    """Leopard, terrazzo, camouflage."""
    size = chance.ratio(6, 45)
    field = chance.noise((side, side), size, size * chance.ratio(0.6, 1.6))
    field += chance.noise((side, side), 2.5) * chance.uniform(0, 0.3)
    return blend(*_two_colours(chance), (field - chance.uniform(0, 1.4)) * chance.ratio(2, 12))


def weave(chance: Chance, side: int) -> Floats:
    """Stripes, checks, knits and polka dots."""
    shape, pitch = (side, side), math.tau / chance.ratio(4, 70)
    line, crumple = np.arange(side, dtype=np.float32), chance.ratio(0.2, 9)
    u = np.sin((line + chance.noise(shape, 90) * crumple) * pitch)
    v = np.sin((line[:, None] + chance.noise(shape, 90) * crumple) * pitch * chance.ratio(0.8, 1.3))
    patterns: list[Callable[[], Shades]] = [
        lambda: u - chance.uniform(0, 0.8),
        lambda: u * v,
        lambda: u * v - chance.uniform(0.3, 0.8),
        lambda: u + v - chance.uniform(0.8, 1.7),
        lambda: np.maximum(u, v) - chance.uniform(0.6, 0.95),
        lambda: (np.sign(u) + np.sign(v)) * 0.04,
    ]
    pattern = chance.choice(patterns)()
    return blend(*_two_colours(chance), 0.5 + pattern * chance.ratio(1, 10))


def mesh(chance: Chance, side: int) -> Floats:
    """Mouse mats and coarse cloth: fine rows of threads, some of which catch the light."""
    shape, pitch = (side, side), math.tau / chance.ratio(5, 28)
    line = np.arange(side, dtype=np.float32)
    u, v = (np.sin((at + chance.noise(shape, 30)) * pitch) for at in (line, line[:, None]))
    threads = chance.choice([u * v, (u + v) / 2]) + chance.noise(shape, 7) * chance.uniform(0, 0.5)
    colour = chance.colour(saturation=(0, 0.5), value=(0.15, 0.9))
    return blend(colour * chance.uniform(0.1, 0.6), colour, threads + chance.uniform(-0.4, 0.5))


def grille(chance: Chance, side: int) -> Floats:
    """Bright bars or rings over black, or the reverse: far more contrast than any die has."""
    x, y = (np.arange(side, dtype=np.float32) - chance.uniform(0, side) for _ in "xy")
    pitch, gap = math.tau / chance.ratio(10, 60), chance.uniform(-0.2, 0.8)
    bars = np.maximum(np.sin(x * pitch), np.sin(y[:, None] * pitch * chance.ratio(0.5, 2)))
    if chance.odds(0.4):
        bars = np.maximum(bars, np.sin(np.hypot(x, y[:, None]) * pitch / 2))
    bright, dark = chance.colour(saturation=(0, 0.4), value=(1, 1)), chance.colour(value=(0, 0.15))
    ground, bar = chance.sample([bright, dark], 2)
    return blend(ground, bar, (bars - gap) * 6)


def photo(chance: Chance, side: int) -> Floats:
    picture = chance.choice(assets.photos())
    height, width = picture.shape[:2]
    centre, zoom = (chance.uniform(0, width), chance.uniform(0, height)), chance.ratio(0.6, 4)
    warp = cv2.getRotationMatrix2D(centre, 0, zoom)
    warp[:, 2] += side / 2 - np.array(centre)
    piece = cv2.warpAffine(picture, warp, (side, side), borderMode=cv2.BORDER_REFLECT)
    channels = chance.sample(range(3), 3) if chance.odds(0.4) else [0, 1, 2]
    return np.asarray(cv2.transform(piece.astype(np.float32), np.eye(3)[channels] / 255))


SURFACES: dict[Callable[[Chance, int], Floats], int] = {
    plain: 20, wood: 18, carpet: 14, stone: 7, blotches: 9, weave: 10, mesh: 6, photo: 22,
    grille: 3,
}  # fmt: skip


def random_table(chance: Chance, side: int) -> Floats:
    table = _surface(chance, side)
    if chance.odds(0.25):  # the edge of a mat, a tray or a sheet of paper
        corner = chance.uniform(0, side), chance.uniform(0, side)
        box = cv2.boxPoints(
            (corner, (side * 2, side * chance.ratio(0.2, 1)), chance.uniform(0, 180))
        )
        mat = cv2.fillConvexPoly(np.zeros((side, side), np.uint8), box.astype(np.int32), (1,))
        cv2.copyTo(_surface(chance, side), mat, table)
    return table


def _surface(chance: Chance, side: int) -> Floats:
    surface = chance.choices(list(SURFACES), list(SURFACES.values()))[0](chance, side)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), chance.uniform(0, 360), 1.2)
    if chance.odds(0.3):  # seen from low down
        turn[0] *= 1.3
        turn[1] *= 0.75
    return np.asarray(cv2.warpAffine(surface, turn, (side, side), borderMode=cv2.BORDER_REFLECT))
