"""How well the dice that were picked up, and those left lying, fit a way of going on."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.referee import probabilities as p
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.explanation import Die, Explanation, Habits
from scorekeeper.referee.scene import Scene
from scorekeeper.referee.ways import Way

SLACK = 0.15  # seconds


class Fit(NamedTuple):
    weight: float
    kept: tuple[Die, ...]  # all that are out of play for this throw
    habits: Habits


def fit(explanation: Explanation, way: Way, time: float, scene: Scene) -> Fit:
    """For a throw that lands at this time."""
    last, habits = explanation.position.last, explanation.habits
    earlier = explanation.kept if way.count < explanation.game.rules.dice else ()
    faces = last.throw.seen if last else ()
    rests = [scene.rests.get(die.rest) for die in explanation.thrown]
    if not any(rests):
        return Fit(1, (*earlier, *map(Die, way.kept)), habits)

    def left(index: int) -> float:
        rest = rests[index]
        return rest.until if rest else -math.inf

    def lies(rest: Rest | None) -> bool:
        return rest is not None and rest.until > time + SLACK

    # Of two dice with one face, the kept one is whichever stayed, or else whichever went first.
    order = sorted(range(len(rests)), key=lambda i: (not lies(rests[i]), left(i)))
    chosen: list[int] = []
    for face in way.kept:
        chosen += [i for i in order if faces[i] == face and i not in chosen][:1]
    others = [i for i in order if i not in chosen]
    kept, gathered = ([r for i in group if (r := rests[i])] for group in (chosen, others))
    before = [r for die in explanation.kept if (r := scene.rests.get(die.rest))]
    weight = 1.0
    if earlier and way.goes_on:
        lifted = any(r.ending == "lifted" and explanation.landed < r.until < time for r in before)
        weight *= p.KEPT_EARLIER_YET_LIFTED**lifted
    elif not earlier:
        gathered += before
    if kept:
        staying = sum(map(lies, kept))
        weight *= _where_kept(kept, gathered, staying, habits.kept_in_sight.chance)
        if way.goes_on:
            habits = habits._replace(kept_in_sight=habits.kept_in_sight.after(bool(staying)))
            weight *= p.SET_ASIDE_YET_THROWN ** any(explanation.thrown[i].set_aside for i in others)
    if way.goes_on and not way.kept and way.count < len(faces):  # an unread die was kept
        return Fit(weight, earlier, habits)
    lying, taken = sum(map(lies, gathered)), [r.until for r in gathered if not lies(r)]
    if lying:
        second_set = habits.left_lying.chance if not way.goes_on else p.LEFT_LYING.chance
        weight *= second_set * p.EACH_MORE_LEFT_LYING ** (lying - 1 if taken else 0.5 * (lying > 1))
    if not (way.goes_on or way.springboard):
        habits = habits._replace(left_lying=habits.left_lying.after(bool(lying)))
    weight *= p.IN_HAND(time - max(taken, default=-math.inf))
    return Fit(weight, (*earlier, *(explanation.thrown[i] for i in chosen)), habits)


def _where_kept(kept: Sequence[Rest], others: Sequence[Rest], staying: int, habit: float) -> float:
    hidden = sum(rest.ending == "hidden" and rest.seen is not None for rest in kept)
    if staying == len(kept):
        return habit
    covered = habit * p.KEPT_UNDER_A_HAND if staying + hidden >= len(kept) else 0
    if staying:
        return covered + p.KEPT_PARTLY_IN_SIGHT
    own, rest = ([each.until for each in group] for group in (kept, others))
    if not rest or math.inf in rest:
        return covered + 1 - habit
    apart = max(p.APART(min(rest) - max(own)), 0.3 * p.APART(min(own) - max(rest)))
    by_chance = p.APART_BY_CHANCE / math.comb(len(own) + len(rest), len(own))
    return covered + (1 - habit) * (1 - p.KEPT_APART + p.KEPT_APART * apart / by_chance)
