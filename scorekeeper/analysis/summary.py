"""One game in brief. It is stored beside the game, so that a list of thousands replays none."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending

OPENING = 6  # banks


@dataclass(frozen=True)
class Result:
    name: str
    total: int
    turns: int
    farkles: int
    best_turn: int
    banked: int = 0  # in their own turns, so without a team's points, penalties or adjustments
    won: bool = False
    side: int = 0  # shared by a team's members; 0 for a player who is in none
    six_ones: bool = False  # or any throw that won at once; that turn is in no figure
    computer: bool = False
    person: str = ""  # their id, which outlasts a change of name

    @property
    def took_a_turn(self) -> bool:
        return bool(self.turns or self.six_ones)


@dataclass(frozen=True)
class Summary:
    rules: str
    winner: str | None
    results: tuple[Result, ...]
    over: bool = False  # a game can be over with no winner
    won_by_a_turn: bool = False  # and not by stopping early, or by an adjustment
    opening: tuple[int, ...] = ()  # its first banks, to find a game by
    for_place: int = 1


def summarise(game: Game, people: Mapping[PlayerId, str]) -> Summary:
    winner = game.standing.winner
    results = tuple(
        result(game, player.id, people.get(player.id, "")) for player in game.setup.players
    )
    name = game.setup.side_name(winner) if winner else None
    last, banked = game.last_ended, (turn for turn in game.turns if turn.recorded)
    by_a_turn = bool(
        winner and last and last.ending != Ending.CUT_SHORT and not game.standing.stopped
    )
    opening = tuple(turn.recorded for turn in islice(banked, OPENING))
    return Summary(
        game.rules.name, name, results, game.standing.over, by_a_turn, opening, game.setup.for_place
    )


def result(game: Game, player: PlayerId, person: str = "") -> Result:
    turns = [turn for turn in game.turns if turn.player == player and turn.played_out]
    return Result(
        game.setup.name(player),
        game.standing.totals[player],
        len(turns),
        sum(turn.ending == Ending.FARKLE for turn in turns),
        max((turn.recorded for turn in turns), default=0),
        sum(turn.recorded for turn in turns),
        player in game.standing.winners,
        next((number for number, team in enumerate(game.setup.teams, 1) if player in team), 0),
        any(turn.player == player and turn.ending == Ending.ALL_ALIKE for turn in game.turns),
        game.setup.strength(player) is not None,
        person,
    )
