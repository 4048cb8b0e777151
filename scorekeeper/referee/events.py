"""What each event at the table does to a hypothesis."""

import math
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.edits.splicing import caught_up
from scorekeeper.game.continuations import Continuation
from scorekeeper.game.doubts import Query
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import KeptBy, Throw
from scorekeeper.referee.association import SET_ASIDE, Assignment
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.hypothesis import Hypothesis, SeenThrow, Track
from scorekeeper.referee.position import Position, throw_id
from scorekeeper.referee.scene import Scene
from scorekeeper.rules.scoring import UNSEEN, Faces

MOST_STRAY = 8
OTHER_FACE = 0.02  # a moved die whose old face is no likelier than this has been turned over


def moved(hypothesis: Hypothesis, assignments: Sequence[Assignment], scene: Scene) -> Hypothesis:
    """Dice have come to lie elsewhere. Only one that has tipped changes the game."""
    if not assignments:
        return hypothesis
    dice = list(hypothesis.dice)
    thrown, kept = len(hypothesis.thrown), len(hypothesis.thrown) + len(hypothesis.kept)
    for rest, role, _, _, source, _ in assignments:
        if source >= 0:
            was, lay = dice[source], scene.rests.get(dice[source].rest)
            far = (
                role == "kept" and rest.how and lay and math.dist(lay.place, rest.place) > SET_ASIDE
            )
            face = rest.face if rest.faces[was.face - 1] < OTHER_FACE else was.face
            dice[source] = Track(face, rest.id, bool(far) or was.set_aside)
        elif role == "dropped" and (held := _in_hand(hypothesis, dice, scene, rest.began)):
            dice[held[0]] = Track(rest.face, rest.id)
        elif role != "no die":
            dice.append(Track(rest.face, rest.id))
    roles, habits = {each.role for each in assignments}, hypothesis.habits
    if "dropped" in roles:
        habits = habits.after("drops dice", 1, 0)
    if "tidied" in roles and hypothesis.tidied < hypothesis.landed:
        habits = habits.after("tidies", 1, 0)
    hypothesis = replace(
        hypothesis,
        thrown=tuple(dice[:thrown]),
        kept=tuple(dice[thrown:kept]),
        stray=tuple(dice[kept:][-MOST_STRAY:]),
        tidied=max([hypothesis.tidied, *(e.rest.began for e in assignments if e.role == "tidied")]),
        habits=habits,
    )
    for each in (each for each in assignments if each.role == "tipped"):
        hypothesis = thrown_again(hypothesis, [each.rest], [each.source], (each.rest.face,))
    return hypothesis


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
        habits=hypothesis.habits.after_landing(rest.place for rest in rests if rest.how),
    )


def thrown_again(
    hypothesis: Hypothesis, rests: Sequence[Rest], places: Sequence[int], faces: Faces
) -> Hypothesis:
    """These dice take these places in the last throw, whose dice there were void or missing."""
    last = hypothesis.position.last
    assert last
    dice, shown = dict(enumerate(hypothesis.thrown)), list(last.throw.faces)
    for rest, place, face in zip(rests, places, faces, strict=True):
        dice[place], shown[place] = Track(face, rest.id), face
    unsure = tuple(each for each in last.throw.doubts.unsure if each[0] not in places)
    throw = replace(last.throw, faces=tuple(shown), kept=None, kept_by=KeptBy.ASSUMED)
    if UNSEEN not in shown and throw.doubts.query in (Query.ROLLED_OUT, Query.COUNT):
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


def _in_hand(hypothesis: Hypothesis, dice: Sequence[Track], scene: Scene, time: float) -> list[int]:
    """Which of the dice have been picked up by then. Those that could not be kept come first."""
    rests = {i: rest for i, die in enumerate(dice) if (rest := scene.rests.get(die.rest))}
    gone = [i for i, rest in rests.items() if not scene.lies(rest, time)]
    last = hypothesis.position.last
    keepable = last.keep.faces if last else ()
    return sorted(gone, key=lambda i: (i >= len(hypothesis.thrown), dice[i].face in keepable))


def _left_to_right(rests: Sequence[Rest], faces: Faces) -> tuple[list[Rest], Faces]:
    pairs = sorted(zip(rests, faces, strict=True), key=lambda pair: pair[0].place)
    return [rest for rest, _ in pairs], tuple(face for _, face in pairs)
