"""Quaternions (w, x, y, z), and which face of a die they turn up."""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from training.render.dice_styles import FACES
from training.render.randomness import Chance

Array = NDArray[np.float64]
UP = np.array([0.0, 0.0, 1.0])
UNTURNED = np.array([1.0, 0.0, 0.0, 0.0])


def unit(vector: Array) -> Array:
    return vector / max(math.hypot(*vector), 1e-9)


def _rotation(quaternions: Array) -> Rotation:
    return Rotation.from_quat(quaternions, scalar_first=True)


def multiply(a: Array, b: Array) -> Array:
    """`b` and then `a`. Either may be a list of quaternions."""
    return np.asarray((_rotation(a) * _rotation(b)).as_quat(scalar_first=True))


def about(axis: Array, angles: ArrayLike) -> Array:
    turns = Rotation.from_rotvec(np.asarray(angles)[..., None] * axis)
    return np.asarray(turns.as_quat(scalar_first=True))


def axes(rotation: Array) -> Array:
    """Rows: where the x, y and z axes point after it."""
    return np.asarray(_rotation(rotation).as_matrix().T)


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
