"""The ways of taking up dice for the next throw, and of passing them to the next player."""

import math

from training.films import skeleton
from training.films.arm import Arm
from training.films.handling import grab, handfuls, middle, slide
from training.films.helping import perhaps_helped
from training.films.rolling import OUT_OF_SIGHT, play_roll, try_roll
from training.films.rotations import UP
from training.films.scene import GATHERING, PASSING
from training.films.table import FLAT, Table
from training.films.tracks import Body

REACHES = {"scoop": 3.2, "pick": 1.2, "sweep": 4.5}  # from the middle of one handful
OFF_THE_EDGE = -3.0
DROP_TRIES = 8


def gather(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Ends with all of these dice in the hand. Those out of the picture need no reaching for."""
    way = table.way(arm, arm.player.gathering, GATHERING)
    way = "scoop" if way == "sweep" and (table.scene.tray or _any_raised(dice)) else way
    picture = table.layout.picture
    if in_view := [die for die in dice if die.shown and picture.depth(die.place) > OUT_OF_SIGHT]:
        table.log_act(f"gather: {way}", arm)
    for group in handfuls(arm, in_view, REACHES[way] * arm.player.hand_size):
        if way == "sweep":
            slide(table, arm, group, picture.rim(arm.bearing, OFF_THE_EDGE))
            for die in group:
                die.hide(arm.time)
        else:
            grab(arm, group)
    for die in dice:
        die.hide(arm.time)
    if in_view and way != "sweep" and table.happens("slip", arm):
        _slip(table, arm, table.chance.choice(in_view))
    if len(in_view) < len(dice):
        arm.withdraw(skeleton.FIST)
        arm.wait(0.1, 0.5)


def gather_for_throw(table: Table, arm: Arm, dice: list[Body]) -> None:
    """As `gather`, but a parent may do it, and some dice may be left for a second handful."""
    chance, left = table.chance, list[Body]()
    if len(dice) > 2 and table.happens("left_behind", arm) and (free := table.free(dice)):
        table.log_mishap(arm.time, "left_behind", arm)
        farthest = sorted(free, key=lambda die: -math.dist(die.place, middle(free)))
        left = farthest[: chance.randint(1, len(dice) // 2)]
    with perhaps_helped(table, arm) as acting:
        gather(table, acting, [die for die in dice if die not in left])


def pass_on(table: Table, arm: Arm, dice: list[Body], receiver: Arm) -> None:
    """What the player whose turn has ended does with the dice that are needed next."""
    way, chance = table.way(arm, arm.player.passing, PASSING), table.chance
    lying = [die for die in dice if die.shown]
    if way == "leave" or not lying:
        return
    way = "hand over" if _any_raised(lying) else way
    table.log_act(f"pass: {way}", arm)
    if way == "shove":
        inset = chance.uniform(2 if table.scene.tray else -1.5, 3.5)
        for group in handfuls(arm, lying, REACHES["sweep"]):
            slide(table, arm, group, table.layout.area.rim(receiver.bearing, inset))
    else:
        for group in handfuls(arm, lying, REACHES["scoop"]):
            grab(arm, group)
        if way == "let fall":
            _let_fall(table, arm, lying, receiver)


def _let_fall(table: Table, arm: Arm, dice: list[Body], receiver: Arm) -> None:
    """The dice tumble from the hand in front of the next player, if there is room."""
    chance = table.chance
    for _ in range(DROP_TRIES):
        aim = table.layout.area.rim(receiver.bearing + chance.gauss(0, 20), chance.uniform(2, 6))
        start = aim + UP * chance.uniform(0.8, 2) - arm.ahead(aim) * chance.uniform(0, 2)
        if (roll := try_roll(table, len(dice), start, aim, arm.time)) and not roll.knocked_over:
            arm.move(start, skeleton.FIST)
            stopped = play_roll(table, arm, roll, table.any_faces(dice), "idle")
            arm.move(start + UP * 0.6, skeleton.OPEN, 0.12)
            arm.wait(0, 0.4)
            receiver.wait_until(stopped)
            return


def _any_raised(dice: list[Body]) -> bool:
    return any(die.shown and die.place[2] > FLAT for die in dice)


def _slip(table: Table, arm: Arm, die: Body) -> None:
    """A die falls from the fist, shows some face, and is picked up again."""
    start = arm.place * (0.8, 0.8, 1) + UP * table.chance.uniform(0.5, 1.5)
    aim = start + table.chance.arrays.normal(0, 1.5, 3)
    if (roll := try_roll(table, 1, start, aim, arm.time)) and not roll.knocked_over:
        arm.move(start)
        table.log_mishap(arm.time, "slip", arm)
        stopped = play_roll(table, arm, roll, table.any_faces([die]), "idle")
        arm.move(start + (arm.home - start) * table.chance.uniform(0.3, 1))
        arm.wait_until(stopped)
        arm.wait(0.1, 1.3)
        grab(arm, [die])
