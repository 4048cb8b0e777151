"""The chance that each recent turn's score is wrong, and the marks that put it to the players."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.edits import replay, rivals
from scorekeeper.game.doubts import Doubts, Query, Unsure
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Rival, Throw
from scorekeeper.referee.hypothesis import Hypothesis, SeenThrow
from scorekeeper.referee.likelihoods import TRUST, logistic, logit
from scorekeeper.referee.scene import Scene
from scorekeeper.rules.scoring import UNSEEN, Faces

ASK = 0.2  # the chance of a wrong score at which a question is worth a tap
LEAST_SHARE = 2 / 3  # of the rivals' probability, however well the dice fitted otherwise
MOST_RIVALS = 3
LEAST_RIVAL = 0.1  # as a share of the first rival's weight


class Mark(NamedTuple):
    """A question, to be stored on one throw."""

    move: MoveId
    query: Query = Query.NONE
    rivals: tuple[Rival, ...] = ()
    unsure: Unsure = ()
    stray: Faces = ()  # the dice, if they are not in the game

    def on(self, game: Game) -> Game:
        if self.stray:
            game = replay.with_stray(game, Throw(self.stray, stray=True), self.move)
        throw = game.throw(self.move)
        if throw is None:
            return game
        unsure = tuple(dict(throw.doubts.unsure + self.unsure).items())
        marked = replace(throw, doubts=Doubts(unsure, throw.doubts.query or self.query))
        return game.with_moves(
            replace(e, action=marked, rivals=self.rivals or e.rivals) if e.id == self.move else e
            for e in game.moves
        )


class Doubt(NamedTuple):
    """About one turn of the likeliest hypothesis."""

    turn: int  # its place in the game
    rivals: list[Hypothesis]  # those whose scores first differ there, the likeliest first
    surprise: float  # how badly the worst of its landings fitted any hypothesis

    @property
    def share(self) -> float:
        return sum(each.weight for each in self.rivals)

    @property
    def evidence(self) -> tuple[float, float]:
        return logit(self.share), self.surprise

    @property
    def chance_wrong(self) -> float:
        """Calibrated on simulated games. It is high with no rival, if nothing fitted."""
        return max(logistic(TRUST.wrong, self.evidence), LEAST_SHARE * self.share)


def agreement(beam: Sequence[Hypothesis]) -> float:
    """The share of the probability that has the likeliest's scores, and its dice still to come."""
    best = beam[0]
    return sum(e.weight for e in beam if (e.scores, e.missing) == (best.scores, best.missing))


def doubts(beam: Sequence[Hypothesis], scene: Scene) -> list[Doubt]:
    """One for each turn that is not settled."""
    best, found = beam[0], defaultdict[int, list[Hypothesis]](list)
    for rival in beam[1:]:
        pairs = zip_longest(best.scores.items(), rival.scores.items())
        if differing := next((pair for pair in pairs if pair[0] != pair[1]), None):
            found[(differing[0] or differing[1])[0]].append(rival)
    turns = best.game.turns
    firsts = {i: turns[i].throws[0].move.id for i in best.scores if turns[i].throws}
    open_ = [
        i
        for i, first in firsts.items()
        if best.throws and turns[i].moves[-1].id >= best.throws[0].move
    ]

    def surprise(turn: int) -> float:
        first, end = firsts.get(turn, math.inf), firsts.get(turn + 1, math.inf)
        return max((its for move, its in scene.surprises.items() if first <= move < end), default=0)

    return [Doubt(turn, found[turn], surprise(turn)) for turn in sorted({*open_, *found})]


def marks(beam: Sequence[Hypothesis], scene: Scene) -> Iterator[Mark]:
    for doubt in doubts(beam, scene):
        if doubt.chance_wrong >= ASK:
            yield from _marks(beam[0], doubt, scene)


def _marks(best: Hypothesis, doubt: Doubt, scene: Scene) -> Iterator[Mark]:
    others = _distinct(doubt.rivals)
    if not others:
        yield Mark(best.game.turns[doubt.turn].throws[-1].move.id, Query.TURN)
        return
    start = best.game.turns[doubt.turn].moves[0].id if doubt.turn < len(best.game.turns) else 0
    ours, theirs = _parting(best, others[0], start)
    versions = tuple(rivals.between(best.game, each.game) for each in others)
    if ours is None:
        assert theirs
        yield Mark(theirs.move, Query.PUT_DOWN, versions, stray=tuple(filter(None, theirs.faces)))
    elif (
        theirs
        and (ours.rests, ours.player) == (theirs.rests, theirs.player)
        and _misread(ours, theirs)
    ):
        rests = ((i, scene.rests.get(ours.rests[i])) for i in _misread(ours, theirs))
        yield Mark(ours.move, unsure=tuple((i, (e and e.doubt) or "unclear") for i, e in rests))
    else:
        yield Mark(ours.move, Query.TURN, versions)


def _distinct(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The likeliest for each set of scores."""
    groups = defaultdict[object, list[Hypothesis]](list)
    for each in hypotheses:
        groups[tuple(each.scores.values())].append(each)
    weighed = sorted(
        ((sum(e.weight for e in own), own[0]) for own in groups.values()), key=lambda e: -e[0]
    )
    return [each for weight, each in weighed[:MOST_RIVALS] if weight >= LEAST_RIVAL * weighed[0][0]]


def _parting(
    best: Hypothesis, rival: Hypothesis, start: int
) -> tuple[SeenThrow | None, SeenThrow | None]:
    """The first throw from `start` on of which they make something else, as each has it."""
    ours, theirs = ({e.move: e for e in each.throws if e.counts} for each in (best, rival))
    moves = sorted(ours.keys() | theirs.keys(), key=lambda move: (move < start, move))
    gists = {
        move: [e[move].signature if move in e else None for e in (ours, theirs)] for move in moves
    }
    move = next((move for move, (a, b) in gists.items() if a != b), moves[0])
    return ours.get(move), theirs.get(move)


def _misread(ours: SeenThrow, theirs: SeenThrow) -> list[int]:
    pairs = zip(ours.faces, theirs.faces, strict=False)
    return [i for i, (a, b) in enumerate(pairs) if a != b and UNSEEN not in (a, b)]
