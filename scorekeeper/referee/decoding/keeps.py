"""How well the dice that were picked up, and those left lying, fit a continuation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.continuations import Continuation
from scorekeeper.referee.decoding import priors
from scorekeeper.referee.decoding.hypothesis import Hypothesis, Track
from scorekeeper.referee.decoding.priors import Habits
from scorekeeper.referee.decoding.scene import Scene
from scorekeeper.referee.evidence import Rest

SLACK = 0.15  # seconds


class Fit(NamedTuple):
    weight: float
    kept: tuple[Track, ...]  # all that are out of play for this throw
    habits: Habits


def fit(hypothesis: Hypothesis, continuation: Continuation, time: float, scene: Scene) -> Fit:
    """How well the dice that stayed and went fit this continuation, for a throw at `time`."""
    last, habits, thrown = hypothesis.position.last, hypothesis.habits, hypothesis.thrown
    earlier = hypothesis.kept if continuation.count < hypothesis.game.rules.dice else ()
    faces = continuation.kept(hypothesis.game.rules.dice)
    rests = {i: rest for i, die in enumerate(thrown) if (rest := scene.rests.get(die.rest))}
    if not (last and rests):
        return Fit(1, (*earlier, *map(Track, faces)), habits)

    def lies(rest: Rest) -> bool:
        return scene.lies(rest, time + SLACK)

    # Of two dice with one face, the kept one is whichever stayed, or else whichever went first.
    order, chosen = sorted(rests, key=lambda i: (not lies(rests[i]), rests[i].until)), list[int]()
    for face in faces:
        chosen += [i for i in order if last.throw.seen[i] == face and i not in chosen][:1]
    others = [i for i in order if i not in chosen]
    kept, gathered = ([rests[i] for i in group] for group in (chosen, others))
    before = [rest for die in hypothesis.kept if (rest := scene.rests.get(die.rest))]
    gathered += [] if earlier else before
    weight = 1.0
    if earlier and continuation.goes_on:
        lifted = (
            e.ending == "lifted" and e.until > hypothesis.landed and not lies(e) for e in before
        )
        weight *= priors.SECOND_THOUGHTS ** any(lifted)
    if kept:
        player, staying = last.move.player, sum(map(lies, kept))
        habit = habits.either("keeps in sight", "keeps away", priors.KEPT_IN_SIGHT, player)
        weight *= _where_kept(kept, gathered, staying, habit)
        if continuation.goes_on:
            habits = habits.after_either("keeps in sight", "keeps away", bool(staying), player)
            weight *= priors.SECOND_THOUGHTS ** any(thrown[i].set_aside for i in others)
    if continuation.unread and continuation.count < len(last.throw.seen):
        return Fit(weight, earlier, habits)
    lying, taken = sum(map(lies, gathered)), [e.until for e in gathered if not lies(e)]
    if lying:
        second_set = 1 if continuation.goes_on else habits.factor("leaves dice lying", doubt=0.02)
        weight *= priors.LEFT_LYING * second_set * priors.EACH_MORE ** (lying - 1 if taken else 0)
    if not (continuation.goes_on or continuation.springboard):
        habits = habits.after("leaves dice lying", bool(lying), priors.LEFT_LYING)
    weight *= priors.IN_HAND(time - max(taken, default=-math.inf))
    return Fit(weight, (*earlier, *(thrown[i] for i in chosen)), habits)


def _where_kept(kept: Sequence[Rest], others: Sequence[Rest], staying: int, habit: float) -> float:
    """The likelihood of where the kept dice went. `habit` is the chance that they stay in sight."""
    if staying == len(kept):
        return habit
    hidden = sum(rest.ending == "hidden" for rest in kept)
    under_a_hand = habit * priors.SOMETIMES if staying + hidden >= len(kept) else 0
    if staying:
        return under_a_hand + priors.KEPT_PARTLY_IN_SIGHT
    own, rest = ([each.until for each in group] for group in (kept, others))
    if not rest or math.inf in rest:
        return under_a_hand + 1 - habit
    apart = max(
        priors.APART(min(rest) - max(own)), priors.SOMETIMES * priors.APART(min(own) - max(rest))
    )
    picks = math.comb(len(own) + len(rest), len(own))  # that could have gone first by chance
    return under_a_hand + (1 - habit) * (1 - priors.KEPT_APART + priors.KEPT_APART * apart * picks)
