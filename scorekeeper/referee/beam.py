"""A beam search over landings. `advance` is the referee's method."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.referee import events, likelihoods, requests
from scorekeeper.referee.association import Association, associations
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.hypothesis import Hypothesis, Track
from scorekeeper.referee.meanings import Meanings
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.rules.scoring import Faces

Beam = Sequence[Hypothesis]  # the likeliest first; their weights add up to 1

WIDTH = 24
USUAL, THOROUGH = 3e-4, 1e-5  # the least weight that is kept, as a share of the likeliest's
LEAST_FACE = 0.01


class Successor(NamedTuple):
    weight: float
    build: Callable[[], Hypothesis]  # called only if it is likely enough to keep


def advance(
    beam: Beam, landing: Landing, scene: Scene, allowed: Callable[[Game], bool], least: float
) -> tuple[list[Hypothesis], float]:
    """The likeliest that are `allowed` after one more landing, and how surprising it was."""
    meanings, successors, floor = Meanings(landing, scene), list[Successor](), 0.0
    for hypothesis, association in _associated(beam, landing, scene):
        # Which of the dice were thrown, and which were only moved?
        weight = hypothesis.weight * association.likelihood
        if weight < floor:
            continue
        if not association.thrown:
            moved = partial(events.moved, hypothesis, association.others, scene)
            successors.append(Successor(weight, moved))
            floor = max(floor, weight * least)
            continue
        # What is that to the game: the next throw, a late die, a re-throw, or nothing?
        before = events.moved(hypothesis, association.others, scene)
        for chance, event in meanings.of(before, association, floor / weight):
            # What do the dice show?
            for share, faces in _readings(association.thrown):
                successors.append(Successor(weight * chance * share, partial(event, faces)))
                floor = max(floor, successors[-1].weight * least)
    likeliest = sorted((e for e in successors if e.weight >= floor), key=lambda each: -each.weight)
    built = (replace(each.build(), weight=each.weight) for each in likeliest)
    kept = list(islice((each for each in built if allowed(each.game)), 2 * WIDTH))
    surprise = _surprise(sum(each.weight for each in successors), scene.landed(landing))
    return merged(kept, partial(_whereabouts, scene, landing.ended)), surprise


def merged(
    hypotheses: Beam,
    whereabouts: Callable[[Hypothesis], object] = lambda each: each.thrown,
) -> list[Hypothesis]:
    """Sums the hypotheses that have become the same, and gives the likeliest as a beam."""
    groups: dict[object, list[Hypothesis]] = {}
    for each in sorted(hypotheses, key=lambda each: -each.weight):
        groups.setdefault((each.position.signature, whereabouts(each)), []).append(each)
    weighed = [(sum(each.weight for each in same), same[0]) for same in groups.values()]
    weighed = sorted(weighed, key=lambda pair: -pair[0])[:WIDTH]
    total = sum(weight for weight, _ in weighed)
    return [replace(each, weight=weight / total) for weight, each in weighed]


def _associated(
    beam: Beam, landing: Landing, scene: Scene
) -> Iterator[tuple[Hypothesis, Association]]:
    """Each hypothesis with each of its associations, found once for those whose dice lie alike."""
    found: dict[object, list[Association]] = {}
    for each in beam:
        if landing.on_request:
            yield from ((each, its) for its in requests.associations(each, scene.landed(landing)))
            continue
        dice = (
            each.thrown,
            each.kept,
            each.stray,
            each.tidied,
            each.position.last and each.position.last.throw.faces,
            each.game.turn.points,
        )
        if dice not in found:
            found[dice] = associations(each, landing, scene)
        yield from ((each, association) for association in found[dice])


def _readings(rests: Sequence[Rest]) -> Iterator[tuple[float, Faces]]:
    """The faces as read, and with any one doubtful die read otherwise."""
    faces, odds = tuple(rest.face for rest in rests), [likelihoods.faces(e) for e in rests]
    chance = math.prod(map(max, odds))
    yield chance, faces
    for i, own in enumerate(odds):
        for face, share in enumerate(own, 1):
            if face != faces[i] and share >= LEAST_FACE:
                yield chance * share / max(own), (*faces[:i], face, *faces[i + 1 :])


def _surprise(likelihood: float, rests: Sequence[Rest]) -> float:
    """How much less likely the landing was than any throw of these dice, in nats."""
    dice = sum(rest.real > 0.5 for rest in rests)
    return max(0, math.log(math.factorial(dice) / 6**dice / likelihood)) if dice else 0


def _whereabouts(scene: Scene, time: float, hypothesis: Hypothesis) -> object:
    """The hypothesis's thrown and kept dice that are still in sight, as a key for merging."""

    def lying(dice: Sequence[Track]) -> frozenset[Track]:
        return frozenset(
            e for e in dice if e.rest in scene.rests and scene.rests[e.rest].until > time
        )

    return lying(hypothesis.thrown), lying(hypothesis.kept)
