"""The chances of winning through a game, and the turns that moved them most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Turn
from solver.chances import ByPlayer, TurnChances, is_a_contest
from solver.forecast import Solutions
from solver.review.weighing import Decision, is_known, weigh

MOST_TURNS = 500  # each takes some milliseconds, and a family's longest game has about 200
TURNING_POINTS = 3
# A decision counts for so many times what it cost, beside a swing: the dice teach nothing.
DECISIONS_COUNT = 4


class Swing(NamedTuple):
    """What one turn did to the chances."""

    turn: Turn
    start: ByPlayer
    end: ByPlayer  # before anyone ends the game, joins, or is given points
    exact: bool
    slip: Decision | None  # if one mattered more than the dice

    @property
    def size(self) -> float:
        player = self.turn.player
        moved = abs(self.end.get(player, 0) - self.start[player])
        return DECISIONS_COUNT * self.slip.cost if self.slip else moved


def swings(game: Game, solutions: Solutions) -> Iterator[Swing]:
    """Yields one for each turn that was played against a rival."""
    if len(game.turns) > MOST_TURNS:
        return
    for turn, before in zip(game.turns, game.standings_before, strict=True):
        standing = before.after_asides(turn.moves)
        played = turn.played_out or turn.ending == Ending.ALL_ALIKE
        if played and is_a_contest(standing) and turn.player in standing.playing:
            chances = TurnChances(standing, turn, solutions)
            start = chances.by_player(chances.openings()[0].worths)
            decisions = weigh(turn, chances).decisions if is_known(turn) else []
            swing = Swing(turn, start, _between(before.after(turn), solutions), chances.exact, None)
            slips = (swing._replace(slip=each) for each in decisions)
            yield max((swing, *slips), key=lambda each: each.size)


def course(game: Game, turns: Sequence[Swing]) -> list[ByPlayer]:
    """The chances before each turn, and then the result if there is a winner."""
    return [each.start for each in turns] + [_result(game.standing)] * bool(
        turns and game.standing.winner
    )


def turning_points(turns: Sequence[Swing]) -> list[int]:
    """The places of the turns that mattered most, in the order of play."""
    return sorted(sorted(range(len(turns)), key=lambda each: -turns[each].size)[:TURNING_POINTS])


def _between(standing: Standing, solutions: Solutions) -> ByPlayer:
    if not is_a_contest(standing):
        return _result(standing)
    chances = TurnChances(standing, standing.open_turn(standing.due), solutions)
    return chances.by_player(chances.now())


def _result(standing: Standing) -> ByPlayer:
    return {each: float(each in standing.winners) for each in standing.totals}
