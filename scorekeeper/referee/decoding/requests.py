"""Dice that the players ask to have read: on the table, or in a photo. They show one throw.

Kept dice may lie among them, and only the faces can tell which those are.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.referee.decoding import priors
from scorekeeper.referee.decoding.association import Assignment, Association
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.evidence import Rest
from scorekeeper.rules.scoring import Faces, without

KEPT_IN_SIGHT = 0.5
SURE, DOUBTFUL = 0.997, 0.7  # the chance that a photo's die shows the face that was read
PLAIN, FAINT = 0.99, 0.3  # and that it is a die


class PhotoDie(NamedTuple):
    face: int
    doubt: str = ""
    faint: bool = False  # it may be no die at all

    def rest(self, rest_id: int, place: int, time: float) -> Rest:
        """The die as evidence. It is never in the camera's sight."""
        chance = DOUBTFUL if self.doubt else SURE
        a, b, c, d, e, f = (chance if i == self.face else (1 - chance) / 5 for i in range(1, 7))
        real = FAINT if self.faint else PLAIN
        return Rest(
            time, rest_id, time, (place, 0), (a, b, c, d, e, f), came=False,
            real=real, doubt=self.doubt, seen=time, ending="hidden",
        )  # fmt: skip


def are_scored(hypothesis: Hypothesis, rests: Sequence[Rest]) -> bool:
    """Whether these are only the dice of the last throw, and any that were kept before it."""
    last, plain = (
        hypothesis.position.last,
        [e for e in _plain(rests) if not _is_spare(hypothesis, e)],
    )
    if last is None:
        return False
    followed = {die.rest for die in (*hypothesis.thrown, *hypothesis.kept)}
    faces, kept = [rest.face for rest in plain], [die.face for die in hypothesis.kept]
    return all(rest.id in followed and rest.came for rest in plain) or any(
        sorted(faces) == sorted([*last.throw.seen, *more]) for more in ([], kept)
    )


def associations(hypothesis: Hypothesis, landing: Landing, scene: Scene) -> Iterator[Association]:
    """The dice show only the throw, or the last keep too, or all that was kept."""
    dice, earlier = hypothesis.game.rules.dice, tuple(die.face for die in hypothesis.kept)
    keeps = dict.fromkeys(way.kept(dice) for way in hypothesis.position.continuations)
    beside = {(): None} | {(*k, *e): k for k in keeps if k for e in ((), earlier)}
    for weight, shown in _real_dice(hypothesis, scene.landed(landing)):
        for faces, keep in beside.items():
            if len(faces) < len(shown) and not without(faces, [rest.face for rest in shown]):
                kept = _kept(hypothesis, shown, faces)
                thrown = tuple(e for e in shown if all(e is not each.rest for each in kept))
                alike = math.prod(map(math.factorial, Counter(e.face for e in thrown).values()))
                chance = weight * KEPT_IN_SIGHT ** (len(thrown) < dice) / 6 ** len(thrown)
                chance *= math.factorial(len(thrown)) / alike
                yield Association(chance, thrown=thrown, others=kept, keep=keep)


def _real_dice(hypothesis: Hypothesis, rests: Sequence[Rest]) -> Iterator[tuple[float, list[Rest]]]:
    """Which of them are in play, with a weight against the chances of their faces."""
    plain = _plain(rests)
    in_play = [rest for rest in plain if not _is_spare(hypothesis, rest)]
    yield 1, in_play
    if len(in_play) < len(plain):
        yield priors.SOMETIMES, plain
    if len(plain) < len(rests):
        yield priors.OFTEN, [e for e in rests if e in in_play or e not in plain]


def _plain(rests: Sequence[Rest]) -> list[Rest]:
    return [rest for rest in rests if rest.real > 0.5]


def _is_spare(hypothesis: Hypothesis, rest: Rest) -> bool:
    """Whether it was lying there, and no part of play, when the last throw landed."""
    return rest.began < hypothesis.landed and any(die.rest == rest.id for die in hypothesis.stray)


def _kept(hypothesis: Hypothesis, rests: Sequence[Rest], faces: Faces) -> tuple[Assignment, ...]:
    """A rest for each of these faces. Of two that show one face, it has lain there longer."""
    dice, found = hypothesis.thrown + hypothesis.kept, list[Assignment]()
    for face in faces:
        free = (e for e in rests if e.face == face and all(e is not each.rest for each in found))
        taken = {each.source for each in found}
        source = next((i for i, e in enumerate(dice) if e.face == face and i not in taken), -1)
        found.append(Assignment(min(free, key=lambda e: e.began), "unmoved", source))
    return tuple(found)
