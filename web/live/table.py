"""The one owner of the live game. One lock covers checking, storing and publishing a change."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Throw
from scorekeeper.referee.evidence import Evidence
from scorekeeper.referee.photo import PhotoDie, with_photo
from scorekeeper.referee.referee import Outlook
from scorekeeper.storage.saved_game import SavedGame
from web.live.autosave import Autosave
from web.live.camera_status import SourceKind, Status
from web.live.refereeing import Refereeing
from web.settings import Settings

MOST_MOVES = 20_000  # a long game has 500
SAME_BANK = 2.5  # seconds after the referee has seen a bank, in which a press means that one
NO_PLAY = "undo", "redo", "rename", "join", "leave"  # taps that do not say whose turn it is

Landed = tuple[int, tuple[int, ...]]  # a throw's move, and the rests of its dice


@dataclass(frozen=True)
class Watching:
    """What the camera is doing."""

    status: Status = Status.OFF
    problem: str = ""
    advice: tuple[str, ...] = ()
    source: SourceKind = SourceKind.NONE


@dataclass(frozen=True)
class Moment:
    """All that a screen shows, at one time."""

    version: int
    settings: Settings
    saved: SavedGame | None = None
    earlier: Game | None = None  # before the last step, if that was in this game
    cause: str = ""  # the tap that made it; or "camera", "undo" or "redo"
    mended: bool = False  # that tap changed an earlier move
    outlook: Outlook = field(default_factory=Outlook)
    referee: int = 0  # rises when one takes over who knows nothing of the table
    unsaved: str = ""
    notice: str = ""
    watching: Watching = Watching()

    @cached_property
    def shown(self) -> Game | None:
        """The game, with a bank that the next player's hand has shown. That is never stored."""
        game = self.saved.game if self.saved else None
        return game.add(Bank(inferred=True)) if game and self.outlook.banking else game


class Table:
    def __init__(self, autosave: Autosave) -> None:
        self.autosave = autosave
        self.closed = False
        self._changed = threading.Condition()
        self._refereeing: Refereeing | None = None
        self._bank_seen: float | None = None
        self.now = Moment(0, autosave.settings)
        with self._changing():
            self._lay_out(autosave.last_game())

    def wait(self, version: int, timeout: float) -> Moment:
        """The newest moment, as soon as it is not this one."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self.closed, timeout)
            return self.now

    def start(self, game: Game) -> None:
        with self._changing():
            self._lay_out(self.autosave.save(SavedGame.begin(game.start).edited(game)))

    def reopen(self, game_id: str) -> None:
        with self._changing():
            self._lay_out(self.autosave.load(game_id))

    def game(self, game_id: str) -> Game:
        with self._changed:
            saved = self.now.saved
            return (saved if saved and saved.id == game_id else self.autosave.load(game_id)).game

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._changing():
            self.autosave.store.mark_deleted(game_id, deleted)
            if deleted and self.now.saved and self.now.saved.id == game_id:
                self._lay_out(None)

    def tap(self, game_id: str, revision: int, tap: Tap) -> None:
        with self._changing():
            saved = self.now.saved
            if saved is None or (saved.id, saved.journal.revision) != (game_id, revision):
                raise Stale("The game has moved on since. Look at it again first.")
            assert self._refereeing and self.now.shown
            referee, shown = self._refereeing.referee, self.now.shown
            unstored = tap.move is not None and tap.move >= saved.game.next_id
            if referee.outlook.banking and (
                tap.do == "undo" or (tap.do == "carry on" and unstored)
            ):
                self.now = replace(self.now, earlier=shown, cause="undo")
                referee.take_back_bank()
                return
            seen, self._bank_seen = self._bank_seen, None
            if tap.do == "bank" and seen is not None and referee.now - seen < SAME_BANK:
                return
            if tap.do in ("undo", "redo"):
                self._commit(saved.undone() if tap.do == "undo" else saved.redone(), tap.do)
            else:
                goes_on = tap.move is None and tap.do not in ("bank", *NO_PLAY)
                game = taps.apply(shown if goes_on else saved.game, tap)
                self._commit(saved.edited(game), tap.do, tap.move is not None)
            self._obey(settles=tap.move is None and tap.do not in NO_PLAY)

    def hear(self, time: float, evidence: Sequence[Evidence]) -> Landed | None:
        """Lets the referee rule on what the camera saw."""
        with self._changing():
            if self._refereeing is None:
                return None
            was = self._refereeing.referee.game
            self._refereeing.hear(time, evidence)
            return self._publish(was)

    def read_now(self) -> Landed | None:
        with self._changing():
            if self._refereeing is None:
                raise Refused("Start a game first.")
            was = self._refereeing.referee.game
            self._refereeing.referee.read_now()
            landed = self._publish(was)
            self._obey(settles=False)
            return landed

    def read_photo(self, dice: Sequence[PhotoDie]) -> int:
        """Gives the throw's move."""
        with self._changing():
            if not (self.now.saved and self.now.shown):
                raise Refused("Start a game first.")
            game = with_photo(self.now.shown, dice)
            self._commit(self.now.saved.edited(game), "photo")
            self._obey(settles=True)
            return game.turns[-1].moves[-1].id

    def look_away(self) -> None:
        """The camera sees nothing from now on."""
        with self._changing():
            if self._refereeing:
                self._refereeing.referee.look_away()

    def restart_referee(self) -> None:
        """After a fault, which may have been the referee's own."""
        with self._changing():
            if self._refereeing and self.now.saved:
                self._refereeing.restart(self.now.saved.game)

    def evidence(self) -> list[Evidence | tuple[float, Game]]:
        with self._changed:
            return self._refereeing.record() if self._refereeing else []

    def remember(self, **settings: Any) -> None:
        with self._changing():
            self.autosave.remember(**settings)

    def show(self, watching: Watching) -> None:
        if watching != self.now.watching:
            with self._changing():
                self.now = replace(self.now, watching=watching)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self.autosave.close()
            self._changed.notify_all()

    def _lay_out(self, saved: SavedGame | None) -> None:
        self.now = replace(self.now, saved=saved, earlier=None, cause="")
        self._new_referee()
        if saved and saved.id != self.autosave.settings.game:
            self.autosave.remember(game=saved.id)
        elif not saved and self.autosave.settings.game and not self.autosave.notice:
            self.autosave.remember(game=None)

    def _new_referee(self) -> None:
        saved, self._bank_seen = self.now.saved, None
        self._refereeing = Refereeing(saved.game) if saved else None
        self.now = replace(self.now, referee=self.now.referee + 1)

    def _obey(self, settles: bool) -> None:
        if self._refereeing and self.now.saved:
            self._refereeing.obey(self.now.saved.game, settles)

    def _publish(self, was: Game) -> Landed | None:
        """Stores what the referee has made of the game, which it had as `was`."""
        assert self._refereeing and self.now.saved
        referee, saved, shown = self._refereeing.referee, self.now.saved, self.now.shown
        if referee.outlook.banking != self.now.outlook.banking:
            self.now = replace(self.now, earlier=shown, cause="camera", mended=False)
        if referee.game is was:
            return None
        known, game = {move.id for move in saved.journal.moves}, referee.game
        new = [move for turn in game.turns[-2:] for move in turn.moves if move.id not in known]
        if any(move.action == Bank(inferred=True) for move in new):
            self._bank_seen = referee.now
        # A second thought about the last throw is part of the same step of Undo.
        again = not new and self.now.cause == "camera" and bool(saved.journal.undos)
        self._commit((saved.undone() if again else saved).edited(game), "camera")
        throws = [
            m.id for turn in game.turns[-1:] for m in turn.moves if isinstance(m.action, Throw)
        ]
        return (throws[-1], referee.rests_of(throws[-1])) if throws else None

    def _commit(self, saved: SavedGame, cause: str, mended: bool = False) -> None:
        last = self.now.saved
        if last and saved is not last:
            if len(saved.journal.moves) > max(MOST_MOVES, len(last.journal.moves)):
                raise Refused(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
            saved = self.autosave.save(saved)
            self.now = replace(
                self.now, saved=saved, earlier=self.now.shown, cause=cause, mended=mended
            )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            before = self.now
            yield
            autosave = self.autosave
            after = replace(
                self.now,
                settings=autosave.settings,
                outlook=self._refereeing.referee.outlook if self._refereeing else Outlook(),
                unsaved=autosave.unsaved,
                notice=autosave.notice,
            )
            if after != before:
                self.now = replace(after, version=before.version + 1)
                self._changed.notify_all()
