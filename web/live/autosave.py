"""Saves games and settings. When the disk fails it keeps them in memory, and says so."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from scorekeeper.analysis.summary import summarise
from scorekeeper.errors import Refused
from scorekeeper.storage.merging import Merged
from scorekeeper.storage.records import Note, Records, StoredGame
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import History, Listed, Store, StoreError, TooNew
from web.settings import Settings, load_settings
from web.settings_merging import combined

ADVICE = "Play goes on, but use Save everything, under Past games, before you close farklecam."


class Autosave:
    """The store, with whatever waits to be saved. The table's lock covers all but `history`."""

    def __init__(self, folder: Path | None) -> None:
        self.notice = self._failure = ""
        self.unopened = ""  # why there is no store on the disk
        self._games: dict[str, SavedGame] = {}  # with something unsaved
        self._settings: dict[str, Any] = {}  # likewise
        self._closed = False
        self._changed = False  # since the last copy
        self._ended: datetime | None = None  # when the last game to be copied was won
        try:
            self.store = Store(folder)
            self.settings, damaged = load_settings(self.store.settings())
        except StoreError as error:
            self.store, self.settings, damaged = Store(None), Settings(), []
            self.unopened = str(error)
        if damaged:
            names = ", ".join(name.replace("_", " ") for name in damaged)
            self.notice = f"These settings were damaged, and are skipped: {names}. Set them again."
        self._pass_on_notice()

    @property
    def unsaved(self) -> str:
        """A warning, or nothing while all is on the disk."""
        return (
            f"Nothing is being saved. {self.unopened} {ADVICE}" if self.unopened else self._failure
        )

    def last_game(self) -> SavedGame | None:
        try:
            return self.load(self.settings.game) if self.settings.game else None
        except Refused as error:
            self.notice = f"The last game cannot be opened, and is left as it is. {error}"
            return None

    def load(self, game_id: str) -> SavedGame:
        return self._games.get(game_id) or self.store.load(game_id)

    def history(self) -> History:
        """The list of stored games, with those that wait to be saved."""
        waiting, (stored, damaged) = self._games.copy(), self.store.history()
        games = {each.id: each for each in stored}
        for each in waiting.values():
            deleted = each.id in games and games[each.id].deleted
            games[each.id] = Listed(
                each.id, each.started, each.played, deleted, summarise(each.game)
            )
        return History(sorted(games.values(), key=lambda e: e.played, reverse=True), damaged)

    def records(self) -> Records:
        """All that is stored, and the games that wait to be."""
        stored = self.store.records()
        games = {
            each.id: each for each in (*stored.games, *map(StoredGame.of, self._games.values()))
        }
        return Records(list(games.values()), stored.notes)

    def save(self, saved: SavedGame) -> SavedGame:
        """Stores a game, and gives it back with `stored` saying how much has reached the disk."""
        self._games[saved.id] = saved
        self.flush()
        return self._games.get(saved.id) or replace(saved, stored=len(saved.entries))

    def remember(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self._settings |= settings
        self.flush()

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        self._make_ready()
        self.store.mark_deleted(game_id, deleted)

    def save_note(self, note: Note) -> None:
        """Stores a note. If the disk fails this raises, so that the note's writer keeps it."""
        self._make_ready()
        self.store.save_note(note)

    def merge(self, records: Records) -> Merged:
        """Takes in a backup: all of it, or if the disk fails, none."""
        self._make_ready()
        changes = combined(self.settings, load_settings(records.settings)[0])
        merged = self.store.merge(records, changes)
        self.settings = replace(self.settings, **changes)
        self._keep_copy()
        return merged

    def close(self) -> None:
        if not self._closed:
            self.flush()
        if self._changed:
            self._keep_copy()
        self._closed = True
        self.store.close()

    def flush(self) -> None:
        """Follows the file if it has been replaced, and saves whatever is waiting."""
        try:
            self._follow_file()
            for saved in list(self._games.values()):
                self.store.save(saved)
                del self._games[saved.id]
                self._changed = True
                if saved.game.standing.over and saved.played != self._ended:
                    self._ended = saved.played
                    self._keep_copy()
            if self._settings:
                self.store.remember(self._settings)
                self._changed = True
            self._settings, self._failure = {}, ""
        except (StoreError, TooNew) as error:
            waiting = self._games or self._settings
            self._failure = f"The latest moves are not saved. {error} {ADVICE}" if waiting else ""

    def _follow_file(self) -> None:
        if self.store.follow_file():
            theirs = load_settings(self.store.settings())[0]
            self.settings = replace(self.settings, **combined(self.settings, theirs))
            self._settings = dict(vars(self.settings))
            self._pass_on_notice()

    def _make_ready(self) -> None:
        self.flush()
        if self.unsaved:
            raise StoreError(self.unsaved)
        self._changed = True

    def _keep_copy(self) -> None:
        self.store.keep_copy()
        self._changed = False

    def _pass_on_notice(self) -> None:
        if self.store.notice not in self.notice:
            self.notice = f"{self.store.notice} {self.notice}".strip()
