"""Makes a sound `games.sqlite` from what has been salvaged, and says what is missing."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from scorekeeper.storage import tables
from scorekeeper.storage.copies import FOLDER, discard
from scorekeeper.storage.merging import take_in
from scorekeeper.storage.salvage import Salvage
from scorekeeper.storage.tables import Database, GameRow

MOST_NAMED = 5  # games, so that the notice stays readable


def filled(salvage: Salvage) -> tuple[Database, str]:
    """A database in memory with all that was salvaged, and what it is known to lack."""
    db = tables.create(tables.connect(":memory:"))
    with db:
        for records in salvage.records:
            take_in(db, records)
            tables.write_settings(db, records.settings)
    rebuilt = [GameRow(*each) for each in tables.rows(db, "games")]
    return db, " ".join(_missing(salvage.lengths, rebuilt))


def replace_with(db: Database, path: Path, salvage: Salvage, missing: str) -> str:
    """Puts the database in the file's place, and gives the notice for the players, if any.

    That takes one step, so a kill leaves the old file to be tried again.
    """
    part = path.with_name("unfinished")
    discard(part)
    try:
        with closing(tables.connect(part)) as new:
            db.backup(new)
        found = _kept_aside(path, salvage)
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        part.replace(path)
    finally:
        discard(part)
    if not found:  # it is the first start, or an upgrade
        return missing
    back = f"{found} {_games(len(tables.listed(db))).capitalize()} came back"
    if not salvage.copy:
        doubt = "Notes and settings may be missing."
        return " ".join(filter(None, [f"{back}, and there was no copy to help.", missing, doubt]))
    when = time.strftime("%d %B %Y, %H:%M", time.localtime(salvage.copy.stat().st_mtime))
    doubt = "Anything else that was changed after that copy may be missing."
    return " ".join(filter(None, [f"{back}, with the help of the copy of {when}.", missing, doubt]))


def _kept_aside(path: Path, salvage: Salvage) -> str:
    """Keeps the file that is about to be replaced, and says what was wrong with it."""
    if not path.exists():
        return f"{path} was missing." if salvage.copy else ""
    if salvage.format:
        (path.parent / FOLDER).mkdir(exist_ok=True)
        shutil.copyfile(path, path.parent / FOLDER / f"format-{salvage.format}.sqlite")
        return ""
    if not path.stat().st_size:
        return f"The saved games were damaged: {path} was empty."
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_stem(f"damaged-{stamp}-{number}") for number in range(1, 1000))
    kept = shutil.copyfile(path, next(name for name in names if not name.exists()))
    return f"The saved games were damaged, and that file is kept as {kept}."


def _missing(lengths: dict[str, int], rebuilt: list[GameRow]) -> Iterator[str]:
    if lost := len(lengths.keys() - {each.id for each in rebuilt}):
        yield f"Missing: {_games(lost)}."
    if short := [e.listed.described for e in rebuilt if e.revision < lengths.get(e.id, 0)]:
        named = "; ".join(short[:MOST_NAMED]) + "; and others" * (len(short) > MOST_NAMED)
        yield f"Moves are missing from {_games(len(short))}: {named}."


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count or 'no'} games"
