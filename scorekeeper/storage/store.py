"""Games, notes and settings on disk, in SQLite. A game is its set-up and its journal."""

import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from scorekeeper.errors import Refused, Unknown
from scorekeeper.storage import codec, recovery, tables
from scorekeeper.storage.copies import keep_copy
from scorekeeper.storage.merging import Change, merge, merge_game, take_in
from scorekeeper.storage.records import MALFORMED, Listed, Mark, Note, Records, StoredGame
from scorekeeper.storage.salvage import Salvage, newest_sound_copy
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.soundness import TooNew, is_damage, sound_format
from scorekeeper.storage.tables import FORMAT, Database

FILE_NAME = "games.sqlite"
NO_SUCH_GAME = "There is no such game. Choose one from the history."
FAILURES = sqlite3.Error, OSError, *MALFORMED

Settings = dict[str, Any]


class StoreError(Refused):
    """The games could not be read or saved. The message names the file."""


class Store:
    """The one connection to the database, safe from any thread.

    With no folder it is in memory, and so it is for as long as the file cannot be opened.
    """

    def __init__(self, folder: Path | None) -> None:
        self.notice = ""  # of damage, or of another file in this one's place
        self.unopened = ""  # why it is in memory, although it has a folder
        self.missing = ""  # what it is known to lack
        self._path = folder / FILE_NAME if folder else None
        self._lock = threading.Lock()
        self._db = tables.create(tables.connect(":memory:"))
        self._left_as: tuple[int, ...] = ()  # the file, as this store last saw it
        self._in_step: set[str] = set()  # the games whose journals are as this store wrote them
        # What this run has written, should the file be written over.
        self._games: dict[str, SavedGame] = {}
        self._notes: dict[str, Note] = {}
        self._marks: dict[str, Mark] = {}
        if self._path:
            self._open(self._path, [])

    def follow_file(self) -> bool:
        """Opens the file again if it was replaced, damaged or out of reach, and merges ours in.

        It gives True if it did, since the settings there may not be ours.
        """
        with self._explained("save to"):
            if not (path := self._path) or _file_identity(path) == self._left_as:
                return False
            if self._left_as:
                self.notice = f"Another program changed {path}. Both versions' games were kept."
            self._open(path, self._all_records(path))
            return not self.unopened

    def save(self, saved: SavedGame) -> None:
        """Writes all that is unsaved, in one transaction."""
        with self._writing() as db:
            if saved.id in self._in_step:
                tables.write_game(db, saved, saved.stored)
            else:
                merge_game(db, StoredGame.of(saved), force=True)
                tables.write_game(db, saved, len(saved.entries))
        self._in_step.add(saved.id)
        self._games[saved.id] = saved

    def load(self, game_id: str) -> SavedGame:
        """Reads a game and replays it. A missing one raises `Unknown`."""
        with self._explained("read"):
            if not (stored := tables.read_game(self._db, game_id)):
                raise Unknown(NO_SUCH_GAME)
            return stored.opened()

    def history(self) -> list[Listed]:
        """Every game, deleted or not, the last played first."""
        with self._explained("read"):
            return tables.listed(self._db)

    def is_deleted(self, game_id: str) -> bool:
        with self._explained("read"):
            return bool((row := tables.game_row(self._db, game_id)) and row.deleted)

    def mark_deleted(self, game_id: str, deleted: bool) -> None:
        with self._writing() as db:
            if not (row := tables.game_row(db, game_id)):
                raise Unknown(NO_SUCH_GAME)
            mark = Mark(max(time.time_ns() // 10**6, row.marked + 1), deleted)
            tables.write_mark(db, game_id, mark)
        self._marks[game_id] = mark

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

    def remember(self, settings: Settings) -> None:
        with self._writing() as db:
            _write_settings(db, settings)

    def records(self) -> Records:
        """Every game, note and setting, for a backup."""
        with self._explained("read"):
            return tables.read_records(self._db)

    def merge(
        self, records: Records, settings: Callable[[list[Listed]], Settings] = lambda _: {}
    ) -> tuple[Counter[Change], Settings]:
        """In one transaction, takes in games and notes, and the settings that suit them all."""
        with self._writing() as db:
            self._in_step.clear()
            changes, changed = merge(db, records), settings(tables.listed(db))
            _write_settings(db, changed)
        self._games.clear()  # the copy that follows a merge has them
        return changes, changed

    def keep_copy(self) -> None:
        """Adds a rotating copy. A damaged file is not copied, but rebuilt before the next save."""
        with suppress(StoreError), self._explained("read"):
            if self._path and _file_identity(self._path) == self._left_as:
                if sound_format(self._path) == FORMAT:
                    keep_copy(self._db, self._path.parent)
                else:
                    self._left_as = ()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _all_records(self, path: Path) -> list[Records]:
        held = [Records(list(map(StoredGame.of, self._games.values())), list(self._notes.values()))]
        with suppress(*FAILURES):  # it still reads a file which has lost its name
            held.append(tables.read_records(self._db))
        with suppress(*FAILURES):
            if not self.unopened and (copy := newest_sound_copy(path.parent)):
                held += Salvage(copy).records
        return held

    def _open(self, path: Path, held: list[Records]) -> None:
        """Connects to the file with the `held` records in it, or else keeps them all in memory."""
        self._db.close()  # or Windows would not let a damaged file give way
        self._db, self._left_as, self._in_step = (
            tables.create(tables.connect(":memory:")),
            (),
            set(),
        )
        try:
            self._connect(path)
            self._hold(held)
            self.unopened, self._left_as = "", _file_identity(path)
        except TooNew:
            self._hold(held, in_memory=True)
            raise
        except FAILURES as error:
            self.unopened = self._why("open", error)
            self._hold(held, in_memory=True)

    def _connect(self, path: Path) -> None:
        self.missing = "The stored games could not be read."
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (path.exists() and sound_format(path) == FORMAT):
            self._db, self.missing = recovery.filled(salvage := Salvage(path))
            self.notice = (
                recovery.replace_with(self._db, path, salvage, self.missing) or self.notice
            )
        else:
            self.missing = ""
        self._db = tables.connect(path)
        if self._db.execute("SELECT 1 FROM games UNION SELECT 1 FROM settings").fetchone():
            keep_copy(self._db, path.parent)

    def _hold(self, held: list[Records], in_memory: bool = False) -> None:
        if in_memory:
            memory = tables.connect(":memory:")
            self._db.backup(memory)
            self._db.close()
            self._db = memory
        with self._db:
            for records in held:
                take_in(self._db, records)
            for game_id, mark in self._marks.items():
                tables.write_mark(self._db, game_id, mark)

    @contextmanager
    def _writing(self) -> Iterator[Database]:
        with self._explained("save to"):
            if self.unopened:
                raise StoreError(self.unopened)
            if self._path and _file_identity(self._path) != self._left_as:
                raise OSError("another program has changed it")
            try:
                with self._db:
                    yield self._db
            except sqlite3.OperationalError as error:
                if self._path and error.sqlite_errorname.startswith("SQLITE_READONLY"):
                    self._db.close()  # one that was made read-only would stay so
                    self._db = tables.connect(self._path)
                raise
            finally:
                if self._path and (now := _file_identity(self._path))[:1] == self._left_as[:1]:
                    self._left_as = now

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (Unknown, TooNew, StoreError):
            raise
        except FAILURES as error:
            if is_damage(error):
                self._left_as = ()
            raise StoreError(self._why(verb, error)) from error

    def _why(self, verb: str, error: Exception) -> str:
        why = getattr(error, "strerror", None) or error
        return f"Cannot {verb} {self._path or 'memory'} ({why})."


def _write_settings(db: Database, settings: Settings) -> None:
    tables.write_settings(db, {name: codec.dump(its) for name, its in settings.items()})


def _file_identity(path: Path) -> tuple[int, ...]:
    """A file's inode, size and time of change, which show if it was replaced or written to."""
    try:
        found = path.stat()
    except OSError:
        return (-1,)
    return found.st_ino, found.st_size, found.st_mtime_ns
