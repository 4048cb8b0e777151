"""Quaternions (w, x, y, z), and which face of a die they turn up."""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from training.render.dice_styles import FACES
from training.render.randomness import Chance

Array = NDArray[np.float64]
UP = np.array([0.0, 0.0, 1.0])
UNTURNED = np.array([1.0, 0.0, 0.0, 0.0])


def unit(vector: Array) -> Array:
    return vector / max(math.hypot(*vector), 1e-9)


def multiply(a: Array, b: Array) -> Array:
    """`b` and then `a`. Either may be a list of quaternions."""
    (w, x, y, z), (s, t, u, v) = a.T, b.T
    return np.array([
        w * s - x * t - y * u - z * v, w * t + x * s + y * v - z * u,
        w * u - x * v + y * s + z * t, w * v + x * u - y * t + z * s,
    ]).T  # fmt: skip


def about(axis: Array, angles: ArrayLike) -> Array:
    halves = np.asarray(angles)[..., None] / 2
    return np.concatenate([np.cos(halves), np.sin(halves) * axis], axis=-1)


def axes(rotation: Array) -> Array:
    """Rows: where the x, y and z axes point after it."""
    w, x, y, z = unit(rotation).tolist()
    halved = np.array([
        [0.5 - y * y - z * z, x * y + w * z, x * z - w * y],
        [x * y - w * z, 0.5 - x * x - z * z, y * z + w * x],
        [x * z + w * y, y * z - w * x, 0.5 - x * x - y * y],
    ])  # fmt: skip
    return np.asarray(2 * halved)


def top_normal(rotation: Array) -> Array:
    """The normal of the die's most nearly upward face."""
    normal: Array = max(axes(rotation), key=lambda axis: abs(axis[2]))
    return normal if normal[2] > 0 else -normal


def top_face(rotation: Array) -> int:
    heights = axes(rotation)[:, 2]
    axis = int(np.abs(heights).argmax())
    return FACES[2 * axis + int(heights[axis] < 0)]


def levelled(rotation: Array) -> Array:
    x, y, z = top_normal(rotation)
    return multiply(unit(np.array([1 + z, y, -x, 0])), rotation)


def _symmetries() -> list[Array]:
    quarters = np.arange(4) * math.pi / 2
    x, y, z = np.eye(3)
    tops = [*about(x, quarters), *about(y, quarters[1::2])]
    return [multiply(spin, top) for top, spin in itertools.product(tops, about(z, quarters))]


SYMMETRIES = _symmetries()


def symmetry_showing(face: int, rotation: Array, chance: Chance) -> Array:
    """One of the cube's own turns which, done before `rotation`, brings this face to the top."""
    shuffled = chance.sample(SYMMETRIES, len(SYMMETRIES))
    return next(turn for turn in shuffled if top_face(multiply(rotation, turn)) == face)


def lying_with(face: int, chance: Chance, spin: float | None = None) -> Array:
    turn = about(UP, chance.uniform(0, math.tau) if spin is None else spin)
    return multiply(turn, symmetry_showing(face, turn, chance))
