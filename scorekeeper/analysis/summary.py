"""One game in brief. It is stored beside the game, so that a list of thousands replays none."""

from dataclasses import dataclass

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending


@dataclass(frozen=True)
class Result:
    name: str
    total: int
    turns: int
    farkles: int
    best_turn: int
    banked: int = 0  # in their own turns, so without a team's points, penalties or adjustments
    won: bool = False


@dataclass(frozen=True)
class Summary:
    rules: str
    winner: str | None
    results: tuple[Result, ...]
    over: bool = False  # it may be, with no winner


def summarise(game: Game) -> Summary:
    winner = game.standing.winner
    results = tuple(result(game, player.id) for player in game.setup.players)
    name = game.setup.side_name(winner) if winner else None
    return Summary(game.rules.name, name, results, game.standing.over)


def result(game: Game, player: PlayerId) -> Result:
    turns = [turn for turn in game.turns if turn.player == player and turn.played_out]
    return Result(
        game.setup.name(player),
        game.standing.totals[player],
        len(turns),
        sum(turn.ending == Ending.FARKLE for turn in turns),
        max((turn.recorded for turn in turns), default=0),
        sum(turn.recorded for turn in turns),
        player in game.standing.winners,
    )
