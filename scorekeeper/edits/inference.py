"""What a throw means, going by its number of dice: the same turn, a bank, or a springboard."""

from dataclasses import replace

from scorekeeper.errors import IllegalMove
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Bank, KeptBy, Springboard, Throw
from scorekeeper.rules.scoring import UNSEEN
from scorekeeper.rules.words import count_dice

MOST_MISSING = 2  # with more dice than this unaccounted for, it was probably no throw


def explain(game: Game, throw: Throw, move_id: MoveId | None = None) -> Game | None:
    """The game with this throw and the moves it implies, if legal play explains its size."""
    turn, count = game.turn, len(throw.faces)
    if not turn.begun and (sprung := _springboard(game, count)):
        return sprung.add(throw, move_id)
    if count in turn.dice_counts:
        return game.add(throw, move_id)
    if count == game.rules.dice and turn.maybe_farkle:
        return game.add(throw, move_id, game.befores[-1].after(turn.closed()).due)
    if count == game.rules.dice and turn.throws:
        banked = game.add(Bank(inferred=True))
        return banked if banked.standing.over else explain(banked, throw, move_id)
    if count == game.rules.dice and turn.sprung:  # they thought better of the springboard
        moves = [m for m in game.moves if not (m in turn.moves and m.action == Springboard())]
        return game.with_moves(moves).add(throw, move_id)
    return None


def enter(game: Game, throw: Throw, move_id: MoveId | None = None) -> Game:
    """The game with the likeliest meaning of a throw, queried where that is only a guess."""
    if explained := explain(game, throw, move_id):
        return explained
    turn, count = game.turn, len(throw.faces)
    if turn.maybe_farkle and count < len(turn.throws[-1].throw.faces):
        return game.add(throw, move_id)  # so the doubtful die did score, and is still asked about
    queried = throw.queried(Query.COUNT)
    for unseen in range(1, min(MOST_MISSING, count) + 1):
        if explained := explain(game, padded(queried, count + unseen), move_id):
            return explained
    return game.add(replace(queried, stray=True), move_id)


def type_in(game: Game, throw: Throw) -> Game:
    """The game with a typed throw. If no legal play explains it, this raises and does not guess."""
    if game.standing.over or not (explained := explain(game, throw)):
        return game.play(throw)
    return explained


def force(game: Game, throw: Throw, move_id: MoveId) -> Game:
    """The game with this throw in the turn in play, padded with unseen dice if it has too few."""
    refuse_if_too_many(game, throw)
    size = min((size for size in game.turn.dice_counts if size >= len(throw.faces)), default=0)
    query = throw.queried(Query.COUNT) if size > len(throw.faces) else throw
    return game.add(padded(query, size), move_id)


def refuse_if_too_many(game: Game, throw: Throw) -> None:
    if len(throw.faces) > game.rules.dice:
        raise IllegalMove(f"That is {count_dice(len(throw.faces))}. Take out the extra ones first.")


def padded(throw: Throw, size: int) -> Throw:
    """The throw with unseen dice added, up to `size`."""
    return replace(throw, faces=throw.faces + (UNSEEN,) * (size - len(throw.faces)))


def without_springboards_keep(game: Game) -> Game:
    """Takes back the smaller keep that a springboard's number of dice had seemed to show."""
    banked = game.last_ended
    last = banked.throws[-1] if banked and banked.throws else None
    if last is None or last.throw.kept is None or last.throw.kept_by != KeptBy.ASSUMED:
        return game
    return game.change(last.move.id, replace(last.throw, kept=None))


def _springboard(game: Game, count: int) -> Game | None:
    """The game with the springboard taken, if `count` dice fit it.

    All the dice after hot dice always take it, since it costs nothing.
    """
    offer, banked = game.turn.offer, game.last_ended
    if banked and banked.stake and not (banked.throws or banked.stake.leaving):
        # Nobody saw how many dice that bank left, until now.
        move = next(each for each in reversed(banked.moves) if each.action == banked.stake)
        told = game.change(move.id, replace(banked.stake, leaving=count))
        springs = told.turn.offer and count < game.rules.dice
        return told.add(Springboard(inferred=True)) if springs else None
    if not offer or not banked:
        return None
    if offer.dice == count:
        return game.add(Springboard(inferred=True))
    last = banked.throws[-1] if banked.throws else None  # a total may have been written over them
    keep = next(iter(last.leaving(count)), None) if last else None
    if last is None or keep is None or any(move.action == Bank() for move in banked.moves):
        return None  # a press has said what was banked
    # The count shows that the bank kept fewer dice than was assumed.
    smaller = game.change(last.move.id, replace(last.throw, kept=keep.faces))
    return smaller.add(Springboard(inferred=True)) if smaller.turn.offer else None
