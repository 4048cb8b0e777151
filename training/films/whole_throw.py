"""All that it takes to get one throw on the table: void throws, handfuls and dice thrown again."""

from training.films import skeleton
from training.films.arm import Arm
from training.films.gathering import gather
from training.films.handling import grab
from training.films.rotations import UP
from training.films.table import Table
from training.films.throwing import CUP_WAYS, Landing, plan_throw, throw, way_of_throwing
from training.films.tracks import Body
from training.films.truth import TrueThrow

MISTHROWS = "cocked", "stacked", "rolled_out"
TRIED_WITH_A_FINGER = 0.3  # share of the cocked and stacked dice
FEW = 2  # dice, which those who do not shake them often just let fall
SEARCH = 15.0  # seconds, for a die on the floor


def whole_throw(table: Table, arm: Arm, faces: dict[Body, int], player: str) -> TrueThrow:
    """Those of the dice that still lie on the table are fetched after the rest are thrown."""
    chance, way = table.chance, way_of_throwing(table, arm)
    way = (
        "drop" if len(faces) <= FEW and table.happens("unshaken", arm) and chance.odds(0.4) else way
    )
    second = [die for die in faces if die.shown]
    misthrow = next((each for each in chance.sample(MISTHROWS, 3) if table.happens(each, arm)), "")
    if misthrow and table.scene.rethrow == "all":
        if not second:
            _void_throw(table, arm, list(faces), way, misthrow)
        misthrow = ""
    if not second and len(faces) > 3 and table.happens("two_handfuls", arm):
        table.log_mishap(arm.time, "two_handfuls", arm)
        second = list(faces)[chance.randint(2, len(faces) - 2) :]
        way = "edge" if way in CUP_WAYS else way
    if lost := len(table.truth.throws) in table.scene.lost_dice:
        table.log_mishap(arm.time, "lost", arm)
        second = list(faces)[-1:]

    landings: list[Landing] = []
    hurried = bool(second) and not (lost or second[0].shown) and chance.odds(0.5)
    if second:
        first = {die: face for die, face in faces.items() if die not in second}
        plan = plan_throw(table, arm, len(first), way)
        landings.append(throw(table, arm, plan, first, "counts", withdraws=not hurried))
        arm.wait_until(landings[0].stopped + SEARCH * lost)
        if second[0].shown:
            arm.wait(0, 1)
            gather(table, arm, second)
            way = "drop" if way in CUP_WAYS else way
    last = {die: faces[die] for die in second or faces}
    plan = plan_throw(table, arm, len(last), way, misthrow, careful=bool(second))
    *_, spoilt = last
    if plan.misthrow:
        last[spoilt] = chance.randint(1, 6)
    landings.append(throw(table, arm, plan, last, "counts", not hurried and _shakes(table, arm)))
    if plan.misthrow:
        _notice(table, arm, spoilt, plan.misthrow, landings[-1])
        if spoilt.shown:
            grab(arm, [spoilt])
        again = plan_throw(table, arm, 1, chance.choice(["edge", "drop"]), careful=True)
        landings.append(
            throw(table, arm, again, {spoilt: faces[spoilt]}, "counts", table.chance.odds(0.4))
        )
        if len(faces) == 1:
            del landings[0]  # nothing of it counts
    released, stopped = landings[0].released, landings[-1].stopped
    times = (round(time, 3) for time in (released, stopped, max(stopped, arm.time)))
    return TrueThrow(player, arm.player.name, list(faces.values()), landings[0].way, *times)


def practise(table: Table, arm: Arm, dice: list[Body]) -> None:
    """Throws the dice for nothing, and takes them up again."""
    table.log_mishap(arm.time, "practice", arm)
    plan = plan_throw(table, arm, len(dice), way_of_throwing(table, arm))
    arm.wait_until(throw(table, arm, plan, table.any_faces(dice), "idle").stopped)
    arm.wait(0.2, 1.5)
    gather(table, arm, dice)


def _shakes(table: Table, arm: Arm) -> bool:
    return not table.happens("unshaken", arm)


def _void_throw(table: Table, arm: Arm, dice: list[Body], way: str, misthrow: str) -> None:
    """Ends with the dice in the hand again. Does nothing if they cannot go wrong in this way."""
    plan = plan_throw(table, arm, len(dice), way, misthrow)
    if plan.misthrow:
        landing = throw(table, arm, plan, table.any_faces(dice), "void")
        _notice(table, arm, dice[-1], misthrow, landing)
        gather(table, arm, dice)


def _notice(table: Table, arm: Arm, die: Body, misthrow: str, landing: Landing) -> None:
    """The table looks at the die, or finds it on the floor."""
    table.log_mishap(landing.stopped, misthrow, arm)
    arm.wait_until(landing.stopped)
    if misthrow == "rolled_out":
        arm.wait(1.5, 5)
        die.hide(arm.time)
        return
    arm.wait(0.5, 2.5)
    if table.chance.odds(TRIED_WITH_A_FINGER):
        arm.move(die.place + UP - arm.ahead(die.place) * 0.8, skeleton.POINT)
        arm.wait(0.3, 1)
