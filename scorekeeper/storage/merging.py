"""Merges games and notes into a database. Nothing is lost, and a second time changes nothing."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from scorekeeper.storage import codec, tables
from scorekeeper.storage.records import MALFORMED, Note, Records, StoredGame, derived_id
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.tables import Database
from scorekeeper.storage.twins import Likeness, likeness


class Merged(NamedTuple):
    games: int  # that are new, or have gone further
    notes: int  # that are new or changed
    unreadable: int  # games


def merge(db: Database, records: Records) -> Merged:
    games = unreadable = 0
    for game in records.games:
        try:
            games += merge_game(db, game)
        except MALFORMED:
            unreadable += 1
    known = {note.id: note for note in tables.read_notes(db)}
    notes = sum(_merge_note(db, note, known) for note in records.notes)
    return Merged(games, notes, unreadable)


def merge_game(db: Database, theirs: StoredGame, force: bool = False) -> bool:
    """Merges one game in, and says whether that changed the stored one.

    Of two versions that went different ways, the later counts and the other is kept as deleted.
    With `force`, theirs is the one that counts.
    """
    ours = tables.read_game(db, theirs.id)
    with suppress(*MALFORMED):
        if ours and ours.includes(theirs) and not (force and not theirs.includes(ours)):
            return False
    new, old, shared = theirs.opened(), None, 0
    with suppress(*MALFORMED):
        if ours and theirs.includes(ours):
            shared = len(ours.entries)
        elif ours:
            old = ours.opened()
    if old:
        like = likeness(new.game, old.game)
        later = like == Likeness.LATER or (like == Likeness.OTHER and new.played > old.played)
        if not (force or later):
            if like == Likeness.OTHER:
                _set_aside(db, new)
            return False
        if like not in (Likeness.SAME, Likeness.LATER):
            _set_aside(db, old)
    tables.write_game(db, new, shared)
    if ours is None:
        tables.mark_deleted(db, new.id, theirs.deleted)
    return True


def _set_aside(db: Database, saved: SavedGame) -> None:
    aside = replace(saved, id=derived_id(saved.id, *map(codec.dump_entry, saved.entries)))
    if not tables.read_game(db, aside.id):
        tables.write_game(db, aside)
        tables.mark_deleted(db, aside.id, True)


def _merge_note(db: Database, theirs: Note, known: dict[str, Note]) -> bool:
    """Merges one note in, and says whether anything was written.

    The more edited version stands. Another wording of it is kept as a removed note.
    """
    ours, writes = known.get(theirs.id), [theirs]
    if ours:
        stands, other = (theirs, ours) if theirs.edits > ours.edits else (ours, theirs)
        aside = structs.replace(other, id=derived_id(other.id, other.text), removed=True)
        worded_otherwise = other.text not in stands.text and aside.id not in known
        writes = [theirs] * (stands is theirs) + [aside] * worded_otherwise
    for note in writes:
        tables.write_note(db, note)
        known[note.id] = note
    return bool(writes)
