"""Acts out a script on the table, throw by throw."""

from training.films import skeleton
from training.films.arm import Arm
from training.films.gathering import gather, pass_on
from training.films.keeping import keep
from training.films.onlookers import look_on
from training.films.scene import KEEPING
from training.films.script import DICE, Throw
from training.films.table import Table
from training.films.throwing import throw
from training.films.tracks import Body

LEAD_IN, LEAD_OUT = 1.0, 2.5
OTHER_HAND = 0.06  # share of throws
LAST_KEEP_MOVED = 0.35  # share of banks
LEAST_LOOK = 0.45  # even the quickest player must read the dice
LONG_THOUGHT = 0.06  # share of throws


def play(table: Table, script: list[Throw]) -> float:
    """Writes every movement into the table's tracks, and gives the film's length."""
    chance, loose = table.chance, table.dice
    arm = table.arms[0][0]
    arm.time = LEAD_IN
    for now, following in zip(script, [*script[1:], None], strict=True):
        if len(loose) != len(now.faces):
            raise ValueError(f"The keeps leave {len(loose)} dice for the throw {now.faces}.")
        faces = dict(zip(chance.sample(loose, len(loose)), now.faces, strict=True))
        table.truth.throws.append(thrown := throw(table, arm, faces))
        arm.wait_until(thrown.uncovered)
        if following is None:
            break
        pointing_until = look_on(table, now.player, arm.time + LEAST_LOOK / 2)
        arm.time += LEAST_LOOK
        arm.wait(*((2, 5) if chance.odds(LONG_THOUGHT) else (0.1, 1.3)))
        arm.wait_until(pointing_until - chance.uniform(0, 0.6))

        kept = _dice_showing(faces, now.kept)
        all_again = len(following.faces) == DICE
        loose = table.dice if all_again else [die for die in loose if die not in kept]
        way = table.way(arm, arm.player.keeping, KEEPING)
        way = "row" if way == "away" and now.surprising else way
        if now.ends_turn:
            if kept and chance.odds(LAST_KEEP_MOVED):
                keep(table, arm, kept, way)
            arm = _hand_over(table, arm, loose, following.player, now.banked)
        elif all_again:
            gather(table, arm, loose)
        else:
            _keep_and_gather(table, arm, kept, loose, way)
            if chance.odds(OTHER_HAND):
                arm = _change_hands(table, arm, now.player)
    return arm.time + LEAD_OUT


def _dice_showing(faces: dict[Body, int], wanted: list[int]) -> list[Body]:
    dice: list[Body] = []
    for face in wanted:
        dice.append(next(die for die in faces if faces[die] == face and die not in dice))
    return dice


def _keep_and_gather(table: Table, arm: Arm, kept: list[Body], loose: list[Body], way: str) -> None:
    if arm.player.keeps_first != table.chance.odds(arm.player.fickle):
        keep(table, arm, kept, way)
        if way in ("row", "slide") and table.chance.odds(0.3):
            arm.withdraw()
            arm.wait(0.1, 1)
        gather(table, arm, loose)
    else:
        gather(table, arm, loose)
        keep(table, arm, kept, way)


def _hand_over(table: Table, arm: Arm, loose: list[Body], player: int, banked: bool) -> Arm:
    """The next player's arm, with the dice in its hand."""
    usual, other = table.arms[player]
    receiver = other if other.time < arm.time and table.chance.odds(OTHER_HAND) else usual
    if banked:
        arm.wait(0, 0.6)
    pass_on(table, arm, loose, receiver)
    leaving = arm.time
    arm.withdraw()
    receiver.wait_until(leaving + 0.2)
    receiver.wait(0.1, 1)
    gather(table, receiver, loose)
    receiver.wait_until(arm.time)
    return receiver


def _change_hands(table: Table, arm: Arm, player: int) -> Arm:
    other = next(each for each in table.arms[player] if each is not arm)
    if other.time > arm.time:
        return arm
    arm.withdraw(skeleton.FIST)
    other.wait_until(arm.time)
    return other
