"""What an edit would do, to be shown first where it touches two turns."""

from contextlib import suppress

from msgspec import Struct, structs

from scorekeeper.edits import taps
from scorekeeper.edits.splicing import counts
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.formats.scorepad import rows
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Farkle, Stake, Throw, Total
from scorekeeper.game.turn import Turn
from scorekeeper.referee.referee import Referee
from web.views.changes import changes
from web.views.shapes import TurnView
from web.views.turns import title, turn_view


class Titled(Struct):
    title: str
    turn: TurnView


class Version(Struct):
    label: str
    tap: Tap
    turns: list[Titled]  # those in question, as they would be
    changes: list[str]


class Preview(Struct):
    revision: int
    stamp: str
    confirm: bool  # False if its one version changes one turn, and is simply made
    now: list[Titled]
    versions: list[Version]  # the likelier first


def preview(referee: Referee, tap: taps.Edit, revision: int, stamp: str) -> Preview:
    """The turns that a tap would change, before and after.

    Where the play since may follow from the edit, that is offered as a second version.
    """
    game, alone = referee.game, referee.tried(tap)
    results, onward = {tap: alone}, structs.replace(tap, onward=True)
    with suppress(Refused):
        followed = referee.tried(onward)
        is_a_score = isinstance(tap, taps.Correct | taps.Total | taps.Farkle)
        if is_a_score and not _touches_two(game, followed):
            results = {onward: followed}
        elif _throwers(followed).items() - _throwers(alone).items():
            results = {onward: followed, tap: alone}
    touched = {_as_written(turn) for after in results.values() for turn in _changed(game, after)}
    now = _titled(game, [turn for turn in game.turns if _as_written(turn) in touched])
    versions = []
    for label, (its, after) in zip(_labels(*results.values()), results.items(), strict=True):
        new = {*touched, *map(_as_written, _changed(after, game))}
        turns = _titled(after, [turn for turn in after.turns if _as_written(turn) in new])
        versions.append(Version(label, its, turns, list(changes(game, after, ""))))
    confirm = len(results) > 1 or _touches_two(game, *results.values())
    return Preview(revision, stamp, confirm, now, versions)


def _labels(first: Game, second: Game | None = None) -> list[str]:
    if second is None:
        return ["Make this change"]
    if first.turn.player == second.turn.player or first.standing.over or second.standing.over:
        return ["Change the play since too", "Change only that"]
    return [f"Yes, and it is {e.setup.name(e.turn.player)}'s turn" for e in (first, second)]


def _throwers(game: Game) -> dict[int, int]:
    return {move.id: move.player for move in game.moves if counts(move)}


def _touches_two(game: Game, edited: Game) -> bool:
    was, now = _changed(game, edited), _changed(edited, game)
    return max(len(was), len(now)) > 1 or len({turn.player for turn in (*was, *now)}) > 1


def _changed(game: Game, other: Game) -> list[Turn]:
    """The played turns of one game that the other does not have."""
    same = set(map(_as_written, other.turns))
    return [turn for turn in game.turns if (its := _as_written(turn)) not in same and its[1]]


def _as_written(turn: Turn) -> tuple[int, tuple[object, ...], bool]:
    """A turn's player, play and whether it is banked, for comparing turns without their scores."""
    play = tuple(
        (move.id, move.action.faces if isinstance(move.action, Throw) else ())
        for move in turn.moves
        if counts(move) or isinstance(move.action, Total | Stake | Farkle)
    )
    return turn.player, play, any(isinstance(move.action, Bank) for move in turn.moves)


def _titled(game: Game, turns: list[Turn]) -> list[Titled]:
    pad = rows(game)
    return [Titled(title(game, pad, turn), turn_view(game, turn)) for turn in turns]
