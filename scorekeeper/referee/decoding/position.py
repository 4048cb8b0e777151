"""A game's continuations, and how likely players are to take each."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.game.continuations import Continuation, continuations
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, Throw
from scorekeeper.game.turn import Ending, Scored, Turn
from scorekeeper.referee.decoding import priors
from scorekeeper.referee.decoding.priors import Habits, Trait
from scorekeeper.rules.scoring import UNSEEN, Keep

UNREAD_DIE_SCORES = 1 / 3  # it was a 1 or a 5
IDS = 3  # for the moves of one landing: a bank, a springboard or a change of turn, and the throw


def throw_id(first_id: MoveId) -> MoveId:
    """The id of a landing's throw, which is the last of its moves."""
    return MoveId(first_id + IDS - 1)


def endings(game: Game) -> list[tuple[PlayerId, int, bool]]:
    """What is announced of each turn that has ended: whose, its score, and whether a farkle."""
    return [(e.player, e.score, e.ending == Ending.FARKLE) for e in game.turns if e.ending]


@dataclass(frozen=True, eq=False)
class Position:
    """The open turns of a game and what follows from them, cached for all who share them."""

    game: Game

    @cached_property
    def last(self) -> Scored | None:
        return self.game.last_throw

    @cached_property
    def banked(self) -> Game | None:
        game = self.game
        unbankable = game.standing.over or game.turn.why_not_bank
        return None if unbankable else game.add(Bank(inferred=True))

    @cached_property
    def throwers(self) -> dict[MoveId, PlayerId]:
        """Who made each throw that counts, by its move."""
        return {scored.move.id: turn.player for turn in self.game.turns for scored in turn.throws}

    @cached_property
    def signature(self) -> object:
        """All that tells one version of the play from another."""
        return tuple(
            (
                turn.player,
                turn.ending,
                turn.points,
                *((e.move.id, e.throw.faces, e.keep) for e in turn.throws),
            )
            for turn in self.game.turns
            if turn.begun
        ), tuple(e.id for e in self.game.moves if isinstance(e.action, Throw) and e.action.stray)

    @cached_property
    def missing(self) -> int:
        """How many dice of the last throw are yet to be seen."""
        throw = self.last.throw if self.last and self.game.turn.throws else None
        return throw.faces.count(UNSEEN) if throw and not throw.is_partly_typed else 0

    @cached_property
    def state(self) -> tuple[object, PlayerId, int, int]:
        """How the last turn ended, who is playing for what, and the dice that are missing."""
        turn = self.game.turn
        return endings(self.game)[-1:], turn.player, turn.points, self.missing

    @cached_property
    def continuations(self) -> dict[Continuation, float]:
        """Each with its chance, for players of whom nothing is known."""
        ways = list(continuations(self.game))
        springboards = sum(way.springboard for way in ways)
        return {way: self._chance(way, springboards) for way in ways}

    def chances(self, habits: Habits) -> dict[Continuation, float]:
        """The chance of each continuation, for players with these habits."""
        found = {
            way: chance * math.prod(habits.factor(*each) for each in self._traits[way])
            for way, chance in self.continuations.items()
        }
        scale = sum(self.continuations.values()) / (sum(found.values()) or 1)
        return {way: chance * scale for way, chance in found.items()}

    def learnt(self, habits: Habits, taken: Continuation) -> Habits:
        """The habits, after this continuation was taken of all that were open."""
        expected = defaultdict[tuple[Trait, PlayerId], float](float)
        for way, chance in self.continuations.items():
            for each in self._traits[way]:
                expected[each] += chance
        for (trait, player), chance in expected.items():
            habits = habits.after(trait, (trait, player) in self._traits[taken], chance, player)
        return habits

    def _chance(self, way: Continuation, springboards: int) -> float:
        game, turn = self.game, self.game.turn
        if way.goes_on:
            return _going_on(game, turn, way)
        if not (way.banks and self.banked):
            return 1 if turn.maybe_farkle else _opening(turn, way, springboards)
        stops = _banks(game, turn, turn.throws[-1].keep) if turn.throws else priors.OFTEN
        return stops * _opening(self.banked.turn, way, springboards)

    @cached_property
    def _traits(self) -> dict[Continuation, list[tuple[Trait, PlayerId]]]:
        """The choices that each continuation is made of, and who made each."""
        turn, found = self.game.turn, {}
        either = self.banked and not turn.short_by
        offered = any(e.springboard and e.count < turn.rules.dice for e in self.continuations)
        for way in self.continuations:
            smaller = way.goes_on and way.keep and way.count != turn.dice_counts[0]
            choices: tuple[tuple[Trait, PlayerId, object], ...] = (
                ("banks", turn.player, either and way.banks),
                ("rolls on", turn.player, either and way.goes_on),
                ("smaller keep", turn.player, smaller),
                ("springboard", way.player, offered and way.springboard),
                ("fresh turn", way.player, offered and not (way.goes_on or way.springboard)),
            )
            found[way] = [(trait, player) for trait, player, made in choices if made]
        return found


def _opening(turn: Turn, way: Continuation, springboards: int) -> float:
    offer = None if turn.stake else turn.sprung or turn.offer
    if way.out_of_turn:
        return priors.OUT_OF_TURN
    if not way.springboard:
        return 1 - priors.SPRINGBOARD if offer else 1
    if not offer:  # nobody saw how many dice the bank left
        return priors.SPRINGBOARD / springboards
    if way.count != offer.dice:
        return priors.SPRINGBOARD * priors.SMALLER_BANK
    return 1 if turn.sprung or offer.dice == turn.rules.dice else priors.SPRINGBOARD


def _going_on(game: Game, turn: Turn, way: Continuation) -> float:
    counts = turn.dice_counts
    if not turn.throws:
        return (1 if turn.short_by else 1 - priors.OFTEN) / len(counts)
    last, others = turn.throws[-1], len(counts) - 1
    if way.keep is None:
        return UNREAD_DIE_SCORES / len(last.throw.faces)
    smaller = way.count != counts[0]
    chance = priors.SMALLER_KEEP / others if smaller else 1 - priors.SMALLER_KEEP * bool(others)
    chance *= 1 if way.keep == last.leaving(way.count)[0] else priors.POORER_KEEP
    return chance if turn.why_not_bank else chance * (1 - _banks(game, turn, way.keep))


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
