"""A game for two, solved exactly by value iteration, from the highest totals down."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from solver.turns import Floats, Ints, all_out, headroom, turn_solver

TOLERANCE = 4e-5  # the last correction to a chance; what is then left is far smaller
MOST_STEPS = 40  # Newton's method takes two to five
WHOLE = 65_535  # a chance of 1, as an offer's gain is stored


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
    def offers_shape(self) -> tuple[int, ...]:
        banks = self.target * (self.target + 1) // 2 * self.rules.springboard
        return len(self.seats), self.target + 1, banks, len(turn_solver(self.rules).hands)


class Solution:
    """A player's level is 0 before their meld, and after it 1 more than their total.

    `starts` is the chance of the player about to begin a fresh turn, by their seat, their level
    and the other's. `offers` is what a springboard adds to it, by their seat and level, the other's
    total and bank together, and the hand.
    """

    def __init__(self, duel: Duel, starts: Floats | None = None, offers: Ints | None = None):
        levels = duel.target + 1
        self.duel, self._turns = duel, turn_solver(duel.rules)
        self.starts = np.zeros((len(duel.seats), levels, levels)) if starts is None else starts
        self.offers = np.zeros(duel.offers_shape, np.uint16) if offers is None else offers
        self._melds, self._head_starts, self._answered = np.array(duel.seats).T
        self._least = max(1, duel.rules.least_bank // POINT_UNIT)
        enough = max(duel.target - 1 + self._least, *(self._melds + self._head_starts))
        self.top = int(enough + headroom(duel.rules) * self._answered.any())

    def banks(self, seat: Ints, own: Ints, other: Ints, totals: Ints) -> Floats:
        """The chance after banking up to each total, by total, stop and turn; or -1 if short."""
        target, rival, turns = self.duel.target, self._rival(seat), self._turns
        totals = totals[:, None]
        stake, short_of = totals - self._total(seat, own), np.minimum(totals, target - 1)
        theirs = self.starts[rival, other, short_of + 1]
        chase = all_out(self.duel.rules)
        to_pass = np.maximum(totals + 1 - self._total(rival, other), self._least_bank(rival, other))
        answer = chase[:, turns.fresh].take(to_pass, mode="clip") * self._answered[seat]
        reached = totals >= target
        theirs = np.where(reached, answer, theirs).astype(np.float32)[:, None]
        if self.duel.rules.springboard:
            lasts = np.array([stop.last for stop in turns.stops])[:, None]
            offer = lasts if lasts.any() else stake[:, None]
            hands, theirs = turns.stop_hands[:, None], theirs.repeat(len(lasts), 1)
            end = np.searchsorted(totals[:, 0], target)
            offer = np.broadcast_to(offer, (len(totals), offer.shape[-2], len(seat)))
            place = _place(short_of[:end, None], offer[:end])
            theirs[:end] += self.offers[rival, other, place, hands] * np.float32(1 / WHOLE)
            rest = (to_pass[end:, None] - offer[end:]).clip(0, len(chase) - 1)
            sprung = chase[rest, hands] * (self._answered[seat] * (other > 0))
            theirs[end:] = np.maximum(theirs[end:], sprung)
        return np.where((stake >= self._least_bank(seat, own))[:, None], 1 - theirs, -1)

    def farkle(self, seat: Ints, own: Ints, other: Ints) -> Floats:
        chances: Floats = 1 - self.starts[self._rival(seat), other, own]
        return chances

    def solving(self) -> Iterator[float]:
        """Fills the tables, and gives the share that is done as it goes.

        A bank raises the sum of the two levels, so only a farkle leads to a turn not yet solved.
        """
        target, seats = self.duel.target, len(self.duel.seats)
        slopes, done = np.full((seats, target + 1), 0.3), 0
        for both in range(2 * target, -1, -1):
            levels = np.arange(max(0, both - target), min(both, target) + 1)
            seat, own = np.repeat(np.arange(seats), len(levels)), np.tile(levels, seats)
            self._guess(seat, own, both - own)
            slopes[seat, own] = self._settle(seat, own, both - own, slopes[seat, own])
            done += len(own)
            yield done / self.starts.size

    def _guess(self, seat: Ints, own: Ints, other: Ints) -> None:
        """From the neighbours that are solved."""
        starts, last = self.starts, self.duel.target
        up, across = np.minimum(own + 1, last), np.minimum(other + 1, last)
        inner = starts[seat, up, other] + starts[seat, own, across] - starts[seat, up, across]
        guess = np.where((own < last) & (other < last), inner, starts[seat, up, across])
        starts[seat, own, other] = guess.clip(0, 1)

    def _settle(self, seat: Ints, own: Ints, other: Ints, slope: Floats) -> Floats:
        """Solves turns that a farkle leads back and forth between, by the secant method.

        Takes and gives how much each one's chance rises with its chance after a farkle.
        """
        began = self._total(seat, own)
        totals = np.arange(began.min(), self.top + 1)
        bank, farkle = self.banks(seat, own, other, totals), self.farkle(seat, own, other)
        roll = np.empty((len(totals), len(self._turns.hands), len(own)), np.float32)
        # The turns are listed so that each one's mirror image is as far from the other end.
        turns, start, tried = np.arange(len(own)), np.zeros(len(own)), farkle.copy()
        unsettled = turns
        for step in range(MOST_STEPS):
            was, moved = start.copy(), np.zeros(len(own))
            moved[unsettled] = (farkle - tried)[unsettled]
            tried[unsettled] = farkle[unsettled]
            low = began[unsettled].min() - totals[0]
            roll[low:, :, unsettled] = self._turns.solve(bank[low:, :, unsettled], tried[unsettled])
            start = roll[began - totals[0], self._turns.fresh, turns].astype(float)
            if step:
                slope[unsettled] = ((start - was)[unsettled] / moved[unsettled]).clip(0, 0.9999)
            base = start + slope * (1 - tried)
            chances = ((base - slope * base[::-1]) / (1 - slope * slope[::-1])).clip(0, 1)
            farkle = 1 - chances[::-1]
            if not len(unsettled := np.flatnonzero(abs(farkle - tried) > TOLERANCE)):
                break
        self.starts[seat, own, other] = chances
        if self.duel.rules.springboard:
            self._note_offers(seat, own, other, roll, began - totals[0])
        return slope

    def _note_offers(self, seat: Ints, own: Ints, other: Ints, roll: Floats, first: Ints) -> None:
        for turn in np.flatnonzero((own > 0) & (other > 0)):
            total, worths = other[turn] - 1, roll[first[turn] :, :, turn]
            sprung = worths[np.minimum(np.arange(total + 1), len(worths) - 1)]
            gains = (sprung - worths[0, self._turns.fresh]).clip(0, 1) * WHOLE
            place = total * (total + 1) // 2
            self.offers[seat[turn], own[turn], place : place + total + 1] = gains.round()

    def _rival(self, seat: Ints) -> Ints:
        return len(self.duel.seats) - 1 - seat

    def _total(self, seat: Ints, level: Ints) -> Ints:
        return np.where(level > 0, level - 1, self._head_starts[seat])

    def _least_bank(self, seat: Ints, level: Ints) -> Ints:
        least: Ints = np.maximum(self._least, self._melds[seat] * (level == 0))
        return least


def _place(total: Ints, offer: Ints) -> Ints:
    """An offer is never more than the total of the player who left it, so they make a triangle."""
    place: Ints = total * (total + 1) // 2 + offer.clip(0, total)
    return place


def solve(duel: Duel) -> Solution:
    solution = Solution(duel)
    for _ in solution.solving():
        pass
    return solution
