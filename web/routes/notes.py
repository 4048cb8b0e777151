"""Routes for the family's notes: dated entries on a player or a game, each saved by itself."""

import secrets
from datetime import UTC, datetime
from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct, structs

from scorekeeper.errors import Refused, Stale, Unknown
from scorekeeper.formats.rounds import slots
from scorekeeper.game.ids import PlayerId
from scorekeeper.names import checked_name
from scorekeeper.storage.records import Note
from scorekeeper.storage.saved_game import SavedGame, seat
from web.network import access
from web.network.access import Rank, open_to
from web.routes.body import body, done, reply
from web.table.table import Table
from web.views.notes import Notes, note_view

LONGEST_NOTE = 4000


class NewNoteRequest(Struct):
    text: str
    player: str | None = None
    game: str | None = None
    id: Annotated[str, Meta(pattern="^[0-9a-z]{8,40}$")] | None = None  # so a retry is stored once


class NoteEditRequest(Struct):
    text: str | None = None
    edits: int | None = None
    removed: bool | None = None


class RevealRequest(Struct):
    player: PlayerId | None


def notes_on(table: Table, player: str | None = None, game: str | None = None) -> list[Note]:
    """The notes on a game, a player under any of their names, or both, the oldest first."""
    with table.records() as autosave:
        notes, settings = autosave.store.notes(), autosave.settings
    if player:
        own, names = settings.people.goes_by(player), settings.people.names
        notes = [each for each in notes if names.get(each.person or "") == own]
    if game:
        notes = [each for each in notes if each.game == game]
    return sorted(notes, key=lambda each: each.made.timestamp() if each.made else 0)


def note_routes(table: Table) -> Blueprint:
    routes = Blueprint("notes", __name__)

    def listing(player: str | None, game: str | None) -> Response:
        notes, names = reversed(notes_on(table, player, game)), table.now.settings.people.names
        return reply(Notes([note_view(each, names) for each in notes]))

    @routes.get("/api/notes")
    @open_to(Rank.FAMILY)
    def listed() -> Response:
        return listing(*_subject(table, request.args.get("player"), request.args.get("game")))

    @routes.post("/api/notes")
    @open_to(Rank.FAMILY)
    def add() -> Response:
        sent = body(NewNoteRequest)
        _add(table, sent)
        return listing(*_subject(table, sent.player, sent.game))

    @routes.post("/api/notes/<note_id>")
    @open_to(Rank.FAMILY)
    def edit(note_id: str) -> Response:
        sent = body(NoteEditRequest)
        with table.records() as autosave:
            if not (was := next((e for e in autosave.store.notes() if e.id == note_id), None)):
                raise Unknown("There is no such note.")
            about = _subject(table, autosave.settings.people.names.get(was.person or ""), was.game)
            text = was.text if sent.text is None else _checked(sent.text)
            if text != was.text and sent.edits != was.edits:
                raise Stale("That note was changed on another screen. Add yours as a new one.")
            removed = was.removed if sent.removed is None else sent.removed
            if (text, removed) != (was.text, was.removed):
                autosave.save_note(
                    structs.replace(was, text=text, removed=removed, edits=was.edits + 1)
                )
        asked = request.args.get("player"), request.args.get("game")
        return listing(*_subject(table, *asked) if any(asked) else about)

    @routes.post("/api/games/<game_id>/reveal")
    @open_to(Rank.FAMILY)
    def reveal(game_id: str) -> Response:
        player = body(RevealRequest).player
        with table.playing() as play:
            game = play.saved.game
            if player and not (play.saved.id == game_id and game.standing.over):
                raise Stale("Notes are shown only for the game on the table, once it is over.")
            notes = notes_on(table, game.setup.name(player), game_id) if player else []
            texts = tuple(each.text for each in notes if not each.removed)
            play.step = play.step._replace(revealed=(player, texts) if player else None)
        return done()

    return routes


def _add(table: Table, sent: NewNoteRequest) -> None:
    (name, game), text = _subject(table, sent.player, sent.game), _checked(sent.text)
    note = Note(sent.id or secrets.token_hex(6), text, datetime.now(UTC), None, game)
    if name and game:
        note = _at_latest_turn(note, table.saved(game), name)
    elif name:
        table.update_people(lambda people: people.adding(name))
        note = structs.replace(note, person=table.now.settings.people.id_of(name))
    with table.records() as autosave:
        sent_before = next((each for each in autosave.store.notes() if each.id == note.id), None)
        if not sent_before:
            autosave.save_note(note)
        elif sent_before.text != text:  # it was typed on, after a reply that never came
            autosave.save_note(structs.replace(note, id=secrets.token_hex(6)))


def _at_latest_turn(note: Note, saved: SavedGame, name: str) -> Note:
    game, player = saved.game, saved.game.setup.player(name).id
    note = structs.replace(note, person=saved.people.get(seat(player, game.setup.name(player))))
    placed = slots(game)
    if (last := max((e for e in placed if game.turns[e].player == player), default=None)) is None:
        return note
    return structs.replace(note, move=game.turns[last].moves[0].id, round=placed[last].round)


def _subject(table: Table, player: str | None, game: str | None) -> tuple[str | None, str | None]:
    if player is None and game is None:
        raise Refused("A note is about a 'player' or a 'game'. Give one of them, or both.")
    if game is not None and table.autosave.store.is_deleted(table.saved(game).id):
        access.need(Rank.HOST)
    return None if player is None else checked_name(player, "The player"), game


def _checked(text: str) -> str:
    if len(text) > LONGEST_NOTE:
        raise Refused(f"A note holds at most {LONGEST_NOTE:,} characters. Split it in two.")
    if not text.strip():
        raise Refused("The note is empty. Write something first.")
    return text.strip()
