"""Where the likeliest explanation has close rivals with other scores, as marks for its moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.edits import replay
from scorekeeper.game.doubts import Doubts, Query, Unsure
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from scorekeeper.referee import probabilities as p
from scorekeeper.referee.explanation import Call, Explanation
from scorekeeper.referee.scene import Scene
from scorekeeper.rules.scoring import UNSEEN, Faces, without


class Mark(NamedTuple):
    move: MoveId
    query: Query = Query.NONE
    rival: Faces = ()
    unsure: Unsure = ()

    def on(self, game: Game) -> Game:
        if self.query == Query.PUT_DOWN:
            stray = Throw(self.rival, stray=True).queried(self.query)
            return replay.with_stray(game, stray, self.move)
        throw = game.throw(self.move)
        if throw is None:
            return game
        unsure = tuple(dict(throw.doubts.unsure + self.unsure).items())
        asked = throw.doubts if throw.doubts.query else self
        marked = replace(throw, doubts=Doubts(unsure, asked.query, asked.rival))
        return game if marked == throw else game.change(self.move, marked)


def agreement(beam: Sequence[Explanation]) -> float:
    """The share of the probability that has the likeliest's scores."""
    scores = beam[0].scores
    return sum(each.weight for each in beam if each.scores == scores)


def marks(beam: Sequence[Explanation], scene: Scene) -> Iterator[Mark]:
    best, scores = beam[0], beam[0].scores
    weights: Counter[MoveId] = Counter()
    closest: dict[MoveId, tuple[Call | None, Call | None]] = {}
    for rival in beam[1:]:
        if rival.scores != scores and (parting := _parting(best, rival)):
            move, ours, theirs = parting
            weights[move] += rival.weight  # type: ignore[assignment]
            closest.setdefault(move, (ours, theirs))
    for move, weight in weights.items():
        if weight >= p.ASK:
            yield _mark(move, *closest[move], scene)


def _parting(
    best: Explanation, rival: Explanation
) -> tuple[MoveId, Call | None, Call | None] | None:
    """The first throw of which they make something else, as far as the scores go."""
    ours, theirs = ([call for call in each.calls if call.counts] for each in (best, rival))
    for a, b in zip_longest(ours, theirs):
        if a and b and a.move == b.move:
            if (a.player, a.worth, len(a.faces)) != (b.player, b.worth, len(b.faces)):
                return a.move, a, b
        elif a and (not b or a.move < b.move):
            return a.move, a, None
        else:
            return b.move, None, b
    return None


def _mark(move: MoveId, ours: Call | None, theirs: Call | None, scene: Scene) -> Mark:
    if ours is None:
        assert theirs
        return Mark(move, Query.PUT_DOWN, tuple(face for face in theirs.faces if face != UNSEEN))
    if theirs is None:
        return Mark(move, Query.NO_THROW)
    if without(ours.faces, theirs.faces) or len(ours.faces) != len(theirs.faces):
        if ours.rests != theirs.rests or len(ours.faces) != len(theirs.faces):
            return Mark(move, Query.DICE, theirs.faces)
        places = (i for i, face in enumerate(ours.faces) if face != theirs.faces[i])
        rests = ((i, scene.rests.get(ours.rests[i])) for i in places)
        return Mark(
            move, unsure=tuple((i, (rest and rest.doubt) or "unclear") for i, rest in rests)
        )
    if ours.goes_on != theirs.goes_on:
        return Mark(move, Query.BANK)
    if ours.player != theirs.player:
        return Mark(move, Query.THROWER)
    return Mark(move, Query.KEEP, theirs.kept_before)
