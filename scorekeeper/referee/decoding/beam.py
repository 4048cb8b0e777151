"""A beam search over landings. `advance` is the referee's method."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.referee.decoding import association, events, requests, unseen
from scorekeeper.referee.decoding.association import Association
from scorekeeper.referee.decoding.hypothesis import Hypothesis, Track
from scorekeeper.referee.decoding.likelihoods import Signs
from scorekeeper.referee.decoding.meanings import Meanings
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.evidence import Rest
from scorekeeper.rules.scoring import Faces

Beam = Sequence[Hypothesis]  # the likeliest first; their weights add up to 1

WIDTH = 24
USUAL, THOROUGH = 3e-4, 1e-5  # the least weight that is kept, as a share of the likeliest's
MOST_GAIN = 3.0  # by which a meaning can raise a weight
MOST_READINGS, LEAST_READING = 12, 0.01


class Successor(NamedTuple):
    weight: float
    signs: tuple[Signs, ...]
    build: Callable[[], Hypothesis]  # called only if it is likely enough to keep

    def built(self) -> Hypothesis:
        return replace(self.build(), weight=self.weight, signs=reduce(Signs.plus, self.signs))


def advance(
    beam: Beam, landing: Landing, scene: Scene, allowed: Callable[[Game], bool], least: float
) -> list[Hypothesis]:
    """The likeliest that are `allowed` after one more landing."""
    meanings, successors, floor = Meanings(landing, scene), list[Successor](), 0.0
    # Which of the dice tumbled, and which were only moved?
    for weight, hypothesis, dice in _associated(beam, landing, scene):
        signs = hypothesis.signs, dice.signs
        if weight < floor / MOST_GAIN:
            break
        if not dice.thrown:
            moved = partial(events.moved, hypothesis, dice.others, scene)
            successors.append(Successor(weight, signs, moved))
            floor = max(floor, weight * least)
            continue
        # What is that to the game: the next throw, a late die, a re-throw, or nothing?
        before, readings = events.moved(hypothesis, dice.others, scene), _readings(dice.thrown)
        for prior, its, event, scored in meanings.of(before, dice, floor / weight):
            meant = weight * prior * its.weight
            # What do the dice show?
            for share, read, faces in readings if scored else [(1, Signs(), ())]:
                successors.append(
                    Successor(meant * share, (*signs, its, read), partial(event, faces))
                )
                floor = max(floor, meant * share * least)
    likeliest = sorted((e for e in successors if e.weight >= floor), key=lambda each: -each.weight)
    built = map(Successor.built, likeliest)
    kept = list(islice((each for each in built if allowed(each.game)), 2 * WIDTH))
    return merged(kept, partial(_whereabouts, scene, landing.ended))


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
) -> list[tuple[float, Hypothesis, Association]]:
    """Each hypothesis with each of its associations, the likeliest first."""
    if landing.on_request:
        way = requests.associations
    else:
        way = association.associations if landing.visit else unseen.associations
    pairs = ((each, its) for each in beam for its in way(each, landing, scene))
    weighed = ((each.weight * its.prior * its.signs.weight, each, its) for each, its in pairs)
    return sorted(weighed, key=lambda each: -each[0])


@lru_cache(maxsize=64)
def _readings(rests: Sequence[Rest]) -> list[tuple[float, Signs, Faces]]:
    """The likeliest faces of these dice, each with its weight."""
    found: list[tuple[float, Faces]] = [(1, ())]
    for odds in (rest.faces for rest in rests):
        grown = (
            (chance * its, (*faces, face))
            for chance, faces in found
            for face, its in enumerate(odds, 1)
        )
        found = nlargest(MOST_READINGS, grown)
    likely = (
        (Signs(faces=math.log(e)), faces) for e, faces in found if e >= LEAST_READING * found[0][0]
    )
    return [(signs.weight, signs, faces) for signs, faces in likely]


def _whereabouts(scene: Scene, time: float, hypothesis: Hypothesis) -> object:
    """The hypothesis's thrown and kept dice that are still in sight, as a key for merging."""

    def lying(dice: Sequence[Track]) -> frozenset[Track]:
        return frozenset(
            e for e in dice if e.rest in scene.rests and scene.rests[e.rest].until > time
        )

    return lying(hypothesis.thrown), lying(hypothesis.kept)
