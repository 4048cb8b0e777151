"""What fingers do with dice that lie on the table: slide, carry and grab them."""

import math

import numpy as np

from training.films import skeleton
from training.films.arm import Arm, eased
from training.films.rotations import UP, Array, about, multiply
from training.films.table import Table
from training.films.tracks import Body

TOUCHING = 1.3  # between middles; dice that are slid push others aside at this distance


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
        if covered.max() > 0.01:
            twist = about(UP, np.sqrt(covered) * table.chance.gauss(0, 0.15))
            die.move(times, route, multiply(twist, die.rotation))


def carry(table: Table, arm: Arm, die: Body, goal: Array) -> None:
    """Between finger and thumb, with the same face up."""
    offset = UP * 0.25 + arm.ahead(die.place) * 0.3
    arm.move(die.place + offset, skeleton.PINCH, arc=0.15)
    arm.wait(0.05, 0.15)
    arm.held = [die]
    arm.move(goal + offset, arc=0.22, turn=(UP, table.chance.gauss(0, 0.5)))
    arm.held = []
    arm.wait(0.03, 0.12)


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
    """The dice in groups that one grab can take, nearest first."""
    left, groups, place = list(dice), [], arm.place
    while left:
        left.sort(key=lambda die: math.dist(die.place, place))
        group = [left[0]]
        for die in left[1:]:
            centre = middle([*group, die])
            if all(math.dist(each.place, centre) < reach for each in (*group, die)):
                group.append(die)
        groups.append(group)
        left, place = [die for die in left if die not in group], middle(group)
    return groups
