"""Past games in brief, and each player's record across them."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending


@dataclass(frozen=True)
class Result:
    name: str
    total: int
    turns: int
    farkles: int
    best_turn: int


@dataclass(frozen=True)
class Summary:
    """Stored beside each game, so that a list of a thousand need not replay them."""

    rules: str
    winner: str | None
    results: tuple[Result, ...]


@dataclass
class Record:
    name: str
    games: int = 0  # that were played to the end
    wins: int = 0
    turns: int = 0
    farkles: int = 0
    best_turn: int = 0


def summarise(game: Game) -> Summary:
    standing, results = game.standing, []
    for player in game.setup.players:
        own = (turn for turn in game.turns if turn.player == player.id)
        turns = [
            turn for turn in own if turn.ending in (Ending.BANKED, Ending.SHORT, Ending.FARKLE)
        ]
        farkles = sum(turn.ending == Ending.FARKLE for turn in turns)
        best = max((turn.recorded for turn in turns), default=0)
        results.append(Result(player.name, standing.totals[player.id], len(turns), farkles, best))
    winner = game.setup.name(standing.winner) if standing.winner else None
    return Summary(game.rules.name, winner, tuple(results))


def player_records(summaries: Iterable[Summary]) -> list[Record]:
    """The most wins first. The same name is the same player."""
    records: dict[str, Record] = {}
    for summary in summaries:
        for result in summary.results:
            record = records.setdefault(result.name.casefold(), Record(result.name))
            record.games += summary.winner is not None
            record.wins += summary.winner == result.name
            record.turns += result.turns
            record.farkles += result.farkles
            record.best_turn = max(record.best_turn, result.best_turn)
    played = (record for record in records.values() if record.turns)
    return sorted(played, key=lambda record: (-record.wins, -record.games, record.name))
