"""Makes a sound `games.sqlite` from a damaged one and its newest copy, and says what is missing."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.storage import codec, tables
from scorekeeper.storage.copies import copies, discard
from scorekeeper.storage.merging import merge
from scorekeeper.storage.records import MALFORMED, Records
from scorekeeper.storage.salvage import Salvage, is_sound
from scorekeeper.storage.tables import Row

MOST_NAMED = 5  # games, so that the notice stays readable


def rebuild(path: Path) -> str:
    """Replaces a damaged or missing database, and gives the notice for the players, if any.

    The file is replaced in one step, so a kill leaves the damaged one to be tried again.
    """
    copy, part = newest_sound_copy(path.parent), path.with_name("unfinished")
    salvage = _salvaged(path, copy)
    discard(part)
    try:
        rebuilt = _write(salvage.records, part)
        found = _set_aside(path) if path.exists() else f"{path} was missing." if copy else ""
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        part.replace(path)
    finally:
        discard(part)
    return _notice(found, copy, salvage, rebuilt) if found else ""  # or it is the first start


def newest_sound_copy(folder: Path) -> Path | None:
    for path in copies(folder):
        with suppress(sqlite3.Error), closing(tables.connect(path)) as db:
            if is_sound(db) and tables.version(db) <= tables.FORMAT:
                return path
    return None


def _salvaged(path: Path, copy: Path | None) -> Salvage:
    """All that can be read of the file, by SQL and then by page, and then of its copy."""
    salvage = Salvage()
    if path.exists():
        with suppress(sqlite3.DatabaseError), closing(tables.connect(path)) as db:
            salvage.read(db)
        salvage.read_pages(path.read_bytes())
    if copy:
        with closing(tables.connect(copy)) as db:
            salvage.read(db)
    return salvage


def _write(records: Records, path: Path) -> list[Row]:
    """Makes a new database of these records, and gives the rows of its games."""
    with closing(tables.connect(path)) as db:
        db.executescript(tables.SCHEMA)
        with db:
            merge(db, records)
            tables.write_settings(db, records.settings)
        return db.execute("SELECT * FROM games").fetchall()


def _notice(found: str, copy: Path | None, salvage: Salvage, rebuilt: list[Row]) -> str:
    back = f"{found} {_games(len(rebuilt)).capitalize()} came back"
    if copy:
        when = time.strftime("%d %B %Y, %H:%M", time.localtime(copy.stat().st_mtime))
        back += f", with the help of the copy of {when}."
        doubt = "Anything else that was changed after that copy may be missing."
    else:
        back += ", and there was no copy to help."
        doubt = "Notes and settings may be missing." * bool(salvage.corrupt - {"games", "journal"})
    return " ".join([back, *_missing(salvage, rebuilt), doubt]).strip()


def _set_aside(path: Path) -> str:
    if not path.stat().st_size:
        return f"The saved games were damaged: {path} was empty."
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_stem(f"damaged-{stamp}-{number}") for number in range(1, 1000))
    kept = shutil.copyfile(path, next(name for name in names if not name.exists()))
    return f"The saved games were damaged, and that file is kept as {kept}."


def _missing(salvage: Salvage, rebuilt: list[Row]) -> Iterator[str]:
    if lost := len({*salvage.games, *salvage.journals}) - len(rebuilt):
        yield f"Missing: {_games(lost)}."
    short = [_described(row) for row in rebuilt if _is_cut_short(row, salvage)]
    if short:
        named = "; ".join(short[:MOST_NAMED]) + "; and others" * (len(short) > MOST_NAMED)
        yield f"Moves are missing from {_games(len(short))}: {named}."


def _is_cut_short(rebuilt: Row, salvage: Salvage) -> bool:
    """Whether a game's journal has a hole, or holds fewer turns than it was listed with."""
    journal = salvage.journals.get(rebuilt["id"], {})
    with suppress(*MALFORMED):
        if _turns(rebuilt) < _turns(salvage.games[rebuilt["id"]]):
            return True
    return len(journal) < max(journal, default=0)


def _turns(row: Row) -> int:
    return sum(each.turns for each in codec.load_summary(row["summary"]).results)


def _described(row: Row) -> str:
    names = ", ".join(each.name for each in codec.load_summary(row["summary"]).results)
    return f"{names} on {tables.dates(row)[1].astimezone():%d %B %Y, %H:%M}"


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count or 'no'} games"
