"""The ways of setting dice aside."""

import math

import numpy as np

from training.films import skeleton
from training.films.arm import Arm
from training.films.handling import build_tower, carry, grab, handfuls, slide
from training.films.rotations import Array, top_face
from training.films.table import DIE_RADIUS, Table
from training.films.tracks import Body

TOGETHER = 1.7  # dice this near their middle may be moved as one


def keep(table: Table, arm: Arm, dice: list[Body], way: str, earlier: list[Body]) -> None:
    """`earlier` are the dice already set aside.

    The hand stays where it ends, so that it can go on to gather the rest.
    """
    table.log_act(f"keep: {way}", arm)
    if way == "away":
        for group in handfuls(arm, dice, TOGETHER):
            grab(arm, group)
        arm.withdraw(skeleton.FIST)
    elif way == "row":
        for die in sorted(dice, key=lambda die: math.dist(die.place, arm.place)):
            carry(table, arm, die, _place_in_row(table, arm, [die]))
    elif way == "tower":
        bases = [die for die in table.lying() if die in earlier]
        if not bases:
            carry(table, arm, dice[0], _place_in_row(table, arm, dice[:1]))
            bases, dice = dice[:1], dice[1:]
        if dice:
            table.log_mishap(arm.time, "tower", arm)
        build_tower(table, arm, dice, max(bases, key=lambda die: len(table.on_top(die))))
    elif way == "slide":
        for group in handfuls(arm, dice, TOGETHER * table.chance.odds(0.6)):
            slide(table, arm, group, _place_in_row(table, arm, group))


def think_again(table: Table, arm: Arm, loose: list[Body], way: str) -> None:
    """Sets aside one more die, a 1 or a 5 if there is one, and then wants it for the next throw."""
    chance = table.chance
    die = min(loose, key=lambda die: top_face(die.rotation) not in (1, 5))
    table.log_mishap(arm.time, "second_thoughts", arm)
    keep(table, arm, [die], "slide" if way == "slide" else "row", [])
    if chance.odds(0.7):
        arm.withdraw()
    arm.wait(0.6, 3)
    back = table.open_place(arm.time, 2.5, 4)
    if chance.odds(0.6) and table.room(back, arm.time) > DIE_RADIUS:
        carry(table, arm, die, back)
        arm.wait(0, 0.8)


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
