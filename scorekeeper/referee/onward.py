"""An edit that names the play since too: it is made as if its move were the newest."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from scorekeeper.edits import pen, taps, turns
from scorekeeper.edits.corrections import loosen_keep_before, with_notes_since
from scorekeeper.edits.splicing import deeds, is_recent
from scorekeeper.game.continuations import before, explain
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import CrossedOut, Move, Stake
from scorekeeper.rules.scoring import UNSEEN

OnDice = taps.AsSeen | taps.Correct
OnAThrow = OnDice | taps.Discard | taps.Count | taps.HandOver | taps.GiveTurn | taps.Threw
OnATurn = taps.RemoveTurn | taps.GiveTurn | taps.Total | taps.Farkle


class Cut(NamedTuple):
    """A game, cut where the play since an edit begins."""

    head: Game
    edited: Game  # the head, after the edit
    later: list[Move]  # to be decoded again


def cut(game: Game, tap: taps.Edit) -> Cut | None:
    """None if the tap edits in place.

    The turn in play may change hands, so this reaches back only to the turn before. Nor does it
    reach past a stake or a crossed-out turn, which the players have written themselves.
    """
    onward = tap.onward or isinstance(tap, taps.AsSeen | taps.Threw)
    if not onward or not (last := _last_named(game, tap)):
        return None
    turn, move = game.find(last)
    moves = game.moves
    later = moves[moves.index(move) + 1 :] if move in turn.moves else moves
    if any(isinstance(e.action, Stake | CrossedOut) for e in later) or not is_recent(game, turn):
        return None
    following = next(iter(deeds(later)), None)
    head = before(loosen_keep_before(game, following.id), following.id) if following else game
    named = tap.move if any(each.id == tap.move for each in head.moves) else turn.moves[0].id
    edited = pen.apply(head, structs.replace(tap, move=named))
    if isinstance(tap, OnDice):
        edited = _resized(head, edited, last)
    return Cut(head, edited, moves[len(head.moves) :])


def _last_named(game: Game, tap: taps.Edit) -> MoveId | None:
    if tap.move is None:
        return None
    if isinstance(tap, taps.CarryOn | taps.JoinTurns):
        first = turns.first_after(game, tap.move)
        return first.id if first else None
    if isinstance(tap, OnAThrow) and game.throw(tap.move):
        return tap.move
    return game.find(tap.move)[0].moves[-1].id if isinstance(tap, OnATurn) else None


def _resized(game: Game, edited: Game, move: MoveId) -> Game:
    """A throw of another number of dice may follow another keep, or be another player's."""
    was, now = game.throw(move), edited.throw(move)
    if not (was and now) or len(was.faces) == len(now.faces) or now.stray or UNSEEN in now.faces:
        return edited
    earlier = replace(before(loosen_keep_before(edited, move), move), next_id=edited.next_id)
    explained = explain(earlier, now, move)
    return with_notes_since(explained, edited, move) if explained else edited
