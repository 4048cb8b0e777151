"""Edits of whole turns. Each names a turn by any of its moves, and changes no other.

`split` makes two turns of one, and `join` one of two.
"""

from dataclasses import replace

from scorekeeper.edits.splicing import (
    asides_of,
    caught_up,
    counts,
    forced,
    is_recent,
    is_taken,
    mended,
    moves_of,
    next_played,
    play_of,
    refitted,
    relabelled,
    spliced,
)
from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game import continuations
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import (
    Aside,
    Bank,
    CrossedOut,
    Farkle,
    Leave,
    Move,
    Springboard,
    Stake,
    TakeTurn,
    Throw,
    Total,
)
from scorekeeper.game.turn import Ending, Turn

ABOUT_THE_THROWER = Query.TURN, Query.GAP


def rewrite(game: Game, move_id: MoveId, ending: Total | Farkle) -> Game:
    """Crosses out the turn's play, and writes in what it really came to."""
    turn = _editable(game, move_id)
    if turn.ending == Ending.REMOVED:
        inner = turn.crossed_out[0].id
        return rewrite(restore(game, move_id), inner, ending)
    # The same dice were left, so a springboard from it follows.
    if isinstance(ending, Total) and not ending.offered and (offer := turn.leaves_offer):
        ending = replace(ending, offered=(offer.points, offer.dice), held=offer.held)
    written = [Springboard(), ending] if turn.sprung and isinstance(ending, Farkle) else [ending]
    crossed = CrossedOut(turn.crossed_out or tuple(play_of(turn)))
    first = turn.moves[0]
    new = [
        Move(MoveId(game.next_id + n), first.turn, first.player, action)
        for n, action in enumerate([*written, *([crossed] if crossed.moves else [])])
    ]
    return _without_faults(mended(game, turn, [*asides_of(turn), *new]), new[0].id)


def remove(game: Game, move_id: MoveId) -> Game:
    """The game with this turn crossed out, so that it counts for nothing."""
    turn = _editable(game, move_id)
    if turn.ending == Ending.REMOVED or not play_of(turn):
        raise Refused("There is nothing in that turn to remove.")
    first = turn.moves[0]
    crossed = Move(game.next_id, first.turn, first.player, CrossedOut(tuple(play_of(turn))))
    return mended(game, turn, [*asides_of(turn), crossed])


def restore(game: Game, move_id: MoveId) -> Game:
    """Brings back what `remove` or `rewrite` crossed out, in place of what was written since."""
    turn = _editable(game, move_id)
    if not turn.crossed_out:
        raise Refused("Nothing in that turn is crossed out.")
    back = relabelled(turn.crossed_out, turn.moves[0].turn, turn.player)
    return mended(game, turn, [*asides_of(turn), *back])


def add(game: Game, move_id: MoveId, player: PlayerId, ending: Total | Farkle) -> Game:
    """Writes in a turn that was missed, before the turn that holds this move."""
    turn = game.find(move_id)[0]
    _check_playing(game, turn, player)
    missed = Move(game.next_id, game.next_id, player, ending)
    added = _without_faults(spliced(game, turn, [missed, *turn.moves]), missed.id)
    return caught_up(added, added.find(missed.id)[0])


def finish(game: Game, move_id: MoveId) -> Game:
    """Banks an earlier turn that was left open."""
    turn, move = game.find(move_id)
    if turn.ending != Ending.UNFINISHED:
        raise Refused("That turn has ended already.")
    return mended(game, turn, [*turn.moves, Move(game.next_id, move.turn, move.player, Bank())])


def give(game: Game, player: PlayerId, move_id: MoveId | None = None) -> Game:
    """Gives the turn that holds this move, or else the turn in play, to another player."""
    name = game.setup.name(player)
    if move_id is None:
        game.refuse_if_won()
        if player in game.standing.left:
            raise Refused(f"{name} has left the game, and must join it again first.")
        if not is_taken(game.turn):
            return game if game.turn.player == player else game.add(TakeTurn(), opener=player)
        move_id = game.turn.moves[0].id
    else:
        game = _without_thrower_query(game, move_id)
    if game.find(move_id)[0].player == player:
        return game
    turn = _editable(game, move_id)
    _check_playing(game, turn, player)
    taken = any(move.action == TakeTurn() for move in turn.moves)
    taking = [] if taken else [Move(game.next_id, turn.moves[0].turn, player, TakeTurn())]
    return mended(game, turn, relabelled([*taking, *turn.moves], game.next_id, player))


def pass_on(game: Game, player: PlayerId) -> Game:
    """Ends the turn in play, by a bank if it can be banked, and makes this player next."""
    if game.turn.player == player:
        return game
    if game.turn.begun:
        game = game.play(Farkle() if game.turn.why_not_bank else Bank())
    return game if game.standing.over else give(game, player)


def split(game: Game, move_id: MoveId, player: PlayerId | None = None) -> Game:
    """Ends the turn before this throw, which begins a turn for `player`, or else for the next."""
    game = _without_thrower_query(game, move_id)
    turn, throw = _editable(game, move_id), game.throw(move_id)
    place = next((i for i, move in enumerate(turn.moves) if move.id == move_id), 0)
    if not (throw and counts(turn.moves[place]) and any(map(counts, turn.moves[:place]))):
        raise Refused("A turn is split at a throw after its first. Or give the whole turn away.")
    while isinstance(turn.moves[place - 1].action, Aside):  # they were made between the two turns
        place -= 1
    earlier = game.with_moves([*moves_of(game.turns[: game.place(turn)]), *turn.moves[:place]])
    ended = _stopped(refitted(earlier, earlier.turns[-1]), len(throw.faces))
    before = ended.standings_before[-1].after(ended.turns[-1].closed())
    player = player or before.due
    if player not in before.playing or Leave(player) in (each.action for each in turn.moves):
        raise Refused(f"{game.setup.name(player)} was not in the game at that throw.")
    second = relabelled(turn.moves[place:], ended.next_id, player)
    if (offer := before.open_turn(player).offer) and offer.dice == len(throw.faces):
        second.insert(0, Move(ended.next_id, ended.next_id, player, Springboard(inferred=True)))
    halves = spliced(game, turn, [*ended.turns[-1].moves, *second])
    return caught_up(halves, halves.find(move_id)[0])


def possible_thrower(game: Game, move_id: MoveId) -> PlayerId | None:
    """The next player, if this recent throw could be theirs after a forgotten Bank."""
    turn, _ = game.find(move_id)
    index = next((i for i, scored in enumerate(turn.throws) if scored.move.id == move_id), 0)
    if not index or len(game.setup.players) == 1 or not is_recent(game, turn):
        return None
    earlier = continuations.before(game, move_id)
    if earlier.turn.why_not_bank or earlier.turn.short_by:
        return None
    banked = earlier.add(Bank())
    if banked.standing.over or not continuations.explain(banked, turn.throws[index].throw):
        return None
    return banked.turn.player


def join(game: Game, move_id: MoveId) -> Game:
    """The game with this turn's ending taken out, and the next turn's throws added to it."""
    turn = _editable(game, move_id)
    if why := why_not_join(game, turn):
        raise Refused(why)
    place, following = game.place(turn), _next_thrown(game, turn)
    own = [move for move in turn.moves if not isinstance(move.action, Bank | Farkle)]
    if following is None:
        return mended(game, turn, own)
    theirs = [e for e in following.moves if not isinstance(e.action, Springboard | TakeTurn)]
    between = moves_of(game.turns[place + 1 : game.place(following)])
    # Play moves down past any removed turns. Asides stay put, since those turns may need them.
    asides = asides_of(turn) if between else []
    moves = [*moves_of(game.turns[:place]), *asides, *between, *(e for e in own if e not in asides)]
    theirs = relabelled(theirs, turn.moves[0].turn, turn.player)
    if first := next(filter(_may_count, theirs), None):
        theirs[theirs.index(first)] = _carried_on(game.with_moves(moves), first)
    joined = game.with_moves([*moves, *theirs, *moves_of(game.turns[game.place(following) + 1 :])])
    anchor = next(filter(counts, own), own[-1]).id
    joined = refitted(joined, joined.find(anchor)[0])
    return caught_up(joined, joined.find(anchor)[0])


def why_not_join(game: Game, turn: Turn) -> str | None:
    following = _next_thrown(game, turn)
    if not turn.ending:
        return "That turn has not ended."
    if turn.throws and not (turn.throws[-1].keeps or turn.throws[-1].throw.doubts.about_faces):
        return "That turn ended in a farkle. Correct its last throw, or take that out."
    if not (turn.throws or turn.stake) or turn.ending == Ending.ALL_ALIKE:
        return "That turn has no throw to carry on from. Change its total instead."
    if turn.player not in (
        could_have_played(game, following) if following else game.standing.playing
    ):
        return f"{game.setup.name(turn.player)} has left the game since. Undo that first."
    if following and any(isinstance(e.action, Total | Stake | CrossedOut) for e in following.moves):
        return "The next turn is written as its points. Remove it, and change this turn's total."
    return None


def could_have_played(game: Game, turn: Turn) -> list[PlayerId]:
    return game.standings_before[game.place(turn)].there_for(turn)


def first_after(game: Game, move_id: MoveId) -> Move | None:
    """The throw with which `join` would carry this turn on."""
    following = _next_thrown(game, game.find(move_id)[0])
    return next(filter(_may_count, following.moves), None) if following else None


def _editable(game: Game, move_id: MoveId) -> Turn:
    turn = game.find(move_id)[0]
    if turn.ending == Ending.LEFT:
        raise Refused("That player left during the turn. Undo that first.")
    if turn.ending == Ending.CUT_SHORT:
        raise Refused("The game ended during that turn. Undo that first.")
    return turn


def _check_playing(game: Game, turn: Turn, player: PlayerId) -> None:
    name = game.setup.name(player)
    if turn.ending == Ending.TOO_LATE:
        raise IllegalMove("The game was over by then. Mend the turn that ended it first.")
    if player not in could_have_played(game, turn):
        raise Refused(f"{name} was not in the game for all of that turn.")


def _without_faults(game: Game, move_id: MoveId) -> Game:
    if faults := game.find(move_id)[0].faults:
        raise IllegalMove(faults[0].reason)
    return game


def _without_thrower_query(game: Game, move_id: MoveId) -> Game:
    throw = game.throw(move_id)
    asked = throw and (throw.doubts.throwers or throw.doubts.query in ABOUT_THE_THROWER)
    return game.change(move_id, throw.queried(Query.NONE)) if throw and asked else game


def _stopped(game: Game, thrown_next: int) -> Game:
    """Banks the game's last turn, with a keep that leaves `thrown_next` dice as a springboard."""
    turn = game.turns[-1]
    if turn.ending or turn.why_not_bank:
        return game
    last = turn.throws[-1] if turn.throws else None
    keeps = last.leaving(thrown_next) if last and game.rules.springboard else ()
    if last and keeps and keeps[0] != last.keep:
        game = game.change(last.move.id, replace(last.throw, kept=keeps[0].faces))
    return game.add(Bank())


def _may_count(move: Move) -> bool:
    return counts(move) or (isinstance(move.action, Throw) and bool(move.action.doubts.query))


def _next_thrown(game: Game, turn: Turn) -> Turn | None:
    """The next turn that was taken; or with none, the next that holds a throw in question."""
    later = game.turns[game.place(turn) + 1 :]
    asked = (each for each in later if any(map(_may_count, each.moves)))
    return next_played(game, turn) or next(asked, None)


def _carried_on(game: Game, move: Move) -> Move:
    """The move with its throw's question closed, and fitted to go on with the game's last turn."""
    throw = move.action
    if not (isinstance(throw, Throw) and throw.doubts.query):
        return move
    seen = replace(throw, faces=throw.seen, stray=False).queried(Query.NONE)
    return replace(move, action=forced(game, seen, move.id).moves[-1].action)
