"""One player's turn.

A correction can make later moves illegal, so a turn takes any move, scores it as well as it can,
and notes the fault. Whoever adds a new move refuses it if it brings a fault.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import (
    Bank,
    CrossedOut,
    Farkle,
    Leave,
    Move,
    Springboard,
    Stake,
    Throw,
    Total,
)
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.scoring import (
    NOTHING,
    Faces,
    Keep,
    held_after,
    legal_keeps,
    may_bank,
    wins_at_once,
    without,
)
from scorekeeper.rules.words import count_dice, either, spell

MOST_POINTS = 100_000  # in a total entered by hand
SCORES = f"a multiple of {POINT_UNIT}, from 0 to {MOST_POINTS:,}"


class Ending(StrEnum):
    """How a turn ended."""

    BANKED = "banked"
    SHORT = "short"  # stopped short of the meld or the smallest bank
    OVER = "over"  # it would have gone past a target that must be hit exactly
    FARKLE = "farkle"
    ALL_ALIKE = "all alike"  # a throw that wins the game
    CUT_SHORT = "cut short"  # the game ended during it
    UNFINISHED = "unfinished"  # a correction left it open, and another has begun
    LEFT = "left"  # its player left the game
    REMOVED = "removed"  # it was crossed out, as one that never was
    TOO_LATE = "too late"  # a correction ended the game before it


STOPPED = Ending.BANKED, Ending.SHORT, Ending.OVER  # by its player's choice


class Offer(NamedTuple):
    """A springboard: the dice that a bank left, and the points they start from."""

    points: int
    dice: int
    held: Faces = ()  # the sets that those dice may add to


class Terms(NamedTuple):
    """The player's total, meld and farkles in a row, as they bear on one turn."""

    total: int
    meld: int  # 0 once on the board
    third_farkle: bool  # in a row, if this turn is one
    ceiling: int | None  # the total that may not be passed


class Fault(NamedTuple):
    move: Move
    reason: str


@dataclass(frozen=True)
class Scored:
    """A throw that counts, and what is kept from it."""

    move: Move
    throw: Throw
    legal: tuple[Keep, ...]  # best first
    keeps: tuple[Keep, ...]  # those that fit what is known
    hot_dice: int  # how many are thrown after all have scored
    held: Faces = ()  # the sets that it could add to

    @property
    def keep(self) -> Keep:
        return self.keeps[0] if self.keeps else NOTHING

    def leaves(self, keep: Keep) -> int:
        return len(self.throw.faces) - len(keep.faces) or self.hot_dice

    def leaving(self, count: int) -> tuple[Keep, ...]:
        """The keeps that leave so many dice: a likely one first, and then the best."""
        keeps = (keep for keep in self.keeps if self.leaves(keep) == count)
        return tuple(sorted(keeps, key=lambda keep: keep.faces not in self.throw.likely_keeps))


@dataclass(frozen=True)
class Turn:
    """An immutable turn. `then` gives it after one more move."""

    rules: Rules
    player: PlayerId
    terms: Terms
    offer: Offer | None = None
    moves: tuple[Move, ...] = ()
    sprung: Offer | None = None  # the offer, once taken
    stake: Stake | None = None  # in place of throws that nobody recorded
    throws: tuple[Scored, ...] = ()
    points: int = 0  # at stake; or once the turn has ended, banked or lost
    ending: Ending | None = None
    faults: tuple[Fault, ...] = ()

    @property
    def begun(self) -> bool:
        return bool(self.throws or self.sprung or self.stake or self.ending)

    @property
    def carried(self) -> int:
        """The points at stake before the first of its throws."""
        start = self.stake or self.sprung
        return start.points if start else 0

    @property
    def crossed_out(self) -> tuple[Move, ...]:
        return next((e.action.moves for e in self.moves if isinstance(e.action, CrossedOut)), ())

    @property
    def on_board(self) -> bool:
        """Whether its player was on the board before this turn."""
        return not self.terms.meld

    @property
    def played_out(self) -> bool:
        """Whether it ended by the dice or by its player's choice, and so counts in statistics."""
        return self.ending in (Ending.BANKED, Ending.SHORT, Ending.OVER, Ending.FARKLE)

    @property
    def room(self) -> int | None:
        """The most that may be banked."""
        return None if self.terms.ceiling is None else self.terms.ceiling - self.terms.total

    @property
    def too_much(self) -> bool:
        return self.room is not None and self.points > self.room

    def farkle_costs(self, first_throw: bool = False) -> int:
        rules, total = self.rules, self.terms.total
        first_throw = first_throw and not self.carried
        cost = rules.springboard_farkle if self.sprung else rules.first_throw_farkle * first_throw
        return total - rules.changed_by(total, -cost - rules.third_farkle * self.terms.third_farkle)

    @property
    def penalty(self) -> int:
        if self.ending != Ending.FARKLE:
            return 0
        if self.throws:
            return self.farkle_costs(len(self.throws) == 1 and not self.throws[0].keeps)
        return self.farkle_costs(any(e.action == Farkle(first_throw=True) for e in self.moves))

    @property
    def held(self) -> Faces:
        """The sets that the next throw may add to."""
        if self.throws:
            return self.held_after(self.throws[-1], self.throws[-1].keep)
        return self.sprung.held if self.sprung and not self.stake else ()

    def held_after(self, scored: Scored, keep: Keep) -> Faces:
        hot = len(keep.faces) == len(scored.throw.faces)
        return () if hot else held_after(self.rules, scored.held, keep.faces)

    @property
    def recorded(self) -> int:
        return self.points if self.ending == Ending.BANKED else 0

    @property
    def score(self) -> int:
        """What it adds to its player's total; for the turn in play, what a bank now would add."""
        if not self.ending and self._has_scored:
            return self._stop().recorded
        return self.recorded - self.penalty

    @property
    def stakes(self) -> Iterator[tuple[Scored, int]]:
        """Each throw, with the points at stake after it."""
        stake = self.carried
        for scored in self.throws:
            stake += scored.keep.points
            yield scored, stake

    @property
    def dice_counts(self) -> list[int]:
        """How many dice may be thrown next, for the best keep first."""
        if self.throws:
            last = self.throws[-1]
            return list(dict.fromkeys(last.leaves(keep) for keep in last.keeps))
        if not self.stake:
            return [self.sprung.dice if self.sprung else self.rules.dice]
        if self.stake.leaving or not self.stake.points:
            return [self.stake.leaving or self.rules.dice]
        return list(range(self.rules.dice, 0, -1))

    @property
    def hot_dice(self) -> bool:
        return bool(self.throws) and self.dice_counts[:1] == [self.rules.dice]

    @property
    def maybe_farkle(self) -> bool:
        """Whether the last throw scores nothing, but is in doubt and so has not ended the turn."""
        return not self.ending and bool(self.throws) and not self.throws[-1].keeps

    @property
    def least_bank(self) -> int:
        """A bank that lands on an exact target may be smaller than the rules' least."""
        least = self.rules.least_bank
        return max(min(least, self.room or least), self.terms.meld)

    @property
    def short_by(self) -> int:
        return max(0, self.least_bank - self.points)

    @property
    def _has_scored(self) -> bool:
        return not self.maybe_farkle and bool(self.throws or (self.stake and self.stake.points))

    @property
    def why_not_bank(self) -> str | None:
        if not self._has_scored:
            return "There is nothing to bank until a throw has scored."
        if not self.must_roll:
            return None
        if self.hot_dice and self.rules.must_roll_hot_dice:
            return "Hot dice cannot be banked. Throw them all again."
        return "Three or more alike cannot be banked. Throw again, and score first."

    @property
    def must_roll(self) -> bool:
        """Whether the rules allow no bank after the keep that has just been made."""
        return bool(self.throws) and not self.may_bank(self.throws[-1], self.throws[-1].keep)

    def may_bank(self, scored: Scored, keep: Keep) -> bool:
        return may_bank(self.rules, keep.faces, len(keep.faces) == len(scored.throw.faces))

    @property
    def fitting_keep(self) -> Keep | None:
        """If the keep that is assumed would overshoot an exact target, the best that would not."""
        if not (self.throws and self.room and self.too_much):
            return None
        last = self.throws[-1]
        before = self.points - last.keep.points
        fitting = (e for e in last.keeps if self.least_bank <= before + e.points <= self.room)
        return next((each for each in fitting if self.may_bank(last, each)), None)

    @property
    def leaves_offer(self) -> Offer | None:
        if not (self.rules.springboard and self.ending == Ending.BANKED):
            return None
        left: Offer | None
        if self.throws:
            last = self.throws[-1]
            left = Offer(last.keep.points, last.leaves(last.keep), self.held)
        elif self.stake:
            left = Offer(self.points, self.stake.leaving) if self.stake.leaving else None
        else:
            totals = (move.action for move in self.moves if isinstance(move.action, Total))
            left = next((Offer(*e.offered, e.held) for e in totals if e.offered), None)
        if left is None or self.rules.springboard_from_last_throw:
            return left
        return left._replace(points=self.points)

    def then(self, move: Move) -> "Turn":
        turn = replace(self, moves=(*self.moves, move))
        match move.action:
            case Leave(self.player) if not self.ending:
                return replace(turn, ending=Ending.LEFT)
            case _ if self.ending == Ending.CUT_SHORT:
                return turn
            case CrossedOut() if not self.ending:
                return replace(turn, ending=Ending.REMOVED)
            case Throw(stray=True):
                return turn
            case Throw() | Bank() | Springboard() | Total() | Stake() | Farkle() if self.ending:
                return turn if move.inferred else turn._fault("This came after the turn had ended.")
            case Throw() as throw:
                return turn._throw(move, throw)
            case Bank():
                return turn._bank()
            case Springboard():
                return turn._springboard()
            case Total(points):
                return turn._total(points)
            case Stake() as stake:
                return turn._stake(stake)
            case Farkle():
                return replace(turn, ending=Ending.FARKLE)
        return turn

    def closed(self) -> "Turn":
        """The turn as it stands once another has begun."""
        if self.maybe_farkle:
            return replace(self, ending=Ending.FARKLE)
        if self.begun and not self.ending:
            return replace(self, ending=Ending.UNFINISHED)
        return self

    def _fault(self, reason: str) -> "Turn":
        return replace(self, faults=(*self.faults, Fault(self.moves[-1], reason)))

    def _throw(self, move: Move, throw: Throw) -> "Turn":
        turn = self._leaving(len(throw.faces))
        held = turn.held if len(turn.held + throw.faces) <= self.rules.dice else ()
        keeps = legal = legal_keeps(self.rules, throw.faces, held)
        if throw.kept is not None:
            named = tuple(keep for keep in keeps if keep.faces == tuple(sorted(throw.kept)))
            if not named:
                turn = turn._fault(_why_not_keep(self.rules, throw, keeps))
            keeps = named or keeps
        scored = Scored(move, throw, legal, keeps, self.rules.dice, held)
        ending = None if keeps or throw.doubts.about_faces else Ending.FARKLE
        if wins_at_once(self.rules, throw.faces):
            ending = Ending.ALL_ALIKE
        return replace(
            turn,
            throws=(*turn.throws, scored),
            points=turn.points + scored.keep.points,
            ending=ending,
        )

    def _leaving(self, count: int) -> "Turn":
        """Settles the last keep, now that `count` dice are thrown after it."""
        if self.maybe_farkle:
            return self._fault("The throw before this one scores nothing.")
        if count not in self.dice_counts:
            expected = either(self.dice_counts)
            return self._fault(f"This throw has {count_dice(count)}, and should have {expected}.")
        if not self.throws:
            return self
        last = self.throws[-1]
        fitting = replace(last, keeps=last.leaving(count))
        points = self.points - last.keep.points + fitting.keep.points
        return replace(self, throws=(*self.throws[:-1], fitting), points=points)

    def _bank(self) -> "Turn":
        turn = self._fault(self.why_not_bank) if self.why_not_bank else self
        return turn._stop() if self._has_scored else turn

    def _stop(self) -> "Turn":
        if self.short_by or not self.points:
            return replace(self, ending=Ending.SHORT)
        return replace(self, ending=Ending.OVER if self.too_much else Ending.BANKED)

    def _springboard(self) -> "Turn":
        if self.moves[-1].inferred and not self.offer:  # the dice will tell if it is missed
            return self
        if not self.rules.springboard:
            return self._fault(f"{self.rules.name} has no springboard.")
        if self.begun:
            return self._fault("A springboard can only be taken before the turn's first throw.")
        if not self.on_board:
            return self._fault("Only a player who is on the board may take a springboard.")
        if not self.offer:
            return self._fault("No springboard is on offer: it takes a bank with dice left over.")
        return replace(self, sprung=self.offer, points=self.offer.points)

    def _total(self, points: int) -> "Turn":
        if self.begun:
            return self._fault("A total stands for a whole turn, and this turn has begun.")
        if not _is_score(points):
            return self._fault(f"A turn's total is {SCORES}.")
        return replace(self, points=points)._stop()

    def _stake(self, stake: Stake) -> "Turn":
        if not _is_score(stake.points):
            return self._fault(f"The points at stake are {SCORES}.")
        if stake.leaving not in (None, *range(1, self.rules.dice + 1)):
            return self._fault(f"A stake leaves 1 to {self.rules.dice} dice.")
        return replace(self, stake=stake, throws=(), points=stake.points)


def _is_score(points: int) -> bool:
    return not points % POINT_UNIT and 0 <= points <= MOST_POINTS


def _why_not_keep(rules: Rules, throw: Throw, keeps: tuple[Keep, ...]) -> str:
    kept = throw.kept or ()
    if absent := without(kept, throw.faces):
        why = f"the throw {spell(throw.faces)} is short of {spell(absent)}"
    elif not keeps:
        why = "nothing in the throw scores"
    elif not kept:
        why = "at least one die must be kept"
    elif without(kept, keeps[0].faces) or len(keeps) > 1:
        why = "every kept die must score"
    elif rules.must_keep_all:
        why = "every scoring die must be kept"
    elif keeps[0].faces == tuple(sorted(throw.faces)) and rules.must_roll_hot_dice:
        why = "hot dice are kept whole"
    else:
        why = "every kept die must score"
    best = f" The best keep is {spell(keeps[0].faces)}." if keeps else ""
    return f"Cannot keep {spell(kept) or 'nothing'}: {why}.{best}"
