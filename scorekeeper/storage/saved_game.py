"""One game with its identity, its dates and its journal."""

import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Join, Leave, Rename, TakeTurn
from scorekeeper.game.setup import Setup
from scorekeeper.storage.journal import Edit, Entry, Journal


@dataclass(frozen=True)
class SavedGame:
    id: str
    started: datetime  # UTC
    played: datetime  # when play last went on; mending an old game does not move it
    game: Game
    journal: Journal
    entries: tuple[Entry, ...] = ()
    stored: int = 0  # how many of them have reached the disk

    @classmethod
    def begin(cls, setup: Setup) -> "SavedGame":
        now = datetime.now(UTC)
        return cls(secrets.token_hex(6), now, now, Game.of(setup), Journal())

    def edited(self, game: Game) -> "SavedGame":
        """This game with one more journal entry, which leads to `game`; or itself if equal."""
        edit = Edit.between(self.journal.moves, tuple(game.moves))
        if not (edit.removed or edit.added):
            return self
        goes_on = not self.game.standing.over and plays_on(edit, self.journal)
        return replace(self._then(edit, game), played=datetime.now(UTC) if goes_on else self.played)

    def undone(self) -> "SavedGame":
        """The game after Undo. An import came as one step, and is undone a move at a time."""
        plays = (e for e in self.journal.moves if not (e.inferred or e.action == TakeTurn()))
        imported = len(self.journal.undos) == 1 and len(list(plays)) > 1
        return self._then("undo move" if imported else "undo", self.game)

    def redone(self) -> "SavedGame":
        return self._then("redo", self.game)

    def _then(self, entry: Entry, near: Game) -> "SavedGame":
        journal = self.journal.then(entry)
        game = near.with_moves(journal.moves)
        return replace(self, game=game, journal=journal, entries=(*self.entries, entry))


def plays_on(entry: Entry, journal: Journal) -> bool:
    """Whether this next entry is new play at the end of the game."""
    if not isinstance(entry, Edit) or entry.start + entry.removed < len(journal.moves):
        return False
    new = (move.action for move in entry.added[-1:] if move.id >= journal.next_id)
    return any(not isinstance(action, Join | Leave | Rename) for action in new)
