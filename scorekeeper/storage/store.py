"""Games and settings on disk, in SQLite. A game is its set-up and its journal."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from scorekeeper.analysis.summary import Summary, summarise
from scorekeeper.errors import Refused, Unknown
from scorekeeper.game.game import Game
from scorekeeper.storage import codec
from scorekeeper.storage.journal import Journal
from scorekeeper.storage.saved_game import SavedGame

FORMAT = 3
FILE_NAME = "games.sqlite"
SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        deleted INTEGER NOT NULL DEFAULT 0,
        setup TEXT NOT NULL,
        summary TEXT NOT NULL
    );
    CREATE TABLE journal (
        game TEXT NOT NULL REFERENCES games,
        revision INTEGER NOT NULL,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, revision)
    ) WITHOUT ROWID;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
MISSHAPEN = ValueError, LookupError, TypeError, Refused  # what a damaged record raises
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class StoreError(Refused):
    """The games could not be read or saved."""


class TooNew(Refused):
    pass


class Listed(NamedTuple):
    id: str
    started: datetime
    deleted: bool
    summary: Summary


class History(NamedTuple):
    games: list[Listed]  # the newest first
    damaged: int  # so many more cannot be read

    @property
    def counted(self) -> list[Listed]:
        return [each for each in self.games if not each.deleted]


class Store:
    """Safe from any thread. With no folder, nothing reaches the disk."""

    def __init__(self, folder: Path | None) -> None:
        self.damaged_file: Path | None = None  # where a damaged file was moved
        self._path = folder / FILE_NAME if folder else ":memory:"
        self._lock = threading.Lock()
        with self._explained("open"):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            if not self._open():
                self._move_damaged(Path(self._path))
                self._open()

    def save(self, saved: SavedGame) -> None:
        """Writes all that is unsaved, in one transaction."""
        setup, summary = codec.dump(saved.game.start), codec.dump(summarise(saved.game))
        first = saved.journal.revision - len(saved.unsaved) + 1
        entries = enumerate(map(codec.dump_entry, saved.unsaved), first)
        with self._explained("save to"), self._db:
            self._db.execute(
                "INSERT INTO games (id, started, setup, summary) VALUES (?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET summary = excluded.summary",
                (saved.id, f"{saved.started:%Y-%m-%d %H:%M:%S}", setup, summary),
            )
            self._db.executemany(
                "INSERT OR REPLACE INTO journal (game, revision, entry) VALUES (?, ?, ?)",
                ((saved.id, revision, entry) for revision, entry in entries),
            )

    def load(self, game_id: str) -> SavedGame:
        with self._explained("read"):
            return self._load(game_id)

    def history(self) -> History:
        with self._explained("read"):
            query = "SELECT id, started, deleted, summary FROM games ORDER BY rowid DESC"
            rows, games = self._db.execute(query).fetchall(), []
        for game_id, started, deleted, summary in rows:
            with suppress(*MISSHAPEN):
                games.append(
                    Listed(game_id, _utc(started), bool(deleted), codec.load_summary(summary))
                )
        return History(games, len(rows) - len(games))

    def is_deleted(self, game_id: str) -> bool:
        with self._explained("read"):
            query = "SELECT 1 FROM games WHERE id = ? AND deleted"
            return bool(self._db.execute(query, (game_id,)).fetchone())

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._explained("save to"), self._db:
            marked = self._db.execute(
                "UPDATE games SET deleted = ? WHERE id = ?", (deleted, game_id)
            )
            if not marked.rowcount:
                raise Unknown("There is no such game. Choose one from the history.")

    def settings(self) -> dict[str, str]:
        """Each as JSON."""
        with self._explained("read"):
            return dict(self._db.execute("SELECT name, value FROM settings"))

    def remember(self, settings: dict[str, Any]) -> None:
        with self._explained("save to"), self._db:
            rows = ((name, codec.dump(value)) for name, value in settings.items())
            self._db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _open(self) -> bool:
        """False if the file is damaged."""
        self._db = sqlite3.connect(self._path, timeout=0.5, check_same_thread=False)
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise TooNew(f"{self._path} is from a newer farklecam. Upgrade to open it.")
            if version == 0 and not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._db.executescript(SCHEMA)
                return True
            (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
            if 0 < version < FORMAT and verdict == "ok":
                with suppress(sqlite3.OperationalError):  # it still reads, on a disk that is full
                    self._migrate()
            return bool(version > 0 and verdict == "ok")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(DAMAGE):
                return False
            raise

    def _migrate(self) -> None:
        """Each format has added kinds of move, and changed what a game comes to."""
        with self._db:
            self._db.execute("BEGIN")
            for (game_id,) in self._db.execute("SELECT id FROM games").fetchall():
                with suppress(*MISSHAPEN):
                    summary = codec.dump(summarise(self._load(game_id).game))
                    self._db.execute(
                        "UPDATE games SET summary = ? WHERE id = ?", (summary, game_id)
                    )
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _load(self, game_id: str) -> SavedGame:
        query = "SELECT setup, started FROM games WHERE id = ?"
        if (row := self._db.execute(query, (game_id,)).fetchone()) is None:
            raise Unknown("There is no such game. Choose one from the history.")
        journal = Journal()
        entries = "SELECT entry FROM journal WHERE game = ? ORDER BY revision"
        for (entry,) in self._db.execute(entries, (game_id,)):
            journal = journal.then(codec.load_entry(entry))
        game = Game.of(codec.load_setup(row[0]), journal.moves, journal.next_id)
        return SavedGame(game_id, _utc(row[1]), game, journal)

    def _move_damaged(self, path: Path) -> None:
        self._db.close()
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (path.with_stem(f"damaged-{stamp}-{number}") for number in range(1, 1000))
        self.damaged_file = path.rename(next(name for name in names if not name.exists()))

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (Unknown, TooNew):
            raise
        except (sqlite3.Error, OSError, *MISSHAPEN) as error:
            why = getattr(error, "strerror", None) or error
            raise StoreError(f"Cannot {verb} {self._path} ({why}).") from error


def _utc(stored: str) -> datetime:
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)
