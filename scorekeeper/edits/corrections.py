"""One tap mends a slip, and keeps all play since."""

from dataclasses import replace

from scorekeeper.edits import inference
from scorekeeper.edits.replay import before, play_again, redo_from, split
from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game import seating
from scorekeeper.game.doubts import Doubts, Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import (
    Aside,
    Bank,
    Farkle,
    Join,
    KeptBy,
    Leave,
    Move,
    Rename,
    Springboard,
    TakeTurn,
    Throw,
    Total,
)
from scorekeeper.game.turn import Ending, Scored, Turn
from scorekeeper.rules.scoring import UNSEEN, Faces

LATEST_THROWS = 4
# A correction answers these.
ABOUT_THE_DICE = Query.COUNT, Query.ROLLED_OUT, Query.DICE, Query.NO_THROW, Query.SLOW


def keep(game: Game, move_id: MoveId, faces: Faces) -> Game:
    _, throw = _throw(game, move_id)
    changed = game.change(move_id, replace(throw, kept=faces, kept_by=KeptBy.CHOSEN))
    known = {fault.reason for fault in game.find(move_id)[0].faults}
    if new := [fault for fault in changed.find(move_id)[0].faults if fault.reason not in known]:
        raise IllegalMove(new[0].reason)
    return changed


def correct(game: Game, move_id: MoveId, die: int, face: int | None, doubt: str = "") -> Game:
    """Gives one die its true face, or with None takes it out. The die after the last adds one."""
    turn, throw = _throw(game, move_id)
    size = len(throw.faces)
    if not 0 <= die < size + (face is not None and size < game.rules.dice):
        raise Refused("That throw has no such die.")
    faces = (*throw.faces[:die], *([face] if face else []), *throw.faces[die + 1 :])
    if not any(faces):
        return discard(game, move_id)
    shift = face is None
    unsure = tuple((i - (shift and i > die), why) for i, why in throw.doubts.unsure if i != die)
    unsure += ((die, doubt),) if doubt else ()
    answered = throw.doubts.query in ABOUT_THE_DICE and not throw.stray and UNSEEN not in faces
    right = replace(throw, faces=faces).unsure_of(unsure)
    if answered:
        right = right.queried(Query.NONE)
    if faces != throw.faces:
        right = replace(_unkept(right), likely_keeps=())
    if len(faces) != size and (throw.stray or _recent(game, turn)):
        game = _forget_keep_before(game, move_id, chosen_too=True)
        return redo_from(game, move_id, replace(right, stray=False).queried(Query.NONE))
    changed = game.change(move_id, right)
    moves = changed.moves
    after = moves.index(changed.find(move_id)[1]) + 1
    # The new face may reopen a farkle, or explain a later throw's number of dice.
    unsettled = _ended_unpressed_on(turn, move_id) or any(map(_miscounted, moves[after:]))
    if unsettled and _recent(game, turn) and faces != throw.faces:
        return play_again(changed.with_moves(moves[:after]), moves[after:])
    return changed


def discard(game: Game, move_id: MoveId) -> Game:
    """It doesn't count: a child's stray throw, or a move that a correction left over."""
    turn, move = game.find(move_id)
    if isinstance(move.action, Join | Leave | Rename):
        raise Refused("That is not a move of play. Change who is playing under Players.")
    if not isinstance(move.action, Throw):
        return game.with_moves(each for each in game.moves if each.id != move_id)
    stray = replace(_unkept(move.action), stray=True, doubts=Doubts())
    # A stray throw can end a turn or two that never were, so the last few always count as recent.
    latest = [each for each in game.moves if isinstance(each.action, Throw)][-LATEST_THROWS:]
    if move.action.stray or not (_recent(game, turn) or move in latest):
        return game.change(move_id, stray)
    return redo_from(_forget_keep_before(game, move_id), move_id, stray)


def count(game: Game, move_id: MoveId) -> Game:
    """A stray throw counts after all."""
    _, throw = _throw(game, move_id)
    if not throw.stray:
        raise Refused("That throw counts already.")
    earlier, later = split(game, move_id)
    throw = replace(throw, faces=throw.seen, stray=False).queried(Query.NONE)
    counted = inference.explain(earlier, throw, move_id) or inference.insist(
        earlier, throw, move_id
    )
    return play_again(counted, later[1:])


def as_seen(game: Game, move_id: MoveId) -> Game:
    """No die is missing from this throw: the keep before it was larger than it seemed."""
    _, throw = _throw(game, move_id)
    whole = replace(throw, faces=throw.seen).queried(Query.NONE)
    return redo_from(_forget_keep_before(game, move_id, chosen_too=True), move_id, whole)


def fits_as_seen(game: Game, move_id: MoveId) -> bool:
    turn, throw = _throw(game, move_id)
    earlier = before(_forget_keep_before(game, move_id, chosen_too=True), move_id)
    return _recent(game, turn) and inference.explain(earlier, Throw(throw.seen)) is not None


def accept(game: Game, move_id: MoveId) -> Game:
    """The best guess was right."""
    _, move = game.find(move_id)
    action = move.action
    if isinstance(action, Throw):
        action = replace(action, doubts=Doubts())
    agreed = replace(move, action=action, accepted=True)
    return game.with_moves(agreed if each.id == move_id else each for each in game.moves)


def take_rival(game: Game, move_id: MoveId) -> Game:
    """The referee's second guess was right: about this throw's dice, or the keep before it."""
    turn, throw = _throw(game, move_id)
    if throw.doubts.query not in (Query.DICE, Query.KEEP):
        raise Refused("That throw is not in question.")
    game, earlier = accept(game, move_id), throw_before(game, move_id)
    if throw.doubts.query == Query.KEEP:
        return keep(game, earlier.move.id, throw.doubts.rival) if earlier else game
    other = Throw(throw.doubts.rival).queried(
        Query.ROLLED_OUT if UNSEEN in throw.doubts.rival else Query.NONE
    )
    if len(other.faces) != len(throw.faces):
        game = _forget_keep_before(game, move_id)
    return redo_from(game, move_id, other) if _recent(game, turn) else game.change(move_id, other)


def throw_before(game: Game, move_id: MoveId) -> Scored | None:
    """The one in this turn or the last whose keep left the dice for this throw."""
    earlier = before(game, move_id)
    turn = earlier.turn if earlier.turn.throws else earlier.last_ended
    return turn.throws[-1] if turn and turn.throws else None


def hand_over(game: Game, move_id: MoveId) -> Game:
    """Nobody pressed Bank before this throw, which was the next player's."""
    if heir(game, move_id) is None:
        raise Refused("That throw cannot have been the next player's.")
    earlier, later = split(_answer_whose(game, move_id), move_id)
    return play_again(earlier.play(Bank()), later)


def heir(game: Game, move_id: MoveId) -> PlayerId | None:
    """Who may really have made this throw, after a Bank that was forgotten."""
    turn, _ = game.find(move_id)
    index = next((i for i, scored in enumerate(turn.throws) if scored.move.id == move_id), 0)
    if not index or len(game.setup.players) == 1 or not _recent(game, turn):
        return None
    earlier = before(game, move_id)
    if earlier.turn.why_not_bank or earlier.turn.short_by:
        return None
    banked = earlier.add(Bank())
    if banked.standing.over or not inference.explain(banked, turn.throws[index].throw):
        return None
    return banked.turn.player


def carry_on(game: Game, move_id: MoveId) -> Game:
    """The turn did not end at this move: the next throw was still the same player's."""
    turn, move = game.find(move_id)
    earlier, later = split(game, move_id)
    if not isinstance(move.action, Bank):
        if turn.ending != Ending.UNFINISHED or move != turn.moves[-1]:
            raise Refused("Only a bank, or a turn that never ended, can be carried on from.")
        earlier = earlier.with_moves([*earlier.moves, move])
    later = later[1:]
    while later and isinstance(later[0].action, Springboard):
        later = later[1:]
    if (
        later
        and isinstance(throw := later[0].action, Throw)
        and (throw.doubts.query or not throw.stray)
    ):
        throw = replace(throw, faces=throw.seen, stray=False).queried(Query.NONE)
        return play_again(inference.insist(earlier, throw, later[0].id), later[1:])
    return play_again(earlier, later)


def finish(game: Game, move_id: MoveId) -> Game:
    """Banks an earlier turn that a correction left open."""
    turn, move = game.find(move_id)
    if turn.ending != Ending.UNFINISHED:
        raise Refused("That turn has ended already.")
    moves = game.moves
    moves.insert(
        moves.index(turn.moves[-1]) + 1, Move(game.next_id, move.turn, move.player, Bank())
    )
    return game.with_moves(moves)


def rewrite(game: Game, move_id: MoveId, ending: Total | Farkle) -> Game:
    """Crosses out the turn that holds this move, and writes in what it really came to."""
    turn, move = game.find(move_id)
    if turn.ending == Ending.LEFT:
        raise Refused("That player left during the turn. Undo that first.")
    if turn.ending == Ending.CUT_SHORT:
        raise Refused("The game was stopped during that turn. Undo that first.")
    # The same dice were left, so a springboard from it follows.
    if isinstance(ending, Total) and not ending.offered and (offer := turn.leaves_offer):
        ending = replace(ending, offered=(offer.points, offer.dice), held=offer.held)
    asides = [each for each in turn.moves if isinstance(each.action, Aside)]
    moves, written = game.moves, Move(game.next_id, move.turn, move.player, ending)
    start = moves.index(turn.moves[0])
    moves[start : start + len(turn.moves)] = [*asides, written]
    rewritten = game.with_moves(moves)
    if faults := rewritten.find(written.id)[0].faults:
        raise IllegalMove(faults[0].reason)
    return rewritten


def give_turn(game: Game, player: PlayerId, move_id: MoveId | None = None) -> Game:
    """The turn in play, or the one that holds a move, is this player's, with its throws."""
    name = game.setup.name(player)
    if player in game.standing.left:
        raise Refused(f"{name} has left the game, and must join it again first.")
    if move_id:
        game = _answer_whose(game, move_id)
    turn = game.find(move_id)[0] if move_id else game.turn
    if turn.player == player:
        return game
    if turn.ending == Ending.TOO_LATE:
        raise IllegalMove("The game is over. Undo to go back into it.")
    moves = game.moves
    start = moves.index(turn.moves[0]) if turn.moves else len(moves)
    later = [m for m in moves[start:] if not (m in turn.moves and m.action == TakeTurn())]
    earlier = game.with_moves(moves[:start])
    if player not in earlier.standing.playing:
        raise Refused(f"{name} was not in the game when that turn began.")
    return play_again(earlier.add(TakeTurn(), opener=player), later)


def pass_turn(game: Game, player: PlayerId) -> Game:
    """The turn in play is over, banked if it can be, and this player is next."""
    if game.turn.player == player:
        return game
    if game.turn.begun:
        game = game.play(Farkle() if game.turn.why_not_bank else Bank())
    return game if game.standing.over else give_turn(game, player)


def rejoin(game: Game, name: str) -> Game:
    """Takes a player's leaving back where that alters no score, so they lose nothing by it."""
    joined, known = seating.join(game, name), game.setup.called(name)
    leaves = [move for move in game.moves if known and move.action == Leave(known.id)]
    if not leaves:
        return joined
    stayed = game.with_moves(move for move in game.moves if move is not leaves[-1])
    same = (stayed.standing.totals, _flaws(stayed)) == (game.standing.totals, _flaws(game))
    return stayed if same and not stayed.standing.over else joined


def _flaws(game: Game) -> int:
    return sum(len(turn.faults) + (turn.ending == Ending.UNFINISHED) for turn in game.turns)


def _throw(game: Game, move_id: MoveId) -> tuple[Turn, Throw]:
    turn, move = game.find(move_id)
    if not isinstance(move.action, Throw):
        raise Refused("That move is not a throw.")
    return turn, move.action


def _miscounted(move: Move) -> bool:
    return isinstance(move.action, Throw) and move.action.doubts.query == Query.COUNT


def _unkept(throw: Throw) -> Throw:
    return replace(throw, kept=None, kept_by=KeptBy.ASSUMED)


def _answer_whose(game: Game, move_id: MoveId) -> Game:
    _, throw = _throw(game, move_id)
    asked = throw.doubts.query in (Query.WHOSE, Query.THROWER, Query.BANK, Query.GAP)
    return game.change(move_id, throw.queried(Query.NONE)) if asked else game


def _forget_keep_before(game: Game, move_id: MoveId, chosen_too: bool = False) -> Game:
    """A keep that was worked out from this throw's size no longer holds."""
    earlier = before(game, move_id)
    turn = earlier.turn if earlier.turn.throws else earlier.last_ended
    if turn is None or not turn.throws:
        return game
    last = turn.throws[-1]
    if last.throw.kept_by == KeptBy.CHOSEN and not (chosen_too and turn.ending is None):
        return game
    return game.change(last.move.id, _unkept(last.throw))


def _recent(game: Game, turn: Turn) -> bool:
    """Whether the turn after this one has yet to end. Older turns never change hands."""
    return not turn.ending or turn == game.last_ended


def _ended_unpressed_on(turn: Turn, move_id: MoveId) -> bool:
    pressed = any(move.action == Bank() or isinstance(move.action, Farkle) for move in turn.moves)
    return bool(turn.ending and turn.throws) and turn.throws[-1].move.id == move_id and not pressed
