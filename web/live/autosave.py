"""Saves games and settings. When the disk fails it keeps them in memory, and says so."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import Store, StoreError
from web.settings import Settings, load_settings

ADVICE = "Play goes on, but export the scoresheet before you close farklecam."


class Autosave:
    """The table's lock covers every call."""

    def __init__(self, folder: Path | None) -> None:
        self.notice = self._no_disk = self._failure = ""
        self._games: dict[str, SavedGame] = {}  # with something unsaved
        self._settings: dict[str, Any] = {}  # likewise
        try:
            self.store = Store(folder)
            self.settings, damaged = load_settings(self.store.settings())
        except StoreError as error:
            self.store, self.settings, damaged = Store(None), Settings(), []
            self._no_disk = f"Nothing is being saved. {error} {ADVICE}"
        if damaged:
            names = ", ".join(name.replace("_", " ") for name in damaged)
            self.notice = f"These settings were damaged, and are skipped: {names}. Set them again."
        if self.store.damaged_file:
            self.notice = (
                f"The saved games were damaged, and were moved to {self.store.damaged_file}."
            )

    @property
    def unsaved(self) -> str:
        """A warning, or nothing while all is on the disk."""
        return self._no_disk or self._failure

    def last_game(self) -> SavedGame | None:
        try:
            return self.load(self.settings.game) if self.settings.game else None
        except Refused as error:
            self.notice = f"The last game cannot be opened, and is left as it is. {error}"
            return None

    def load(self, game_id: str) -> SavedGame:
        return self._games.get(game_id) or self.store.load(game_id)

    def save(self, saved: SavedGame) -> SavedGame:
        """The game, less whatever has now reached the disk."""
        self._games[saved.id] = saved
        self._flush()
        return self._games.get(saved.id) or replace(saved, unsaved=())

    def remember(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self._settings |= settings
        self._flush()

    def close(self) -> None:
        self._flush()
        self.store.close()

    def _flush(self) -> None:
        try:
            for saved in list(self._games.values()):
                self.store.save(saved)
                del self._games[saved.id]
            if self._settings:
                self.store.remember(self._settings)
            self._settings, self._failure = {}, ""
        except StoreError as error:
            self._failure = f"The latest moves are not saved. {error} {ADVICE}"
