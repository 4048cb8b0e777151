"""The ways in which a game may go on to its next throw, and how likely players are to take each."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.edits import corrections, inference
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, KeptBy, TakeTurn, Throw
from scorekeeper.game.turn import Ending, Scored, Turn
from scorekeeper.referee import priors
from scorekeeper.referee.priors import Habits, Trait
from scorekeeper.rules.scoring import UNSEEN, Faces, Keep

UNREAD_DIE_SCORES = 1 / 3  # it was a 1 or a 5
IDS = 4  # for the moves of one landing: a bank, a change of turn, a springboard and the throw


def throw_id(first_id: MoveId) -> MoveId:
    """The id of a landing's throw, which is the last of its moves."""
    return MoveId(first_id + IDS - 1)


@dataclass(frozen=True, eq=False)
class Continuation:
    """How the game may get to its next throw: the keep, any bank, and who throws how many."""

    count: int  # of the dice thrown
    chance: float
    player: PlayerId
    kept: Faces = ()  # of the last throw, which are not thrown now
    goes_on: bool = False  # in the same turn
    banks: bool = False  # with no press
    springboard: bool = False
    out_of_turn: bool = False
    smaller: bool = False  # than the best keep


@dataclass(frozen=True, eq=False)
class Position:
    """A game and its continuations, cached for all the hypotheses that share it."""

    game: Game

    @cached_property
    def last(self) -> Scored | None:
        """The last throw that counts, if it is in this turn or the one before."""
        turn = self.game.turn
        turn = turn if turn.throws or turn.stake else self.game.last_ended or turn
        return turn.throws[-1] if turn.throws else None

    @cached_property
    def banked(self) -> Game | None:
        game = self.game
        unbankable = game.standing.over or game.turn.why_not_bank
        return None if unbankable else game.add(Bank(inferred=True))

    @cached_property
    def throwers(self) -> dict[int, int]:
        """Who made each recent throw, by its move."""
        turns = self.game.turns[-6 * len(self.game.setup.players) :]
        return {scored.move.id: turn.player for turn in turns for scored in turn.throws}

    @cached_property
    def continuations(self) -> tuple[Continuation, ...]:
        game, turn = self.game, self.game.turn
        if game.standing.over:
            return ()
        if not (turn.throws or (turn.stake and turn.points)):
            return tuple(_opening(game))
        continuations = [*_going_on(game, turn)] if turn.throws else [*_from_stake(turn)]
        if turn.maybe_farkle:
            continuations.append(
                Continuation(game.rules.dice, 1, game.befores[-1].after(turn.closed()).due)
            )
        elif self.banked:
            chance = _banks(game, turn, turn.throws[-1].keep) if turn.throws else priors.OFTEN
            after = _opening(self.banked)
            continuations += (
                replace(continuation, chance=continuation.chance * chance, banks=True)
                for continuation in after
            )
        return tuple(continuations)

    def traits(self, continuation: Continuation) -> list[tuple[Trait, str]]:
        """The choices that a continuation is made of, and who made each."""
        turn, name = self.game.turn, self.game.setup.name
        either = self.banked and not turn.short_by
        offered = any(e.springboard and e.count < turn.rules.dice for e in self.continuations)
        choices: tuple[tuple[Trait, PlayerId, object], ...] = (
            ("banks", turn.player, either and continuation.banks),
            ("rolls on", turn.player, either and continuation.goes_on),
            ("smaller keep", turn.player, continuation.smaller),
            ("springboard", continuation.player, offered and continuation.springboard),
            (
                "fresh turn",
                continuation.player,
                offered and not (continuation.goes_on or continuation.springboard),
            ),
        )
        return [(trait, name(player)) for trait, player, made in choices if made]

    def chances(self, habits: Habits) -> dict[Continuation, float]:
        """The chance of each continuation, for players with these habits."""
        found = {
            continuation: continuation.chance * math.prod(habits.factor(*each) for each in traits)
            for continuation, traits in self._traits.items()
        }
        scale = sum(continuation.chance for continuation in found) / (sum(found.values()) or 1)
        return {continuation: chance * scale for continuation, chance in found.items()}

    @cached_property
    def _traits(self) -> dict[Continuation, list[tuple[Trait, str]]]:
        return {continuation: self.traits(continuation) for continuation in self.continuations}

    def thrown(
        self, continuation: Continuation, throw: Throw, first_id: MoveId, stopped: bool
    ) -> Game:
        """The game after a throw. `stopped` says that a stop short of the meld was plain to see."""
        game, last, move_id = replace(self.game, next_id=first_id), self.last, throw_id(first_id)
        if (
            continuation.goes_on
            and last
            and continuation.kept
            and continuation.kept != last.leaving(continuation.count)[0].faces
        ):
            game = game.change(
                last.move.id, replace(last.throw, kept=continuation.kept, kept_by=KeptBy.SEEN)
            )
        if continuation.banks:
            game = game.add(Bank(inferred=True))
            if stopped and game.turns[-1].ending == Ending.SHORT:
                game = corrections.accept(game, first_id)
        if continuation.out_of_turn:
            game = game.add(TakeTurn(), opener=continuation.player)
        if not game.standing.over:
            game = inference.explain(game, throw, move_id) or game.add(throw, move_id)
        return replace(game, next_id=MoveId(first_id + IDS))


def learnt(habits: Habits, position: Position, taken: Continuation) -> Habits:
    """The habits, after this continuation was taken of all that were open."""
    expected: dict[tuple[Trait, str], float] = defaultdict(float)
    for continuation in position.continuations:
        for each in position.traits(continuation):
            expected[each] += continuation.chance
    for (trait, name), chance in expected.items():
        habits = habits.after(trait, (trait, name) in position.traits(taken), chance, name)
    return habits


def _opening(game: Game) -> Iterator[Continuation]:
    turn, dice, ended = game.turn, game.rules.dice, game.last_ended
    if game.standing.over:  # whatever is thrown now is no part of the game
        yield Continuation(dice, 1, turn.player)
        return
    offer = None if turn.stake else turn.sprung or turn.offer
    last = ended.throws[-1] if ended and ended.throws else None
    if offer:
        sure = turn.sprung or offer.dice == dice
        kept = last.keep.faces if last and offer.dice < dice else ()
        yield Continuation(
            offer.dice, 1 if sure else priors.SPRINGBOARD, turn.player, kept, springboard=True
        )
    if last and offer and not turn.sprung:
        for count in {last.leaves(keep) for keep in last.keeps} - {offer.dice, dice}:
            chance, kept = priors.SPRINGBOARD * priors.SMALLER_BANK, last.leaving(count)[0].faces
            if inference.explain(game, Throw((1,) * count)):
                yield Continuation(count, chance, turn.player, kept, springboard=True)
    if ended and ended.stake and not (offer or turn.begun):  # nobody saw how many dice it left
        counts = [count for count in range(1, dice) if inference.explain(game, Throw((1,) * count))]
        yield from (
            Continuation(e, priors.SPRINGBOARD / len(counts), turn.player, springboard=True)
            for e in counts
        )
    if not offer or offer.dice != dice:
        yield Continuation(dice, 1 - priors.SPRINGBOARD if offer else 1, turn.player)
    if not (turn.moves or game.standing.leader):
        for player in game.standing.playing_from(turn.player)[1:]:
            yield Continuation(dice, priors.OUT_OF_TURN, player, out_of_turn=True)


def _from_stake(turn: Turn) -> Iterator[Continuation]:
    goes_on = 1 if turn.short_by else 1 - priors.OFTEN
    for count in turn.dice_counts:
        yield Continuation(count, goes_on / len(turn.dice_counts), turn.player, goes_on=True)


def _going_on(game: Game, turn: Turn) -> Iterator[Continuation]:
    last = turn.throws[-1]
    for keep in last.keeps:
        count = last.leaves(keep)
        smaller, others = count != turn.dice_counts[0], len(turn.dice_counts) - 1
        chance = priors.SMALLER_KEEP / others if smaller else 1 - priors.SMALLER_KEEP * bool(others)
        chance *= 1 if keep == last.leaving(count)[0] else priors.POORER_KEEP
        if not turn.why_not_bank:
            chance *= 1 - _banks(game, turn, keep)
        kept = keep.faces if len(keep.faces) < len(last.throw.faces) else ()
        yield Continuation(count, chance, turn.player, kept, goes_on=True, smaller=smaller)
    if UNSEEN in last.throw.faces or turn.maybe_farkle:
        for count in set(range(1, len(last.throw.faces))) - set(turn.dice_counts):
            yield Continuation(
                count, UNREAD_DIE_SCORES / len(last.throw.faces), turn.player, goes_on=True
            )


def _banks(game: Game, turn: Turn, keep: Keep) -> float:
    """The chance that a player who has this keep stops."""
    last = turn.throws[-1]
    points = turn.points - last.keep.points + keep.points
    if points < max(turn.least_bank, game.standing.to_beat_leader(turn.player) or 0):
        return priors.STOPS_SHORT
    odds = priors.BANKS(points / priors.BANK_FROM[last.leaves(keep)])
    if turn.terms.total + points >= game.rules.target and not game.rules.rounds:
        odds = priors.WINS
    elif not turn.on_board:
        odds = max(odds, priors.MELDS)
    return odds / (1 + odds)
