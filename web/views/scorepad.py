"""The scorepad's cells, and the gaps where a turn may have been missed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.formats.rounds import Slot, between, slots
from scorekeeper.formats.scorepad import Row
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending
from scorekeeper.referee.asking.questions import Question
from web.views.shapes import CellView, GapView, RowView


def row_views(game: Game, pad: Sequence[Row], asked: Sequence[Question]) -> list[RowView]:
    queried, gaps = {each.move for each in asked}, dict[int | None, dict[int, GapView]]()
    for number, player, gap in _gaps(game):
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
            gaps.pop(number, {}),
        )
        for number, cells in pad
    ]


def _gaps(game: Game) -> Iterator[tuple[int, PlayerId, GapView]]:
    """Each seat that play has passed over, with its round."""
    seats = [each.id for each in game.setup.players]
    taken = sorted((slot, place) for place, slot in slots(game).items())
    for (start, earlier), (end, place) in pairwise([(Slot(0, 0), -1), *taken]):
        for number, seat in between(start, end, range(len(seats))):
            if gap := _gap(game, seats[seat], earlier, place):
                yield number, seats[seat], gap


def _gap(game: Game, player: PlayerId, earlier: int, later: int) -> GapView | None:
    """What this player has between the turns at these two places."""
    for turn in game.turns[earlier + 1 : later]:
        if (turn.player, turn.ending) == (player, Ending.REMOVED):
            return GapView(turn.moves[0].id, removed=True)
    if player in game.standings_before[later].there_for(game.turns[later]):
        return GapView(game.turns[later].moves[0].id, removed=False)
    return None
