"""Edits within one turn: a die, a keep or a throw. No other turn's player or dice change."""

from dataclasses import replace

from scorekeeper.edits import turns
from scorekeeper.edits.splicing import (
    caught_up,
    counts,
    forced,
    mended,
    next_played,
    refuse_if_too_many,
    spliced,
)
from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game.continuations import before, explain
from scorekeeper.game.doubts import Doubts, Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import (
    Aside,
    Bank,
    CrossedOut,
    Farkle,
    Join,
    KeptBy,
    Leave,
    Move,
    Rename,
    Stake,
    TakeTurn,
    Throw,
    Total,
)
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import UNSEEN, Faces

# A correction answers these.
ABOUT_THE_DICE = Query.COUNT, Query.ROLLED_OUT, Query.DICE, Query.SLOW


def keep(game: Game, move_id: MoveId, faces: Faces) -> Game:
    """The game with these dice kept from a throw. An illegal keep raises `IllegalMove`."""
    turn, throw = _throw(game, move_id)
    changed = game.change(move_id, replace(throw, kept=faces, kept_by=KeptBy.CHOSEN, lapsed=None))
    known = {fault.reason for fault in turn.faults}
    if new := [fault for fault in changed.find(move_id)[0].faults if fault.reason not in known]:
        raise IllegalMove(new[0].reason)
    return changed


def correct(game: Game, move_id: MoveId, die: int, face: int | None, doubt: str = "") -> Game:
    """Sets one die's face, or with None takes the die out.

    A `die` one past the last adds a die. A `doubt` leaves the die in question, for that reason.
    """
    _, throw = _throw(game, move_id)
    size = len(throw.faces)
    if not 0 <= die < size + (face is not None and size < game.rules.dice):
        raise Refused("That throw has no such die.")
    faces = (*throw.faces[:die], *([face] if face else []), *throw.faces[die + 1 :])
    if not any(faces):
        return discard(game, move_id)
    shift = face is None
    unsure = tuple((i - (shift and i > die), why) for i, why in throw.doubts.unsure if i != die)
    unsure += ((die, doubt),) if doubt else ()
    right = replace(throw, faces=faces).unsure_of(unsure)
    if throw.doubts.query in ABOUT_THE_DICE and not throw.stray and UNSEEN not in faces:
        right = right.queried(Query.NONE)
    return _put(game, move_id, right)


def add_throw(game: Game, move_id: MoveId, faces: Faces) -> Game:
    """Adds a missed throw to the turn that holds this move, at the latest place where it fits."""
    turn, move = game.find(move_id)
    if why := why_not_add_throw(turn):
        raise Refused(why)
    refuse_if_too_many(game, Throw(faces))
    missed, moves = Move(game.next_id, move.turn, move.player, Throw(faces)), turn.moves
    ends = (i for i, each in enumerate(moves) if isinstance(each.action, Bank | Farkle))
    places = [next(ends, len(moves)), *(i for i in reversed(range(len(moves))) if counts(moves[i]))]
    tried = (mended(game, turn, [*moves[:i], missed, *moves[i:]]) for i in places)
    return min(tried, key=lambda each: len(each.find(missed.id)[0].faults))


def why_not_add_throw(turn: Turn) -> str | None:
    if turn.crossed_out:
        return "That turn is crossed out. Bring it back first."
    if any(isinstance(move.action, Total) for move in turn.moves):
        return "That turn is written as its total. Change the total instead."
    if turn.ending in (Ending.LEFT, Ending.CUT_SHORT, Ending.TOO_LATE):
        return "That turn was not played out, so no throw can be added to it."
    return None


def discard(game: Game, move_id: MoveId) -> Game:
    """The game without this move counting. A throw stays in it, as a stray one.

    Discarding a turn's only throw removes the turn. Discarding the newest throw also takes back any
    bank that it implied.
    """
    turn, move = game.find(move_id)
    if isinstance(move.action, Join | Leave | Rename):
        raise Refused("That is not a move of play. Change who is playing under Players.")
    if move not in turn.moves or isinstance(move.action, CrossedOut):
        return game
    others = [each for each in turn.moves if each is not move]
    if not isinstance(move.action, Throw):
        return _without(game, turn, move)
    stray = replace(move.action, stray=True).queried(Query.NONE)
    if move.action.stray:
        return game.change(move_id, stray)
    if any(counts(each) or isinstance(each.action, Total | Stake | Farkle) for each in others):
        goes_on = any(map(counts, turn.moves[: turn.moves.index(move)]))
        return _put(loosen_keep_before(game, move_id) if goes_on else game, move_id, stray)
    if _is_newest(game, move_id):
        return with_notes_since(before(game, move_id).add(stray, move_id), game, move_id)
    return turns.remove(game.change(move_id, move.action.queried(Query.NONE)), move_id)


def count(game: Game, move_id: MoveId) -> Game:
    """The game with a stray throw counting. The newest is entered as if just thrown."""
    turn, move = game.find(move_id)
    if turn.ending == Ending.REMOVED and move not in turn.moves:
        game = turns.restore(game, move_id)
        if not (back := game.throw(move_id)) or not back.stray:
            return game
    _, throw = _throw(game, move_id)
    if not throw.stray:
        raise Refused("That throw counts already.")
    refuse_if_too_many(game, throw)
    throw = replace(throw, stray=False).queried(Query.NONE)
    if not _is_newest(game, move_id):
        return _put(game, move_id, throw)
    earlier = before(game, move_id)
    counted = explain(earlier, throw, move_id) or forced(earlier, throw, move_id)
    return with_notes_since(counted, game, move_id)


def as_seen(game: Game, move_id: MoveId) -> Game:
    """The game with this throw's unseen dice dropped, so that the keep before it is larger."""
    _, throw = _throw(game, move_id)
    if not throw.seen:
        return discard(game, move_id)
    return _put(game, move_id, replace(throw, faces=throw.seen).queried(Query.NONE))


def accept(game: Game, move_id: MoveId) -> Game:
    """The game with this move's question closed, and its best guess left standing.

    If the throw and one of its dice are both in question, only the throw's question is closed.
    """
    _, move = game.find(move_id)
    action = move.action
    if isinstance(action, Throw):
        whole = action.doubts.query or action.doubts.throwers
        action = replace(action, doubts=Doubts(action.doubts.unsure if whole else ()))
    agreed = replace(move, action=action, accepted=True)
    return game.with_moves(agreed if each.id == move_id else each for each in game.moves)


def accept_turn(game: Game, turn: Turn) -> Game:
    """The game with every question about this turn closed, but for any seat that it passed over."""

    def agreed(move: Move) -> Move:
        action = move.action
        sure = replace(action, doubts=Doubts()) if isinstance(action, Throw) else action
        return replace(move, action=sure, accepted=move.accepted or action != TakeTurn())

    return spliced(game, turn, map(agreed, turn.moves))


def loosen_keep_before(game: Game, move_id: MoveId) -> Game:
    """The game with the keep before this throw made only a likely one, unless it was chosen."""
    turn = before(game, move_id).turn
    last = turn.throws[-1] if turn.throws else None
    if last is None or last.throw.kept is None or last.throw.kept_by == KeptBy.CHOSEN:
        return game
    likely = (last.throw.kept, *last.throw.likely_keeps)
    return game.change(last.move.id, replace(last.throw, kept=None, likely_keeps=likely))


def with_notes_since(edited: Game, game: Game, move_id: MoveId) -> Game:
    """`edited`, with the asides and stray throws that came after this move in `game`."""
    moves = game.moves
    for move in moves[moves.index(game.find(move_id)[1]) + 1 :]:
        edited = edited.add(move.action, move.id)
    return edited


def _throw(game: Game, move_id: MoveId) -> tuple[Turn, Throw]:
    turn, move = game.find(move_id)
    if not isinstance(move.action, Throw):
        raise Refused("That move is not a throw.")
    if move not in turn.moves:
        raise Refused("That throw is crossed out. Bring its turn back first.")
    return turn, move.action


def _put(game: Game, move_id: MoveId, throw: Throw) -> Game:
    turn = game.find(move_id)[0]
    moves = [replace(each, action=throw) if each.id == move_id else each for each in turn.moves]
    return mended(game, turn, moves)


def _without(game: Game, turn: Turn, move: Move) -> Game:
    rest = spliced(game, turn, (each for each in turn.moves if each is not move))
    place = game.place(turn) - (len(turn.moves) == 1)
    return caught_up(rest, rest.turns[place]) if place >= 0 else rest


def _is_newest(game: Game, move_id: MoveId) -> bool:
    """Whether nothing has been played since this move."""
    turn, move = game.find(move_id)
    since = turn.moves[turn.moves.index(move) + 1 :]
    played = any(counts(each) or not isinstance(each.action, Throw | Aside) for each in since)
    removed = any(each.crossed_out for each in game.turns[game.place(turn) :])
    return not (played or removed or next_played(game, turn))
