"""Tells a damaged database from a sound one, and from one that cannot be reached just now."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.storage import tables
from scorekeeper.storage.tables import Database, GameRow

# Damage can make SQLite say almost anything, so it is these that are not damage.
TROUBLE = "BUSY", "LOCKED", "CANTOPEN", "IOERR", "FULL", "READONLY", "PERM", "NOMEM"
WRITE_VERSION = 18  # a byte of the header; above 2, SQLite takes the file for read-only


class TooNew(Refused):
    pass


def is_damage(error: BaseException) -> bool:
    name = str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")
    unreadable = isinstance(error, sqlite3.DatabaseError | UnicodeDecodeError | MemoryError)
    return unreadable and not (
        name.startswith(TROUBLE) or isinstance(error, sqlite3.ProgrammingError)
    )


def sound_format(path: Path) -> int | None:
    """The format of a file in which no damage can be found, or else None.

    A file from a newer farklecam raises `TooNew`.
    """
    try:
        with closing(tables.connect(path)) as db:
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return None
            if (found := tables.version(db)) > tables.FORMAT:
                raise TooNew(f"{path} is from a newer farklecam. Upgrade to open it.")
            if found < 1 or (found == tables.FORMAT and not _is_as_written(db)):
                return None
    except Exception as error:
        if is_damage(error):
            return None
        raise
    with path.open("rb") as file:
        return found if file.read(WRITE_VERSION + 1)[-1] in (1, 2) else None


def _is_as_written(db: Database) -> bool:
    schema = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))
    if any(schema.get(name) != sql for name, sql in tables.SCHEMA.items()):
        return False
    tables.read_notes(db)
    tables.read_settings(db)
    entries = Counter(game_id for game_id, *_ in tables.rows(db, "journal"))
    games = (GameRow(*each) for each in tables.rows(db, "games"))
    return entries == Counter({each.id: each.revision for each in games})
