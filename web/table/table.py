"""The one owner of the game in play and of the settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.referee.referee import Outlook
from scorekeeper.storage.saved_game import SavedGame
from web import seats
from web.people import People
from web.saving.autosave import Autosave
from web.settings import Changes, Settings
from web.table.play import Play
from web.table.publishing import Publisher
from web.table.state import CameraState, Step, TableState

NO_GAME = "Start a game first."
ANOTHER_GAME = "The table has moved on to another game. Look at it again first."


class Table(Publisher):
    def __init__(self, autosave: Autosave, demo: bool = False) -> None:
        super().__init__(TableState(0, autosave.settings, demo=demo))
        self.autosave = autosave
        self.play: Play | None = None  # change it only within `playing`
        self.newcomers: set[str] = set()  # the case-folded names whose profiles guests began
        with self._changing():
            self.set_game(autosave.last_game())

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
                self.set_game(saved)

    @contextmanager
    def records(self) -> Iterator[Autosave]:
        """Yields the store under the lock, once all that was waiting has been saved."""
        with self._changing():
            self.autosave.flush()
            yield self.autosave

    def saved(self, game_id: str) -> SavedGame:
        with self._changed:
            saved = self.now.saved
            return saved if saved and saved.id == game_id else self.autosave.load(game_id)

    def game(self, game_id: str) -> Game:
        return self.saved(game_id).game

    def move_to(self, autosave: Autosave, demo: bool) -> Autosave:
        """Plays from another store, as the demo does. Gives back the last, which is still open."""
        with self._changing():
            was, self.autosave, self.now = self.autosave, autosave, replace(self.now, demo=demo)
            self.set_game(autosave.last_game())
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

    def close(self) -> None:
        with self._changed:
            super().close()
            self.autosave.close()

    def set_game(self, saved: SavedGame | None) -> None:
        """Call it only under the lock, as within `records`."""
        self.play = Play(saved, self.autosave.save, self.play) if saved else None
        if saved and saved.id != self.autosave.settings.game:
            self.autosave.remember(game=saved.id)
        elif not saved and self.autosave.settings.game and not self.autosave.notice:
            self.autosave.remember(game=None)

    def _current(self) -> TableState:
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
        if play:
            play.stamps.note(after.stamp, play.saved.game)
        return after
