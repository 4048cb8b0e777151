"""The sheet that a cell opens: one turn, with every edit that it allows."""

from collections.abc import Iterator

from msgspec import Struct, structs

from scorekeeper.edits import corrections, taps, turns
from scorekeeper.edits.splicing import counts, next_played, play_of
from scorekeeper.formats.scorepad import rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw, Total, with_crossed_out
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.referee.asking.questions import questions
from web.views.play import question_view
from web.views.shapes import Choice, QuestionView, TurnView
from web.views.turns import throw_view, title, turn_view

NOT_PLAYED_OUT = Ending.LEFT, Ending.CUT_SHORT


class Removed(Struct):
    move: int
    label: str


class TurnSheet(TurnView):
    title: str
    crossed_out: bool  # all of its throws are crossed out
    restore: Choice | None
    was: str | None  # the total that is crossed out
    questions: list[QuestionView]
    splits: list[MoveId]  # the throws before which it may be split
    can_add_throw: bool
    can_rewrite: bool
    mends: list[Choice]
    gives: list[Choice]
    missed: list[Choice]  # each adds a turn before this one, once it is given its points
    removed: list[Removed]  # turns next to this one, which may have no cell of their own


def turn_sheet(game: Game, turn: Turn) -> TurnSheet:
    pad, first, name = rows(game), turn.moves[0].id, game.setup.name
    crossed, own = list(with_crossed_out(turn.crossed_out)), {move.id for move in turn.moves}
    plain = turn_view(game, turn)
    plain.throws += (throw_view(game, turn, e) for e in crossed if isinstance(e.action, Throw))
    editable = turn.ending not in NOT_PLAYED_OUT
    players = turns.could_have_played(game, turn) if turn.ending != Ending.TOO_LATE else []
    others = [each for each in players if each != turn.player]
    totals = (move.action.points for move in crossed if isinstance(move.action, Total))
    back = "Bring it back" if turn.ending == Ending.REMOVED else "Bring back what was here"
    return TurnSheet(
        **structs.asdict(plain),
        title=_title(game, turn),
        crossed_out=bool(crossed),
        restore=Choice(back, taps.RestoreTurn(first)) if crossed and editable else None,
        was=next((f"{points:,}" for points in totals), None),
        questions=[question_view(game, pad, e) for e in questions(game) if e.move in own],
        splits=[move.id for move in turn.moves if counts(move) and editable][1:],
        can_add_throw=not corrections.why_not_add_throw(turn),
        can_rewrite=editable,
        mends=list(_mends(game, turn)) if editable else [],
        gives=[Choice(name(e), taps.GiveTurn(e, first)) for e in others if editable],
        missed=[Choice(name(e), taps.AddTurn(first, player=e)) for e in reversed(players)],
        removed=list(_removed_beside(game, turn)),
    )


def _title(game: Game, turn: Turn) -> str:
    """A turn's title. A removed turn is named by the round that it would go back into."""
    if turn.ending == Ending.REMOVED:
        game = turns.restore(game, turn.moves[0].id)
        turn = game.find(turn.crossed_out[0].id)[0]
    return title(game, rows(game), turn)


def _mends(game: Game, turn: Turn) -> Iterator[Choice]:
    first, name = turn.moves[0].id, game.setup.name(turn.player)
    if turn.ending == Ending.REMOVED:
        return
    if turn.ending == Ending.UNFINISHED and not turn.why_not_bank:
        yield Choice(f"{name} banked", taps.Finish(first))
    if not turns.why_not_join(game, turn):
        if next_played(game, turn):
            yield Choice("Join it to the next turn", taps.JoinTurns(first))
        else:
            yield Choice(f"{name} didn't stop", taps.CarryOn(first))
    if play_of(turn):
        yield Choice("Remove this turn", taps.RemoveTurn(first))


def _removed_beside(game: Game, turn: Turn) -> Iterator[Removed]:
    place = game.place(turn)
    for when, step in (("before", -1), ("after", 1)):
        near = game.turns[place + step] if 0 <= place + step < len(game.turns) else None
        if near and near.ending == Ending.REMOVED:
            whose = game.setup.name(near.player)
            yield Removed(near.moves[0].id, f"See {whose}'s removed turn, {when} this one")
