"""What each event at the table does to an explanation."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.edits import inference
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import KeptBy, Throw
from scorekeeper.referee import probabilities as p
from scorekeeper.referee.arrivals import Arrival
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.explanation import Call, Die, Explanation
from scorekeeper.referee.keeps import Fit
from scorekeeper.referee.scene import Landing
from scorekeeper.referee.ways import Position, Way, throw_id
from scorekeeper.rules.scoring import UNSEEN, Faces

MOST_STRAY = 8


def moved(explanation: Explanation, arrivals: Sequence[Arrival]) -> Explanation:
    """Dice have come to lie elsewhere, which changes nothing in the game."""
    if not arrivals:
        return explanation
    dice = [*explanation.thrown, *explanation.kept, *explanation.stray]
    thrown, kept = len(explanation.thrown), len(explanation.thrown) + len(explanation.kept)
    for rest, how, _, source, far, *_ in arrivals:
        if source >= 0:
            was = dice[source]
            dice[source] = Die(
                rest.face if rest.faces[was.face - 1] < 0.02 else was.face,
                rest.id,
                far or was.set_aside,
            )
        elif how != "no die":
            dice.append(Die(rest.face, rest.id))
    stray = tuple(dice[kept:][-MOST_STRAY:])
    tidied = max(
        [explanation.tidied, *(each.rest.began for each in arrivals if each.how == "tidied")]
    )
    return replace(
        explanation,
        thrown=tuple(dice[:thrown]),
        kept=tuple(dice[thrown:kept]),
        stray=stray,
        tidied=tidied,
    )


def tipped(explanation: Explanation, arrivals: Sequence[Arrival]) -> Explanation:
    for each in (each for each in arrivals if each.how == "tipped"):
        explanation = thrown_again(explanation, [each.rest], [each.source], (each.rest.face,))
    return explanation


def thrown(
    explanation: Explanation,
    way: Way,
    fit: Fit,
    landing: Landing,
    rests: Sequence[Rest],
    plain: bool,
    faces: Faces,
) -> Explanation:
    """A new throw. `plain` says that another arm was plainly seen to make it."""
    rests, faces = _left_to_right(rests, faces)
    query = Query.ROLLED_OUT if len(faces) < way.count else Query.NONE
    throw = inference.padded(Throw(faces).queried(query), way.count)
    game = explanation.position.thrown(way, throw, landing.first_id, plain)
    move, time = throw_id(landing.first_id), min(rest.began for rest in rests)
    ids = tuple(rest.id for rest in rests)
    call = Call(move, time, way.player, throw.faces, ids, way.kept, way.goes_on, True, _worth(game))
    clear = sum(p.clear(rest.clearance) for rest in rests) > 0.35 * len(rests)
    habits = fit.habits._replace(
        rolls_clear=fit.habits.rolls_clear.after(clear),
        zone=fit.habits.zone.after(rest.place for rest in rests),
    )
    return replace(
        explanation,
        position=Position(game),
        thrown=() if game.turns[-1].moves[-1].id != move else tuple(map(Die, faces, ids)),
        landed=time,
        accounted=time,
        kept=fit.kept,
        stray=explanation.stray if way.goes_on else (),
        calls=(*explanation.calls, call),
        habits=habits,
    )


def joined(explanation: Explanation, rests: Sequence[Rest], faces: Faces) -> Explanation:
    """Dice that were missing from the last throw have turned up."""
    seen = len(explanation.thrown)
    return thrown_again(explanation, rests, range(seen, seen + len(rests)), faces)


def thrown_again(
    explanation: Explanation, rests: Sequence[Rest], places: Sequence[int], faces: Faces
) -> Explanation:
    """These dice take these places in the last throw."""
    last = explanation.position.last
    assert last
    dice, shown = dict(enumerate(explanation.thrown)), list(last.throw.faces)
    for rest, place, face in zip(rests, places, faces, strict=True):
        dice[place], shown[place] = Die(face, rest.id), face
    answered = UNSEEN not in shown and last.throw.doubts.query in (Query.ROLLED_OUT, Query.COUNT)
    throw = replace(
        last.throw,
        faces=tuple(shown),
        kept=None,
        kept_by=KeptBy.ASSUMED,
    ).unsure_of(tuple(each for each in last.throw.doubts.unsure if each[0] not in places))
    if answered:
        throw = throw.queried(Query.NONE)
    game, calls = explanation.game.change(last.move.id, throw), explanation.calls
    was = next((each for each in calls if each.move == last.move.id), None)
    call = (was or Call(last.move.id, rests[0].began, last.move.player, (), ()))._replace(
        faces=throw.faces, rests=tuple(die.rest for die in dice.values()), worth=_worth(game)
    )
    return replace(
        explanation,
        position=Position(game),
        thrown=tuple(dice.values()),
        landed=max(rest.began for rest in rests),
        calls=tuple(sorted([*(each for each in calls if each is not was), call])),
    )


def unexplained(
    explanation: Explanation, landing: Landing, rests: Sequence[Rest], faces: Faces
) -> Explanation:
    """A throw that no rule fits is noted and asked about, but not scored."""
    rests, faces = _left_to_right(rests, faces)
    move, game = throw_id(landing.first_id), replace(explanation.game, next_id=landing.first_id)
    game = replace(
        game.add(Throw(faces, stray=True).queried(Query.COUNT), move), next_id=MoveId(move + 1)
    )
    ids = tuple(rest.id for rest in rests)
    call = Call(move, rests[0].began, game.turn.player, faces, ids, counts=False)
    lying = put_down(explanation, rests, faces)
    return replace(
        lying, position=Position(game), accounted=call.time, calls=(*explanation.calls, call)
    )


def put_down(explanation: Explanation, rests: Sequence[Rest], faces: Faces) -> Explanation:
    dice = map(Die, faces, (rest.id for rest in rests))
    return replace(explanation, stray=(*explanation.stray, *dice)[-MOST_STRAY:])


def _left_to_right(rests: Sequence[Rest], faces: Faces) -> tuple[list[Rest], Faces]:
    pairs = sorted(zip(rests, faces, strict=True), key=lambda pair: pair[0].place)
    return [rest for rest, _ in pairs], tuple(face for _, face in pairs)


def _worth(game: Game) -> tuple[int, int]:
    turn = game.turns[-1]
    return turn.points - (turn.throws[-1].keep.points if turn.throws else 0), turn.points
