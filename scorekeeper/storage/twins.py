"""Tells whether two games are one: the same, or one an earlier stage of the other.

All that a scoresheet does not carry is left out of it.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper import read_sheet, write_sheet
from scorekeeper.analysis.records import night_of
from scorekeeper.analysis.summary import Summary
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust, End, Join, Leave, Stake, Throw
from scorekeeper.game.turn import Turn
from scorekeeper.storage.saved_game import SavedGame, Source, names_of

TELLING = 2  # turns that banked or were thrown, which two games do not share by chance
MOSTLY = 0.6  # of the shorter game's turns


class Kinship(Enum):
    SAME = auto()  # though one may be further on
    UNCLEAR = auto()
    OTHER = auto()


class Played(NamedTuple):
    steps: tuple[object, ...]
    telling: bool


class Likeness(Enum):
    SAME = auto()
    EARLIER = auto()
    LATER = auto()
    OTHER = auto()


def begin_alike(one: Summary, other: Summary) -> bool:
    """False for most games that are not the same, without replaying either."""
    shorter, longer = sorted((one.opening, other.opening), key=len)
    odd = (Counter(shorter) - Counter(longer)).total()
    return one.rules == other.rules and odd <= 1


def kinship(
    sheet: SavedGame, stored: SavedGame, key: Callable[[str], str] = str.casefold
) -> Kinship:
    """Whether a game from a sheet is a stored one, going by its night, its people and its play."""
    nights = [(night_of(e.started), night_of(e.played)) for e in (sheet, stored)]
    undated = Source.UNDATED_SHEET in (sheet.source, stored.source)
    one_night = undated or max(first for first, _ in nights) <= min(last for _, last in nights)
    own, its = ({(e, key(name)) for e, name in names_of(each.game)} for each in (sheet, stored))
    same_people = {player for player, _ in own & its} >= {e for e, _ in own} & {e for e, _ in its}
    if not (one_night and same_people and same_table(sheet.game, stored.game)):
        return Kinship.OTHER
    if (like := likeness(sheet.game, stored.game)) == Likeness.SAME:
        return Kinship.SAME
    turns = [_turns(each.game) for each in (sheet, stored)]
    runs = SequenceMatcher(None, turns[0], turns[1], autojunk=False).get_matching_blocks()
    shared = [turn for start, _, size in runs for turn in turns[0][start : start + size]]
    telling = sum(turn.telling for turn in shared)
    if like != Likeness.OTHER and telling:
        return Kinship.SAME if telling >= TELLING else Kinship.UNCLEAR
    mostly = len(shared) >= MOSTLY * min(map(len, turns))
    return Kinship.UNCLEAR if mostly and telling >= TELLING else Kinship.OTHER


def likeness(game: Game, other: Game) -> Likeness:
    """Whether `game` is the same as `other`, an earlier or later stage of it, or another game."""
    own, its = ([step for turn in _turns(each) for step in turn.steps] for each in (game, other))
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


def _turns(game: Game) -> list[Played]:
    turns = read_sheet(write_sheet(game)).turns
    return [Played((*steps,), bool(e.recorded or e.throws)) for e in turns if (steps := _steps(e))]


def _steps(turn: Turn) -> list[object]:
    steps: list[object] = []
    for action in (move.action for move in turn.moves):
        if isinstance(action, Throw):
            steps.append((turn.player, *sorted(action.faces)))
        elif isinstance(action, Join):
            steps.append(("joins", action.player))
        elif isinstance(action, Adjust | End | Leave | Stake):
            steps.append(action)
    return steps + [(turn.player, turn.recorded, turn.ending)] * bool(turn.ending)
