"""Saves games and settings. If the disk fails it keeps them, says so, and tries again."""

import time
from collections.abc import Callable
from dataclasses import fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from scorekeeper.analysis.records import goes_by
from scorekeeper.errors import Refused
from scorekeeper.storage.records import Listed, Note, Records, StoredGame
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.soundness import TooNew
from scorekeeper.storage.store import Store, StoreError
from web import seats
from web.saving.backup import Backup, what_came
from web.saving.settings_merging import TRAVELLING, combined
from web.settings import Settings, load_settings

T = TypeVar("T")

ADVICE = "Play goes on, but use Save everything, under Past games, before you close farklecam."
QUICK = 0.1  # seconds; an attempt to open the file that takes longer is not made at every move
BETWEEN_ATTEMPTS = 20  # times as long as the last one took


class Autosave:
    """The store, with whatever waits to be saved. The table's lock covers all but `history`."""

    def __init__(self, folder: Path | None) -> None:
        self.notice = self._failure = ""
        self._games: dict[str, SavedGame] = {}  # with something unsaved
        self._settings: dict[str, Any] = {}  # likewise
        self._closed = False
        self._changed = False  # since the last copy
        self._ended: datetime | None = None  # when the last game to be copied was won
        self._next_attempt = 0.0
        self.store = Store(folder)
        self.settings, damaged = load_settings(self.store.settings())
        if damaged:
            names = ", ".join(name.replace("_", " ") for name in damaged)
            self.notice = f"These settings were damaged, and are skipped: {names}. Set them again."
        self.flush()

    @property
    def unsaved(self) -> str:
        """A warning, or nothing while all is on the disk."""
        unopened = self.store.unopened
        return f"Nothing is being saved. {unopened} {ADVICE}" if unopened else self._failure

    @property
    def games_waiting(self) -> int:
        return len(self._games)

    def last_game(self) -> SavedGame | None:
        try:
            return self.load(self.settings.game) if self.settings.game else None
        except Refused as error:
            self.notice = f"{self.notice} The last game cannot be opened. {error}".strip()
            return None

    def load(self, game_id: str) -> SavedGame:
        return self._games.get(game_id) or self._mending(lambda: self.store.load(game_id))

    def history(self) -> list[Listed]:
        """The list of stored games, with those that wait to be saved."""
        waiting, games = self._games.copy(), {each.id: each for each in self.store.history()}
        for each in waiting.values():
            deleted = each.id in games and games[each.id].deleted
            games[each.id] = Listed(
                each.id, each.started, each.played, deleted, each.summary, each.source
            )
        return sorted(games.values(), key=lambda each: each.played, reverse=True)

    def backup(self) -> Backup:
        """All that is stored, and the games that wait to be."""
        stored, waiting = (
            self._mending(self.store.records),
            map(StoredGame.of, self._games.values()),
        )
        games = {each.id: each for each in (*stored.games, *waiting)}
        return Backup(Records(list(games.values()), stored.notes), self.store.missing)

    def save(self, saved: SavedGame) -> SavedGame:
        """Stores a game and any new people, and gives it back as it is stored."""
        saved, people = seats.seated(
            saved, self.settings.people, lambda name: self._has_other_games(name, saved.id)
        )
        self._games[saved.id] = saved
        self.remember(**{"people": people} if people is not self.settings.people else {})
        return self._games.get(saved.id) or replace(saved, stored=len(saved.entries))

    def remember(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings) if settings else self.settings
        self._settings |= settings
        self.flush()

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        self._make_ready()
        self.store.mark_deleted(game_id, deleted)

    def save_note(self, note: Note) -> None:
        """Stores a note. If the disk fails this raises, so that the note's writer keeps it."""
        self._make_ready()
        self.store.save_note(note)

    def merge(self, backup: Backup) -> str:
        """Takes in a backup, and says what came of that. If the disk fails it takes in none."""
        self._make_ready()
        ours, theirs = self.settings, load_settings(backup.records.settings)[0]
        changes, new = self.store.merge(backup.records, lambda e: combined(ours, theirs, e))
        self.settings = replace(ours, **new)
        self._keep_copy()
        return what_came(backup, changes, ours, self.settings)

    def close(self) -> None:
        if not self._closed:
            self._next_attempt = 0
            self.flush()
        if self._changed:
            self._keep_copy()
        self._closed = True
        self.store.close()

    def flush(self) -> None:
        """Follows the file if it has been replaced, and saves whatever is waiting."""
        try:
            self._follow_file()
            if self._settings:  # first, since a game refers to its people
                self.store.remember(self._settings)
                self._settings, self._changed = {}, True
            for saved in list(self._games.values()):
                self.store.save(saved)
                del self._games[saved.id]
                self._changed = True
                if saved.game.standing.over and saved.played != self._ended:
                    self._ended = saved.played
                    self._keep_copy()
            self._failure = ""
        except (StoreError, TooNew) as error:
            waiting = self._games or self._settings
            self._failure = f"The latest moves are not saved. {error} {ADVICE}" if waiting else ""
        if self.store.notice not in self.notice:
            self.notice = f"{self.store.notice} {self.notice}".strip()

    def _follow_file(self) -> None:
        began, was_unread = time.monotonic(), self.store.unopened and self.store.missing
        if began < self._next_attempt:
            return
        if not self.store.follow_file():
            took = time.monotonic() - began
            self._next_attempt = began + BETWEEN_ATTEMPTS * took * (
                took > QUICK and bool(self.store.unopened)
            )
            return
        ours, theirs = self.settings, load_settings(self.store.settings())[0]
        names = [each.name for each in fields(Settings)]
        if was_unread:  # so all that we have not set since is only a default
            unset = set(names) - self._settings.keys() - set(TRAVELLING)
            ours = replace(ours, **{name: getattr(theirs, name) for name in unset})
        self.settings = replace(ours, **combined(ours, theirs, self.store.history()))
        self._settings = {name: getattr(self.settings, name) for name in names}

    def _has_other_games(self, name: str, game_id: str) -> bool:
        people = self.settings.people
        games = (each for each in self._mending(self.history) if each.id != game_id)
        others = {goes_by(each, people.names) for game in games for each in game.summary.results}
        return people.key(name) in map(people.key, others)

    def _mending(self, read: Callable[[], T]) -> T:
        """A read that finds damage has the file mended, and is made again."""
        try:
            return read()
        except StoreError:
            self.flush()
            return read()

    def _make_ready(self) -> None:
        self.flush()
        if self.unsaved:
            raise StoreError(self.unsaved)
        self._changed = True

    def _keep_copy(self) -> None:
        self.store.keep_copy()
        self._changed = False
