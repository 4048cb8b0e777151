"""What the others do while someone throws. They touch no die."""

import math

import numpy as np

from training.films import skeleton
from training.films.arm import Arm
from training.films.layout import direction
from training.films.rotations import UNTURNED, UP
from training.films.table import MUG_HEIGHT, MUG_RADIUS, Obstacle, Table

ARM_RADIUS = 3.0  # with room for a thumb, or a loose sleeve
DEEPEST_REST = 3.0  # inside the picture: nobody lays an arm across the middle


def look_on(table: Table, thrower: int, time: float) -> float:
    """Perhaps starts something at about this time, with a hand that is free.

    Gives the time until which the thrower should wait for a finger that points.
    """
    pointing_until = time
    others = [arms[1] for player, arms in enumerate(table.arms) if player != thrower]
    acts = {
        "point": _point,
        "resting_hand": _rest_hand,
        "resting_sleeve": _rest_sleeve,
        "mug": _put_mug,
    }
    for kind, act in acts.items():
        free = [arm for arm in others if arm.time < time]
        if free and table.happens(kind, arm := table.chance.choice(free)):
            start = arm.time = time + table.chance.uniform(0, 0.6)
            act(table, arm)
            if arm.time > start:
                table.log_mishap(start, kind, arm)
                pointing_until = arm.time if kind == "point" else pointing_until
                arm.withdraw()
    return pointing_until


def _point(table: Table, arm: Arm) -> None:
    lying = table.lying()
    for die in table.chance.sample(lying, min(len(lying), table.chance.randint(1, 2))):
        arm.move(die.place + UP * 1.5 - arm.ahead(die.place) * 1.2, skeleton.POINT)
        arm.wait(0.2, 0.9)


def _rest_hand(table: Table, arm: Arm) -> None:
    bearing = arm.bearing + table.chance.uniform(-20, 20)
    _rest(table, arm, bearing, table.chance.uniform(-3.5, -1), skeleton.RELAXED)


def _rest_sleeve(table: Table, arm: Arm) -> None:
    """The forearm lies along the picture's border."""
    picture, side = table.layout.picture, table.chance.choice([-1, 1])
    x, y = picture.inward[picture.gaps(picture.rim(arm.bearing)).argmin()]
    bearing = arm.bearing + side * 50
    ahead = arm.ahead(picture.rim(bearing))
    along = math.atan2(y, x) - side * 1.5
    swing = math.remainder(along - math.atan2(ahead[1], ahead[0]), math.tau)
    _rest(table, arm, bearing, table.chance.uniform(-1, 0.3), skeleton.FLAT._replace(swing=swing))


def _rest(table: Table, arm: Arm, bearing: float, inset: float, grip: skeleton.Grip) -> None:
    place = table.layout.picture.rim(bearing, inset)
    parts = skeleton.capsules(arm.player, arm.left, arm.shoulder, place, grip)
    wrist, elbow = parts[-3, :3], parts[-1, :3]
    joints = [*parts[:-3:3, 4:7], *np.linspace(wrist, elbow, 6)]
    if table.layout.picture.depth(np.array(joints)).max() > DEEPEST_REST:
        return
    arm.move(place, grip)
    arm.time += table.chance.uniform(4, 18)
    table.obstacles += [Obstacle(table.layout.behind(at), ARM_RADIUS, arm.time) for at in joints]


def _put_mug(table: Table, arm: Arm) -> None:
    """Puts the mug down at the border, where it stays."""
    bearing = arm.bearing + table.chance.choice([-1, 1]) * table.chance.uniform(25, 55)
    place = table.layout.picture.rim(bearing, table.chance.uniform(-1.5, 1))
    on_tray = table.scene.tray and table.layout.area.depth(place) > -MUG_RADIUS
    if table.mug.shown or on_tray or table.room(place, arm.time) < MUG_RADIUS + 1:
        return
    offset = -direction(arm.bearing) * MUG_RADIUS * 0.7 + UP * 0.5
    table.mug.put(arm.time, arm.place + offset, UNTURNED)
    arm.held = [table.mug]
    centre = place * (1, 1, 0) + UP * MUG_HEIGHT / 2
    arm.move(centre - offset, skeleton.AROUND_CUP, seconds=1.0, arc=0.2)
    arm.held = []
    table.impacts.append(arm.time)
    top = table.layout.behind(centre + UP * MUG_HEIGHT / 2)
    table.obstacles += [Obstacle(place, MUG_RADIUS + 0.3), Obstacle(top, MUG_RADIUS + 0.6)]
    arm.wait(0.2, 0.8)
