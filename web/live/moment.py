"""All that a screen shows, at one time."""

from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank
from scorekeeper.referee.referee import Outlook
from scorekeeper.storage.saved_game import SavedGame
from web.live.camera_status import SourceKind, Status
from web.settings import Settings


@dataclass(frozen=True)
class Watching:
    """What the camera is doing."""

    status: Status = Status.OFF
    problem: str = ""
    advice: tuple[str, ...] = ()
    source: SourceKind = SourceKind.NONE


@dataclass(frozen=True)
class Moment:
    version: int
    settings: Settings
    saved: SavedGame | None = None
    earlier: Game | None = None  # before the last step, if that was in this game
    cause: str = ""  # the tap that made it; or "camera", "undo" or "redo"
    mended: bool = False  # that tap changed an earlier move
    revised: tuple[str, ...] = ()  # what the referee has just changed its mind about, and why
    outlook: Outlook = field(default_factory=Outlook)
    referee: int = 0  # rises when one takes over who knows nothing of the table
    unsaved: str = ""
    notice: str = ""
    watching: Watching = Watching()
    demo: bool = False

    @property
    def stamp(self) -> str:
        """Names the game as it is shown."""
        revision = self.saved.journal.revision if self.saved else 0
        return f"{revision}{' banking' * self.outlook.banking}"

    @cached_property
    def shown(self) -> Game | None:
        """The game, with a bank that the next player's hand has shown. That is never stored."""
        game = self.saved.game if self.saved else None
        return game.add(Bank(inferred=True)) if game and self.outlook.banking else game
