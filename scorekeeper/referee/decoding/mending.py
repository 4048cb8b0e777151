"""Dice that begin no throw, but complete the last one or take the place of void ones in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from scorekeeper.edits.splicing import play_of
from scorekeeper.referee.decoding import keeps, priors
from scorekeeper.referee.decoding.events import Meaning, thrown_again
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.likelihoods import Signs
from scorekeeper.referee.decoding.scene import Scene
from scorekeeper.referee.evidence import Rest


def meanings(
    hypothesis: Hypothesis,
    rests: Sequence[Rest],
    scene: Scene,
    late: Signs,
    again: Signs,
    arm: float,
) -> Iterator[Meaning]:
    """The signs are for dice that come `late`, and for those thrown `again`, as is the `arm`."""
    last, thrown, missing = hypothesis.position.last, hypothesis.thrown, hypothesis.missing
    played = [move for turn in hypothesis.game.turns[-2:] for move in play_of(turn)]
    if not last or played[-1].id != last.move.id:
        return
    time, count, habits = rests[0].began, len(rests), hypothesis.habits
    lying = [scene.rests.get(die.rest) for die in thrown]
    gone = [i for i, e in enumerate(lying) if e and not scene.lies(e, time + keeps.SLACK)]
    lifted = [i for i in gone if (rest := lying[i]) and rest.ending != "hidden"]
    unseen = list(range(len(thrown), len(thrown) + missing))
    soon = priors.THROW_COMPLETED(time - hypothesis.landed)
    if count <= missing:  # their being missing has been paid for
        signs = late._replace(completed=1)
        event = partial(thrown_again, hypothesis, rests, unseen[:count])
        yield Meaning(soon * priors.SELDOM ** len(lifted), signs, event)

    size, custom = len(last.throw.faces), habits.either("all again", "one again", 0.5)
    # They may come in two handfuls, unless that would excuse one short throw by another.
    whole = len(gone) == len(thrown) and (count == size if missing else count <= size)
    gone = gone if whole or len(gone) + missing == count else lifted
    if not (gone and (whole or len(gone) <= count <= len(gone) + missing)):
        return
    prior = soon * arm * (1 if size == 1 else custom if whole else 1 - custom)
    prior *= habits.lacking(size - count) if whole else 1
    badly = lying_badly(hypothesis, scene)
    spoilt = 1 if missing and whole else max(badly[i] for i in gone)
    prior *= priors.THROWN_AGAIN * spoilt * priors.SOMETIMES ** (0 if whole else len(gone) - 1)
    # Play has gone on from a throw once any die has been set aside.
    prior *= priors.RARELY ** any(die.set_aside for die in thrown)
    signs = again._replace(thrown_again=1, never_found=0 if whole else len(gone) + missing - count)
    before = replace(hypothesis, habits=habits.after_either("all again", "one again", whole))
    places = gone + unseen if whole else (gone + unseen)[:count]
    yield Meaning(prior, signs, partial(thrown_again, before, rests, places))


def lying_badly(hypothesis: Hypothesis, scene: Scene) -> list[float]:
    """For each die of the last throw, the chance that it was cocked or on top of another."""
    cocked, doubted, unnoticed = priors.LIES_BADLY
    if hypothesis.missing:
        unnoticed = doubted  # a die that was missing may have been under one of the others
    doubts = (rest.doubt if (rest := scene.rests.get(e.rest)) else "" for e in hypothesis.thrown)
    return [cocked if each == "cocked" else doubted if each else unnoticed for each in doubts]
