"""Routes for past games: listing, reopening, deleting, exporting and importing."""

import time
from contextlib import suppress

from flask import Blueprint, Response
from msgspec import Struct

from scorekeeper import read_sheet, write_sheet
from scorekeeper.analysis.summary import Summary, summarise
from scorekeeper.formats.sheet_lines import LONGEST_SHEET, OPEN_QUESTION
from scorekeeper.formats.spreadsheet import write_csv
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.referee.questions import questions
from scorekeeper.storage.store import StoreError
from web.live.play import MOST_MOVES
from web.live.table import Table
from web.routes.body import body, done, reply, upload
from web.views.afterwards import review_view
from web.views.nights import past_games


class Deleting(Struct):
    deleted: bool


def history_routes(table: Table) -> Blueprint:
    routes = Blueprint("history", __name__)

    @routes.get("/api/games")
    def listed() -> Response:
        return reply(past_games(table.autosave.store.history(), table.now.settings))

    @routes.post("/api/games/<game_id>/open")
    def reopen(game_id: str) -> Response:
        table.reopen(game_id)
        return done()

    @routes.post("/api/host/games/<game_id>")
    def delete(game_id: str) -> Response:
        table.mark_deleted(game_id, body(Deleting).deleted)
        return done()

    @routes.get("/api/games/<game_id>/review")
    def review(game_id: str) -> Response:
        return reply(review_view(table.game(game_id), table.now.settings))

    @routes.get("/api/games/<game_id>/scoresheet")
    def scoresheet(game_id: str) -> Response:
        game, remarks = table.game(game_id), dict[MoveId, list[str]]()
        for question in questions(game):
            remarks.setdefault(question.move, []).append(f"{OPEN_QUESTION} {question.text}")
        return download(write_sheet(game, remarks).encode(), "txt", "text/plain")

    @routes.get("/api/games/<game_id>/csv")
    def spreadsheet(game_id: str) -> Response:
        game = table.game(game_id)
        text = write_csv(game, [(each.move, each.text) for each in questions(game)])
        # Without the byte-order mark, Excel garbles every name with an accent.
        return download(text.encode("utf-8-sig"), "csv", "text/csv")

    @routes.post("/api/import")
    def import_sheet() -> Response:
        warnings: list[str] = []
        game = read_sheet(upload(LONGEST_SHEET), warnings.append, MOST_MOVES)
        if twin := _stored_twin(table, game):  # the players' records must not count it twice
            table.mark_deleted(twin, False)
            table.reopen(twin)
            warnings = [
                each for each in warnings if OPEN_QUESTION not in each
            ]  # it asks them itself
        else:
            table.start(game)
        return reply({"warnings": warnings})

    return routes


def _stored_twin(table: Table, game: Game) -> str | None:
    """By the totals first, since a turn that was written as its total reads back with no dice."""

    def totals(summary: Summary) -> object:
        return [(result.name, result.total) for result in summary.results]

    wanted, sheet = totals(summarise(game)), write_sheet(game)
    alike = (e for e in table.autosave.store.history().games if totals(e.summary) == wanted)
    for each in sorted(alike, key=lambda each: each.deleted):
        with suppress(StoreError):
            if write_sheet(read_sheet(write_sheet(table.game(each.id)))) == sheet:
                return each.id
    return None


def download(content: bytes, suffix: str, mimetype: str) -> Response:
    name = f"farklecam-{time.strftime('%Y-%m-%d-%H%M')}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=headers)
