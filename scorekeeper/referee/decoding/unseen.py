"""Dice that nobody saw come, as after a gap. Only their faces and places tell which they are."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from scorekeeper.referee.decoding import priors
from scorekeeper.referee.decoding.association import Assignment, Association
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.evidence import Rest

SAME_PLACE = 0.5  # die widths
PLAYED_THROUGH = "stall", "dark", "restart"  # dice that came in a pause were not meant to count


def associations(hypothesis: Hypothesis, landing: Landing, scene: Scene) -> Iterator[Association]:
    """Some are known dice, and the others were either all thrown or all put there."""
    rests = [rest for rest in scene.landed(landing) if rest.real > 0.5]
    played = bool(landing.gap and landing.gap.cause in PLAYED_THROUGH)
    for weight, known in _known(hypothesis, rests, scene):
        new = tuple(rest for rest in rests if all(rest is not each.rest for each in known))
        weight *= math.factorial(len(new)) / 6 ** len(new)
        spare = tuple(Assignment(rest, "put down") for rest in new)
        put = (priors.RARELY if played else priors.SOMETIMES) ** len(new)
        yield Association(weight * put, others=known + spare)
        if new and (played or not landing.gap):
            yield Association(
                weight * (1 if played else priors.RARELY ** len(new)), thrown=new, others=known
            )


def _known(
    hypothesis: Hypothesis, rests: Sequence[Rest], scene: Scene
) -> Iterator[tuple[float, tuple[Assignment, ...]]]:
    """Each choice of the rests that are followed dice, with the number of ways to pair them."""
    unmoved, choices = list[Assignment](), []
    for face in range(1, 7):
        own, free = [rest for rest in rests if rest.face == face], list[int]()
        for place, die in enumerate(hypothesis.dice):
            was = scene.rests.get(die.rest)
            if die.face != face or (was and was.seen is None):
                continue
            if there := [e for e in own if was and math.dist(e.place, was.place) < SAME_PLACE]:
                own.remove(there[0])
                unmoved.append(Assignment(there[0], "unmoved", place))
            else:
                free.append(place)
        moved = [Assignment(rest, "unmoved", place) for rest, place in zip(own, free, strict=False)]
        ways = (math.comb(len(own), i) * math.perm(len(free), i) for i in range(len(moved) + 1))
        choices.append([(its, moved[:i]) for i, its in enumerate(ways)])
    for chosen in product(*choices):
        yield (
            math.prod(its for its, _ in chosen),
            (*unmoved, *(e for _, own in chosen for e in own)),
        )
