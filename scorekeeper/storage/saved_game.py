"""One game with its journal, and whatever of that has yet to reach the disk."""

import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup
from scorekeeper.storage.journal import Edit, Entry, Journal


@dataclass(frozen=True)
class SavedGame:
    id: str
    started: datetime  # UTC
    game: Game
    journal: Journal
    unsaved: tuple[Entry, ...] = ()

    @classmethod
    def begin(cls, setup: Setup) -> "SavedGame":
        return cls(secrets.token_hex(6), datetime.now(UTC), Game.of(setup), Journal())

    def edited(self, game: Game) -> "SavedGame":
        """One step further, unless the game is as it was."""
        edit = Edit.between(self.journal.moves, tuple(game.moves))
        return self._then(edit, game) if edit.removed or edit.added else self

    def undone(self) -> "SavedGame":
        return self._then("undo", self.game)

    def redone(self) -> "SavedGame":
        return self._then("redo", self.game)

    def _then(self, entry: Entry, near: Game) -> "SavedGame":
        journal = self.journal.then(entry)
        game = near.with_moves(journal.moves)
        return replace(self, game=game, journal=journal, unsaved=(*self.unsaved, entry))
