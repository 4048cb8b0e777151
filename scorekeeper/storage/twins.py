"""Tells whether two games are one: the same, or one an earlier stage of the other.

Names are left out of it, and so is all that a scoresheet does not carry.
"""

from dataclasses import replace
from enum import Enum, auto
from itertools import chain

from scorekeeper import read_sheet, write_sheet
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust, End, Join, Leave, Stake, Throw
from scorekeeper.game.turn import Turn


class Likeness(Enum):
    SAME = auto()
    EARLIER = auto()
    LATER = auto()
    OTHER = auto()


def likeness(game: Game, other: Game) -> Likeness:
    """Whether `game` is the same as `other`, an earlier or later stage of it, or another game."""
    own, its = (list(chain.from_iterable(_turns(each))) for each in (game, other))
    if not same_table(game, other) or own[: len(its)] != its[: len(own)]:
        return Likeness.OTHER
    if len(own) == len(its):
        return Likeness.SAME
    return Likeness.EARLIER if len(own) < len(its) else Likeness.LATER


def overtakes(game: Game, other: Game) -> bool:
    """Whether `game` has gone further than `other`, and differs from it only by some edits."""
    own, its = _turns(game), _turns(other)
    shared = sum(one == two for one, two in zip(own, its, strict=False))
    return same_table(game, other) and len(own) > len(its) and 2 * shared >= len(its)


def same_table(game: Game, other: Game) -> bool:
    """Whether they began with the same rules, number of seats, teams and melds."""
    one, two = (replace(e.start, players=()) for e in (game, other))
    return one == two and len(game.start.players) == len(other.start.players)


def _turns(game: Game) -> list[list[object]]:
    return [steps for turn in read_sheet(write_sheet(game)).turns if (steps := _steps(turn))]


def _steps(turn: Turn) -> list[object]:
    steps: list[object] = []
    for action in (move.action for move in turn.moves):
        if isinstance(action, Throw):
            steps.append((turn.player, sorted(action.faces)))
        elif isinstance(action, Join):
            steps.append(("joins", action.player))
        elif isinstance(action, Adjust | End | Leave | Stake):
            steps.append(action)
    return steps + [(turn.player, turn.recorded, turn.ending)] * bool(turn.ending)
