"""Players who stop by a rule of thumb."""

from collections.abc import Callable, Sequence
from random import Random

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Farkle, Springboard, Throw, Total
from scorekeeper.game.turn import Turn

Stops = Callable[[Turn], bool]


def at_points(points: int) -> Stops:
    return lambda turn: turn.points >= points


def with_dice(dice: int) -> Stops:
    return lambda turn: turn.dice_counts[0] <= dice


def played_by(game: Game, players: Sequence[Stops], chance: Random, typed: bool = False) -> Game:
    """The whole game. If it is `typed`, each turn is entered as its total or as a farkle."""
    while not game.standing.over:
        after = _turn(game, players[game.turn.player - 1], chance)
        points = after.turns[-1].recorded
        game = game.play(Total(points) if points else Farkle()) if typed else after
    return game


def _turn(game: Game, stops: Stops, chance: Random) -> Game:
    if game.turn.offer and chance.random() < 0.5:
        game = game.play(Springboard())
    while True:
        game = game.play(Throw(tuple(chance.choices(range(1, 7), k=game.turn.dice_counts[0]))))
        turn = game.turns[-1]
        if turn.ending:
            return game
        wins = turn.terms.total + turn.points >= game.rules.target
        enough = max(turn.least_bank, game.standing.to_beat_leader(turn.player) or 0)
        if turn.points >= enough and not turn.why_not_bank and (wins or stops(turn)):
            return game.play(Bank())
