"""Games, notes and settings on disk, in SQLite. A game is its set-up and its journal."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from scorekeeper.analysis.summary import Summary
from scorekeeper.errors import Refused, Unknown
from scorekeeper.storage import codec, tables
from scorekeeper.storage.copies import keep_copy
from scorekeeper.storage.merging import Merged, merge, merge_game
from scorekeeper.storage.migration import migrate
from scorekeeper.storage.records import MALFORMED, Note, Records, StoredGame
from scorekeeper.storage.recovery import newest_sound_copy, rebuild
from scorekeeper.storage.salvage import is_damage, is_sound, readable
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.tables import FORMAT, Database

FILE_NAME = "games.sqlite"
NO_SUCH_GAME = "There is no such game. Choose one from the history."


class StoreError(Refused):
    """The games could not be read or saved. The message names the file."""


class TooNew(Refused):
    pass


class Listed(NamedTuple):
    id: str
    started: datetime
    played: datetime
    deleted: bool
    summary: Summary


class History(NamedTuple):
    games: list[Listed]  # the last played first
    damaged: int  # so many more cannot be read

    @property
    def counted(self) -> list[Listed]:
        return [each for each in self.games if not each.deleted]


class Store:
    """The one connection to the database, safe from any thread. With no folder it is in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.notice = ""  # of damage, or of another file in this one's place
        self._path = folder / FILE_NAME if folder else None
        self._lock = threading.Lock()
        self._left_as: tuple[int, ...] = ()  # the file, as this store last saw it
        self._in_step: set[str] = set()  # the games whose journals are as this store wrote them
        self._held: list[Records] = []  # of a file that was replaced, until they are merged in
        # What this run has written, should the file be written over.
        self._games: dict[str, SavedGame] = {}
        self._notes: dict[str, Note] = {}
        self._deleted: dict[str, bool] = {}
        with self._explained("open"):
            self._db = self._open()

    def follow_file(self) -> bool:
        """Reopens the file if it was replaced or found damaged, and merges our records into it.

        It gives True if it did, since the settings there may be another computer's.
        """
        with self._explained("save to"):
            if not self._path or (_file_identity(self._path) == self._left_as and not self._held):
                return False
            self._held = self._held or self._all_records(self._path)
            self._left_as, self._in_step = (), set()
            self._db.close()  # or Windows would not let a damaged file give way
            self.notice = f"Another program changed {self._path}. Both versions' games were kept."
            self._db = self._open()
        with self._writing() as db:
            for records in self._held:
                merge(db, records)
            for game_id, deleted in self._deleted.items():
                tables.mark_deleted(db, game_id, deleted)
        self._held = []
        return True

    def save(self, saved: SavedGame) -> None:
        """Writes all that is unsaved, in one transaction."""
        with self._writing() as db:
            if saved.id in self._in_step:
                tables.write_game(db, saved, saved.stored)
            else:
                merge_game(db, StoredGame.of(saved), force=True)
        self._in_step.add(saved.id)
        self._games[saved.id] = saved

    def load(self, game_id: str) -> SavedGame:
        """Reads a game and replays it. A missing one raises `Unknown`."""
        with self._explained("read"):
            if not (stored := tables.read_game(self._db, game_id)):
                raise Unknown(NO_SUCH_GAME)
            return stored.opened()

    def history(self) -> History:
        with self._explained("read"):
            rows, games = self._db.execute("SELECT * FROM games ORDER BY rowid DESC").fetchall(), []
        for row in rows:
            with suppress(*MALFORMED):
                summary = codec.load_summary(row["summary"])
                games.append(Listed(row["id"], *tables.dates(row), bool(row["deleted"]), summary))
        games.sort(key=lambda each: each.played, reverse=True)
        return History(games, len(rows) - len(games))

    def is_deleted(self, game_id: str) -> bool:
        with self._explained("read"):
            query = "SELECT 1 FROM games WHERE id = ? AND deleted"
            return bool(self._db.execute(query, (game_id,)).fetchone())

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._writing() as db:
            if not tables.mark_deleted(db, game_id, deleted):
                raise Unknown(NO_SUCH_GAME)
        self._deleted[game_id] = deleted

    def notes(self) -> list[Note]:
        with self._explained("read"):
            return tables.read_notes(self._db)

    def save_note(self, note: Note) -> None:
        with self._writing() as db:
            tables.write_note(db, note)
        self._notes[note.id] = note

    def settings(self) -> dict[str, str]:
        """Every stored setting by name, as JSON text."""
        with self._explained("read"):
            return tables.read_settings(self._db)

    def remember(self, settings: dict[str, Any]) -> None:
        with self._writing() as db:
            tables.write_settings(db, {name: codec.dump(its) for name, its in settings.items()})

    def records(self) -> Records:
        """Every game, note and setting, for a backup."""
        with self._explained("read"):
            if not is_sound(self._db):  # a backup must never be a part that seems whole
                self._left_as = ()
                raise OSError("it is damaged; try again, and it is mended first")
            return readable(self._db)

    def merge(self, records: Records, settings: dict[str, Any]) -> Merged:
        """Takes in games and notes, and remembers these settings, in one transaction."""
        with self._writing() as db:
            tables.write_settings(db, {name: codec.dump(its) for name, its in settings.items()})
            self._in_step.clear()
            return merge(db, records)

    def keep_copy(self) -> None:
        """Adds a rotating copy. A damaged file is not copied, but rebuilt before the next save."""
        with suppress(StoreError), self._explained("read"):
            if self._path and _file_identity(self._path) == self._left_as:
                if is_sound(self._db):
                    keep_copy(self._db, self._path.parent)
                else:
                    self._left_as = ()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _all_records(self, path: Path) -> list[Records]:
        recent = Records(list(map(StoredGame.of, self._games.values())), list(self._notes.values()))
        held = [recent, readable(self._db)]  # that still reads a file which has lost its name
        if copy := newest_sound_copy(path.parent):
            with closing(tables.connect(copy)) as db:
                held.append(readable(db))
        return held

    def _open(self) -> Database:
        if not (path := self._path):
            db = tables.connect(":memory:")
            db.executescript(tables.SCHEMA)
            return db
        path.parent.mkdir(parents=True, exist_ok=True)
        if not _is_usable(path):
            self.notice = rebuild(path) or self.notice
        db = tables.connect(path)
        if db.execute("SELECT 1 FROM games UNION SELECT 1 FROM settings").fetchone():
            keep_copy(db, path.parent)
        with suppress(sqlite3.OperationalError):  # it still reads, on a disk that is full
            migrate(db)
        self._left_as = _file_identity(path)
        return db

    @contextmanager
    def _writing(self) -> Iterator[Database]:
        with self._explained("save to"):
            if self._path and _file_identity(self._path) != self._left_as:
                raise OSError("another program has changed it")
            try:
                migrate(self._db)
                with self._db:
                    yield self._db
            finally:
                if self._path and (now := _file_identity(self._path))[:1] == self._left_as[:1]:
                    self._left_as = now

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (Unknown, TooNew):
            raise
        except (sqlite3.Error, OSError, *MALFORMED) as error:
            if is_damage(error):
                self._left_as = ()
            why = getattr(error, "strerror", None) or error
            raise StoreError(f"Cannot {verb} {self._path or 'memory'} ({why}).") from error


def _is_usable(path: Path) -> bool:
    if not path.exists():
        return False
    with closing(tables.connect(path)) as db:
        with suppress(sqlite3.DatabaseError):
            if tables.version(db) > FORMAT:
                raise TooNew(f"{path} is from a newer farklecam. Upgrade to open it.")
        return is_sound(db)


def _file_identity(path: Path) -> tuple[int, ...]:
    """A file's inode, size and time of change, which show if it was replaced or written to."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return (-1,)
    return found.st_ino, found.st_size, found.st_mtime_ns
