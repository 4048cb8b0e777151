"""What idle hands do with the dice between turns. None of it is a throw."""

import math

import numpy as np

from training.films import skeleton
from training.films.arm import Arm
from training.films.handling import build_tower, carry, grab, handfuls, middle, slide
from training.films.rolling import play_roll, try_roll
from training.films.rotations import UP, about, axes, lying_with, multiply, top_normal, unit
from training.films.table import DIE_RADIUS, Table
from training.films.tracks import Body

DROP_TRIES = 20
SPIN_SAMPLE = 0.01  # seconds
SPIN_TURNS = 5  # a second
DIAGONAL, CORNER_TILT = unit(np.array([1.0, -1, 0])), math.acos(1 / math.sqrt(3))
CORNER_HEIGHT = 0.8  # of the middle of a rounded die that stands on a corner
TOPPLING = 0.25  # seconds


def fidget(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Perhaps plays with those of these dice that lie in view."""
    acts = {
        "shuffle": _shuffle,
        "idle_drop": _drop,
        "spin": _spin,
        "fiddle": _fiddle,
        "idle_tower": _tower,
    }
    for habit, act in acts.items():
        if table.happens(habit, arm) and (free := table.free(dice)):
            start = arm.time
            act(table, arm, table.chance.sample(free, len(free)))
            if arm.time > start:
                table.log_mishap(start, habit, arm)
                if table.chance.odds(0.7):
                    arm.withdraw()
                arm.wait(0.2, 1.8)


def _shuffle(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Pushes a heap about under the hand."""
    heap = max(handfuls(arm, dice, 3.5), key=len)
    for _ in range(table.chance.randint(1, 4)):
        slide(table, arm, heap, table.open_place(arm.time, 3, 1))


def _drop(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Picks up a die or two and lets them fall, up to three times."""
    chance = table.chance
    dropped = dice[: chance.randint(1, 2)]
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        near = middle(dropped)
        for group in handfuls(arm, dropped, 1.7):
            grab(arm, group)
        for attempt in range(DROP_TRIES):
            aim = table.place_near(near, 1 + attempt / 2, arm.time)
            start = aim + UP * chance.uniform(0.8, 2.5) - arm.ahead(aim) * chance.uniform(0, 2)
            roll = try_roll(table, len(dropped), start, aim, arm.time)
            if roll and not roll.knocked_over:
                break
        else:
            return
        arm.move(start)
        arm.wait(0, 0.6)
        stopped = play_roll(table, arm, roll, table.any_faces(dropped), "idle")
        arm.move(start + UP * 0.6, skeleton.OPEN, 0.12)
        arm.move(start + (arm.home - start) * chance.uniform(0.3, 1), skeleton.RELAXED)
        arm.wait_until(stopped)
        arm.wait(0.2, 1.2)


def _spin(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Spins a die on a corner like a top, until it topples onto some face."""
    chance = table.chance
    die = max(dice, key=lambda die: table.room(die.place, arm.time, [die]))
    start = die.place
    end = table.place_near(start, chance.uniform(0.2, 1.5), arm.time)
    end = end if table.room(end, arm.time, [die]) > DIE_RADIUS else start
    arm.move(start + UP * 0.25 + arm.ahead(start) * 0.3, skeleton.PINCH, arc=0.15)
    arm.wait(0.1, 0.5)
    seconds = chance.uniform(1, 4)
    times = np.arange(0, seconds + SPIN_SAMPLE, SPIN_SAMPLE)
    shares, upright = times / times[-1], np.minimum(1, (times[-1] - times) / TOPPLING)
    places = start + (end - start) * shares[:, None]
    places[:, 2] += (CORNER_HEIGHT - 0.5) * upright
    tilts = about(DIAGONAL, CORNER_TILT * upright)
    spins = about(UP, SPIN_TURNS * seconds * math.tau * (1 - (1 - shares) ** 1.5))
    flat = lying_with(chance.randint(1, 6), chance, spin=0)
    die.move(arm.time + times, places, multiply(spins, multiply(tilts, flat)))
    die.rest(stopped := arm.time + times[-1], "tumbled", "idle")
    arm.move(start + (arm.home - start) * chance.uniform(0.4, 1), skeleton.RELAXED)
    arm.wait_until(stopped)


def _fiddle(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Turns dice over in the fingers, and sets them down showing other faces."""
    chance = table.chance
    for die in chance.choices(dice[:3], k=chance.randint(1, 3)):
        goal = table.place_near(die.place, chance.uniform(0, 1.5), arm.time)
        goal = goal if table.room(goal, arm.time, [die]) > DIE_RADIUS else die.place
        level = next(a for a in axes(die.rotation) if abs(a @ top_normal(die.rotation)) < 0.5)
        carry(table, arm, die, goal, (level, chance.choice([-1, 1, 2]) * math.pi / 2))
        arm.wait(0.1, 0.8)


def _tower(table: Table, arm: Arm, dice: list[Body]) -> None:
    base = max(dice, key=lambda die: float(table.layout.area.depth(die.place)))
    others = [die for die in dice if die is not base]
    build_tower(table, arm, others[: table.chance.randint(1, 4)], base)
