"""Which positions a duel's solution answers, and its answers."""

from dataclasses import replace
from math import prod

import numpy as np

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd
from solver.duel import Duel, Seat, Solution, Turns
from solver.position import GamePosition, Outcomes, Penalties
from solver.turns import Ints

# These keep a solution within a few minutes and 500 MB.
LARGEST_TARGET, WITH_A_PENALTY = 20_000, 10_000
MOST_OFFERS = 200_000_000


def duel_of(position: GamePosition) -> Duel | None:
    """The duel whose solution serves this position, or None if its rules or seats allow none.

    The duel may leave some rules out: `is_exact` says whether it does.
    """
    rules, count = position.rules, len(position.seats)
    unmodelled = (
        rules.rounds,
        rules.finish_exactly,
        rules.first_throw_farkle,
        rules.springboard_farkle,
        rules.ending == GameEnd.UNTIL_UNBEATEN,
        rules.target > LARGEST_TARGET,
        position.last_turns is not None,
        min(position.totals) < 0,
        # Two teams are a duel if they take turns, and nobody's turn is owed at the end.
        position.seats != (0, 1) * (count // 2) or (count > 2 and rules.ending != GameEnd.AT_ONCE),
        position.melds != position.melds[:2] * (count // 2),
    )
    if any(unmodelled):
        return None
    seats = tuple(sorted(set(_seats(position))))
    # A penalty multiplies the work, and the offers, by nine. It must leave a head start alone.
    simple = not (rules.springboard or rules.below_zero or any(each.start for each in seats))
    penalty = rules.third_farkle * (simple and count == 2 and rules.target <= WITH_A_PENALTY)
    plain = replace(rules, key="", name="", meld=0, below_zero=False, play_off=False)
    plain = replace(plain, six_ones_win=False, all_alike_wins=False, third_farkle=penalty)
    duel = Duel(plain, seats)
    return duel if prod(duel.offers_shape) <= MOST_OFFERS else None


def is_exact(position: GamePosition, solution: Solution | None) -> bool:
    """Whether the solution leaves out none of the rules, or this turn is the game's last."""
    rules = position.rules
    play_off = rules.play_off and rules.ending != GameEnd.AT_ONCE
    if rules.six_ones_win or rules.all_alike_wins or play_off:
        return False
    if solution:
        return solution.duel.rules.third_farkle == rules.third_farkle
    return sum(position.last_turns or ()) == 1 and not position.is_until_unbeaten


def outcomes(
    solution: Solution, position: GamePosition, stakes: Ints, penalties: Penalties
) -> Outcomes:
    """Each side's chance after each way of ending the mover's turn, read from a solution."""
    duel, (own, other) = solution.duel, position.totals
    streaks = position.farkles if duel.rules.third_farkle else (0, 0)
    case = np.ravel_multi_index((duel.seats.index(_seats(position)[0]), *streaks), duel.cases)
    levels = (own + 1) * (not position.melds[0]), (other + 1) * (not position.melds[1])
    turn = Turns(*np.array([case, *levels])[:, None])
    banked = solution.banked(turn, own + stakes).astype(float)
    lost = np.array([solution.stopped_short(turn), *(solution.farkled(turn, e) for e in penalties)])
    short, *farkles = np.hstack([lost, 1 - lost])
    return Outcomes(np.dstack([banked, 1 - banked]), short, *farkles)


def _seats(position: GamePosition) -> list[Seat]:
    """The duel's two seats.

    Anyone on the board has the usual meld, so the usual solution serves.
    """
    usual = position.rules.meld // POINT_UNIT
    return [
        Seat(meld or usual, total if meld else 0, any(position.answers(seat)))
        for seat, (total, meld) in enumerate(zip(position.totals, position.melds, strict=False))
    ]
