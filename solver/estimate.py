"""Each side's chance where there is no exact solution: the sides race, each at its own pace.

Every function takes many cases at once, as `totals` by case and side, and gives chances likewise.
"""

from collections.abc import Iterator

import numpy as np

from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import GameEnd
from solver import pace
from solver.position import GamePosition, Outcomes, Penalties
from solver.throws import Hand
from solver.turns import Floats, Ints, all_out, turn_solver

# A springboard that comes off is taken to add one of these numbers of units, mixed to fit its mean.
SPRINGBOARD_GAINS = (2, 16)
# Final totals are compared at the gains that have these chances.
LEVELS = np.append(np.linspace(0.95, 0.05, 19), [0.02, 0.005])
NEGLIGIBLE = 1e-6
PASSED_ON = Hand(1)  # what a springboard that comes off is taken to leave for the one after
# A race at set paces is too sure of its leader, since those behind really gamble, and chains of
# springboards shake up a field. So chances are raised to a power just under 1: less by the first
# of these, and in a larger field by a share of one of the others. They were fitted to exact games
# for two and to seeded games for more, and count in full from so many turns before the end.
DARING, FIELD, FIELD_WITH_SPRINGBOARDS = 0.035, 0.068, 0.41
FAR_OFF = 8


def outcomes(position: GamePosition, stakes: Ints, penalties: Penalties) -> Outcomes:
    """Each side's estimated chance after each way of ending the mover's turn."""
    solver, mover = turn_solver(position.rules), position.mover
    totals = _banking(position, np.array(position.totals), stakes)
    banked = np.empty((len(stakes), len(solver.stops), len(position.totals)))
    for cases, following in _branches(position, totals):
        fresh = chances(following, totals[cases])[:, None]
        banked[cases] = _with_offer(following, totals[cases], stakes[cases], fresh)
    fined = _raised(np.array(position.totals), mover, -np.array([0, *penalties]))
    return Outcomes(banked, *chances(position.passed(banked=False), fined))


def chances(position: GamePosition, totals: Ints) -> Floats:
    """Each side's estimated chance before a fresh turn."""
    found = _race(position, totals) if position.last_turns is None else _finish(position, totals)
    flatter = (found.clip(0) + 1e-300) ** _power(position, totals)
    shares: Floats = flatter / flatter.sum(1, keepdims=True)
    return shares


def _power(position: GamePosition, totals: Ints) -> Floats:
    rules, crowding = position.rules, 1 - (2 / totals.shape[1]) ** 0.5
    if position.last_turns is None:
        need = position.target - totals.max(1, keepdims=True)
        turns = need / pace.mean_gains(rules)[0, turn_solver(rules).fresh]
        turns += FAR_OFF / 2 * (rules.ending != GameEnd.AT_ONCE)
    else:
        turns = np.full((1, 1), max(position.last_turns) - 1)
    less = DARING + crowding * (FIELD_WITH_SPRINGBOARDS if rules.springboard else FIELD)
    power: Floats = 1 - less * (turns / FAR_OFF).clip(0, 1)
    return power


def _branches(position: GamePosition, totals: Ints) -> Iterator[tuple[Ints, GamePosition]]:
    """The cases in which the mover's bank leads to each position."""
    leads = totals[:, position.mover] >= _goal(position, totals)
    for kind in (False, True):
        if len(cases := np.flatnonzero(leads == kind)):
            yield cases, position.passed(banked=True, leads=kind)


def _goal(position: GamePosition, totals: Ints) -> Ints:
    """The total with which the mover begins the last round, or leads it."""
    if position.last_turns is None:
        return np.full(len(totals), position.target)
    goal: Ints = np.delete(totals, position.mover, 1).max(1) + 1
    return goal


def _after_bank(position: GamePosition, totals: Ints, units: Ints) -> Floats:
    units = np.broadcast_to(units, len(totals))
    totals, found = _banking(position, totals, units), np.empty(totals.shape)
    for cases, following in _branches(position, totals):
        found[cases] = chances(following, _passed_on(following, totals[cases], units[cases]))
    return found


def _passed_on(position: GamePosition, totals: Ints, banks: Ints) -> Ints:
    """The totals, with the mean worth of a springboard from each bank added for whoever is due."""
    rules, solver = position.rules, turn_solver(position.rules)
    if position.melds[0] or position.last_turns or rules.springboard_from_last_throw:
        return totals
    means = pace.mean_gains(rules)
    sprung = means[:, solver.place(PASSED_ON)].take(banks, mode="clip")
    gains = (sprung - means[0, solver.fresh]).clip(0).round().astype(int)
    return _raised(totals, position.mover, gains)


def _with_offer(position: GamePosition, totals: Ints, banks: Ints, fresh: Floats) -> Floats:
    """Chances by case, stop and side, once the next player has taken or left the springboard."""
    rules, taker, solver = position.rules, position.mover, turn_solver(position.rules)
    if not rules.springboard or position.melds[0] or not any(position.last_turns or (1,)):
        return fresh
    hands, lasts = solver.stop_hands, np.array([stop.last for stop in solver.stops])
    offers = np.broadcast_to(lasts if lasts.any() else banks[:, None], (len(banks), len(lasts)))
    # Offers of the last throw alone are few, and the same in every case.
    amounts = np.unique(lasts)[:, None] if lasts.any() else banks[None]
    which = np.searchsorted(amounts[:, 0], lasts) if lasts.any() else lasts
    fined = _raised(totals, taker, np.array([-rules.springboard_farkle // POINT_UNIT]))
    fails = chances(position.passed(banked=False), fined)[:, None]
    low, high = (
        np.stack([_after_bank(position, totals, each + gain) for each in amounts], 1)[:, which]
        for gain in SPRINGBOARD_GAINS
    )
    scores, means = 1 - solver.farkle[hands], pace.mean_gains(rules)
    known = np.minimum(offers, len(means) - 1)
    gain = means[known, hands] / scores - known
    share = np.interp(gain, SPRINGBOARD_GAINS, (0, 1))[..., None]
    for_points = fails + scores[:, None] * (low + share * (high - low) - fails)
    # Or it is played all out, for the target or the lead.
    need = (_goal(position, totals) - totals[:, taker]).clip(1)
    table = all_out(rules, position.has_ceiling)
    rest = need[:, None] - offers
    makes_it = table[rest.clip(0, len(table) - 1), hands][..., None]
    for_goal = fails + makes_it * (_after_bank(position, totals, need)[:, None] - fails)
    if position.has_ceiling:
        for_points = np.where((rest > SPRINGBOARD_GAINS[1])[..., None], for_points, fails)
    best = fresh
    for way in (for_points, for_goal):
        best = np.where((way[..., taker] > best[..., taker])[..., None], way, best)
    return best


def _race(position: GamePosition, totals: Ints) -> Floats:
    """Sums over the coming turns the chance that each is the first to reach the target.

    Whoever does may then be passed in a last round, by each other side at its own odds.
    """
    count, sides = len(position.seats), range(totals.shape[1])
    least = [
        min(position.least_bank(i) for i in range(count) if position.seats[i] == side)
        for side in sides
    ]
    paces = [pace.pace(position.rules, each) for each in least]
    needs = (position.target - totals).clip(1, paces[0].unfinished.shape[1] - 1)
    # Most sides' totals are the same in every case, and are worked out once.
    columns = [each[:1] if (each == each[0]).all() else each for each in needs.T]
    rounds = min(
        np.count_nonzero(its.unfinished[:, need.max()] > NEGLIGIBLE)
        for its, need in zip(paces, columns, strict=True)
    )
    plays = np.tile(np.equal.outer(sides, position.seats), rounds)  # by side and coming turn
    answers = np.array([position.answers(seat) for seat in range(count)])
    answering = np.tile(plays[:, :count] @ answers.T > 0, rounds) & ~plays
    first, threats = np.ones((1, 1)), []
    for side in sorted(sides, key=lambda each: len(columns[each])):
        unfinished, threat = (table[:, columns[side]] for table in paces[side])
        had = np.minimum(plays[side].cumsum() - plays[side], len(unfinished) - 2)
        both = np.concatenate([unfinished, -np.diff(unfinished, axis=0)])
        first = first * both[had + plays[side] * len(unfinished)]
        if answering[side].any():
            threats.append((side, threat[had] * answering[side, :, None]))
    first = np.broadcast_to(first, (len(first), len(totals)))
    every = sum((threat for _, threat in threats), np.zeros((1, 1)))
    holds = first / (1 + every)
    found: Floats = holds.T @ plays.T
    for side, threat in threats:
        found[:, side] += threat[:, 0] @ holds if threat.shape[1] == 1 else (threat * holds).sum(0)
    return found


def _finish(position: GamePosition, totals: Ints) -> Floats:
    """Each side's chance of ending highest, when each has a known number of turns left."""
    rules, seats, sides = position.rules, position.seats, range(totals.shape[1])
    assert position.last_turns is not None
    turns = np.equal.outer(sides, seats) @ np.array(position.last_turns)
    reaches = [pace.reach(rules, position.least_bank(seats.index(e)), turns[e]) for e in sides]
    longest, best = reaches[turns.argmax()], totals.max(1, keepdims=True)
    leader = (totals + 0.5 * np.equal(sides, position.ahead)).argmax(1)
    above = np.unique(np.append(np.searchsorted(-longest, -LEVELS), 0))
    margins = pace.answer_margin(rules) * position.is_until_unbeaten
    passes = np.zeros((len(sides), len(totals), len(above) + 1))
    for side in np.flatnonzero(turns):
        behind = best - totals[:, side, None]
        if rules.finish_exactly and not rules.rounds and (best == position.target).all():
            passes[side, :, :1] = pace.draws_level(rules, behind)
        else:
            passes[side, :, :-1] = reaches[side].take(behind + above + 1 + margins, mode="clip")
    # By side, case and level: the log of the chance of ending no higher.
    below = np.log1p(-passes.clip(0, 1 - 1e-12))
    nobody, threats = np.exp(below.sum(0)), np.diff(below)
    found: Floats = (threats * (np.diff(nobody) / (threats.sum(0) + 1e-300))).sum(2).T
    if rules.play_off:
        level = totals == best
        found += level * nobody[:, :1] / level.sum(1, keepdims=True)
    else:
        found[np.arange(len(totals)), leader] += nobody[:, 0]
    return found


def _banking(position: GamePosition, totals: Ints, units: Ints) -> Ints:
    raised = _raised(totals, position.mover, units)
    return raised.clip(None, position.target) if position.has_ceiling else raised


def _raised(totals: Ints, side: int, units: Ints) -> Ints:
    raised: Ints = totals + np.outer(units, np.arange(totals.shape[-1]) == side)
    return raised
