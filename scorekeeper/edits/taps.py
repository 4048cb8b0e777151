"""Everything that a player can do to a game by hand. docs/commands.md says what each one means."""

from typing import Annotated

from msgspec import Meta, Struct

from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Strength
from scorekeeper.rules.rule_sets import MOST_DICE

Face = Annotated[int, Meta(ge=1, le=6)]
Dice = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=MOST_DICE)]
Kept = tuple[Face, ...] | None  # None for the best keep


class _Tap(Struct, frozen=True, tag_field="do"):
    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class Undo(_Tap, frozen=True, tag="undo"): ...


class Redo(_Tap, frozen=True, tag="redo"): ...


# The turn in play.


class Throw(_Tap, frozen=True, tag="throw"):
    faces: Dice


class Bank(_Tap, frozen=True, tag="bank"):
    kept: Kept = None


class Springboard(_Tap, frozen=True, tag="springboard"): ...


class RollAgain(_Tap, frozen=True, tag="roll again"):
    faces: Dice
    kept: Kept = None


class BankDice(_Tap, frozen=True, tag="bank dice"):
    faces: Dice
    kept: Kept = None


class FarkleDice(_Tap, frozen=True, tag="farkle dice"):
    faces: Dice


class SpringboardTurn(_Tap, frozen=True, tag="springboard turn"):
    points: int | None = None  # None for a farkle


class PassTurn(_Tap, frozen=True, tag="pass turn"):
    player: PlayerId


class Resume(_Tap, frozen=True, tag="resume"):
    player: PlayerId
    points: int
    leaving: int | None = None


class ResumeARoundLater(Resume, frozen=True, tag="resume a round later"): ...


class End(_Tap, frozen=True, tag="end"): ...


# The players.


class Adjust(_Tap, frozen=True, tag="adjust"):
    player: PlayerId
    points: int


class Join(_Tap, frozen=True, tag="join"):
    name: str
    after: PlayerId | None = None
    teammate: PlayerId | None = None
    meld: int | None = None
    computer: Strength | None = None
    points: int | None = None  # a head start


class Leave(_Tap, frozen=True, tag="leave"):
    player: PlayerId


class Rename(_Tap, frozen=True, tag="rename"):
    player: PlayerId
    name: str


# Edits. With `onward`, the referee decodes the play since again, in the light of the edit.


class _Edit(_Tap, frozen=True, kw_only=True):
    onward: bool = False


class Total(_Edit, frozen=True, tag="total"):
    points: int
    move: MoveId | None = None  # None for the turn in play, here and in the next two
    leaving: int | None = None  # the dice that it offers as a springboard


class Farkle(_Edit, frozen=True, tag="farkle"):
    move: MoveId | None = None
    later: bool | None = None  # whether it came after its turn's first throw


class GiveTurn(_Edit, frozen=True, tag="give turn"):
    player: PlayerId
    move: MoveId | None = None


class _OnMove(_Edit, frozen=True):
    move: MoveId


class Keep(_OnMove, frozen=True, tag="keep"):
    faces: Dice


class Correct(_OnMove, frozen=True, tag="correct"):
    die: int
    face: Face | None = None  # None takes the die out


class Threw(_OnMove, frozen=True, tag="threw"):
    player: PlayerId | None = None  # None for nobody


class HandOver(_OnMove, frozen=True, tag="hand over"):
    player: PlayerId | None = None  # None for the next player


class AddThrow(_OnMove, frozen=True, tag="add throw"):
    faces: Dice


class AddTurn(_OnMove, frozen=True, tag="add turn"):
    player: PlayerId
    points: int | None = None  # None for a farkle
    leaving: int | None = None
    later: bool | None = None


class Finish(_OnMove, frozen=True, tag="finish"): ...


class Accept(_OnMove, frozen=True, tag="accept"): ...


class AsSeen(_OnMove, frozen=True, tag="as seen"): ...


class Discard(_OnMove, frozen=True, tag="discard"): ...


class Count(_OnMove, frozen=True, tag="count"): ...


class CarryOn(_OnMove, frozen=True, tag="carry on"): ...


class JoinTurns(_OnMove, frozen=True, tag="join turns"): ...


class RemoveTurn(_OnMove, frozen=True, tag="remove turn"): ...


class RestoreTurn(_OnMove, frozen=True, tag="restore turn"): ...


Playing = Throw | Bank | Springboard | RollAgain | BankDice | FarkleDice | SpringboardTurn
Seating = Join | Leave | Rename
ThrowEdit = Keep | Correct | Threw | HandOver | Accept | AsSeen | Discard | Count
TurnEdit = Total | Farkle | GiveTurn | Finish | AddThrow | AddTurn | RemoveTurn | RestoreTurn
Edit = ThrowEdit | TurnEdit | CarryOn | JoinTurns
Change = Playing | PassTurn | Resume | ResumeARoundLater | End | Adjust | Seating | Edit
Tap = Change | Undo | Redo


def move_of(tap: Tap) -> MoveId | None:
    """The move that a tap names, if it is an edit of what has been played."""
    return tap.move if isinstance(tap, Edit) else None
