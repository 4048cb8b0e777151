"""A game for two, solved exactly by value iteration, from the highest totals down."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from solver.turns import Floats, Ints, all_out, headroom, turn_solver

TOLERANCE = 4e-5  # the last correction to a turn's chance; what is then left is far smaller
MOST_STEPS = 40  # the secant method takes one to five
SWEEP_TOLERANCE = 0.01  # likewise for a whole sweep, which leaves about a fiftieth of its change
AT_ONCE = 256  # turns; more would not fit in the processor's cache
WHOLE = 65_535  # a chance of 1, as an offer's gain is stored
FIRST_SLOPE = 0.3  # a first guess, which the secant method corrects
STEEPEST = 0.999  # below 1, so that following the slopes converges
# Of the progress bar: the sweep with no penalty, and each later sweep's part of what is left.
PLAIN_SHARE, SWEEP_SHARE = 0.04, 0.55


class Seat(NamedTuple):
    meld: int  # in units
    start: int  # their total until they meld
    answered: bool  # the other has a last turn once this one reaches the target


@dataclass(frozen=True)
class Duel:
    rules: Rules
    seats: tuple[Seat, ...]  # just one, if the two are alike

    @property
    def target(self) -> int:
        return self.rules.target // POINT_UNIT

    @property
    def cases(self) -> tuple[int, int, int]:
        """The counts of seats, of the mover's farkles in a row, and of the other's."""
        streaks = 3 if self.rules.third_farkle else 1
        return len(self.seats), streaks, streaks

    @property
    def offers_shape(self) -> tuple[int, ...]:
        banks = self.target * (self.target + 1) // 2 * self.rules.springboard
        return int(np.prod(self.cases)), self.target + 1, banks, len(turn_solver(self.rules).hands)


class Turns(NamedTuple):
    """A batch of turns. A player's level is 0 before their meld, and then their total plus 1."""

    case: Ints  # the mover's seat and both players' farkles in a row, as one number
    own: Ints  # the mover's level
    other: Ints


class Solution:
    """Holds two tables, and works out from them what any way of ending a turn is worth.

    `starts` is the chance of the player about to begin a fresh turn, by `Turns`. `offers` is what a
    springboard adds to it, by case, own level, the other's total and bank together, and hand.
    """

    def __init__(self, duel: Duel, starts: Floats | None = None, offers: Ints | None = None):
        shape = duel.offers_shape[0], duel.target + 1, duel.target + 1
        self.duel, self._solver = duel, turn_solver(duel.rules)
        self.starts = np.zeros(shape) if starts is None else starts
        self.offers = np.zeros(duel.offers_shape, np.uint16) if offers is None else offers
        self._seat, self._streak, self._their_streak = np.indices(duel.cases).reshape(3, -1)
        self._melds, self._head_starts, self._answered = np.array(duel.seats)[self._seat].T
        self._least = max(1, duel.rules.least_bank // POINT_UNIT)
        enough = max(duel.target - 1 + self._least, *(self._melds + self._head_starts))
        self._top = int(enough + headroom(duel.rules) * self._answered.any())

    def banked(self, turns: Turns, totals: Ints) -> Floats:
        """The chance after banking up to each total, by total, stop and turn; or -1 if short."""
        (case, own, other), target, solver = turns, self.duel.target, self._solver
        rival, totals, chase = self._rival(case, 0), totals[:, None], all_out(self.duel.rules)
        stake, short_of = totals - self._total(case, own), np.minimum(totals, target - 1)
        to_pass = np.maximum(totals + 1 - self._total(rival, other), self._least_bank(rival, other))
        answer = chase[:, solver.fresh].take(to_pass, mode="clip") * self._answered[case]
        theirs = np.where(totals >= target, answer, self.starts[rival, other, short_of + 1])
        theirs = theirs.astype(np.float32)[:, None]
        if self.duel.rules.springboard:
            lasts = np.array([stop.last for stop in solver.stops])[:, None]
            offer = lasts if lasts.any() else stake[:, None]
            hands, theirs = solver.stop_hands[:, None], theirs.repeat(len(lasts), 1)
            end = np.searchsorted(totals[:, 0], target)
            offer = np.broadcast_to(offer, (len(totals), offer.shape[-2], len(case)))
            place = _place(short_of[:end, None], offer[:end])
            theirs[:end] += self.offers[rival, other, place, hands] * np.float32(1 / WHOLE)
            rest = (to_pass[end:, None] - offer[end:]).clip(0, len(chase) - 1)
            sprung = chase[rest, hands] * (self._answered[case] * (other > 0))
            theirs[end:] = np.maximum(theirs[end:], sprung)
        return np.where((stake >= self._least_bank(case, own))[:, None], 1 - theirs, -1)

    def stopped_short(self, turns: Turns) -> Floats:
        case, own, other = turns
        chances: Floats = 1 - self.starts[self._rival(case, self._streak[case]), other, own]
        return chances

    def farkled(self, turns: Turns, penalty: int | Ints) -> Floats:
        case, own, other = turns
        rival = self._rival(case, (self._streak[case] + 1) % self.duel.cases[1])
        chances: Floats = 1 - self.starts[rival, other, np.maximum(own - penalty, own > 0)]
        return chances

    def solving(self) -> Iterator[float]:
        """Fills the tables, and gives the share that is done as it goes.

        A bank raises the sum of the two levels, so one sweep down the sums is enough. But a penalty
        lowers it: such a game begins from the solution without one, and is swept until it settles.
        """
        slopes = np.full(self.starts.shape, FIRST_SLOPE)
        if not self.duel.rules.third_farkle:
            yield from self._sweep(slopes)
            return
        plain = Solution(replace(self.duel, rules=replace(self.duel.rules, third_farkle=0)))
        plain_slopes, done = slopes[: len(plain.starts)], PLAIN_SHARE
        yield from (done * share for share in plain._sweep(plain_slopes))
        self.starts[:], slopes, change = plain.starts[self._seat], plain_slopes[self._seat], 1.0
        while change > SWEEP_TOLERANCE:
            was, part = self.starts.copy(), SWEEP_SHARE * (1 - done)
            yield from (done + part * share for share in self._sweep(slopes))
            change, done = abs(self.starts - was).max(), done + part
        yield 1

    def _sweep(self, slopes: Floats) -> Iterator[float]:
        """Solves every pair of levels once, from the highest sum down, and yields the share done.

        `slopes` holds how much each turn's chance rises with its chance after a farkle.
        """
        target, cases, was, done = self.duel.target, len(self.starts), self.starts.copy(), 0
        for both in range(2 * target, -1, -1):
            own = np.arange(max(0, both - target), min(both, target) + 1).repeat(cases)
            turns = Turns(np.arange(len(own)) % cases, own, both - own)
            self.starts[turns] = self._guess(turns, was)
            if not was.any():
                slopes[turns] = slopes[turns.case, own, np.minimum(turns.other + 1, target)]
            slopes[turns] = self._settle(turns, slopes[turns])
            done += len(own)
            yield done / self.starts.size

    def _guess(self, turns: Turns, was: Floats) -> Floats:
        """First guesses at these turns' chances, from how this sweep changed their neighbours."""
        (case, own, other), last = turns, self.duel.target
        up, across = np.minimum(own + 1, last), np.minimum(other + 1, last)
        one, two, both = (
            self.starts[each] - was[each]
            for each in ((case, up, other), (case, own, across), (case, up, across))
        )
        change = np.where((own < last) & (other < last), one + two - both, both)
        guess: Floats = (was[turns] + change).clip(0, 1)
        return guess

    def _settle(self, turns: Turns, slope: Floats) -> Floats:
        """Solves turns that farkles lead back and forth between, by the secant method."""
        began, count = self._total(turns.case, turns.own), len(slope)
        totals = np.arange(began.min(), self._top + 1)
        bank, first = self.banked(turns, totals), began - totals[0]
        penalty = (self._streak[turns.case] == 2) * self.duel.rules.third_farkle // POINT_UNIT
        roll = np.empty((len(totals), len(self._solver.hands), count), np.float32)
        start, tried, tried_short = np.zeros((3, count))
        for step in range(MOST_STEPS):
            farkle, short = self.farkled(turns, penalty), self.stopped_short(turns)
            moved = farkle - tried
            # Stopping short is no better than a farkle, unless it puts off a penalty.
            stale = np.maximum(abs(moved), abs(short - tried_short) * (penalty > 0))
            if not len(unsettled := np.flatnonzero((stale > TOLERANCE) | (step == 0))):
                break
            tried[unsettled], tried_short[unsettled] = farkle[unsettled], short[unsettled]
            for some in np.array_split(unsettled, 1 + len(unsettled) // AT_ONCE):
                low = first[some].min()
                ends = bank[low:, :, some]
                if penalty.any():
                    ends = np.where(ends < 0, short[some].astype(np.float32), ends)
                roll[low:, :, some] = self._solver.solve(ends, farkle[some])
            was, start = start, roll[first, self._solver.fresh, np.arange(count)].astype(float)
            known = (abs(moved) > TOLERANCE) & (step > 0)
            slope[known] = ((start - was)[known] / moved[known]).clip(0, STEEPEST)
            self._follow_slopes(turns, start - slope * tried, slope, penalty)
        if self.duel.rules.springboard:
            self._note_offers(turns, roll, first)
        return slope

    def _follow_slopes(self, turns: Turns, base: Floats, slope: Floats, penalty: Ints) -> None:
        """Makes the chances agree, taking each for a straight line in its chance after a farkle."""
        change = 1.0
        while change > TOLERANCE / 1000:
            chances = (base + slope * self.farkled(turns, penalty)).clip(0, 1)
            change, self.starts[turns] = abs(chances - self.starts[turns]).max(), chances

    def _note_offers(self, turns: Turns, roll: Floats, first: Ints) -> None:
        case, own, other = turns
        for turn in np.flatnonzero((own > 0) & (other > 0)):
            total, worths = other[turn] - 1, roll[first[turn] :, :, turn]
            sprung = worths[np.minimum(np.arange(total + 1), len(worths) - 1)]
            gains = (sprung - worths[0, self._solver.fresh]).clip(0, 1) * WHOLE
            place = total * (total + 1) // 2
            self.offers[case[turn], own[turn], place : place + total + 1] = gains.round()

    def _rival(self, case: Ints, streak: int | Ints) -> Ints:
        """The other's case, once the mover has so many farkles in a row."""
        seats, streaks, _ = self.duel.cases
        seat = seats - 1 - self._seat[case]
        return np.asarray((seat * streaks + self._their_streak[case]) * streaks + streak, int)

    def _total(self, case: Ints, level: Ints) -> Ints:
        return np.where(level > 0, level - 1, self._head_starts[case])

    def _least_bank(self, case: Ints, level: Ints) -> Ints:
        least: Ints = np.maximum(self._least, self._melds[case] * (level == 0))
        return least


def solve(duel: Duel) -> Solution:
    solution = Solution(duel)
    for _ in solution.solving():
        pass
    return solution


def _place(total: Ints, offer: Ints) -> Ints:
    """The index of a total and an offer, in a triangular table: no offer exceeds its total."""
    place: Ints = total * (total + 1) // 2 + offer.clip(0, total)
    return place
