"""The scorepad's cells, and the gaps where a turn may have been missed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.edits.splicing import is_taken
from scorekeeper.formats.scorepad import Row
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending
from scorekeeper.referee.questions import Question
from web.views.shapes import CellView, GapView, RowView


def row_views(game: Game, pad: Sequence[Row], asked: Sequence[Question]) -> list[RowView]:
    queried, gaps = {each.move for each in asked}, dict[int | None, dict[int, GapView]]()
    for number, player, gap in _gaps(game, pad):
        gaps.setdefault(number, {})[player] = gap
    return [
        RowView(
            number,
            {
                player: CellView(
                    moves[0].id, mark, points > 0, total, any(e.id in queried for e in moves)
                )
                for player, (moves, points, mark, total) in cells.items()
            },
            gaps.get(number, {}),
        )
        for number, cells in pad
    ]


def _gaps(game: Game, pad: Sequence[Row]) -> Iterator[tuple[int, PlayerId, GapView]]:
    """Each seat that play has passed over, with its round."""
    seats = [each.id for each in game.setup.players]
    places = {turn.moves[0].id: place for place, turn in enumerate(game.turns)}
    # Each turn as its place in the game, and its slot, counted along the rows of the pad.
    slots = [(-1, len(seats) - 1)]
    for number, cells in pad:
        for player, cell in cells.items() if number else ():
            slots.append(
                (places[cell.moves[0].id], (number or 0) * len(seats) + seats.index(player))
            )
    if not game.standing.over and is_taken(game.turn):
        last = slots[-1][1]
        ahead = (seats.index(game.turn.player) - last - 1) % len(seats) + 1
        slots.append((len(game.turns) - 1, last + ahead))
    for (earlier, start), (place, end) in pairwise(slots):
        for number, seat in (divmod(slot, len(seats)) for slot in range(start + 1, end)):
            if gap := _gap(game, seats[seat], earlier, place):
                yield number, seats[seat], gap


def _gap(game: Game, player: PlayerId, earlier: int, later: int) -> GapView | None:
    """What this player has between the turns at these two places."""
    for turn in game.turns[earlier + 1 : later]:
        if (turn.player, turn.ending) == (player, Ending.REMOVED):
            return GapView(turn.moves[0].id, removed=True)
    if player in game.befores[later].there_for(game.turns[later]):
        return GapView(game.turns[later].moves[0].id, removed=False)
    return None
