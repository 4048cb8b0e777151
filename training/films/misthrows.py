"""Bends a roll so that one die ends cocked, or on top of another.

Physics does both, but too seldom to wait for. So the die that stops nearest to such a place is
eased there along its own path.
"""

import math
from collections.abc import Iterator

import numpy as np

from training.films.rolling import IN_VIEW, Roll
from training.films.rotations import SYMMETRIES, UP, Array, about, axes, multiply, unit
from training.films.table import DIE_RADIUS, MUG_RADIUS, Table

TILTS = 25, 42  # degrees
ROUNDING = 0.04  # by which a die's edges fall short of a cube's
FARTHEST = 3.5  # that a die is led from where it would have stopped
APART = 1.3  # from the middle of a die that it does not lean on
AFTER = 8  # samples by which it stops later than the others


def spoil(table: Table, roll: Roll, misthrow: str, time: float) -> Roll | None:
    """The roll with its last die "cocked" or "stacked", or None if no die comes near enough."""
    lying = [roll.disturbed.get(die, die.last[None, :7])[-1] for die in table.lying()]
    free = [pose for pose, die in zip(lying, table.lying(), strict=True) if not table.on_top(die)]
    best, least = None, FARTHEST
    for index, path in enumerate(roll.thrown):
        end, thrown = path[-1], [each[-1] for each in roll.thrown if each is not path]
        if misthrow == "cocked":
            poses = _cocked(table, end[:3], thrown + lying)
        else:
            poses = _stacked(table, thrown + free)
        for pose in poses:
            distance = math.dist(pose[:2], end[:2])
            if distance < least and _has_room(table, pose, thrown + lying, time):
                best, least = (index, pose), distance
    if best is None:
        return None
    index, pose = best
    others = [path for each, path in enumerate(roll.thrown) if each != index]
    samples = max(map(len, [*roll.thrown, *roll.disturbed.values()])) + AFTER
    return Roll([*others, _led(roll.thrown[index], pose, samples)], roll.disturbed)


def _cocked(table: Table, near: Array, dice: list[Array]) -> Iterator[Array]:
    """Poses on an edge, with another edge against a die, the tray's wall or the mug."""
    sides = [
        (die[:3] + sign * axis / 2, sign * axis)
        for die in dice
        for axis in axes(die[3:])
        for sign in (-1, 1)
        if abs(axis[2]) < 0.5
    ]
    if table.scene.tray:
        area = table.layout.area
        walls = zip(area.gaps(near), np.pad(area.inward, ((0, 0), (0, 1))), strict=True)
        sides += [(near - inward * gap, inward) for gap, inward in walls]
    if table.mug.shown:
        outward = unit((near - table.mug.place) * (1, 1, 0))
        sides.append((table.mug.place + outward * MUG_RADIUS, outward))
    tilt = math.radians(table.chance.uniform(*TILTS))
    reach = (math.sin(tilt) + math.cos(tilt)) / 2 - ROUNDING
    for touch, outward in sides:
        square = about(UP, math.atan2(outward[1], outward[0]))
        rotation = multiply(about(np.array([-outward[1], outward[0], 0]), tilt), square)
        yield np.array([*(touch + outward * reach)[:2], reach, *rotation])


def _stacked(table: Table, dice: list[Array]) -> Iterator[Array]:
    for die in dice:
        place = die[:3] + UP + np.array([*table.chance.arrays.uniform(-0.2, 0.2, 2), 0])
        yield np.array([*place, *about(UP, table.chance.uniform(0, math.tau))])


def _has_room(table: Table, pose: Array, dice: list[Array], time: float) -> bool:
    """It is in view, and touches no more than one die."""
    place, layout = pose[:3], table.layout
    touched = sum(math.dist(place, die[:3]) < APART for die in dice)
    by_mug = table.mug.shown and math.dist(place[:2], table.mug.place[:2]) < MUG_RADIUS + DIE_RADIUS
    return bool(
        touched <= 1
        and layout.area.depth(place) > 0.5
        and layout.picture.depth(layout.behind(place)) > IN_VIEW
        and table.clearance(place, time) > (0 if by_mug else DIE_RADIUS)
    )


def _led(path: Array, pose: Array, samples: int) -> Array:
    """The path drawn out to so many samples, and ending in this pose."""
    shares = np.linspace(0, 1, samples)
    led = path[np.rint(shares * (len(path) - 1)).astype(int)]
    led[:, :2] += (pose[:2] - path[-1, :2]) * (1 - (1 - shares[:, None]) ** 2)
    led[:, 2] += (pose[2] - path[-1, 2]) * np.minimum(1, 2 * shares)
    # Of the 24 rotations that look like the pose's, it turns to the nearest.
    alike = multiply(pose[3:], np.array(SYMMETRIES))
    goal = alike[np.abs(alike @ path[-1, 3:]).argmax()]
    w, *axis = multiply(goal, path[-1, 3:] * (1, -1, -1, -1)) * np.sign(goal @ path[-1, 3:])
    turns = about(unit(np.array(axis)), 2 * math.acos(min(1, w)) * shares)
    led[:, 3:] = multiply(turns, led[:, 3:])
    return np.asarray(led)
