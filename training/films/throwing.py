"""The ways of throwing. Each begins with the dice in the hand, and lets them all go."""

import math
from typing import NamedTuple

import numpy as np

from training.films import skeleton
from training.films.arm import Arm
from training.films.layout import direction
from training.films.misthrows import spoil
from training.films.rolling import IN_VIEW, Roll, play_roll, try_roll
from training.films.rotations import UNTURNED, UP, Array, lying_with, unit
from training.films.scene import THROWING
from training.films.table import CUP_HEIGHT, CUP_RADIUS, DIE_RADIUS, Table
from training.films.tracks import Body
from training.films.truth import Role

# How far inside the area's border the dice are let go.
RELEASE_DEPTHS = {"edge": (-1.0, 2.5), "outside": (-8.0, -6.0), "pour": (0.5, 3.0)}
CUP_WAYS = "pour", "slam"
TRAY_DEPTH = 2.0
TRIES, MOST_TRIES = 10, 300  # after the first, the player drops the dice where there is room
PATIENT_TRIES = 100  # after these, the player waits for resting arms to go
KNOCKING_TRIES = 25  # few hits turn a die over
POURING_TILT = 2.0  # radians from upright


class Plan(NamedTuple):
    way: str
    start: Array
    aim: Array
    roll: Roll | None  # none under a cup that is slammed down
    misthrow: str = ""  # the last die ends "cocked", "stacked" or "rolled_out"


class Landing(NamedTuple):
    way: str
    released: float
    stopped: float  # the last die


def way_of_throwing(table: Table, arm: Arm) -> str:
    return table.way(arm, arm.player.throwing, THROWING)


def plan_throw(
    table: Table, arm: Arm, count: int, way: str, misthrow: str = "", careful: bool = False
) -> Plan:
    """Moves nothing. The plan has another way, or no misthrow, if the table allows only that.

    A `careful` throw leaves every other die in view, with the same face up.
    """
    careful = careful or not arm.player.habits["aimed_at_kept"]
    way = "edge" if way == "outside" and table.scene.tray else way
    if misthrow == "rolled_out" and (count == 1 or table.scene.tray):
        misthrow = ""
    if way == "slam" and not misthrow:
        place = table.open_place(arm.time, CUP_RADIUS + 0.5, 4 + 4 * len(table.lying()))
        if table.room(place, arm.time) > CUP_RADIUS:
            return Plan(way, place, place, None)
    way = "pour" if way == "slam" else way
    if not (misthrow or careful) and (knock := _plan_knock(table, arm, count, way)):
        return knock
    for attempt in range(MOST_TRIES):
        if attempt == TRIES:
            way, misthrow = "drop", ""
        if attempt == PATIENT_TRIES:
            ends = [each.until for each in table.obstacles if each.until < math.inf]
            arm.wait_until(max(ends, default=0))
        start, aim = _aim(table, arm, way, at_kept=False)
        roll = try_roll(table, count, start, aim, arm.time, escapes=misthrow == "rolled_out")
        if roll and misthrow in ("cocked", "stacked"):
            roll = spoil(table, roll, misthrow, arm.time)
        if roll and not (careful and _upsets(table, roll)):
            return Plan(way, start, aim, roll, misthrow)
    raise RuntimeError("There is no room to throw in this picture.")


def throw(
    table: Table,
    arm: Arm,
    plan: Plan,
    faces: dict[Body, int],
    role: Role,
    shakes: bool = True,
    withdraws: bool = True,
) -> Landing:
    """Without `withdraws`, and then `shakes`, a hand goes straight on to a second handful."""
    way, start, aim, roll, misthrow = plan
    if roll is None:
        landed = _slam(table, arm, faces, start, role)
        return Landing(way, landed, landed)
    ahead = arm.ahead(start) if way == "drop" else unit((aim - start) * (1, 1, 0))
    tip = np.cross(UP, ahead)
    if way == "pour":
        _take_cup(table, arm)
        mouth = ahead * math.sin(POURING_TILT) + UP * math.cos(POURING_TILT)
        cup = start - mouth * CUP_HEIGHT * 0.3 + UP * 0.5
        _shake(table, arm, cup - ahead + UP * 2, skeleton.AROUND_CUP)
        arm.move(arm.place + cup - table.cup.place, turn=(tip, POURING_TILT))
    else:
        if shakes:
            _shake(table, arm, start + UP + ahead * table.chance.uniform(-1, 3), skeleton.FIST)
        if way != "drop":
            arm.move(start - ahead * 3.5 + UP * 0.5, skeleton.FIST)
        arm.move(start, skeleton.FIST, None if way == "drop" else 0.14, arc=0)
    late = not misthrow and table.happens("late", arm)
    landing = Landing(way, arm.time, play_roll(table, arm, roll, faces, role, late, bool(misthrow)))
    if way == "pour":
        arm.move(arm.place - ahead * 1.5 + UP, seconds=0.3)
        arm.move(arm.home, turn=(tip, -POURING_TILT))
        _put_cup_away(table, arm)
        return landing
    if way == "drop":
        arm.move(start + UP * 0.6, skeleton.OPEN, 0.12)
        arm.wait(0.3, 1.1)
    else:
        arm.move(start + ahead * 0.8 + UP * 0.7, skeleton.TOSSED, 0.13)
        arm.wait(0, 0.35)
    if withdraws:
        arm.withdraw()
    return landing


def _upsets(table: Table, roll: Roll) -> bool:
    picture = table.layout.picture
    ends = ((die.place, path[-1]) for die, path in roll.disturbed.items())
    lost = any(picture.depth(end) < min(IN_VIEW, float(picture.depth(was))) for was, end in ends)
    return lost or bool(roll.knocked_over)


def _plan_knock(table: Table, arm: Arm, count: int, way: str) -> Plan | None:
    """Now and then, a throw that turns over a die on the table. Mere nudges come by themselves."""
    if way != "drop" and table.lying() and table.happens("aimed_at_kept", arm):
        for _ in range(KNOCKING_TRIES):
            start, aim = _aim(table, arm, way, at_kept=True)
            if (roll := try_roll(table, count, start, aim, arm.time)) and roll.knocked_over:
                return Plan(way, start, aim, roll)
    return None


def _aim(table: Table, arm: Arm, way: str, at_kept: bool) -> tuple[Array, Array]:
    """Where the dice are let go, and where they should stop."""
    chance, area = table.chance, table.layout.area
    aim = table.open_place(arm.time, 3.8, 3)
    if way == "drop":
        return aim + UP * chance.uniform(1.2, 2) - arm.ahead(aim) * chance.uniform(0, 1), aim
    depth = chance.uniform(*RELEASE_DEPTHS[way])
    depth = max(depth, TRAY_DEPTH) if table.scene.tray else depth
    start = area.rim(arm.bearing + chance.gauss(0, 8), depth) + UP * chance.uniform(1.8, 3.2)
    if at_kept:
        aim = chance.choice(table.lying()).place
        return start, aim + unit((aim - start) * (1, 1, 0)) * 5
    ahead = -direction(arm.bearing)
    return start, aim + ahead * max(0, 3 - float((aim - start) @ ahead))


def _shake(table: Table, arm: Arm, in_view: Array, grip: skeleton.Grip) -> None:
    if arm.player.shakes_in_view != table.chance.odds(arm.player.fickle):
        arm.move(in_view, grip)
        arm.shake(table.chance.uniform(0.35, 1.1) * arm.player.pace)
    elif math.dist(arm.place, arm.home) < 1 or table.chance.odds(0.7):
        arm.withdraw(grip)
        arm.wait(0.1, 0.9)


def _take_cup(table: Table, arm: Arm) -> None:
    arm.withdraw(skeleton.AROUND_CUP)
    arm.wait(0.2, 0.6)
    inward = np.cross(UP, arm.ahead(arm.home)) * (-1 if arm.left else 1)
    table.cup.put(arm.time, arm.place + inward * CUP_RADIUS * 0.75 + UP * 0.5, UNTURNED)
    arm.held = [table.cup]


def _put_cup_away(table: Table, arm: Arm) -> None:
    table.cup.hide(arm.time)
    arm.held = []


def _slam(table: Table, arm: Arm, faces: dict[Body, int], place: Array, role: Role) -> float:
    """Brings the cup down over the dice, and lifts it. Gives the time at which it came down."""
    chance = table.chance
    _take_cup(table, arm)
    down = place * (1, 1, 0) + UP * CUP_HEIGHT / 2 + arm.place - table.cup.place
    tip = np.cross(UP, arm.ahead(place))
    _shake(table, arm, down + UP * 3 - arm.ahead(place) * 3, skeleton.AROUND_CUP)
    arm.move(down + UP * 3, turn=(tip, math.pi / 2))
    arm.move(down, seconds=0.14, arc=0, turn=(tip, math.pi / 2))
    landed = arm.time
    table.impacts.append(landed)
    for (die, face), offset in zip(faces.items(), _under_cup(table, len(faces)), strict=True):
        die.put(landed, place + offset, lying_with(face, chance))
        table.tumbled(die, landed, role)
    arm.wait(0.3, 1.2)
    if chance.odds(0.2):  # for suspense, the hand leaves the cup standing
        arm.held = []
        arm.withdraw()
        arm.wait(0.3, 1.5)
        arm.move(down, skeleton.AROUND_CUP)
        arm.held = [table.cup]
    arm.move(down + UP * 3, arc=0)
    arm.move(arm.home)
    _put_cup_away(table, arm)
    return landed


def _under_cup(table: Table, count: int) -> list[Array]:
    while True:
        offsets: list[Array] = []
        for _ in range(60):
            reach = (CUP_RADIUS - DIE_RADIUS) * table.chance.random() ** 0.3
            offset = direction(table.chance.uniform(0, 360)) * reach
            if all(math.dist(offset, other) > 1.35 for other in offsets):
                offsets.append(offset)
            if len(offsets) == count:
                return offsets
