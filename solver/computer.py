"""A computer player: what it does next, and its dice."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Farkle, KeptBy, Springboard, Strength, Throw
from scorekeeper.rules.scoring import Keep
from solver.chances import is_a_contest
from solver.coach import best_plays
from solver.forecast import Solutions, to_win
from solver.points import for_points
from solver.prospects import Play


class Choice(NamedTuple):
    play: Play
    keep: Keep | None


def step(game: Game, strength: Strength, seed: str, solutions: Solutions) -> Game:
    """The game after the computer takes a springboard, or throws and keeps, or banks.

    Its dice follow from the seed and from how many it has thrown, and from nothing else. So they
    are blind to the score, and Undo does not get it another throw.
    """
    turn = game.turn
    if turn.maybe_farkle:
        return game.add(Farkle())
    if choice := _choice(game, strength, solutions):
        game = _keeping(game, choice)
        if choice.play in ("bank", "stop"):
            return game.add(Bank())
        if choice.play == "springboard":
            return game.add(Springboard())
    thrown = sum(len(each.throws) for each in game.turns if each.player == turn.player)
    dice = Random(f"{seed} {turn.player} {thrown}")
    game = game.add(Throw(tuple(dice.choices(range(1, 7), k=game.turn.dice_counts[0]))))
    choice = _choice(game, strength, solutions) if game.turn.throws else None
    return _keeping(game, choice) if choice else game


def _choice(game: Game, strength: Strength, solutions: Solutions) -> Choice | None:
    if strength == Strength.EASY:
        return _timid(game)
    # In a last round, points that do not pass the leader are worth nothing.
    keen = strength == Strength.HARD or game.standing.to_beat_leader(game.turn.player)
    aim = to_win(solutions) if keen and is_a_contest(game.standing) else for_points
    return next((Choice(each.play, each.keep) for each in best_plays(game, aim)), None)


def _timid(game: Game) -> Choice | None:
    """Keeps all that scores and banks as soon as it may, unless that would lose the last round."""
    turn = game.turn
    if not turn.throws:
        return None
    last = turn.throws[-1]
    before = turn.points - last.keep.points
    fitting = (e for e in last.legal if turn.room is None or before + e.points <= turn.room)
    keep = next(fitting, last.legal[0])
    enough = max(turn.least_bank, game.standing.to_beat_leader(turn.player) or 0)
    banks = before + keep.points >= enough and turn.may_bank(last, keep)
    return Choice("bank" if banks else "roll", keep)


def _keeping(game: Game, choice: Choice) -> Game:
    if choice.keep is None:
        return game
    last = game.turn.throws[-1]
    kept = replace(last.throw, kept=choice.keep.faces, kept_by=KeptBy.CHOSEN)
    return game if kept == last.throw else game.change(last.move.id, kept)
