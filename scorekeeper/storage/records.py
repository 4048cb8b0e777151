"""What a store holds, as plain values: read from a file, kept in a backup, or merged in."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.analysis.summary import Summary
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.storage import codec
from scorekeeper.storage.journal import Journal
from scorekeeper.storage.saved_game import SavedGame, Source

# What a damaged record raises.
MALFORMED = ValueError, LookupError, TypeError, ArithmeticError, RecursionError, Refused


class Mark(NamedTuple):
    """Whether a game is deleted. Of two computers' marks, the later stands."""

    made: int = 0  # milliseconds since 1970
    deleted: bool = False


class Listed(NamedTuple):
    id: str
    started: datetime
    played: datetime
    deleted: bool
    summary: Summary
    source: Source

    @property
    def described(self) -> str:
        names = ", ".join(each.name for each in self.summary.results)
        return f"{names} on {self.played.astimezone():%d %B %Y, %H:%M}"


class StoredGame(Struct, frozen=True):
    """A game as the JSON text of its set-up and its journal."""

    id: str
    started: datetime
    played: datetime
    mark: Mark
    setup: str
    entries: tuple[str, ...]  # of its journal, from the first
    source: Source = Source.TABLE
    people: dict[str, str] = {}

    @classmethod
    def of(cls, saved: SavedGame) -> "StoredGame":
        setup, entries = codec.dump(saved.game.start), map(codec.dump_entry, saved.entries)
        return cls(
            saved.id,
            saved.started,
            saved.played,
            Mark(),
            setup,
            tuple(entries),
            saved.source,
            dict(saved.people),
        )

    def opened(self) -> SavedGame:
        """Decodes the journal and replays it. A damaged one raises one of `MALFORMED`."""
        entries, journal = tuple(map(codec.load_entry, self.entries)), Journal()
        for entry in entries:
            journal = journal.then(entry)
        game = Game.of(codec.load_setup(self.setup), journal.moves, journal.next_id)
        return SavedGame(
            self.id,
            self.started,
            self.played,
            game,
            journal,
            entries,
            len(entries),
            self.source,
            self.people,
        )

    def includes(self, other: "StoredGame") -> bool:
        """Whether this is the other game, or the other with more steps."""
        return self.setup == other.setup and self.entries[: len(other.entries)] == other.entries


class Note(Struct, frozen=True):
    """One entry, about a player, a game, or a player at one turn of a game."""

    id: str
    text: str
    made: datetime | None  # None if it is from before notes had dates
    person: str | None = None  # the id of the one it was written to, whatever is merged later
    game: str | None = None
    removed: bool = False
    edits: int = 0
    move: MoveId | None = None  # the first of that turn
    round: int | None = None


class Records(Struct):
    games: list[StoredGame] = []  # the oldest first
    notes: list[Note] = []
    settings: dict[str, str] = {}  # each as JSON


def counted(games: list[Listed]) -> list[Listed]:
    return [each for each in games if not each.deleted]


def derived_id(*parts: str) -> str:
    """An id that is the same on any computer, so that what is merged twice is stored once."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]
