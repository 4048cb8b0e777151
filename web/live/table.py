"""The one owner of the live state. One lock covers making a change and publishing it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.referee.referee import Outlook
from scorekeeper.storage.records import Listed, StoredGame
from scorekeeper.storage.saved_game import SavedGame
from web import seats
from web.backup import Backup
from web.live.autosave import Autosave
from web.live.play import Play
from web.live.table_state import CameraState, Step, TableState
from web.people import People
from web.settings import Changes, Settings

NO_GAME = "Start a game first."
ANOTHER_GAME = "The table has moved on to another game. Look at it again first."


class Table:
    def __init__(self, autosave: Autosave, demo: bool = False) -> None:
        self.autosave = autosave
        self.closed = False
        self.play: Play | None = None  # change it only within `playing`
        self.newcomers: set[str] = set()  # the case-folded names whose profiles guests began
        self._changed = threading.Condition()
        self.now = TableState(0, autosave.settings, demo=demo)
        with self._changing():
            self._set_game(autosave.last_game())

    def wait(self, version: int, timeout: float) -> TableState:
        """Gives the newest state, once its version is not this one or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self.closed, timeout)
            return self.now

    @contextmanager
    def playing(self) -> Iterator[Play]:
        """Yields the game in play under the lock, and then publishes what was done to it."""
        with self._changing():
            if self.play is None:
                raise Refused(NO_GAME)
            yield self.play

    def tap(self, game_id: str, revision: int, tap: Tap, stamp: str | None = None) -> None:
        """Makes a tap on the game that its screen showed, stores the result, and publishes it."""
        with self._changing():
            if self.play is None or self.play.saved.id != game_id:
                raise Stale(ANOTHER_GAME)
            seats.refuse_second_seat(tap, self.play.saved.game.setup, self.autosave.settings.people)
            self.play.tap(tap, revision, stamp)

    def start(self, game: Game, after: str | None = None) -> None:
        """Starts a game.

        It is stale unless the game with id `after` ("" for none) is on the table.
        """
        with self._changing():
            if after is not None and after != (self.now.saved.id if self.now.saved else ""):
                raise Stale("Another game has been started already.")
            self.put(SavedGame.begin(game.start).edited(game))

    def put(self, saved: SavedGame, on_table: bool = True) -> None:
        """Stores a game, and has it on the table."""
        with self._changing():
            names = [each.name for each in saved.game.setup.players]
            seats.refuse_two_seats(names, self.autosave.settings.people)
            saved = self.autosave.save(saved)
            if on_table:
                self._set_game(saved)

    @contextmanager
    def records(self) -> Iterator[Autosave]:
        """Yields the store under the lock, once all that was waiting has been saved."""
        with self._changing():
            self.autosave.flush()
            yield self.autosave

    def history(self) -> list[Listed]:
        with self.records() as autosave:
            pass  # a long list is read outside the lock
        return autosave.history()

    def merge(self, backup: Backup) -> str:
        """Takes in a backup, and says what came of it. That may change the game on the table."""
        with self._changing():
            said = self.autosave.merge(backup)
            self.now = replace(self.now, loads=self.now.loads + 1)
            if was := self.play and self.play.saved:
                stored = self.autosave.load(was.id)
                if self.autosave.store.is_deleted(was.id):
                    self._set_game(None)
                elif StoredGame.of(stored) != StoredGame.of(was):
                    # No screen that shows the old version may take it for the new.
                    self._set_game(replace(stored, replaced=was.revision + 1))
            return said

    def reopen(self, game_id: str) -> None:
        with self._changing():
            if self.autosave.store.is_deleted(game_id):
                raise Stale("That game has been deleted. Bring it back first.")
            self._set_game(self.saved(game_id))

    def saved(self, game_id: str) -> SavedGame:
        with self._changed:
            saved = self.now.saved
            return saved if saved and saved.id == game_id else self.autosave.load(game_id)

    def game(self, game_id: str) -> Game:
        return self.saved(game_id).game

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._changing():
            self.autosave.mark_deleted(game_id, deleted)
            if deleted and self.now.saved and self.now.saved.id == game_id:
                self._set_game(None)

    def move_to(self, autosave: Autosave, demo: bool) -> Autosave:
        """Plays from another store, as the demo does. Gives back the last, which is still open."""
        with self._changing():
            was, self.autosave, self.now = self.autosave, autosave, replace(self.now, demo=demo)
            self._set_game(autosave.last_game())
            return was

    def remember(self, **settings: Any) -> None:
        self.update_settings(lambda _: settings)

    def update_settings(self, changes: Callable[[Settings], Changes]) -> None:
        """Stores changes computed from the settings under the lock, so that none is lost."""
        with self._changing():
            self.autosave.remember(**changes(self.autosave.settings))

    def update_people(self, change: Callable[[People], People]) -> None:
        self.update_settings(lambda settings: {"people": change(settings.people)})

    def keep_saving(self) -> None:
        """Tries the disk again, if anything waits for it."""
        if self.now.unsaved:
            with self.records():
                pass

    def show(self, watching: CameraState) -> None:
        if watching != self.now.watching:
            with self._changing():
                self.now = replace(self.now, watching=watching)

    def refresh(self) -> None:
        """Has every screen sent the state again."""
        with self._changed:
            self.now = replace(self.now, version=self.now.version + 1)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self.autosave.close()
            self._changed.notify_all()

    def _set_game(self, saved: SavedGame | None) -> None:
        self.play = Play(saved, self.autosave.save, self.play) if saved else None
        if saved and saved.id != self.autosave.settings.game:
            self.autosave.remember(game=saved.id)
        elif not saved and self.autosave.settings.game and not self.autosave.notice:
            self.autosave.remember(game=None)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Holds the lock for a change, and then publishes it unless it raised."""
        with self._changed:
            before = self.now
            yield
            self._publish(before)

    def _publish(self, before: TableState) -> None:
        """Brings `now` up to date, and wakes the streams if it differs from `before`."""
        autosave, play = self.autosave, self.play
        if play:
            play.referee.seat_far(seats.off_camera(play.saved.game.setup, autosave.settings.people))
        after = replace(
            self.now,
            settings=autosave.settings,
            saved=play.saved if play else None,
            step=play.step if play else Step(),
            outlook=play.referee.outlook if play else Outlook(),
            unsaved=autosave.unsaved,
            notice=autosave.notice,
            checked=play.checked if play else None,
        )
        if after != before:
            self.now = replace(after, version=self.now.version + 1)
            if play:
                play.stamps.note(self.now.stamp, play.saved.game)
            self._changed.notify_all()
