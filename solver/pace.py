"""How fast one player gets on alone. The estimate races these against each other."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd, Rules
from solver.turns import NUDGE, Floats, Ints, all_out, headroom, turn_solver

UNFINISHED = 1e-7  # a race is followed until no more than this is left of anyone's chance
MOST_TURNS = 600


class Pace(NamedTuple):
    """Two tables, by the turns that a player has had and the units needed before the first."""

    unfinished: Floats  # the chance that they are still short
    threat: Floats  # the odds that, being short, they pass a finisher in one last turn


@lru_cache(maxsize=32)
def gains(rules: Rules, least: int) -> Floats:
    """The chance of each number of units, in a turn that is played for points."""
    solver, stakes = turn_solver(rules), np.arange(max(least, headroom(rules)) + 1)
    # Column 0 is the plain turn, and each other one pays a nudge more for one bank.
    pays = stakes[:, None] + NUDGE * np.eye(len(stakes))
    pays[:least] = -1
    worths = solver.solve(pays[:, None].repeat(len(solver.stops), 1), np.zeros(len(stakes)))
    chances: Floats = ((worths[0, solver.fresh] - worths[0, solver.fresh, 0]) / NUDGE).clip(0)
    chances[0] = 1 - chances.sum()
    return chances


@lru_cache(maxsize=16)
def mean_gains(rules: Rules) -> Floats:
    """The units that a turn comes to on average, by its stake and hand, if played for points."""
    solver, stakes = turn_solver(rules), np.arange(2.0 * headroom(rules))
    bank = np.broadcast_to(stakes[:, None, None], (len(stakes), len(solver.stops), 1))
    return solver.solve(bank, np.zeros(1))[: headroom(rules), :, 0]


@lru_cache(maxsize=256)
def reach(rules: Rules, least: int, turns: int) -> Floats:
    """The chance of gaining at least each number of units in so many turns, the last all out."""
    if not turns:
        return np.array([1.0, 0.0])
    last = all_out(rules)[:, turn_solver(rules).fresh]
    chances = last.take(np.maximum(np.arange(len(last)), least), mode="clip")
    chances[0] = 1
    if turns == 1:
        return chances
    on_board = max(1, rules.least_bank // POINT_UNIT)
    first, farkle = gains(rules, least).copy(), gains(rules, least)[0]
    first[0] = 0
    banked = np.convolve(first, _steps(reach(rules, on_board, turns - 1)))
    again = _steps(reach(rules, least, turns - 1))[: len(banked)]
    banked[: len(again)] += farkle * again
    chances = banked[::-1].cumsum()[::-1]
    return chances[: np.count_nonzero(chances > 1e-12)]


@lru_cache(maxsize=16)
def answer_margin(rules: Rules) -> int:
    """Under `until unbeaten`, the lead in units that makes an even game. Otherwise 0."""
    last = all_out(rules)[:, turn_solver(rules).fresh]
    return int(np.argmax(last < 0.5)) * (rules.ending == GameEnd.UNTIL_UNBEATEN)


@lru_cache(maxsize=32)
def pace(rules: Rules, least: int) -> Pace:
    """The `Pace` of a player whose first bank must be at least `least` units."""
    on_board = max(1, rules.least_bank // POINT_UNIT)
    needs = np.arange(rules.target // POINT_UNIT + 1 + headroom(rules) * rules.below_zero)
    melded, moves = _moves(rules, on_board, needs), _moves(rules, least, needs)
    banks, stays = np.tril(moves, -1), np.triu(moves)
    later, first = (
        np.column_stack([needs > 0, _fails_to_pass(rules, each, needs)])
        for each in (on_board, least)
    )
    turns = [first]
    while first[:, 0].max() > UNFINISHED and len(turns) < MOST_TURNS:
        first, later = banks @ later + stays @ first, melded @ later
        turns.append(first)
    unfinished, fails = np.moveaxis(np.array([*turns, first * 0]), 2, 0)
    return Pace(unfinished, ((unfinished - fails) / (fails + 1e-300)).clip(0, 1e6))


def _moves(rules: Rules, least: int, needs: Ints) -> Floats:
    """The chance that a turn leads from each need to each other. A row's shortfall has finished.

    A turn finishes as often as one played all out would, and otherwise gains as if for points.
    """
    gain, fresh = gains(rules, least), turn_solver(rules).fresh
    by = needs[:, None] - needs
    moves: Floats = np.append(gain, 0).take(by, mode="clip") * (by >= 0) * (needs > 0)
    finishes = reach(rules, least, 1).take(needs, mode="clip")
    if rules.finish_exactly:
        hits = all_out(rules, exactly=True)[:, fresh].take(needs, mode="clip")
        is_a_meld = least > max(1, rules.least_bank // POINT_UNIT)  # no other least bank binds
        finishes = hits * (needs >= least * is_a_meld)
        moves[needs, needs] += (1 - moves.sum(1)).clip(0)
    moves *= ((1 - finishes) / moves.sum(1).clip(1e-9))[:, None]
    fined = np.minimum(moves[needs, needs], turn_solver(rules).farkle[fresh])
    moves[needs, needs] -= fined
    moves[needs, (needs + rules.first_throw_farkle // POINT_UNIT).clip(0, needs[-1])] += fined
    moves[0] = 0
    return moves


def _fails_to_pass(rules: Rules, least: int, needs: Ints) -> Floats:
    """The chance that one last turn leaves a player behind whoever has just finished.

    That player has rolled on past the target, by about as much as an ordinary bank.
    """
    if rules.finish_exactly:
        return (1 - draws_level(rules, needs)) * (needs > 0)
    banks = gains(rules, 1)[1:]
    margins = np.arange(len(banks)) + answer_margin(rules)
    passes = reach(rules, least, 1).take(needs[:, None] + margins + 1, mode="clip")
    fails: Floats = (1 - passes @ banks / banks.sum()) * (needs > 0)
    return fails


def draws_level(rules: Rules, needs: Ints) -> Floats:
    """The chance of winning from behind a finish that was exact, which takes a play-off."""
    hits = all_out(rules, exactly=True)[:, turn_solver(rules).fresh].take(needs, mode="clip")
    chances: Floats = hits * rules.play_off / 2
    return chances


def _steps(at_least: Floats) -> Floats:
    return -np.diff(at_least, append=0)
