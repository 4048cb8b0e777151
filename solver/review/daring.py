"""How daring a player is, from where they stop.

A player of daring d is as likely to bank as to roll at e^d times the stake from which a bank makes
the most points. The score plays no part in that, so it holds when a game is hopeless. Evidence is
the log likelihood of each of `LEVELS`, and adds up over turns and games.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Scored, Turn
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import Rules
from solver.points import bank_from
from solver.review.weighing import is_known
from solver.throws import Hand, every_hand, hand_after, throws_of
from solver.turns import Floats

LEVELS = np.linspace(-1.5, 2.5, 41)
USUAL, SPREAD = 0.5, 0.9  # among people, before anything is known of one
WAVERING = 0.35  # how much one person's stopping point varies, on the same scale
WHIMS = 0.04  # the share of choices that follow no habit
LARGEST_TOTAL = 120  # units; a larger one is as likely at any level
ODD_TOTAL = 0.002  # the chance of any one total by other means, such as a springboard


class Daring(NamedTuple):
    level: float
    error: float

    @classmethod
    def of(cls, evidence: Floats) -> "Daring":
        logs = evidence - ((LEVELS - USUAL) / SPREAD) ** 2 / 2
        weights = np.exp(logs - logs.max())
        level = np.average(LEVELS, weights=weights)
        return cls(float(level), float(np.average((LEVELS - level) ** 2, weights=weights) ** 0.5))


def could_bank(turn: Turn, scored: Scored, stake: int) -> bool:
    """Whether a bank would have scored, after this throw and its keep."""
    fits = turn.least_bank <= stake and (turn.room is None or stake <= turn.room)
    return bool(scored.keeps) and fits and turn.may_bank(scored, scored.keep)


def choices(turn: Turn) -> list[tuple[Scored, int, bool]]:
    """Each throw after which the player could have banked, its stake, and whether they did."""
    banked = turn.throws[-1] if turn.throws and turn.ending == Ending.BANKED else None
    stakes = turn.stakes if is_known(turn) else ()
    return [(e, stake, e is banked) for e, stake in stakes if could_bank(turn, e, stake)]


def evidence_of(turn: Turn, before: Standing, as_total: bool) -> Floats:
    """What a turn shows, by its choices or else by what it came to.

    A last round shows nothing, and nor does a stake that reaches the target.
    """
    rules, found = turn.rules, np.zeros(len(LEVELS))
    to_win = np.inf if rules.rounds else rules.target - turn.terms.total
    if before.leader or (as_total and turn.points >= to_win):
        return found
    if as_total:
        chances, units = _totals(rules, turn.least_bank), turn.recorded // POINT_UNIT
        return np.log(chances[units] + ODD_TOTAL) if units < len(chances) else found
    for scored, stake, banked in choices(turn):
        if stake < to_win:
            banks = _banks(rules, hand_after(turn, scored, scored.keep), stake)
            found += np.log(banks if banked else 1 - banks)
    return found


def _banks(rules: Rules, hand: Hand, stake: int) -> Floats:
    """The chance of a bank at each level."""
    if not (best := bank_from(rules, hand)):
        return np.full(len(LEVELS), WHIMS / 2)
    habit = 1 / (1 + np.exp((LEVELS - np.log(stake / best)) / WAVERING))
    chances: Floats = WHIMS / 2 + (1 - WHIMS) * habit
    return chances


@lru_cache(maxsize=16)
def _totals(rules: Rules, least: int) -> Floats:
    """The chance of each total in units, by level, for a player who takes each best keep."""
    hands = {hand: place for place, hand in enumerate(every_hand(rules))}
    # By units gained, whether a bank is then allowed, the hand left and the hand thrown.
    gains = np.zeros((LARGEST_TOTAL, 2, len(hands), len(hands)))
    for hand, place in hands.items():
        for chance, (*_, best) in throws_of(rules, hand).kinds:
            if best.units < LARGEST_TOTAL:
                gains[best.units, int(best.bankable), hands[best.hand], place] += chance
    farkles = np.array([throws_of(rules, hand).farkle for hand in hands])
    ends = np.zeros((LARGEST_TOTAL, len(LEVELS)))
    reached = np.zeros((LARGEST_TOTAL, 2, len(hands), len(LEVELS)))
    reached[0, 0, hands[Hand(rules.dice)]] = 1
    for units, (must_roll, may_bank) in enumerate(reached):
        stake, banking = units * POINT_UNIT, np.zeros_like(may_bank)
        if stake >= max(least, POINT_UNIT):
            banking = may_bank * [_banks(rules, hand, stake) for hand in hands]
        rolling = must_roll + may_bank - banking
        ends[units] += banking.sum(0)
        ends[0] += farkles @ rolling
        reached[units + 1 :] += gains[1 : LARGEST_TOTAL - units] @ rolling
    return ends
