"""Everything that a player can do to a game by hand, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.edits import corrections, inference, resuming
from scorekeeper.errors import Refused
from scorekeeper.game import by_hand, seating
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank, End, Farkle, Springboard, Throw, Total
from scorekeeper.rules.rule_sets import MOST_DICE
from scorekeeper.rules.scoring import Faces

T = TypeVar("T")


@dataclass(frozen=True)
class Tap:
    do: str
    move: MoveId | None = None
    die: int | None = None
    face: int | None = None
    faces: Faces | None = None
    points: int | None = None
    player: PlayerId | None = None
    name: str | None = None
    leaving: int | None = None  # the dice that a total offers as a springboard


def apply(game: Game, tap: Tap) -> Game:
    if tap.do not in TAPS:
        raise Refused(f"There is no tap called {tap.do!r}. There are: {', '.join(TAPS)}.")
    if any(face not in (None, *range(1, 7)) for face in (tap.face, *(tap.faces or ()))):
        raise Refused("A die's face is 1 to 6.")
    if tap.faces is not None and not 1 <= len(tap.faces) <= MOST_DICE:
        raise Refused(f"Give 1 to {MOST_DICE} dice, not {len(tap.faces)}.")
    return TAPS[tap.do](game, tap)


def _given(value: T | None, name: str) -> T:
    if value is None:
        raise Refused(f"That needs '{name}'.")
    return value


def _unwon(game: Game) -> Game:
    game.refuse_if_won()
    return game


def _write_in(game: Game, tap: Tap, ending: Total | Farkle) -> Game:
    return game.play(ending) if tap.move is None else corrections.rewrite(game, tap.move, ending)


def _resume(game: Game, tap: Tap, a_round_later: bool = False) -> Game:
    player, points = _given(tap.player, "player"), _given(tap.points, "points")
    return resuming.resume(game, player, points, a_round_later)


def _on_move(mend: Callable[[Game, MoveId], Game]) -> Callable[[Game, Tap], Game]:
    return lambda game, tap: mend(game, _given(tap.move, "move"))


TAPS: dict[str, Callable[[Game, Tap], Game]] = {
    "throw": lambda game, tap: inference.type_in(game, Throw(_given(tap.faces, "faces"))),
    "bank": lambda game, _: game.play(Bank()),
    "farkle": lambda game, tap: _write_in(game, tap, by_hand.farkle(game.turn)),
    "springboard": lambda game, _: game.play(Springboard()),
    "total": lambda game, tap: _write_in(
        game, tap, by_hand.total(game.rules, _given(tap.points, "points"), tap.leaving)
    ),
    "adjust": lambda game, tap: by_hand.adjust(
        game, _given(tap.player, "player"), _given(tap.points, "points")
    ),
    "end": lambda game, _: game.play(End()),
    "keep": lambda game, tap: corrections.keep(
        game, _given(tap.move, "move"), _given(tap.faces, "faces")
    ),
    "correct": lambda game, tap: corrections.correct(
        game, _given(tap.move, "move"), _given(tap.die, "die"), tap.face
    ),
    "give turn": lambda game, tap: corrections.give_turn(
        game, _given(tap.player, "player"), tap.move
    ),
    "pass turn": lambda game, tap: corrections.pass_turn(game, _given(tap.player, "player")),
    "resume": _resume,
    "resume a round later": lambda game, tap: _resume(game, tap, a_round_later=True),
    "join": lambda game, tap: corrections.rejoin(_unwon(game), _given(tap.name, "name")),
    "leave": lambda game, tap: seating.leave(_unwon(game), _given(tap.player, "player")),
    "rename": lambda game, tap: seating.rename(
        game, _given(tap.player, "player"), _given(tap.name, "name")
    ),
    "finish": _on_move(corrections.finish),
    "accept": _on_move(corrections.accept),
    "as seen": _on_move(corrections.as_seen),
    "rival": _on_move(corrections.take_rival),
    "discard": _on_move(corrections.discard),
    "count": _on_move(corrections.count),
    "hand over": _on_move(corrections.hand_over),
    "carry on": _on_move(corrections.carry_on),
}
