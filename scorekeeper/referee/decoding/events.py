"""What each event at the table does to a hypothesis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.edits.splicing import caught_up
from scorekeeper.game.continuations import Continuation
from scorekeeper.game.doubts import Query
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import KeptBy, Throw
from scorekeeper.referee.decoding.association import Assignment
from scorekeeper.referee.decoding.hypothesis import Hypothesis, SeenThrow, Track
from scorekeeper.referee.decoding.likelihoods import Signs
from scorekeeper.referee.decoding.position import Position, throw_id
from scorekeeper.referee.decoding.scene import Scene
from scorekeeper.referee.evidence import Rest
from scorekeeper.rules.scoring import UNSEEN, Faces

SET_ASIDE = 1.5  # die widths
JUST_LANDED = 1.5  # seconds
MOST_STRAY = 8
OTHER_FACE = 0.02  # a moved die whose old face is no likelier than this has been turned over


class Meaning(NamedTuple):
    """An event that some dice may be, given their faces."""

    prior: float  # by what people do
    signs: Signs
    event: Callable[[Faces], Hypothesis]
    scored: bool = True  # so that its faces matter


def moved(hypothesis: Hypothesis, assignments: Sequence[Assignment], scene: Scene) -> Hypothesis:
    """Dice have come to lie elsewhere. Only one that has tipped as it landed changes the game."""
    if not assignments:
        return hypothesis
    dice, last = list(hypothesis.dice), hypothesis.position.last
    thrown, kept = len(hypothesis.thrown), len(hypothesis.thrown) + len(hypothesis.kept)
    keepable = {face for keep in last.legal for face in keep.faces} if last else set()
    for rest, role, source in assignments:
        if source >= 0:
            was, lay = dice[source], scene.rests.get(dice[source].rest)
            far = role == "moved" and lay and math.dist(lay.place, rest.place) > SET_ASIDE
            face = rest.face if rest.faces[was.face - 1] < OTHER_FACE else was.face
            dice[source] = Track(face, rest.id, was.set_aside or bool(far and was.face in keepable))
        elif role == "dropped" and (held := in_hand(hypothesis, dice, scene, rest.began)):
            dice[held[0]] = Track(rest.face, rest.id)
        else:
            dice.append(Track(rest.face, rest.id))
    after = replace(
        hypothesis,
        thrown=tuple(dice[:thrown]),
        kept=tuple(dice[thrown:kept]),
        stray=tuple(dice[kept:][-MOST_STRAY:]),
    )
    for rest, role, source in assignments:
        if role != "knocked" or source < 0 or dice[source].face == hypothesis.dice[source].face:
            continue
        if source < thrown and rest.began < hypothesis.landed + JUST_LANDED:
            after = thrown_again(after, [rest], [source], (rest.face,))
        else:
            after = replace(after, habits=after.habits.after("knocks over", 1, 0))
    return after


def dropped(hypothesis: Hypothesis, rests: Sequence[Rest], scene: Scene) -> Hypothesis:
    """Dice have tumbled that count for nothing."""
    after = moved(hypothesis, [Assignment(rest, "dropped") for rest in rests], scene)
    return replace(after, habits=after.habits.after("drops dice", 1, 0))


def thrown(
    hypothesis: Hypothesis,
    continuation: Continuation,
    first_id: MoveId,
    rests: Sequence[Rest],
    faces: Faces,
) -> Hypothesis:
    rests, faces = _left_to_right(rests, faces)
    query = Query.ROLLED_OUT if len(faces) < continuation.count else Query.NONE
    throw = Throw(faces).queried(query).padded(continuation.count)
    move, time, ids = throw_id(first_id), min(e.began for e in rests), [e.id for e in rests]
    game = continuation.thrown(hypothesis.game, throw, move, first_id)
    return replace(
        hypothesis,
        position=Position(game),
        thrown=tuple(map(Track, faces, ids)) if game.throw(move) else (),
        throws=(*hypothesis.throws, SeenThrow(move, time, tuple(ids))),
        landed=time,
        last_thrown=time,
    )


def thrown_again(
    hypothesis: Hypothesis, rests: Sequence[Rest], places: Sequence[int], faces: Faces
) -> Hypothesis:
    """These dice take these places in the last throw, whose dice there were void or missing.

    Any places that are left over are the last, and their dice are yet to come.
    """
    last = hypothesis.position.last
    assert last
    dice, shown = dict(enumerate(hypothesis.thrown)), list(last.throw.faces)
    for rest, place, face in zip(rests, places, faces, strict=False):
        dice[place], shown[place] = Track(face, rest.id), face
    for place in places[len(rests) :]:
        dice.pop(place, None)
        shown[place] = UNSEEN
    unsure = tuple(each for each in last.throw.doubts.unsure if each[0] not in places)
    throw = replace(last.throw, faces=tuple(shown), kept=None, kept_by=KeptBy.ASSUMED)
    if len(rests) < len(places):
        throw = throw.queried(Query.ROLLED_OUT)
    elif UNSEEN not in shown and throw.doubts.query in (Query.ROLLED_OUT, Query.COUNT):
        throw = throw.queried(Query.NONE)
    game = hypothesis.game.change(last.move.id, throw.unsure_of(unsure))
    others = [each for each in hypothesis.throws if each.move != last.move.id]
    was = next((each for each in hypothesis.throws if each.move == last.move.id), None)
    time = was.time if was else rests[0].began
    entry = SeenThrow(last.move.id, time, tuple(die.rest for die in dice.values()))
    return replace(
        hypothesis,
        position=Position(caught_up(game, game.find(last.move.id)[0])),
        thrown=tuple(dice.values()),
        throws=tuple(sorted([*others, entry])),
        landed=max(rest.began for rest in rests),
    )


def unexplained(
    hypothesis: Hypothesis, first_id: MoveId, rests: Sequence[Rest], faces: Faces
) -> Hypothesis:
    """A throw that no rule fits is noted and asked about, but not scored."""
    rests, faces = _left_to_right(rests, faces)
    move, ids = throw_id(first_id), tuple(rest.id for rest in rests)
    stray = Throw(faces, stray=True).queried(Query.COUNT)
    game = replace(
        replace(hypothesis.game, next_id=first_id).add(stray, move), next_id=MoveId(move + 1)
    )
    entry = SeenThrow(move, rests[0].began, ids)
    return replace(
        hypothesis,
        position=Position(game),
        stray=(*hypothesis.stray, *map(Track, faces, ids))[-MOST_STRAY:],
        throws=(*hypothesis.throws, entry),
        last_thrown=entry.time,
    )


def in_hand(hypothesis: Hypothesis, dice: Sequence[Track], scene: Scene, time: float) -> list[int]:
    """Which of the dice have been picked up by then. Those that could not be kept come first."""
    rests = {i: rest for i, die in enumerate(dice) if (rest := scene.rests.get(die.rest))}
    gone = [i for i, rest in rests.items() if not scene.lies(rest, time)]
    last = hypothesis.position.last
    keepable = last.keep.faces if last else ()
    return sorted(gone, key=lambda i: (i >= len(hypothesis.thrown), dice[i].face in keepable))


def _left_to_right(rests: Sequence[Rest], faces: Faces) -> tuple[list[Rest], Faces]:
    pairs = sorted(zip(rests, faces, strict=True), key=lambda pair: pair[0].place)
    return [rest for rest, _ in pairs], tuple(face for _, face in pairs)
