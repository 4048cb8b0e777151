"""The table's state at one time: all that a screen shows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.referee.referee import Outlook
from scorekeeper.storage.saved_game import SavedGame
from web import seats
from web.camera.status import SourceKind, Status
from web.settings import Settings


class TestThrow(NamedTuple):
    """The last good test throw, made while the camera was being placed."""

    number: int = 0  # of those so far
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class CameraState:
    """What the camera is doing."""

    status: Status = Status.OFF
    problem: str = ""
    advice: tuple[str, ...] = ()
    source: SourceKind = SourceKind.NONE
    hint: str = ""  # while the camera is being placed
    test_throw: TestThrow = field(default_factory=TestThrow)


class Step(NamedTuple):
    """The last change to the game."""

    earlier: Game | None = None  # the game as it was shown before
    cause: str = ""  # the tap; or "camera", "photo" or "computer"
    mended: bool = False  # that tap changed an earlier move
    remarks: tuple[str, ...] = ()  # such as what the referee changed its mind about, and why
    held: frozenset[MoveId] = frozenset()  # moves whose doubt has kept their turn from being called
    revealed: tuple[PlayerId, tuple[str, ...]] | None = None  # since then: a player, and notes


@dataclass(frozen=True)
class TableState:
    version: int
    settings: Settings
    saved: SavedGame | None = None
    step: Step = field(default_factory=Step)
    outlook: Outlook = field(default_factory=Outlook)
    unsaved: str = ""
    notice: str = ""
    watching: CameraState = CameraState()
    demo: bool = False
    loads: int = 0  # of a backup, after which a screen's forms are out of date
    checked: MoveId | None = None  # the last throw that a child has counted

    @property
    def stamp(self) -> str:
        """Changes whenever the game does. Taps send it back."""
        return str(self.saved.revision) if self.saved else ""

    @property
    def shown(self) -> Game | None:
        return self.saved.game if self.saved else None

    @property
    def counting(self) -> bool:
        """Whether the last throw's score is held back, for its player to count first."""
        game = self.shown
        if not (game and game.turn.throws and seats.is_coached_in(game, self.settings.people)):
            return False
        last, name = game.turn.throws[-1], game.setup.name(game.turn.player)
        waits = self.settings.people.profile(name).counts_first and last.move.id != self.checked
        return waits and bool(last.keeps) and not last.throw.doubts.about_faces
