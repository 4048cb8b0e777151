"""Saves games and settings. When the disk fails it keeps them in memory, and says so."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.storage.saved_game import Ledger
from scorekeeper.storage.store import Store, StoreError
from web.settings import Settings

ADVICE = "Play goes on, but export the scoresheet before you close farklecam."


class Keeper:
    """The table's lock covers every call."""

    def __init__(self, folder: Path | None) -> None:
        self.notice = self._no_disk = self._failure = ""
        self._ledgers: dict[str, Ledger] = {}  # with something unsaved
        self._settings: dict[str, Any] = {}  # likewise
        try:
            self.store = Store(folder)
            self.settings = Settings.load(self.store.settings())
        except StoreError as error:
            self.store, self.settings = Store(None), Settings()
            self._no_disk = f"Nothing is being saved. {error} {ADVICE}"
        if self.store.set_aside:
            self.notice = (
                f"The saved games were damaged, and are set aside as {self.store.set_aside}."
            )

    @property
    def unsaved(self) -> str:
        """A warning, or nothing while all is on the disk."""
        return self._no_disk or self._failure

    def last_game(self) -> Ledger | None:
        try:
            return self.load(self.settings.game) if self.settings.game else None
        except Refused as error:
            self.notice = f"The last game cannot be opened, and is left as it is. {error}"
            return None

    def load(self, game_id: str) -> Ledger:
        return self._ledgers.get(game_id) or self.store.load(game_id)

    def save(self, ledger: Ledger) -> Ledger:
        """The ledger, less whatever has now reached the disk."""
        self._ledgers[ledger.id] = ledger
        self._flush()
        return self._ledgers.get(ledger.id) or replace(ledger, unsaved=())

    def remember(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self._settings |= settings
        self._flush()

    def close(self) -> None:
        self._flush()
        self.store.close()

    def _flush(self) -> None:
        try:
            for ledger in list(self._ledgers.values()):
                self.store.save(ledger)
                del self._ledgers[ledger.id]
            if self._settings:
                self.store.remember(self._settings)
            self._settings, self._failure = {}, ""
        except StoreError as error:
            self._failure = f"The latest moves are not saved. {error} {ADVICE}"
