"""Finds damage in a database, and reads all that can still be read of one."""

import sqlite3
from contextlib import suppress
from itertools import count, takewhile

import msgspec

from scorekeeper.storage import tables
from scorekeeper.storage.pages import Value, rows_in
from scorekeeper.storage.records import MALFORMED, Note, Records
from scorekeeper.storage.tables import Database, Row

DAMAGE = "SQLITE_CORRUPT", "SQLITE_NOTADB"
GAME_COLUMNS = "id", "started", "deleted", "setup", "summary", "played"
# SQLite's own check does not look inside a value. A summary or a setting that is merely
# malformed is skipped where it is read, but one with a wiped page in it is damage.
CORRUPT_ROWS = {
    "games": "NOT json_valid(setup) OR instr(CAST(setup || summary AS BLOB), x'00')",
    "journal": "NOT json_valid(entry) OR instr(CAST(entry AS BLOB), x'00')",
    "settings": "instr(CAST(value AS BLOB), x'00')",
    "notes": "NOT json_valid(note) OR instr(CAST(note AS BLOB), x'00')",
}


def is_damage(error: BaseException) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith(DAMAGE)


def is_sound(db: Database) -> bool:
    try:
        if not tables.version(db):
            return False
        if db.execute("PRAGMA integrity_check(1)").fetchone()["integrity_check"] != "ok":
            return False
        return not any(
            db.execute(f"SELECT 1 FROM {table} WHERE {corrupt}").fetchone()
            for table, corrupt in CORRUPT_ROWS.items()
            if table != "notes" or tables.is_migrated(db)
        )
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


class Salvage:
    """Gathers whole rows from several sources. Of two with one key, the first to be read stands."""

    def __init__(self) -> None:
        self.games: dict[str, Row] = {}
        self.journals: dict[str, dict[int, str]] = {}  # by game and revision
        self.notes: dict[str, Note] = {}
        self.settings: dict[str, str] = {}
        self.corrupt: set[str] = set()  # the tables that SQL could not read to the end

    def read(self, db: Database) -> None:
        for table in CORRUPT_ROWS:
            try:
                for row in db.execute(f"SELECT * FROM {table}"):
                    self._take(tuple(row.values()))
            except sqlite3.DatabaseError as error:
                if is_damage(error):
                    self.corrupt.add(table)
                elif "no such table" not in str(error):  # as in an older format
                    raise

    def read_pages(self, file: bytes) -> None:
        for values in rows_in(file):
            self._take(values)

    @property
    def records(self) -> Records:
        """What has been gathered. Each game's journal is cut at its first missing entry."""
        games = []
        for game_id, row in self.games.items():
            journal = self.journals.get(game_id, {})
            entries = tuple(journal[n] for n in takewhile(journal.__contains__, count(1)))
            with suppress(*MALFORMED):
                games.append(tables.stored_game(row, entries))
        games.sort(key=lambda game: game.started)
        notes = [*tables.undated_notes(self.settings), *self.notes.values()]
        return Records(games, notes, {k: its for k, its in self.settings.items() if k != "notes"})

    def _take(self, values: tuple[Value, ...]) -> None:
        """Files a row under its table, which is known by the types of its values."""
        if any(isinstance(each, str) and "\0" in each for each in values):
            return
        match values:
            case (str(game_id), str(), int(), str(setup), str(), *_) if _is_json(setup):
                self.games.setdefault(game_id, dict(zip(GAME_COLUMNS, values, strict=False)))
            case (str(game_id), int(revision), str(), str(entry)) if _is_json(entry):
                self.journals.setdefault(game_id, {}).setdefault(revision, entry)
            case (str(key), str(value)) if note := tables.note_in(value):
                self.notes.setdefault(key, note)
            case (str(key), str(value)) if _is_json(value):
                self.settings.setdefault(key, value)


def _is_json(text: str) -> bool:
    with suppress(*MALFORMED):
        msgspec.json.decode(text)
        return True
    return False


def readable(db: Database) -> Records:
    """All the records that SQL can read from a database."""
    salvage = Salvage()
    salvage.read(db)
    return salvage.records
