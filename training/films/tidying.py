"""What a player does with a throw while thinking about it. No face changes."""

import numpy as np

from training.films.arm import Arm
from training.films.handling import carry, middle, slide
from training.films.layout import direction
from training.films.rotations import UP, top_face
from training.films.table import DIE_RADIUS, Table
from training.films.tracks import Body

SPACING = 1.5  # of dice in a line


def tidy(table: Table, arm: Arm, dice: list[Body]) -> None:
    for habit, act in (("nudge", _nudge), ("line_up", _line_up)):
        if table.happens(habit, arm):
            table.log_mishap(arm.time, habit, arm)
            act(table, arm, dice)
            if table.chance.odds(0.7):
                arm.withdraw()
            arm.wait(0.2, 1.5)


def lean_over(table: Table, player: int, time: float) -> float:
    """Perhaps this player's head comes over the dice. Gives the time when they show again."""
    chance, head, arm = table.chance, table.heads[player], table.arms[player][0]
    if head.time > time or not table.happens("lean", arm):
        return time
    table.log_mishap(time, "lean", arm)
    over = table.layout.picture.rim(arm.player.bearing, chance.uniform(-5, 3))
    head.lean(time, over, chance.uniform(0.5, 4))
    return head.time


def _nudge(table: Table, arm: Arm, dice: list[Body]) -> None:
    chance = table.chance
    for die in chance.choices(dice, k=chance.randint(1, 3)):
        slide(table, arm, [die], table.place_near(die.place, chance.ratio(0.3, 2.5), arm.time))
        arm.wait(0, 0.5)


def _line_up(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Some or all of the dice, in the order of their faces, in a line across the player's view."""
    chance = table.chance
    chosen = sorted(dice, key=lambda die: top_face(die.rotation))[: chance.randint(2, 6)]
    across, slides = np.cross(UP, direction(arm.bearing)), chance.odds(0.5)
    centre = middle(dice) * (0.5, 0.5, 1)
    for number, die in enumerate(chosen):
        goal = centre + across * SPACING * (number - (len(chosen) - 1) / 2)
        if table.layout.area.depth(goal) > 1 and table.room(goal, arm.time, [die]) > DIE_RADIUS:
            if slides:
                slide(table, arm, [die], goal)
            else:
                carry(table, arm, die, goal)
