"""What fingers do with dice that lie on the table: slide, carry and grab them."""

import math

import numpy as np

from training.films import skeleton
from training.films.arm import Arm, eased
from training.films.rotations import UP, Array, about, multiply
from training.films.table import Table, is_above
from training.films.tracks import Body

TOUCHING = 1.3  # between middles; dice that are slid push others aside at this distance
STIRRED = 0.03  # a die that is pushed less stays where it is
ASKEW = 0.08  # the most by which a die in a tower is off the base's middle, each way


def middle(dice: list[Body]) -> Array:
    return np.asarray(np.mean([die.place for die in dice], axis=0))


def slide(table: Table, arm: Arm, dice: list[Body], goal: Array) -> None:
    """One die by a fingertip, or several under the hand, which draws them into a heap."""
    alone = len(dice) == 1
    offset = UP * 0.7 - arm.ahead(goal) * 0.35 if alone else UP * 0.5 - arm.ahead(goal) * 1.2
    arm.move(middle(dice) + offset, skeleton.POINT if alone else skeleton.CUPPED)
    seconds = arm.seconds_to(goal) * 1.25
    times = arm.move(goal + offset, seconds=seconds, arc=0)

    everything = dice + table.lying(dice)
    places = np.array([die.place for die in everything])
    least = np.minimum(np.linalg.norm(places[:, None] - places, axis=-1), TOUCHING)
    strokes = np.zeros_like(places)
    strokes[: len(dice)] = goal - middle(dice) + (middle(dice) - places[: len(dice)]) * 0.8
    path = [places]
    for share in np.diff(eased(seconds)):
        for _ in range(3):  # in small steps, so that no die passes through another
            places = places + strokes * share / 3
            apart = places[:, None] - places
            distances = np.linalg.norm(apart, axis=-1) + 1e-9
            overlap = np.maximum(least - distances, 0) / distances
            places = places + (apart * overlap[..., None]).sum(axis=1) / 2
        path.append(places)
    for die, route in zip(everything, np.array(path).swapaxes(0, 1), strict=True):
        covered = np.linalg.norm(route - route[0], axis=1)
        if die in dice or covered.max() > STIRRED:
            steps = np.flatnonzero(np.linalg.norm(np.diff(route, axis=0), axis=1) > 1e-4)
            moving = slice(None) if die in dice else slice(steps[0], steps[-1] + 2)
            twist = about(UP, np.sqrt(covered[moving]) * table.chance.gauss(0, 0.15))
            for each in (*table.on_top(die), die):
                shifted = route[moving] + (each.place - route[0])
                each.move(times[moving], shifted, multiply(twist, each.rotation))
                each.rest(times[moving][-1], "slid" if die in dice else "knocked")


def carry(
    table: Table, arm: Arm, die: Body, goal: Array, turn: tuple[Array, float] | None = None
) -> None:
    """Between finger and thumb. The same face stays up, unless it is turned (axis, angle)."""
    offset = UP * 0.25 + arm.ahead(die.place) * 0.3
    arm.move(die.place + offset, skeleton.PINCH, arc=0.15)
    arm.wait(0.05, 0.15)
    arm.held = [die]
    if turn:
        arm.move(
            (die.place + goal) / 2 + offset + UP * 1.2, seconds=0.5 * arm.player.pace, turn=turn
        )
    arm.move(goal + offset, arc=0.22, turn=(UP, table.chance.gauss(0, 0.5)))
    arm.held = []
    die.rest(arm.time, "set down")
    arm.wait(0.03, 0.12)


def build_tower(table: Table, arm: Arm, dice: list[Body], base: Body) -> None:
    """Stacks the dice on the base, or on what already stands there."""
    for die in dice:
        askew = np.array([*table.chance.arrays.uniform(-ASKEW, ASKEW, 2), 0])
        carry(table, arm, die, base.place + askew + UP * (1 + len(table.on_top(base))))
        arm.wait(0.1, 0.5)


def grab(arm: Arm, dice: list[Body]) -> None:
    """The hand comes down over the dice, and they vanish into the fist."""
    place = middle(dice) + UP * 0.6
    arm.move(place, skeleton.OPEN if len(dice) > 1 else skeleton.CUPPED, arc=0.15)
    seconds = (0.16 + 0.03 * len(dice)) * arm.player.pace
    times, shares = arm.move(place + UP * 0.7, skeleton.FIST, seconds, 0), eased(seconds)[:, None]
    for die in dice:
        inside = arm.place + UP * 0.8 + (die.place - place) * (0.15, 0.15, 0)
        die.move(times, die.place + (inside - die.place) * shares, die.rotation)
        die.hide(arm.time)


def handfuls(arm: Arm, dice: list[Body], reach: float) -> list[list[Body]]:
    """The dice in groups that one grab can take, nearest first. A tower is taken whole."""
    left = [die for die in dice if not any(is_above(die, other) for other in dice)]
    groups, place = [], arm.place
    while left:
        left.sort(key=lambda die: math.dist(die.place, place))
        group = [left[0]]
        for die in left[1:]:
            centre = middle([*group, die])
            if all(math.dist(each.place, centre) < reach for each in (*group, die)):
                group.append(die)
        groups.append(group + [die for die in dice if any(is_above(die, base) for base in group)])
        left, place = [die for die in left if die not in group], middle(group)
    return groups
