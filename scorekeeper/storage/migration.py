"""Brings a database of an older format up to the current one."""

from contextlib import suppress

from scorekeeper.analysis.summary import summarise
from scorekeeper.storage import codec, tables
from scorekeeper.storage.journal import Journal
from scorekeeper.storage.records import MALFORMED
from scorekeeper.storage.saved_game import plays_on
from scorekeeper.storage.tables import Database, Row


def migrate(db: Database) -> None:
    """Migrates in one transaction. A database that is up to date is left alone."""
    if tables.is_migrated(db):
        return
    with db:
        db.execute("BEGIN")
        db.execute("ALTER TABLE games ADD COLUMN played TEXT")
        for row in db.execute("SELECT * FROM games").fetchall():
            with suppress(*MALFORMED):
                # Each format has changed what a game comes to.
                summary = codec.dump(summarise(tables.with_entries(db, row).opened().game))
                db.execute(
                    "UPDATE games SET summary = ?, played = ? WHERE id = ?",
                    (summary, _last_played(db, row), row["id"]),
                )
        notes = tables.read_notes(db)
        db.execute(tables.NOTES)
        for note in notes:
            tables.write_note(db, note)
        db.execute("DELETE FROM settings WHERE name = 'notes' AND ?", (bool(notes),))
        db.execute(f"PRAGMA user_version = {tables.FORMAT}")


def _last_played(db: Database, row: Row) -> str:
    played, journal = str(row["started"]), Journal()
    for each in tables.journal_rows(db, row):
        entry = codec.load_entry(each["entry"])
        played = each["made"] if plays_on(entry, journal) else played
        journal = journal.then(entry)
    return played
