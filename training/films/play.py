"""Acts out a script on the table, throw by throw."""

from contextlib import nullcontext

from training.films import skeleton
from training.films.arm import Arm
from training.films.fidgets import fidget
from training.films.gathering import gather, gather_for_throw, pass_on
from training.films.helping import perhaps_helped
from training.films.keeping import keep, think_again
from training.films.onlookers import look_on
from training.films.scene import KEEPING
from training.films.script import DICE, Throw
from training.films.table import Table
from training.films.tidying import lean_over, tidy
from training.films.tracks import Body
from training.films.whole_throw import practise, whole_throw

LEAD_IN, LEAD_OUT = 1.0, 2.5
OTHER_HAND = 0.06  # share of throws
LAST_KEEP_MOVED = 0.35  # share of banks
LEAST_LOOK = 0.45  # even the quickest player must read the dice
LONG_THOUGHT = 0.06  # share of throws
PAUSE = 8, 45  # seconds


def play(table: Table, script: list[Throw]) -> float:
    """Writes every movement into the table's tracks, and gives the film's length."""
    chance, loose = table.chance, table.dice
    arm = table.arms[0][0]
    arm.time, begun = LEAD_IN, set[int]()
    for now, following in zip(script, [*script[1:], None], strict=True):
        if len(loose) != len(now.faces):
            raise ValueError(f"The keeps leave {len(loose)} dice for the throw {now.faces}.")
        if now.player not in begun and table.happens("practice", arm):
            gather(table, arm, loose)
            practise(table, arm, loose)
        begun.add(now.player)
        faces = dict(zip(chance.sample(loose, len(loose)), now.faces, strict=True))
        with perhaps_helped(table, arm, "thrown_for") as thrower:
            thrown = whole_throw(table, thrower, faces, arm.player.name)
        table.truth.throws.append(thrown)
        arm.wait_until(thrown.uncovered)
        if following is None:
            if now.banked:  # the game is over, and the dice are put away
                _think(table, arm, now.player, loose, thrown.stopped)
                gather(table, arm, table.dice)
                arm.withdraw(skeleton.FIST)
            break
        _think(table, arm, now.player, loose, thrown.stopped)

        kept, earlier = _dice_showing(faces, now.kept), [d for d in table.dice if d not in loose]
        all_again = len(following.faces) == DICE
        loose = table.dice if all_again else [die for die in loose if die not in kept]
        way = table.way(arm, arm.player.keeping, KEEPING)
        way = "tower" if table.happens("tower", arm) else way
        way = "row" if way == "away" and now.surprising else way
        if now.ends_turn:
            if kept and chance.odds(LAST_KEEP_MOVED):
                _keep(table, arm, kept, way, earlier)
            arm = _hand_over(table, arm, loose, following.player, now.banked)
        elif all_again:
            gather_for_throw(table, arm, loose)
        else:
            _keep_and_gather(table, arm, kept, loose, way, earlier)
            if chance.odds(OTHER_HAND):
                arm = _change_hands(table, arm, now.player)
    return arm.time + LEAD_OUT


def _think(table: Table, arm: Arm, player: int, dice: list[Body], stopped: float) -> None:
    """From a throw's coming into sight until something is done about it."""
    chance = table.chance
    pointing_until = look_on(table, player, arm.time + LEAST_LOOK / 2)
    leaner = player if chance.odds(0.7) else chance.randrange(len(table.heads))
    arm.wait_until(lean_over(table, leaner, stopped + chance.uniform(-0.3, 0.8)) - LEAST_LOOK)
    arm.time += LEAST_LOOK
    arm.wait(*((2, 5) if chance.odds(LONG_THOUGHT) else (0.1, 1.3)))
    if table.happens("pause", arm):
        table.log_mishap(arm.time, "pause", arm)
        arm.time += chance.ratio(*PAUSE)
    arm.wait_until(pointing_until - chance.uniform(0, 0.6))
    tidy(table, arm, dice)


def _dice_showing(faces: dict[Body, int], wanted: list[int]) -> list[Body]:
    dice: list[Body] = []
    for face in wanted:
        dice.append(next(die for die in faces if faces[die] == face and die not in dice))
    return dice


def _keep(table: Table, arm: Arm, kept: list[Body], way: str, earlier: list[Body]) -> None:
    with nullcontext(arm) if way == "leave" else perhaps_helped(table, arm) as acting:
        keep(table, acting, kept, way, earlier)


def _keep_and_gather(
    table: Table, arm: Arm, kept: list[Body], loose: list[Body], way: str, earlier: list[Body]
) -> None:
    wavers = table.happens("second_thoughts", arm)
    if wavers or arm.player.keeps_first != table.chance.odds(arm.player.fickle):
        _keep(table, arm, kept, way, earlier)
        if wavers:
            think_again(table, arm, loose, way)
        elif way in ("row", "slide", "tower") and table.chance.odds(0.3):
            arm.withdraw()
            arm.wait(0.1, 1)
        gather_for_throw(table, arm, loose)
    else:
        gather_for_throw(table, arm, loose)
        _keep(table, arm, kept, way, earlier)


def _hand_over(table: Table, arm: Arm, loose: list[Body], player: int, banked: bool) -> Arm:
    """The next player's arm, with the dice in its hand."""
    usual, other = table.arms[player]
    receiver = other if other.time < arm.time and table.chance.odds(OTHER_HAND) else usual
    if banked:
        arm.wait(0, 0.6)
    fidget(table, arm, loose)
    pass_on(table, arm, loose, receiver)
    leaving = arm.time
    arm.withdraw()
    receiver.wait_until(leaving + 0.2)
    receiver.wait(0.1, 1)
    fidget(table, receiver, loose)
    gather_for_throw(table, receiver, loose)
    receiver.wait_until(arm.time)
    return receiver


def _change_hands(table: Table, arm: Arm, player: int) -> Arm:
    other = next(each for each in table.arms[player] if each is not arm)
    if other.time > arm.time:
        return arm
    arm.withdraw(skeleton.FIST)
    other.wait_until(arm.time)
    return other
