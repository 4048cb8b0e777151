"""Makes a tap as a pen would: by adding moves to a game, or correcting those that it has."""

from typing import assert_never

from scorekeeper.edits import corrections, joining, resuming, taps, turns, typed
from scorekeeper.edits.splicing import is_recent, next_played
from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game import by_hand, seating
from scorekeeper.game.continuations import explain
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust, Bank, End, Farkle, Springboard, Stake, Throw
from scorekeeper.rules.house_rules import OPTIONS


def apply(game: Game, tap: taps.Change) -> Game:
    """The game after a tap. A bad or illegal one raises `Refused`."""
    match tap:
        case taps.Throw(faces):  # if no legal play explains it, it is refused and not guessed at
            return explain(game, Throw(faces)) or game.play(Throw(faces))
        case taps.Bank():
            return _bank(game, tap)
        case taps.Springboard():
            return game.play(Springboard())
        case taps.RollAgain(faces, kept):
            return typed.roll_again(game, faces, kept)
        case taps.BankDice(faces, kept):
            return typed.bank(game, faces, kept)
        case taps.FarkleDice(faces):
            return typed.farkle(game, faces)
        case taps.SpringboardTurn(points):
            return typed.sprung(game, points)
        case taps.PassTurn(player):
            return turns.pass_on(game, player)
        case taps.Resume(player, points, leaving):
            a_round_later = isinstance(tap, taps.ResumeARoundLater)
            return resuming.resume(game, player, Stake(points, leaving), a_round_later)
        case taps.End():
            return game.play(End())
        case taps.Adjust(player, points):
            return _adjust(game, Adjust(player, points))
        case taps.Join():
            return _join(game, tap)
        case taps.Leave(player):
            game.refuse_if_won()
            return seating.leave(game, player)
        case taps.Rename(player, name):
            return seating.rename(game, player, name)
    return _edit(game, tap)


def _edit(game: Game, tap: taps.Edit) -> Game:
    match tap:
        case taps.Total():
            return _write_in(game, tap)
        case taps.Farkle():
            return _farkle(game, tap)
        case taps.GiveTurn():
            return turns.give(game, tap.player, tap.move)
        case taps.Keep():
            return corrections.keep(game, tap.move, tap.faces)
        case taps.Correct():
            return corrections.correct(game, tap.move, tap.die, tap.face)
        case taps.Threw():
            return _threw(game, tap)
        case taps.HandOver():
            return turns.split(game, tap.move, tap.player)
        case taps.AddThrow():
            return corrections.add_throw(game, tap.move, tap.faces)
        case taps.AddTurn():
            return _add_turn(game, tap)
        case taps.Finish():
            return turns.finish(game, tap.move)
        case taps.Accept():
            return corrections.accept(game, tap.move)
        case taps.AsSeen():
            return corrections.as_seen(game, tap.move)
        case taps.Discard():
            return corrections.discard(game, tap.move)
        case taps.Count():
            return corrections.count(game, tap.move)
        case taps.CarryOn():
            return _carry_on(game, tap)
        case taps.JoinTurns():
            return turns.join(game, tap.move)
        case taps.RemoveTurn():
            return turns.remove(game, tap.move)
        case taps.RestoreTurn():
            return turns.restore(game, tap.move)
    assert_never(tap)


def _bank(game: Game, tap: taps.Bank) -> Game:
    turn = game.turn
    kept = tap.kept or (turn.fitting_keep and turn.fitting_keep.faces)
    if kept and turn.throws:
        game = corrections.keep(game, turn.throws[-1].move.id, kept)
    return game.play(Bank())


def _threw(game: Game, tap: taps.Threw) -> Game:
    """Makes a throw this player's, or with no player nobody's, by the least edit that does so."""
    move = tap.move
    if not (throw := game.throw(move)):
        raise Refused("That throw is no longer in the game.")
    if tap.player is None:
        return corrections.discard(game, move)
    game = corrections.count(game, move) if throw.stray else game
    turn = game.find(move)[0]
    if turn.player != tap.player and turn.throws and turn.throws[0].move.id != move:
        return turns.split(game, move, tap.player)
    earlier = next((e for e in reversed(game.turns[: game.place(turn)]) if e.begun), None)
    if (
        earlier
        and earlier.player == tap.player != turn.player
        and not turns.why_not_join(game, earlier)
    ):
        game = turns.join(game, earlier.moves[0].id)
    return turns.give(game, tap.player, move)


def _write_in(game: Game, tap: taps.Total) -> Game:
    total, turn = by_hand.total(game.rules, tap.points, tap.leaving), game.turn
    if tap.move is None and turn.sprung and not (turn.throws or turn.stake):
        if 0 < total.points <= turn.carried:
            raise IllegalMove(
                f"The springboard alone is {turn.carried:,}. Give the whole turn's points."
            )
        return turns.rewrite(game, turn.moves[0].id, total)
    return game.play(total) if tap.move is None else turns.rewrite(game, tap.move, total)


def _farkle(game: Game, tap: taps.Farkle) -> Game:
    if tap.move is None:
        return game.play(by_hand.farkle(game.turn, tap.later))
    return turns.rewrite(game, tap.move, by_hand.farkle(game.find(tap.move)[0], tap.later))


def _add_turn(game: Game, tap: taps.AddTurn) -> Game:
    if tap.points is None:
        return turns.add(game, tap.move, tap.player, Farkle(first_throw=not tap.later))
    return turns.add(game, tap.move, tap.player, by_hand.total(game.rules, tap.points, tap.leaving))


def _adjust(game: Game, adjust: Adjust) -> Game:
    adjusted = by_hand.adjust(game, adjust.player, adjust.points)
    if why := by_hand.why_no_adjustment(game, adjust):
        raise IllegalMove(why)
    return adjusted


def _carry_on(game: Game, tap: taps.CarryOn) -> Game:
    """Joins a turn to the next. The tap does not name the next, so that one must be recent."""
    move = tap.move
    following = next_played(game, game.find(move)[0])
    if following and not (tap.onward or is_recent(game, following)):
        raise Refused("Play has gone on since. Open that turn, and join it to the next.")
    return turns.join(game, move)


def _join(game: Game, tap: taps.Join) -> Game:
    meld = None if tap.meld is None else OPTIONS["meld"].value(str(tap.meld))
    seat = seating.NewSeat(tap.after, tap.teammate, meld, tap.computer)
    return joining.join(game, tap.name, seat, tap.points or 0)
