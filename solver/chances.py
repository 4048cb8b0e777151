"""The chances of winning in a game as it stands."""

from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from solver.forecast import Solutions, forecast, to_win
from solver.position import sides_from
from solver.prospects import Prospects
from solver.turns import Floats

ROUNDING = 1e-9  # a chance so near to 0 or 1 is a certainty, but for floating point

ByPlayer = dict[PlayerId, float]  # a team's members each have the team's


class Chances(NamedTuple):
    of: ByPlayer
    exact: bool


class TurnChances(Prospects):
    """Each side's chance of winning at any point of one turn, with best play from there on."""

    def __init__(self, standing: Standing, turn: Turn, solutions: Solutions) -> None:
        super().__init__(standing, turn, to_win(solutions))
        self.sides = sides_from(standing, turn)
        self.exact = forecast(standing, turn, turn.points, solutions).exact

    def by_player(self, chances: Floats) -> ByPlayer:
        return {e: float(its) for side, its in zip(self.sides, chances, strict=True) for e in side}


def is_a_contest(standing: Standing) -> bool:
    """Whether two sides or more are still playing for the win."""
    return not standing.over and len(set(map(standing.setup.side, standing.playing))) > 1


def win_chances(game: Game, solutions: Solutions) -> Chances | None:
    """Each player's chance of winning, or None if the game is over or nobody has a rival."""
    if not is_a_contest(game.standing) or game.turn.player in game.standing.left:
        return None
    turn = TurnChances(game.standing, game.turn, solutions)
    return Chances(turn.by_player(turn.now()), turn.exact)


def percent(chance: float, places: int = 0) -> str:
    """Writes a chance as a percentage. Only a certainty is called 0% or 100%."""
    least = 10.0**-places
    if ROUNDING < chance < least / 200:
        return f"under {least:.{places}f}%"
    if ROUNDING < 1 - chance < least / 200:
        return f"over {100 - least:.{places}f}%"
    return f"{abs(chance):.{places}%}"


def percents(one: float, other: float) -> tuple[str, str]:
    """Writes two chances as percentages, with a decimal place if they would look the same."""
    places = int(percent(one) == percent(other))
    return percent(one, places), percent(other, places)
