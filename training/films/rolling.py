"""Finds a roll that physics allows and that ends in view, and gives it the scripted faces."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from training.films import physics
from training.films.arm import Arm
from training.films.rotations import (
    UP,
    Array,
    about,
    axes,
    multiply,
    symmetry_showing,
    top_face,
    top_normal,
    unit,
)
from training.films.table import DIE_RADIUS, Table
from training.films.tracks import Body
from training.films.truth import Role

HANDFUL = np.array(list(itertools.product((-0.56, 0.56), repeat=3)))  # dice packed in a fist
SLOWING = 55  # how fast a tumbling die loses speed, roughly
SPIN = 22  # radians a second, about each axis
IN_VIEW = 0.9  # least depth of a die's middle in the picture
OUT_OF_SIGHT = -2.0  # the depth beyond which no part of a die shows
KNOCKED = 0.3  # a shift worth logging
TOUCHING_HEIGHT = 0.87  # of the middle of a die that stands on a corner
PAUSE, TIPPING = (0.15, 0.8), 0.2  # seconds
TIPPED = 0.9  # cosine of the tilt at which a die can spin on an edge or corner


@dataclass(frozen=True)
class Roll:
    thrown: list[Array]  # poses of each die, physics.SAMPLE apart
    disturbed: dict[Body, Array]

    @property
    def knocked_over(self) -> list[Body]:
        ends = {die: top_face(path[-1, 3:]) for die, path in self.disturbed.items()}
        return [die for die, face in ends.items() if face != top_face(die.rotation)]


def try_roll(
    table: Table, count: int, start: Array, aim: Array, time: float, escapes: bool = False
) -> Roll | None:
    """One attempt. With `escapes`, the last die must roll out of the picture."""
    chance, layout, lying = table.chance, table.layout, table.lying()
    rotation = unit(chance.arrays.normal(size=4))
    cells = chance.arrays.permutation(HANDFUL)[:count]
    poses = np.tile([*start, *rotation], (count, 1))
    poses[:, :3] += (cells - cells.mean(axis=0)) @ axes(rotation)
    poses[:, 2] += max(0, 1.0 - poses[:, 2].min())
    way = (aim - start) * (1, 1, 0)
    distance = math.hypot(*way)
    speed = math.sqrt(2 * SLOWING * distance) * table.throw_strength
    linear = unit(way) * speed + chance.arrays.normal(0, 3 + speed * 0.12, (count, 3))
    velocities = np.hstack([linear, chance.arrays.normal(0, SPIN, (count, 3))])
    braked = np.ones(count + len(lying))
    if escapes:
        velocities[-1, :2], braked[count - 1] = unit(linear[-1, :2]) * chance.uniform(60, 95), 0
    poses = np.vstack([poses, *(die.last[:7] for die in lying)])
    paths = table.physics.roll(poses, np.pad(velocities, ((0, len(lying)), (0, 0))), braked)
    if paths is None:
        return None

    ends = np.array([path[-1, :3] for path in paths[: count - escapes]])
    if distance > 3 and layout.picture.depth(aim) > physics.BRAKING_DEPTH:
        travelled = max(1.0, float((ends.mean(axis=0) - start) @ unit(way)))
        table.throw_strength = min(1.6, table.throw_strength * (distance / travelled) ** 0.2)
    if (
        layout.picture.depth(ends).min() < IN_VIEW
        or min(table.clearance(end, time) for end in ends) < DIE_RADIUS
        or (escapes and layout.picture.depth(paths[count - 1][-1]) > OUT_OF_SIGHT)
    ):
        return None
    others = zip(lying, paths[count:], strict=True)
    disturbed = {die: path for die, path in others if len(path) > 1}
    # Physics knows only the dice on the table itself, so it cannot fell a tower.
    return None if any(map(table.on_top, disturbed)) else Roll(paths[:count], disturbed)


def play_roll(
    table: Table,
    arm: Arm,
    roll: Roll,
    faces: dict[Body, int],
    role: Role,
    late: bool = False,
    spoilt: bool = False,
) -> float:
    """Lets the dice go at the arm's present time, and gives the time when all is still.

    With `late`, the first die spins on. With `spoilt`, the last is void whatever the `role`.
    """
    sample, stops = physics.SAMPLE * table.scene.roll_time, list[float]()
    for (die, face), path in zip(faces.items(), roll.thrown, strict=True):
        if late and not stops:
            path = _spun_out(path, round(table.chance.uniform(0.7, 2.5) / sample), table)
            table.log_mishap(arm.time + len(path) * sample, "late", arm)
        elif role == "counts" and not (stops or spoilt) and table.happens("tips", arm):
            path = _tipped(
                path, [*roll.thrown[1:], *roll.disturbed.values()], sample, table, arm.time
            )
        times = arm.time + np.arange(len(path)) * sample
        symmetry = symmetry_showing(face, path[-1, 3:], table.chance)
        die.move(times, path[:, :3], multiply(path[:, 3:], symmetry))
        stops.append(float(times[-1]))
        table.tumbled(die, stops[-1], "void" if spoilt and len(stops) == len(faces) else role)
    knocked_over = roll.knocked_over
    for die, path in roll.disturbed.items():
        # Until it is struck the die only trembles, which must not show.
        first = max(1, int((np.abs(path - path[0]).max(axis=1) > physics.TREMBLE).argmax()))
        times = arm.time + np.arange(first, len(path)) * sample
        if die in knocked_over:
            table.log_mishap(times[0], "knocked_over", arm)
        elif math.dist(path[-1, :3], die.place) > KNOCKED:
            table.log_mishap(times[0], "knocked", arm)
        die.move(times, path[first:, :3], path[first:, 3:])
        die.rest(times[-1], "knocked")
        stops.append(float(times[-1]))
    table.impacts.append(arm.time + 8 * sample)
    return max(stops)


def _spun_out(path: Array, samples: int, table: Table) -> Array:
    """The same roll, but the die spins or teeters where it was last tipped, before it falls."""
    touching = np.flatnonzero(path[:, 2] < TOUCHING_HEIGHT)[::-1]
    tipped = (i for i in touching if top_normal(path[i, 3:])[2] < TIPPED)
    moment, share = next(tipped, touching[0]), np.linspace(0, 1, samples)
    turns = table.chance.choice([0, 2, 2]) * max(1, samples // 25)  # none: it teeters
    spin = about(UP, turns * math.tau * (1 - (1 - share) ** 1.6))
    spinning = np.tile(path[moment], (samples, 1))
    spinning[:, 3:] = multiply(spin, path[moment, 3:])
    spinning[:, 0] += 0.12 * np.sin(share * math.tau * 2)
    return np.vstack([path[:moment], spinning, path[moment:]])


def _tipped(path: Array, others: list[Array], sample: float, table: Table, time: float) -> Array:
    """The same roll, but the die seems to have stopped, and then tips over if there is room."""
    last = path[-1]
    sides = [each for each in axes(last[3:]) if abs(each[2]) < 0.5]
    way = table.chance.choice(sides) * table.chance.choice([-1, 1])
    end = last[:3] + way
    near = min((math.dist(end, each[-1, :3]) for each in others), default=math.inf)
    if (
        min(near - DIE_RADIUS, table.room(end, time), float(table.layout.area.depth(end)) - 0.5)
        < DIE_RADIUS
    ):
        return path
    share = np.linspace(0, 1, max(2, round(TIPPING / sample)))
    places = last[:3] + np.outer(share, way) + np.outer(np.sin(share * math.pi) / 5, UP)
    turned = multiply(about(np.cross(UP, way), share * math.pi / 2), last[3:])
    paused = np.tile(last, (round(table.chance.uniform(*PAUSE) / sample), 1))
    return np.vstack([path, paused, np.hstack([places, turned])])
