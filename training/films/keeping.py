"""The ways of setting dice aside."""

import math

import numpy as np

from training.films import skeleton
from training.films.arm import Arm
from training.films.handling import carry, grab, handfuls, slide
from training.films.rotations import Array
from training.films.table import DIE_RADIUS, Table
from training.films.tracks import Body

TOGETHER = 1.7  # dice this near their middle may be moved as one


def keep(table: Table, arm: Arm, dice: list[Body], way: str) -> None:
    """The hand stays where it ends, so that it can go on to gather the rest."""
    table.log_act(f"keep: {way}", arm)
    if way == "away":
        for group in handfuls(arm, dice, TOGETHER):
            grab(arm, group)
        arm.withdraw(skeleton.FIST)
    elif way == "row":
        for die in sorted(dice, key=lambda die: math.dist(die.place, arm.place)):
            carry(table, arm, die, _place_in_row(table, arm, [die]))
    elif way == "slide":
        for group in handfuls(arm, dice, TOGETHER * table.chance.odds(0.6)):
            slide(table, arm, group, _place_in_row(table, arm, group))


def _place_in_row(table: Table, arm: Arm, dice: list[Body]) -> Array:
    """The first place with room, going along the border from where this player's row begins."""
    player, radius = arm.player, DIE_RADIUS * math.sqrt(len(dice))
    inset = radius + table.chance.uniform(0.6, 0.95)
    needed = radius + table.chance.uniform(0, 0.25)
    bearings = (
        player.bearing + player.row_bearing + np.arange(0, 360, 2) * np.sign(player.row_bearing)
    )
    places = (table.layout.area.rim(bearing, inset) for bearing in bearings)
    return next((p for p in places if table.room(p, arm.time, dice) > needed), dice[0].place)
