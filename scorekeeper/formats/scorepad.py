"""The scorepad: a column a player, a row a round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.formats.rounds import is_written, slots
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Adjust, Move
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.words import all_alike, ordinal

MARKS = {
    Ending.FARKLE: "farkle",
    Ending.SHORT: "short",
    Ending.OVER: "over",
}


class Cell(NamedTuple):
    moves: tuple[Move, ...]  # of a turn, or one adjustment
    points: int  # below 0 for a penalty
    mark: str
    total: int  # the player's, afterwards


class Row(NamedTuple):
    round: int | None  # None for adjustments
    cells: dict[PlayerId, Cell]


def rows(game: Game) -> list[Row]:
    """The turns that have ended, by player. A round has two rows if someone had two turns in it."""
    found, placed, by_round = list[Row](), slots(game), dict[int, list[Row]]()
    for place, (turn, before) in enumerate(zip(game.turns, game.standings_before, strict=True)):
        if turn.ending == Ending.TOO_LATE:
            break
        for player, cell in _adjustments(turn, before):
            if not found or found[-1].round or player in found[-1].cells:
                found.append(Row(None, {}))
            found[-1].cells[player] = cell
        if not is_written(turn):
            continue
        own = by_round.setdefault(number := placed[place].round, [])
        if not (row := next((each for each in own if turn.player not in each.cells), None)):
            found.append(row := Row(number, {}))
            own.append(row)
        points = turn.recorded - turn.penalty
        mark = f"{points:,}" if points else _mark(turn)
        row.cells[turn.player] = Cell(turn.moves, points, mark, turn.terms.total + points)
    return found


def _mark(turn: Turn) -> str:
    if turn.ending == Ending.ALL_ALIKE:
        return all_alike(turn.throws[-1].throw.faces)
    return MARKS.get(turn.ending or Ending.BANKED, "0")


def round_of(pad: Sequence[Row], move: MoveId) -> int | None:
    """The round that holds this move, or None if its turn is not on the scorepad."""
    cells = ((row.round, cell) for row in reversed(pad) for cell in row.cells.values())
    return next((n for n, cell in cells if n and any(e.id == move for e in cell.moves)), None)


def _adjustments(turn: Turn, before: Standing) -> Iterator[tuple[PlayerId, Cell]]:
    for place, move in enumerate(turn.moves):
        if isinstance(move.action, Adjust):
            player = move.action.player
            was, total = (
                before.after_asides(turn.moves[:n]).totals[player] for n in (place, place + 1)
            )
            yield player, Cell((move,), total - was, f"{total - was:+,}", total)


def verdict(game: Game) -> str:
    """Says who has won a game that is over, and how any tie was settled."""
    standing, setup, winner = game.standing, game.setup, game.standing.winner
    if winner is None:
        return "Nobody has scored, so nobody wins"
    name, wins = setup.side_name(winner), "win" if standing.winners[1:] else "wins"
    if setup.for_place > 1:
        return f"{name} take{'s' * (not standing.winners[1:])} {ordinal(setup.for_place)} place"
    if turn := next((each for each in game.turns if each.ending == Ending.ALL_ALIKE), None):
        return f"{name} {wins} with {all_alike(turn.throws[-1].throw.faces)}"
    if level := dict.fromkeys(map(setup.side_name, standing.level_with(winner))):
        return f"A tie with {' and '.join(level)}: {name} got there first, and {wins}"
    return f"{name} {wins}" + " the play-off" * standing.playing_off
