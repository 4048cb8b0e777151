"""The tables of `games.sqlite`: making them, and reading and writing their rows.

Writing takes place in the caller's transaction. Reading also works on an older format.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from scorekeeper.analysis.summary import summarise
from scorekeeper.storage import codec
from scorekeeper.storage.records import MALFORMED, Note, StoredGame, derived_id
from scorekeeper.storage.saved_game import SavedGame

FORMAT = 3
NOTES = "CREATE TABLE notes (id TEXT PRIMARY KEY, note TEXT NOT NULL)"
SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        deleted INTEGER NOT NULL DEFAULT 0,
        setup TEXT NOT NULL,
        summary TEXT NOT NULL,
        played TEXT
    );
    CREATE TABLE journal (
        game TEXT NOT NULL REFERENCES games,
        revision INTEGER NOT NULL,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, revision)
    ) WITHOUT ROWID;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    {NOTES};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""

Database = sqlite3.Connection
Row = Mapping[str, Any]
LOCK_TIMEOUT = 0.5  # seconds; a move waits no longer for another program, and is saved later


def connect(path: Path | str) -> Database:
    """Opens a database whose rows are dicts. Bytes that are not text spoil only their record."""
    db = sqlite3.connect(path, timeout=LOCK_TIMEOUT, check_same_thread=False)
    db.text_factory = lambda text: text.decode(errors="replace")
    db.row_factory = lambda cursor, row: {
        column[0]: value for column, value in zip(cursor.description, row, strict=True)
    }
    return db


def version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()["user_version"])


def is_migrated(db: Database) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'notes'").fetchone())


def dates(row: Row) -> tuple[datetime, datetime]:
    """When a game was started, and when it was last played."""
    started = _utc(row["started"])
    return started, _utc(row["played"]) if row.get("played") else started


def stored_game(row: Row, entries: tuple[str, ...]) -> StoredGame:
    return StoredGame(row["id"], *dates(row), bool(row["deleted"]), row["setup"], entries)


def read_game(db: Database, game_id: str) -> StoredGame | None:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    return with_entries(db, row) if row else None


def write_game(db: Database, saved: SavedGame, since: int = 0) -> None:
    """Writes a game's row, and its journal after the first `since` entries.

    A deleted game stays deleted.
    """
    setup, summary = codec.dump(saved.game.start), codec.dump(summarise(saved.game))
    db.execute(
        "INSERT INTO games (id, started, played, setup, summary) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (id) DO UPDATE SET played = ?3, setup = ?4, summary = ?5",
        (saved.id, _text(saved.started), _text(saved.played), setup, summary),
    )
    db.execute("DELETE FROM journal WHERE game = ? AND revision > ?", (saved.id, since))
    entries = enumerate(map(codec.dump_entry, saved.entries[since:]), since + 1)
    db.executemany(
        "INSERT INTO journal (game, revision, entry) VALUES (?, ?, ?)",
        ((saved.id, revision, entry) for revision, entry in entries),
    )


def mark_deleted(db: Database, game_id: str, deleted: bool) -> bool:
    """Marks a game as deleted or not, and says whether there is such a game."""
    query = "UPDATE games SET deleted = ? WHERE id = ?"
    return bool(db.execute(query, (deleted, game_id)).rowcount)


def read_settings(db: Database) -> dict[str, str]:
    return {row["name"]: row["value"] for row in db.execute("SELECT * FROM settings")}


def write_settings(db: Database, settings: Mapping[str, str]) -> None:
    db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", settings.items())


def read_notes(db: Database) -> list[Note]:
    """The notes in the order in which they were stored, without any that is damaged."""
    if not is_migrated(db):
        return undated_notes(read_settings(db))
    found = (note_in(row["note"]) for row in db.execute("SELECT note FROM notes ORDER BY rowid"))
    return [note for note in found if note]


def note_in(text: str) -> Note | None:
    with suppress(*MALFORMED):
        return msgspec.json.decode(text, type=Note)
    return None


def write_note(db: Database, note: Note) -> None:
    query = "INSERT INTO notes VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET note = ?2"
    db.execute(query, (note.id, codec.dump(note)))


def undated_notes(settings: Mapping[str, str]) -> list[Note]:
    """The notes in format 2's settings, which held one text for each player.

    Merging two players copied one's text into the other's, so that copy is taken out.
    """
    texts, merged = dict[str, str](), dict[str, str]()
    with suppress(*MALFORMED):
        texts = msgspec.json.decode(settings.get("notes", "{}"), type=dict[str, str])
        merged = msgspec.json.decode(settings.get("merged", "{}"), type=dict[str, str])
    for alias, name in merged.items():
        if (own := texts.get(alias)) and (joined := texts.get(name.casefold())):
            texts[name.casefold()] = f"\n\n{joined}\n\n".replace(f"\n\n{own}\n\n", "\n\n", 1)
    kept = ((name, text.strip()) for name, text in texts.items())
    return [Note(derived_id(name, text), text, None, name) for name, text in kept if text]


def with_entries(db: Database, row: Row) -> StoredGame:
    return stored_game(row, tuple(each["entry"] for each in journal_rows(db, row)))


def journal_rows(db: Database, row: Row) -> list[Row]:
    query = "SELECT made, entry FROM journal WHERE game = ? ORDER BY revision"
    return db.execute(query, (row["id"],)).fetchall()


def _utc(stored: str) -> datetime:
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)


def _text(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ")
