"""Everything that a player can do to a game by hand, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.edits import corrections, joining, resuming, turns, typed
from scorekeeper.edits.splicing import is_recent, next_played
from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game import by_hand, seating
from scorekeeper.game.continuations import explain
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import (
    Adjust,
    Bank,
    End,
    Farkle,
    Springboard,
    Stake,
    Strength,
    Throw,
    Total,
)
from scorekeeper.rules.house_rules import OPTIONS
from scorekeeper.rules.rule_sets import MOST_DICE
from scorekeeper.rules.scoring import Faces

T = TypeVar("T")


@dataclass(frozen=True)
class Tap:
    """One request from a player. `do` is a key of `TAPS`, and says which other fields it needs."""

    do: str
    move: MoveId | None = None
    die: int | None = None
    face: int | None = None
    faces: Faces | None = None
    points: int | None = None
    player: PlayerId | None = None
    name: str | None = None
    leaving: int | None = None  # the dice that a total offers as a springboard
    later: bool | None = None  # whether a farkle came after its turn's first throw
    onward: bool = False  # the referee is to decode the play since again, in the light of it
    after: PlayerId | None = None  # these four are a newcomer's seat
    teammate: PlayerId | None = None
    meld: int | None = None
    computer: Strength | None = None
    kept: Faces | None = None  # of the last throw or of typed `faces`, if not the best


def apply(game: Game, tap: Tap) -> Game:
    """The game after a tap, as a pen would make it. A bad or illegal one raises `Refused`."""
    if tap.do not in TAPS:
        raise Refused(f"There is no tap called {tap.do!r}. There are: {', '.join(TAPS)}.")
    if any(
        face not in (None, *range(1, 7))
        for face in (tap.face, *(tap.faces or ()), *(tap.kept or ()))
    ):
        raise Refused("A die's face is 1 to 6.")
    if tap.faces is not None and not 1 <= len(tap.faces) <= MOST_DICE:
        raise Refused(f"Give 1 to {MOST_DICE} dice, not {len(tap.faces)}.")
    return TAPS[tap.do](game, tap)


def _typed(game: Game, tap: Tap) -> Game:
    """If no legal play explains a typed throw, it is refused and not guessed at."""
    throw = Throw(_given(tap.faces, "faces"))
    return explain(game, throw) or game.play(throw)


def _bank(game: Game, tap: Tap) -> Game:
    turn = game.turn
    kept = tap.kept or (turn.fitting_keep and turn.fitting_keep.faces)
    if kept and turn.throws:
        game = corrections.keep(game, turn.throws[-1].move.id, kept)
    return game.play(Bank())


def _threw(game: Game, tap: Tap) -> Game:
    """Makes a throw this player's, or with no player nobody's, by the least edit that does so."""
    move = _given(tap.move, "move")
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


def _given(value: T | None, name: str) -> T:
    if value is None:
        raise Refused(f"That needs '{name}'.")
    return value


def _unwon(game: Game) -> Game:
    game.refuse_if_won()
    return game


def _total(game: Game, tap: Tap) -> Total:
    return by_hand.total(game.rules, _given(tap.points, "points"), tap.leaving)


def _write_in(game: Game, tap: Tap) -> Game:
    total, turn = _total(game, tap), game.turn
    if tap.move is None and turn.sprung and not (turn.throws or turn.stake):
        if 0 < total.points <= turn.carried:
            raise IllegalMove(
                f"The springboard alone is {turn.carried:,}. Give the whole turn's points."
            )
        return turns.rewrite(game, turn.moves[0].id, total)
    return game.play(total) if tap.move is None else turns.rewrite(game, tap.move, total)


def _farkle(game: Game, tap: Tap) -> Game:
    if tap.move is None:
        return game.play(by_hand.farkle(game.turn, tap.later))
    return turns.rewrite(game, tap.move, by_hand.farkle(game.find(tap.move)[0], tap.later))


def _add_turn(game: Game, tap: Tap) -> Game:
    ending = Farkle(first_throw=not tap.later) if tap.points is None else _total(game, tap)
    return turns.add(game, _given(tap.move, "move"), _given(tap.player, "player"), ending)


def _adjust(game: Game, tap: Tap) -> Game:
    adjust = Adjust(_given(tap.player, "player"), _given(tap.points, "points"))
    adjusted = by_hand.adjust(game, adjust.player, adjust.points)
    if why := by_hand.why_no_adjustment(game, adjust):
        raise IllegalMove(why)
    return adjusted


def _carry_on(game: Game, tap: Tap) -> Game:
    """Joins a turn to the next. The tap does not name the next, so that one must be recent."""
    move = _given(tap.move, "move")
    following = next_played(game, game.find(move)[0])
    if following and not (tap.onward or is_recent(game, following)):
        raise Refused("Play has gone on since. Open that turn, and join it to the next.")
    return turns.join(game, move)


def _resume(game: Game, tap: Tap, a_round_later: bool = False) -> Game:
    player, points = _given(tap.player, "player"), _given(tap.points, "points")
    return resuming.resume(game, player, Stake(points, tap.leaving), a_round_later)


def _join(game: Game, tap: Tap) -> Game:
    name = _given(tap.name, "name")
    meld = None if tap.meld is None else OPTIONS["meld"].value(str(tap.meld))
    seat = seating.NewSeat(tap.after, tap.teammate, meld, tap.computer)
    return joining.join(game, name, seat, tap.points or 0)


def _on_move(mend: Callable[[Game, MoveId], Game]) -> Callable[[Game, Tap], Game]:
    return lambda game, tap: mend(game, _given(tap.move, "move"))


TAPS: dict[str, Callable[[Game, Tap], Game]] = {
    "throw": _typed,
    "bank": _bank,
    "farkle": _farkle,
    "springboard": lambda game, _: game.play(Springboard()),
    "total": _write_in,
    "roll again": lambda game, tap: typed.roll_again(game, _given(tap.faces, "faces"), tap.kept),
    "bank dice": lambda game, tap: typed.bank(game, _given(tap.faces, "faces"), tap.kept),
    "farkle dice": lambda game, tap: typed.farkle(game, _given(tap.faces, "faces")),
    "springboard turn": lambda game, tap: typed.sprung(game, tap.points),
    "adjust": _adjust,
    "end": lambda game, _: game.play(End()),
    "keep": lambda game, tap: corrections.keep(
        game, _given(tap.move, "move"), _given(tap.faces, "faces")
    ),
    "correct": lambda game, tap: corrections.correct(
        game, _given(tap.move, "move"), _given(tap.die, "die"), tap.face
    ),
    "give turn": lambda game, tap: turns.give(game, _given(tap.player, "player"), tap.move),
    "pass turn": lambda game, tap: turns.pass_on(game, _given(tap.player, "player")),
    "resume": _resume,
    "resume a round later": lambda game, tap: _resume(game, tap, a_round_later=True),
    "join": _join,
    "leave": lambda game, tap: seating.leave(_unwon(game), _given(tap.player, "player")),
    "rename": lambda game, tap: seating.rename(
        game, _given(tap.player, "player"), _given(tap.name, "name")
    ),
    "finish": _on_move(turns.finish),
    "accept": _on_move(corrections.accept),
    "as seen": _on_move(corrections.as_seen),
    "threw": _threw,
    "discard": _on_move(corrections.discard),
    "count": _on_move(corrections.count),
    "hand over": lambda game, tap: turns.split(game, _given(tap.move, "move"), tap.player),
    "carry on": _carry_on,
    "join turns": _on_move(turns.join),
    "add throw": lambda game, tap: corrections.add_throw(
        game, _given(tap.move, "move"), _given(tap.faces, "faces")
    ),
    "add turn": _add_turn,
    "remove turn": _on_move(turns.remove),
    "restore turn": _on_move(turns.restore),
}
