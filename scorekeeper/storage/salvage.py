"""Reads all that can be trusted of a database that is damaged, missing or of an older format."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import count, takewhile
from pathlib import Path

import msgspec

from scorekeeper.storage import tables
from scorekeeper.storage.copies import copies
from scorekeeper.storage.migration import OldRows
from scorekeeper.storage.pages import rows_in
from scorekeeper.storage.records import Note, Records
from scorekeeper.storage.soundness import TooNew, sound_format
from scorekeeper.storage.tables import GameRow, Row


class Salvage:
    """The rows of a file, and if it is not sound then those of its newest sound copy.

    Of two with one key the file's stands, since it is the newer.
    """

    def __init__(self, path: Path) -> None:
        self._rows: dict[str, dict[Row, Row]] = {table: {} for table in tables.SCHEMA}
        self._old, self.copy = OldRows(), None
        self.format = sound_format(path) if path.exists() else None
        if self.format:
            self._take(_selected(path))
        if self._old.spoilt or not self.format:
            self.format, self.copy = None, newest_sound_copy(path.parent)
            self._take(rows_in(path.read_bytes()) if path.exists() else ())
            self._take(_selected(self.copy) if self.copy else ())

    @property
    def records(self) -> list[Records]:
        """Those of any older format, and then the rest. A journal is cut at its first hole."""
        journal, games = self._rows["journal"], []
        for row in sorted(
            (GameRow(*e) for e in self._rows["games"].values()), key=lambda e: e.started
        ):
            keys = takewhile(journal.__contains__, ((row.id, each) for each in count(1)))
            games.append(row.with_entries(journal[key][-1] for key in keys))
        notes = [msgspec.json.decode(note, type=Note) for _, note in self._rows["notes"].values()]
        settings = {name: value for name, value in self._rows["settings"].values()}  # noqa: C416
        return [self._old.records, Records(games, notes, settings)]

    @property
    def lengths(self) -> dict[str, int]:
        """For each game of which there is any trace, the fewest entries that its journal had."""
        found = {
            key: max(self._old.journals.get(key, [0]))
            for key in (*self._old.games, *self._old.journals)
        }
        games = ((row[0], GameRow(*row).revision) for row in self._rows["games"].values())
        for game_id, revision in (*games, *self._rows["journal"]):
            found[game_id] = max(revision, found.get(game_id, 0))
        return found

    def _take(self, rows: Iterable[Row]) -> None:
        for row in rows:
            values = row[:-1]
            own = (e for e in tables.SCHEMA if values and tables.checksum(e, values) == row[-1])
            if table := next(own, None):
                self._rows[table].setdefault(values[: 1 + (table == "journal")], values)
            else:
                self._old.take(row)


def newest_sound_copy(folder: Path) -> Path | None:
    for path in copies(folder):
        with suppress(sqlite3.Error, OSError, TooNew):
            if sound_format(path):
                return path
    return None


def _selected(path: Path) -> Iterator[Row]:
    with closing(tables.connect(path)) as db:
        db.text_factory = lambda text: text.decode(errors="replace")
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        for table in names & tables.SCHEMA.keys():
            yield from db.execute(f"SELECT * FROM {table}")
