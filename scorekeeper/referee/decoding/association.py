"""Data association: a version of a landing, in terms of the dice that a hypothesis follows."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from scorekeeper.referee.decoding import likelihoods, priors
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.likelihoods import Signs
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.evidence import Move, Rest
from scorekeeper.rules.scoring import Faces


class Assignment(NamedTuple):
    """A rest that was not thrown."""

    rest: Rest
    role: Move | Literal["put down", "dropped"]
    source: int = -1  # which die it is, among those thrown, kept and stray


class Association(NamedTuple):
    prior: float = 1
    signs: Signs = Signs()
    thrown: tuple[Rest, ...] = ()
    others: tuple[Assignment, ...] = ()
    keep: Faces | None = None  # from the last throw, if a picture shows it


def associations(hypothesis: Hypothesis, landing: Landing, scene: Scene) -> Iterator[Association]:
    """One for each of the tracker's versions of the landing's visit."""
    own, dice = {rest.id: rest for rest in scene.landed(landing)}, hypothesis.dice
    followed = {die.rest: place for place, die in enumerate(dice)}
    knocks_over = hypothesis.habits.factor("knocks over", doubt=0.5) * priors.KNOCKS_OVER
    knocks_over /= priors.KNOCKS_OVER_IN_RENDERS
    # The net has seen little that only looks like a die, so the reader has its own say.
    if no_dice := math.prod(1 - rest.real for rest in own.values()):
        yield Association(no_dice)
    for version in scene.visits[landing.visit].versions:
        places, faces, thrown = dict(followed), 0.0, [own[e] for e in version.tumbled if e in own]
        others = [Assignment(own[each], "put down") for each in version.put_down if each in own]
        for rest, was, move in (each for each in version.moves if each[0] in own):
            source = scene.rests.get(was)
            if source in thrown:  # until a throw is still, a die counts as it was last seen
                thrown[thrown.index(source)] = own[rest]
                continue
            place = places[rest] = places.get(was, -1)
            others.append(Assignment(own[rest], move, place))
            if place >= 0 and source:
                faces += math.log(
                    likelihoods.second_look(own[rest], source, dice[place].face, move)
                )
        turned = any(
            e.role == "knocked" and e.source >= 0 and dice[e.source].face != e.rest.face
            for e in others
        )
        prior = math.prod(rest.real for rest in thrown) * (knocks_over if turned and thrown else 1)
        yield Association(
            prior,
            Signs(version=math.log(version.chance), faces=faces),
            tuple(thrown),
            tuple(others),
        )
