"""Merges games and notes into a database.

Nothing is lost, a second time changes nothing, and two computers that exchange their records end
up with the same. So wherever two versions differ, the choice never depends on which is ours.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import product

from msgspec import structs

from scorekeeper.storage import codec, tables
from scorekeeper.storage.records import (
    MALFORMED,
    Listed,
    Mark,
    Note,
    Records,
    StoredGame,
    counted,
    derived_id,
)
from scorekeeper.storage.saved_game import SavedGame, Source
from scorekeeper.storage.tables import Database
from scorekeeper.storage.twins import Kinship, Likeness, begin_alike, kinship, likeness

SET_ASIDE = Mark(1, True)  # by a merge, so that anybody's own choice outranks it


class Change(Enum):
    """What a merge did about one game or note."""

    NEW_GAME = auto()
    FURTHER = auto()
    DETAILS = auto()  # its date, or who its players are
    TWO_WAYS = auto()
    DELETED = auto()
    BROUGHT_BACK = auto()
    TWIN = auto()  # it is here under another id, and now counts once
    ALIKE = auto()  # it may be, and both count
    UNREADABLE = auto()
    NEW_NOTE = auto()
    CHANGED_NOTE = auto()


def merge(db: Database, records: Records) -> Counter[Change]:
    """As `take_in`, and a sheet that each computer has imported for itself counts once."""
    known = {each.id for each in tables.listed(db)}
    changes = take_in(db, records)
    return changes + Counter(_twins(db, known))


def take_in(db: Database, records: Records) -> Counter[Change]:
    changes = Counter[Change]()
    for game in records.games:
        try:
            changes.update(merge_game(db, game))
        except MALFORMED:
            changes[Change.UNREADABLE] += 1
    known = {note.id: note for note in tables.read_notes(db)}
    changes.update(each for note in records.notes for each in _merge_note(db, note, known))
    return changes


def merge_game(db: Database, theirs: StoredGame, force: bool = False) -> list[Change]:
    """With `force`, their play is the one that counts, if it differs."""
    if not (ours := tables.read_game(db, theirs.id)):
        tables.write_game(db, theirs.opened())
        tables.write_mark(db, theirs.id, theirs.mark)
        return [Change.NEW_GAME]
    stands, changes = ours, []
    if theirs.includes(ours) and len(theirs.entries) > len(ours.entries):
        stands, changes = theirs, [Change.FURTHER]
    elif not ours.includes(theirs) or (force and len(ours.entries) > len(theirs.entries)):
        stands, changes = _of_two_ways(db, ours, theirs, force)
    both = _with_details(stands, ours, theirs)
    if structs.replace(both, mark=ours.mark) != ours:
        tables.write_game(db, both.opened(), len(ours.entries) * both.includes(ours))
        changes = changes or [Change.DETAILS]
    if theirs.mark > ours.mark:
        tables.write_mark(db, ours.id, theirs.mark)
        if theirs.mark.deleted != ours.mark.deleted:
            changes.append(Change.DELETED if theirs.mark.deleted else Change.BROUGHT_BACK)
    return changes


def _of_two_ways(
    db: Database, ours: StoredGame, theirs: StoredGame, force: bool
) -> tuple[StoredGame, list[Change]]:
    """The version that counts. The other is kept as a deleted game, if it holds any other play."""
    old, new = ours.opened(), theirs.opened()
    stands, other = (new, old) if force or _outranks(new, old) else (old, new)
    changes = [Change.FURTHER] * (stands is new)
    if likeness(stands.game, other.game) not in (Likeness.SAME, Likeness.LATER):
        aside = replace(other, id=derived_id(other.id, _journal(other)))
        is_new = not tables.game_row(db, aside.id)
        if is_new:
            tables.write_game(db, aside)
            tables.write_mark(db, aside.id, SET_ASIDE)
        changes = [Change.TWO_WAYS] * (is_new or stands is new)
    return theirs if stands is new else ours, changes


def _outranks(one: SavedGame, other: SavedGame) -> bool:
    """The further on counts, or else the one that was finished, or else the one played later."""
    if (like := likeness(one.game, other.game)) in (Likeness.EARLIER, Likeness.LATER):
        return like == Likeness.LATER
    first, second = (
        (e.game.standing.over, e.source != Source.UNDATED_SHEET, e.played, _journal(e), e.id)
        for e in (one, other)
    )
    return first > second


def _journal(saved: SavedGame) -> str:
    return "".join([codec.dump(saved.game.start), *map(codec.dump_entry, saved.entries)])


def _with_details(stands: StoredGame, *both: StoredGame) -> StoredGame:
    """The version that stands, with the dates and the people that the two know between them."""
    same = [each for each in both if each.entries == stands.entries]
    dated = min(
        same, key=lambda e: (e.source == Source.UNDATED_SHEET, e.source, e.started, e.played)
    )
    people = dict(sorted((seat for each in both for seat in each.people.items()), reverse=True))
    return structs.replace(dated, people=people)


def _twins(db: Database, known: set[str]) -> Iterator[Change]:
    """Sets aside one of any two games, a new one and a known one, that are surely the same."""
    games = counted(tables.listed(db))
    ours, theirs = ([each for each in games if (each.id in known) == its] for its in (True, False))
    for pair in product(ours, theirs):
        if any(each.source != Source.TABLE for each in pair):
            yield from _if_twins(db, *pair)


def _if_twins(db: Database, *pair: Listed) -> Iterator[Change]:
    if not begin_alike(*(each.summary for each in pair)):
        return
    stored = [game for each in pair if (game := tables.read_game(db, each.id))]
    if any(each.mark.made for each in stored):  # somebody has decided about it already
        return
    one, other = (each.opened() for each in stored)
    if (kin := kinship(one, other)) == Kinship.SAME:
        tables.write_mark(db, (other if _outranks(one, other) else one).id, SET_ASIDE)
        yield Change.TWIN
    elif kin == Kinship.UNCLEAR:
        yield Change.ALIKE


def _merge_note(db: Database, theirs: Note, known: dict[str, Note]) -> Iterator[Change]:
    """The more edited version stands. Another wording of it is kept as a removed note."""
    ours, writes = known.get(theirs.id), [theirs]
    if ours:
        other, stands = sorted(
            (ours, theirs), key=lambda e: (e.edits, not e.removed, codec.dump(e))
        )
        aside = structs.replace(other, id=derived_id(other.id, other.text), removed=True, edits=0)
        worded_otherwise = other.text not in stands.text and aside.id not in known
        writes = [stands] * (stands != ours) + [aside] * worded_otherwise
    for note in writes:
        tables.write_note(db, note)
        known[note.id] = note
    if writes:
        yield Change.CHANGED_NOTE if ours else Change.NEW_NOTE
