"""The family's notes on one player or one game."""

from datetime import datetime

from msgspec import Struct

from scorekeeper.analysis.records import Names
from scorekeeper.storage.records import Note


class NoteView(Struct):
    id: str
    text: str
    made: datetime | None
    removed: bool
    edits: int  # an edit sends it back, to say which wording it began from
    player: str | None
    game: str | None
    move: int | None  # of the turn that it is about
    round: int | None


class Notes(Struct):
    notes: list[NoteView]  # the newest first


def note_view(note: Note, names: Names) -> NoteView:
    about = names.get(note.person or ""), note.game, note.move, note.round
    return NoteView(note.id, note.text, note.made, note.removed, note.edits, *about)
