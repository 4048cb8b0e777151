"""The rotating copies of `games.sqlite`, made by SQLite's own backup."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.storage.tables import Database

FOLDER = "copies"
KEPT = 5


def copies(folder: Path) -> list[Path]:
    """The copies' paths, the newest first. They are numbered, since a clock can be wrong."""
    return sorted((folder / FOLDER).glob(f"games-{'[0-9]' * 6}.sqlite"), reverse=True)


def keep_copy(db: Database, folder: Path) -> None:
    """Adds a copy of the database, and removes the oldest.

    A copy gets its name only once it is whole. If the disk is full, the older ones stay.
    """
    earlier, part = copies(folder), folder / FOLDER / "unfinished"
    number = int(earlier[0].stem[-6:]) + 1 if earlier else 1
    with suppress(OSError, sqlite3.Error):
        part.parent.mkdir(exist_ok=True)
        discard(part)
        try:
            with closing(sqlite3.connect(part)) as copy:
                db.backup(copy, progress=_give_up_if_locked)
            part.replace(part.with_name(f"games-{number:06}.sqlite"))
        finally:
            discard(part)
        for old in earlier[KEPT - 1 :]:
            old.unlink()


def discard(database: Path) -> None:
    """Removes a database, and any journal that SQLite would apply to the next of that name."""
    for path in (database, database.with_name(f"{database.name}-journal")):
        path.unlink(missing_ok=True)


def _give_up_if_locked(status: int, _remaining: int, _pages: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # it would try for ever
        raise sqlite3.OperationalError("database is locked")
