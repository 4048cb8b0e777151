"""The chance that each open turn's score is wrong, and the one fact that would settle it."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from scorekeeper.game.doubts import Unsure
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.referee.decoding.beam import Beam
from scorekeeper.referee.decoding.facts import Scored
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.likelihoods import TRUST
from scorekeeper.referee.decoding.scene import Scene

Key = TypeVar("Key", bound=Hashable)

IDLE_SHARE = 0.05  # at which dice that may have been idle are asked about
MOST_ANSWERS = 4
LEAST_ANSWER = 0.05  # as a share of the likeliest rival answer's weight


class Rival(NamedTuple):
    hypothesis: Hypothesis
    throw: MoveId | None  # that it gives to someone else, if it differs in more than a score
    idle: bool  # it counts a throw that the likeliest sets aside, or sets aside its farkle


class Doubt(NamedTuple):
    """About one turn of the likeliest hypothesis."""

    turn: int  # its place among the open turns
    rivals: list[Rival]  # those whose scorepads first differ there, the likeliest first
    unsure: Unsure = ()  # the dice of its last throw that the reader doubts, and that would tell

    @property
    def share(self) -> float:
        return sum(each.hypothesis.weight for each in self.rivals)

    @property
    def chance_wrong(self) -> float:
        """That a rival is right, or else that none of the hypotheses is."""
        return 1 - (1 - self.share) * (1 - TRUST.none_fits)

    @property
    def throw(self) -> MoveId | None:
        """The throw whose thrower is in doubt, if that is more of the doubt than the score is."""
        weighed = _heaviest(self.rivals, lambda each: each.throw, lambda e: e.hypothesis.weight)
        return next(iter(weighed), None)

    @property
    def is_idle(self) -> bool:
        """Whether the score may well hang on dice that were only dropped or passed on."""
        return sum(each.hypothesis.weight for each in self.rivals if each.idle) >= IDLE_SHARE


def agreement(beam: Beam) -> float:
    """The share of the probability that has the likeliest's stake, and its dice still to come."""
    return sum(each.weight for each in beam if each.position.state == beam[0].position.state)


def standing(beam: Beam) -> float:
    """The share of the probability in which the likeliest's last turn has ended as it has."""
    return sum(each.weight for each in beam if each.position.state[0] == beam[0].position.state[0])


def doubts(beam: Beam, scene: Scene) -> list[Doubt]:
    """One for each open turn that the camera has seen, or that only a rival has."""
    best, found = beam[0], defaultdict[int, list[Rival]](list)
    for other in beam[1:]:
        if parting := _parting(best, other):
            found[parting[0]].append(parting[1])
    seen, turns = {each.move for each in best.throws}, enumerate(best.game.turns)
    own = {i for i, turn in turns if any(each.move.id in seen for each in turn.throws)}
    return [
        Doubt(i, found[i], _unsure(best, i, found[i], scene)) if i in own else Doubt(i, found[i])
        for i in sorted({*own, *found})
    ]


def scores(game: Game, turn: Turn, beam: Beam) -> tuple[int | None, ...]:
    """What this turn may have scored, the least first."""
    same = Scored.of(game, turn, None)
    versions = [(its, each.weight) for each in beam if (its := same.turn(each.game))]
    others = (e for e in versions if e[0].score != turn.score)
    likely = _answers(score_of(turn), _heaviest(others, lambda e: score_of(e[0]), lambda e: e[1]))
    return tuple(sorted(likely, key=lambda points: -1 if points is None else points))


def score_of(turn: Turn) -> int | None:
    """As the players would give it: the points that it banked, or None for a farkle."""
    return None if turn.ending == Ending.FARKLE or turn.maybe_farkle else turn.score


def throwers(throw: MoveId, beam: Beam) -> tuple[PlayerId | None, ...]:
    """Who may have made this throw, with nobody last."""
    weighed = _heaviest(beam, lambda e: e.position.throwers.get(throw), lambda e: e.weight)
    ours = beam[0].position.throwers.get(throw)
    likely = _answers(ours, {each: its for each, its in weighed.items() if each != ours})
    return tuple(sorted(likely, key=lambda player: player or math.inf))


def _unsure(best: Hypothesis, turn: int, rivals: Sequence[Rival], scene: Scene) -> Unsure:
    last, found = best.game.turns[turn].throws[-1], dict[int, str]()
    seen = next((each for each in best.throws if each.move == last.move.id), None)
    for rival in (each.hypothesis for each in rivals if seen in each.hypothesis.throws):
        theirs = rival.game.throw(last.move.id)
        rests = (scene.rests.get(each) for each in seen.rests) if seen else ()
        dice = enumerate(zip(rests, last.throw.faces, theirs.faces if theirs else (), strict=False))
        found |= {i: rest.doubt for i, (rest, a, b) in dice if a != b and rest and rest.doubt}
    return tuple(sorted(found.items()))


def _parting(best: Hypothesis, other: Hypothesis) -> tuple[int, Rival] | None:
    """The first turn on which two scorepads differ, and how."""
    ours, theirs = best.position.throwers, other.position.throwers
    begun = [[turn for turn in each.game.turns if turn.begun] for each in (best, other)]
    for own, its in zip_longest(*begun):
        place = best.game.place(own) if own else len(best.game.turns)
        throws = sorted(e.move.id for turn in (own, its) if turn for e in turn.throws)
        differing = [move for move in throws if ours.get(move) != theirs.get(move)]
        if not (own and its and own.player == its.player):
            return place, Rival(other, next(iter(differing), None), False)
        # A score says more than a thrower does, but is known only once the turn has ended.
        moved = next((move for move in differing if move in ours and move in theirs), None)
        if own.score != its.score and (not moved or (own.ending and its.ending)):
            farkled = own.ending == Ending.FARKLE
            idle = any(e not in ours or (farkled and e not in theirs) for e in differing)
            return place, Rival(other, None, idle)
        if moved:
            return place, Rival(other, moved, False)
    return None


Item = TypeVar("Item")


def _heaviest(
    items: Iterable[Item], key: Callable[[Item], Key], weight: Callable[[Item], float]
) -> dict[Key, float]:
    weights = defaultdict[Key, float](float)
    for item in items:
        weights[key(item)] += weight(item)
    return dict(sorted(weights.items(), key=lambda each: -each[1]))


def _answers(first: Key, others: dict[Key, float]) -> tuple[Key, ...]:
    """The answer that stands, and the likeliest others."""
    least = LEAST_ANSWER * max(others.values(), default=0)
    likely: Sequence[Key] = [each for each, its in others.items() if its >= least and each != first]
    return (first, *likely)[:MOST_ANSWERS]
