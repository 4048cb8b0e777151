"""A question is a mark on a throw. Once shown, it stays as it is until it is answered or moot."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from scorekeeper.game.doubts import Doubts, Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Move, Throw
from scorekeeper.game.turn import Turn
from scorekeeper.referee.asking.doubts import Doubt
from scorekeeper.referee.decoding.beam import Beam

MOOT = 0.03  # the chance of a wrong score under which later play has answered a question

Mark = tuple[MoveId, Throw]  # a throw as it is to be shown, with its doubts


def standing(game: Game, shown: Game, beam: Beam, doubts: Mapping[int, Doubt]) -> Iterator[Mark]:
    """The marks that have been `shown`, less those that later play has answered or outdated."""
    seen = {throw.move for each in beam for throw in each.throws}
    for move in (each for each in shown.moves if each.id in seen):
        was, now = move.action, game.throw(move.id)
        if not (isinstance(was, Throw) and was.doubts):
            continue
        thrower = beam[0].position.throwers.get(move.id)
        other = sum(e.weight for e in beam if e.position.throwers.get(move.id) != thrower)
        throwers = was.doubts.throwers if other >= MOOT else ()
        if now is None and throwers:
            yield (
                move.id,
                Throw(was.seen, stray=True, doubts=Doubts((), Query.PUT_DOWN, (), throwers)),
            )
        elif now and (now.faces == was.faces or was.doubts.scores):
            turn = game.find(move.id)[0]
            own = _about_its_turn(move, was.doubts, now.doubts, turn, doubts.get(game.place(turn)))
            yield move.id, replace(now, doubts=replace(own, throwers=throwers))


def is_answered(turn: Turn) -> bool:
    return any(each.move.accepted for each in turn.throws)


def marked(game: Game, marks: Iterable[Mark]) -> Game:
    """The game with these throws. One that it lacks goes in before the moves that came later."""
    for move, throw in list(marks):
        if (was := game.throw(move)) is None:
            game = _with_stray(game, throw, move)
        elif was != throw:
            game = game.change(move, throw)
    return game


def _about_its_turn(
    move: Move, was: Doubts, now: Doubts, turn: Turn, doubt: Doubt | None
) -> Doubts:
    """`now` are the hypothesis's own doubts, such as that a die is missing."""
    query = Query.NONE if now.query == Query.TURN else now.query
    if doubt is None or is_answered(turn):
        return Doubts(query=query)
    unsure = tuple(each for each in was.unsure if each in doubt.unsure)
    same_question = was.scores and turn.ending and turn.player == move.player
    if same_question and (doubt.chance_wrong >= MOOT or doubt.is_idle or was.query != Query.TURN):
        return Doubts(unsure, was.query, was.scores)
    return Doubts(unsure, query)


def _with_stray(game: Game, stray: Throw, move_id: MoveId) -> Game:
    moves = game.moves
    later = next((i for i, move in enumerate(moves) if move.id > move_id), len(moves))
    if later < len(moves):
        added = replace(moves[later], id=move_id, action=stray, accepted=False)
        return game.with_moves([*moves[:later], added, *moves[later:]])
    return replace(game, next_id=move_id).add(stray, move_id)
