"""The ways in which a game may go on to its next throw, and the moves that each way implies.

A `throw` tap takes the first way that fits the number of dice. The referee weighs them all.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, KeptBy, Springboard, TakeTurn, Throw
from scorekeeper.game.turn import Turn
from scorekeeper.rules.scoring import UNSEEN, Faces, Keep


@dataclass(frozen=True, eq=False)
class Continuation:
    """One way to the next throw: the keep, any bank, and who throws how many dice."""

    count: int
    player: PlayerId
    keep: Keep | None = None  # from the last throw, where this way says what it was
    goes_on: bool = False  # in the same turn
    banks: bool = False  # with no press
    springboard: bool = False
    out_of_turn: bool = False
    unread: bool = False  # a die scored that nobody has read

    def kept(self, dice: int) -> Faces:
        """The dice of the last throw that stay out of this one, in a game of so many dice."""
        return self.keep.faces if self.keep and self.count < dice else ()

    def thrown(self, game: Game, throw: Throw, move_id: MoveId | None, first_id: MoveId) -> Game:
        """The game with the moves that this way implies, from `first_id` on, and then the throw."""
        last, ended = game.last_throw, game.last_ended
        if last and self.keep and self.goes_on and self.keep != last.leaving(self.count)[0]:
            seen = replace(last.throw, kept=self.keep.faces, kept_by=KeptBy.SEEN)
            game = game.change(last.move.id, seen)
        elif last and self.keep and self.keep != last.keep and self.springboard:
            game = game.change(last.move.id, replace(last.throw, kept=self.keep.faces))
        elif self.springboard and not self.banks and ended and _left_unknown_dice(ended):
            game = _leaving(game, ended, self.count)
        game = replace(game, next_id=first_id)
        if self.banks:
            game = game.add(Bank(inferred=True))
        if game.standing.over:  # whatever is thrown now is no part of the game
            return game
        turn = game.turn
        if self.out_of_turn:
            game = game.add(TakeTurn(guessed=True), opener=self.player)
        elif self.springboard and not turn.sprung:
            game = game.add(Springboard(inferred=True))
        elif turn.sprung and not (self.springboard or turn.throws or turn.stake):
            taken = [move for move in turn.moves if isinstance(move.action, Springboard)]
            game = game.with_moves(move for move in game.moves if move not in taken)
        after_farkle = turn.maybe_farkle and not self.goes_on
        return game.add(throw, move_id, self.player if after_farkle else None)


def continuations(game: Game) -> Iterator[Continuation]:
    """For each number of dice, the way that needs least explaining comes first."""
    turn = game.turn
    if game.standing.over:
        return
    if not (turn.throws or (turn.stake and turn.points)):
        yield from _opening(game)
        return
    yield from _going_on(turn)
    if turn.maybe_farkle:
        yield Continuation(game.rules.dice, game.standings_before[-1].after(turn.closed()).due)
    elif not turn.why_not_bank:
        yield from (replace(each, banks=True) for each in _opening(game.add(Bank(inferred=True))))


def explain(game: Game, throw: Throw, move_id: MoveId | None = None) -> Game | None:
    """The game with this throw and the moves that it implies, if legal play explains its size."""
    fitting = (e for e in continuations(game) if e.count == len(throw.faces) and not e.unread)
    way = next(fitting, None)
    return way.thrown(game, throw, move_id, game.next_id) if way else None


def before(game: Game, move_id: MoveId) -> Game:
    """The game as it stood before this move, and before anything that was inferred from it."""
    moves = game.moves
    start = index = moves.index(game.find(move_id)[1])
    while start and moves[start - 1].inferred and isinstance(moves[index].action, Throw):
        if isinstance(moves[start - 1].action, Bank) and game.find(moves[start - 1].id)[0].hot_dice:
            break  # only an arm can have shown that bank
        start -= 1
    earlier, sprung = game.with_moves(moves[:start]), Springboard(inferred=True)
    last = earlier.last_throw
    if (
        last
        and last.throw.kept_by == KeptBy.ASSUMED
        and start < index
        and moves[index - 1].action == sprung
    ):
        return earlier.change(last.move.id, replace(last.throw, kept=None))
    return earlier


def _going_on(turn: Turn) -> Iterator[Continuation]:
    if not turn.throws:
        yield from (Continuation(count, turn.player, goes_on=True) for count in turn.dice_counts)
        return
    last = turn.throws[-1]
    for count in turn.dice_counts:
        yield from (Continuation(count, turn.player, e, goes_on=True) for e in last.leaving(count))
    if UNSEEN in last.throw.faces or turn.maybe_farkle:
        for count in sorted(set(range(1, len(last.throw.faces))) - set(turn.dice_counts)):
            yield Continuation(count, turn.player, goes_on=True, unread=True)


def _opening(game: Game) -> Iterator[Continuation]:
    turn, dice = game.turn, game.rules.dice
    springboards = [] if game.standing.over or turn.stake else list(_springboards(game))
    yield from springboards
    # All the dice after a bank on hot dice always take its springboard, since that costs nothing.
    if not any(each.count == dice for each in springboards):
        yield Continuation(dice, turn.player)
    named = any(move.action == TakeTurn() for move in turn.moves)
    if not (turn.begun or named or game.standing.leader):
        for player in game.standing.playing_from(turn.player)[1:]:
            yield Continuation(dice, player, out_of_turn=True)


def _springboards(game: Game) -> Iterator[Continuation]:
    turn, ended, dice = game.turn, game.last_ended, game.rules.dice
    if ended and _left_unknown_dice(ended) and not turn.sprung:
        counts = (count for count in range(1, dice) if _leaving(game, ended, count).turn.offer)
        yield from (Continuation(count, turn.player, springboard=True) for count in counts)
    if not (offer := turn.sprung or turn.offer):
        return
    last = ended.throws[-1] if ended and ended.throws else None
    yield Continuation(offer.dice, turn.player, last.keep if last else None, springboard=True)
    pressed = ended and any(move.action == Bank() for move in ended.moves)
    if last and not (turn.sprung or pressed):  # the count may show that the bank left a die out
        for count in sorted({last.leaves(keep) for keep in last.keeps} - {offer.dice, dice}):
            keep = last.leaving(count)[0]
            if game.change(last.move.id, replace(last.throw, kept=keep.faces)).turn.offer:
                yield Continuation(count, turn.player, keep, springboard=True)


def _left_unknown_dice(turn: Turn) -> bool:
    """Whether the turn was banked from a stake, so that nobody saw how many dice it left."""
    return turn.stake is not None and not (turn.throws or turn.stake.leaving)


def _leaving(game: Game, turn: Turn, count: int) -> Game:
    assert turn.stake
    move = next(each for each in reversed(turn.moves) if each.action == turn.stake)
    return game.change(move.id, replace(turn.stake, leaving=count))
