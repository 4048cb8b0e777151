"""The tables of `games.sqlite`. Each row ends with a checksum of the rest, and of its table's name.

Writing takes place in the caller's transaction. A row that fails its check raises `Damaged`.
"""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from scorekeeper.storage import codec
from scorekeeper.storage.records import Listed, Mark, Note, Records, StoredGame
from scorekeeper.storage.saved_game import SavedGame, Source

FORMAT = 4
SCHEMA = {
    "games": "CREATE TABLE games (id TEXT PRIMARY KEY, started TEXT, played TEXT, deleted INTEGER,"
    " marked INTEGER, source TEXT, people TEXT, setup TEXT, summary TEXT, revision INTEGER,"
    " checksum INTEGER)",
    "journal": "CREATE TABLE journal (game TEXT, revision INTEGER, entry TEXT, checksum INTEGER,"
    " PRIMARY KEY (game, revision)) WITHOUT ROWID",
    "notes": "CREATE TABLE notes (id TEXT PRIMARY KEY, note TEXT, checksum INTEGER)",
    "settings": "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT, checksum INTEGER)",
}
LOCK_TIMEOUT = 0.5  # seconds; a move waits no longer for another program, and is saved later

Database = sqlite3.Connection
Row = tuple[Any, ...]


class Damaged(sqlite3.DatabaseError):
    pass


class GameRow(NamedTuple):
    id: str
    started: str
    played: str
    deleted: int
    marked: int
    source: str
    people: str
    setup: str
    summary: str
    revision: int  # the number of its journal's entries

    @property
    def listed(self) -> Listed:
        dates = map(datetime.fromisoformat, (self.started, self.played))
        summary = codec.load_summary(self.summary)
        return Listed(
            self.id, next(dates), next(dates), bool(self.deleted), summary, Source(self.source)
        )

    def with_entries(self, entries: Iterable[str]) -> StoredGame:
        return StoredGame(
            self.id,
            datetime.fromisoformat(self.started),
            datetime.fromisoformat(self.played),
            Mark(self.marked, bool(self.deleted)),
            self.setup,
            tuple(entries),
            Source(self.source),
            msgspec.json.decode(self.people, type=dict[str, str]),
        )


def connect(path: Path | str) -> Database:
    db = sqlite3.connect(path, timeout=LOCK_TIMEOUT, check_same_thread=False)
    db.execute("PRAGMA secure_delete = ON")  # or a row as it once was could be salvaged
    return db


def create(db: Database) -> Database:
    db.executescript(f"BEGIN; {'; '.join(SCHEMA.values())}; PRAGMA user_version = {FORMAT}; COMMIT")
    return db


def version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def checksum(table: str, values: Row) -> int:
    return zlib.crc32(msgspec.json.encode((table, values)))


def rows(db: Database, table: str, clause: str = "", *given: object) -> Iterator[Row]:
    """Yields rows without their checksums."""
    for row in db.execute(f"SELECT * FROM {table} {clause}", given):
        if checksum(table, values := row[:-1]) != row[-1]:
            raise Damaged("it is damaged; try again, and it is mended first")
        yield values


def game_row(db: Database, game_id: str) -> GameRow | None:
    return next((GameRow(*each) for each in rows(db, "games", "WHERE id = ?", game_id)), None)


def listed(db: Database) -> list[Listed]:
    """Every game in brief, the last played first."""
    return [GameRow(*e).listed for e in rows(db, "games", "ORDER BY played DESC, rowid DESC")]


def read_game(db: Database, game_id: str) -> StoredGame | None:
    if not (row := game_row(db, game_id)):
        return None
    journal = rows(db, "journal", "WHERE game = ? ORDER BY revision", game_id)
    return _whole(row, [entry for *_, entry in journal])


def write_game(db: Database, saved: SavedGame, since: int = 0) -> None:
    """Writes a game's row, and its journal after the first `since` entries. Its mark stays."""
    was = game_row(db, saved.id)
    row = GameRow(
        saved.id,
        _text(saved.started),
        _text(saved.played),
        was.deleted if was else 0,
        was.marked if was else 0,
        saved.source.value,
        codec.dump(saved.people),
        codec.dump(saved.game.start),
        codec.dump(saved.summary),
        len(saved.entries),
    )
    _put(db, "games", [row])
    db.execute("DELETE FROM journal WHERE game = ? AND revision > ?", (saved.id, since))
    entries = enumerate(map(codec.dump_entry, saved.entries[since:]), since + 1)
    _put(db, "journal", ((saved.id, revision, entry) for revision, entry in entries))


def write_mark(db: Database, game_id: str, mark: Mark) -> None:
    if row := game_row(db, game_id):
        _put(db, "games", [row._replace(deleted=int(mark.deleted), marked=mark.made)])


def read_settings(db: Database) -> dict[str, str]:
    return {name: value for name, value in rows(db, "settings")}  # noqa: C416


def write_settings(db: Database, settings: Mapping[str, str]) -> None:
    _put(db, "settings", settings.items())


def read_notes(db: Database) -> list[Note]:
    return [msgspec.json.decode(note, type=Note) for _, note in rows(db, "notes", "ORDER BY id")]


def write_note(db: Database, note: Note) -> None:
    _put(db, "notes", [(note.id, codec.dump(note))])


def read_records(db: Database) -> Records:
    journals = defaultdict[str, list[str]](list)
    for game_id, _, entry in rows(db, "journal", "ORDER BY game, revision"):
        journals[game_id].append(entry)
    games = (GameRow(*each) for each in rows(db, "games", "ORDER BY started, id"))
    return Records([_whole(e, journals[e.id]) for e in games], read_notes(db), read_settings(db))


def _whole(row: GameRow, entries: list[str]) -> StoredGame:
    if len(entries) != row.revision:
        raise Damaged("some moves are missing; try again, and it is mended first")
    return row.with_entries(entries)


def _put(db: Database, table: str, new: Iterable[Row]) -> None:
    for values in map(tuple, new):
        query = f"INSERT OR REPLACE INTO {table} VALUES ({'?, ' * len(values)}?)"
        db.execute(query, (*values, checksum(table, values)))


def _text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(" ", "microseconds")
