"""A computer player: what it does next, and its dice."""

from dataclasses import replace
from random import Random

from scorekeeper.analysis.coach import PlayOption, advise
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Farkle, KeptBy, Springboard, Strength, Throw
from solver.coach import advise_to_win
from solver.forecast import Solutions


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


def _choice(game: Game, strength: Strength, solutions: Solutions) -> PlayOption | None:
    if strength == Strength.EASY:
        return _timid(game)
    advice = advise_to_win(game, solutions) if strength == Strength.HARD else advise(game)
    if advice and game.turn.room is not None and advice.best.stake > game.turn.room:
        return _timid(game)
    return advice.best if advice else None


def _timid(game: Game) -> PlayOption | None:
    """Keeps all that scores and banks as soon as it may, unless that would lose the last round."""
    turn = game.turn
    if not turn.throws:
        return None
    last = turn.throws[-1]
    before = turn.points - last.keep.points
    fitting = (e for e in last.legal if turn.room is None or before + e.points <= turn.room)
    keep = next(fitting, last.legal[0])
    stake, dice = before + keep.points, last.leaves(keep)
    enough = max(turn.least_bank, game.standing.to_beat_leader(turn.player) or 0)
    rolls = stake < enough or (turn.rules.must_roll_hot_dice and dice == turn.rules.dice)
    return PlayOption(0, stake, "roll" if rolls else "bank", keep, dice)


def _keeping(game: Game, choice: PlayOption) -> Game:
    if choice.keep is None:
        return game
    last = game.turn.throws[-1]
    kept = replace(last.throw, kept=choice.keep.faces, kept_by=KeptBy.CHOSEN)
    return game if kept == last.throw else game.change(last.move.id, kept)
