"""What a store holds, as plain values: read from a file, kept in a backup, or merged in."""

import hashlib
from datetime import datetime

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.storage import codec
from scorekeeper.storage.journal import Journal
from scorekeeper.storage.saved_game import SavedGame

# What a damaged record raises.
MALFORMED = ValueError, LookupError, TypeError, ArithmeticError, RecursionError, Refused


class StoredGame(Struct, frozen=True):
    """A game as the JSON text of its set-up and its journal."""

    id: str
    started: datetime
    played: datetime
    deleted: bool
    setup: str
    entries: tuple[str, ...]  # of its journal, from the first

    @classmethod
    def of(cls, saved: SavedGame) -> "StoredGame":
        setup, entries = codec.dump(saved.game.start), map(codec.dump_entry, saved.entries)
        return cls(saved.id, saved.started, saved.played, False, setup, tuple(entries))

    def opened(self) -> SavedGame:
        """Decodes the journal and replays it. A damaged one raises one of `MALFORMED`."""
        entries, journal = tuple(map(codec.load_entry, self.entries)), Journal()
        for entry in entries:
            journal = journal.then(entry)
        game = Game.of(codec.load_setup(self.setup), journal.moves, journal.next_id)
        return SavedGame(self.id, self.started, self.played, game, journal, entries, len(entries))

    def includes(self, other: "StoredGame") -> bool:
        """Whether this is the other game, or the other with more steps.

        Entries are compared decoded, since each format writes them differently.
        """
        pairs = zip(self.entries, other.entries, strict=False)
        return (
            len(self.entries) >= len(other.entries)
            and codec.load_setup(self.setup) == codec.load_setup(other.setup)
            and all(a == b or codec.load_entry(a) == codec.load_entry(b) for a, b in pairs)
        )


class Note(Struct, frozen=True):
    """One entry, about a player, a game, or a player at one turn of a game."""

    id: str
    text: str
    made: datetime | None  # None if it is from before notes had dates
    player: str | None = None  # case-folded, as it was written to, whatever is merged later
    game: str | None = None
    removed: bool = False
    edits: int = 0
    move: MoveId | None = None  # the first of that turn
    round: int | None = None


class Records(Struct):
    games: list[StoredGame] = []  # the oldest first
    notes: list[Note] = []
    settings: dict[str, str] = {}  # each as JSON


def derived_id(*parts: str) -> str:
    """An id that is the same on any computer, so that what is merged twice is stored once."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]
