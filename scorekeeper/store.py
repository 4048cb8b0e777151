"""Games on disk, in SQLite: each a set-up and its journal."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scorekeeper import records
from scorekeeper.errors import Refused
from scorekeeper.journal import Entry, Journal
from scorekeeper.setup import Setup

FORMAT = 1
FILE_NAME = "games.sqlite"
SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        setup TEXT NOT NULL
    );
    CREATE TABLE journal (
        game INTEGER NOT NULL REFERENCES games,
        revision INTEGER NOT NULL,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, revision)
    );
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class StoreError(Refused):
    """The games could not be read or saved."""


class Stored(NamedTuple):
    id: int
    setup: Setup
    journal: Journal


class Store:
    """One caller at a time, from any thread. With no folder, nothing reaches the disk."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / FILE_NAME if folder else ":memory:"
        with self._explained("open", "Choose another folder with --data."):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, timeout=2, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise StoreError(f"{self._path} is from a newer farklecam. Upgrade to open it.")
            if version == 0:
                self._db.executescript(SCHEMA)

    def start(self, setup: Setup) -> Stored:
        with self._saving():
            row = self._db.execute(
                "INSERT INTO games (setup) VALUES (?) RETURNING id", (records.dump_setup(setup),)
            ).fetchone()
        return Stored(row[0], setup, Journal())

    def append(self, stored: Stored, entry: Entry) -> Stored:
        """Saves one entry, in one transaction."""
        journal = stored.journal.then(entry)
        with self._saving():
            self._db.execute(
                "INSERT INTO journal (game, revision, entry) VALUES (?, ?, ?)",
                (stored.id, journal.revision, records.dump_entry(entry)),
            )
        return stored._replace(journal=journal)

    def latest(self) -> Stored | None:
        with self._explained("read", "Move it away, or choose another folder with --data."):
            game = self._db.execute("SELECT id, setup FROM games ORDER BY id DESC").fetchone()
            if game is None:
                return None
            journal = Journal()
            entries = "SELECT entry FROM journal WHERE game = ? ORDER BY revision"
            for (entry,) in self._db.execute(entries, (game[0],)):
                journal = journal.then(records.load_entry(entry))
            return Stored(game[0], records.load_setup(game[1]), journal)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        advice = "Check that the disk has room and that farklecam is not running twice."
        with self._explained("save to", advice), self._db:
            yield

    @contextmanager
    def _explained(self, verb: str, advice: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError, KeyError, TypeError) as error:
            raise StoreError(f"Cannot {verb} {self._path} ({error}). {advice}") from error
