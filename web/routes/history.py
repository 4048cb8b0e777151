"""Routes for past games: listing, reopening, deleting, exporting and importing."""

import time

from flask import Blueprint, Response

from scorekeeper import read_sheet, write_sheet
from scorekeeper.analysis.summary import summarise
from scorekeeper.errors import Refused
from scorekeeper.formats.scorepad import write_csv
from scorekeeper.formats.sheet_reader import LONGEST_SHEET
from scorekeeper.game.game import Game
from web.live.table import MOST_MOVES, Table
from web.routes.body import Body, upload
from web.views.afterwards import history_view, review_view
from web.views.turns import Json


def history_routes(table: Table) -> Blueprint:
    routes = Blueprint("history", __name__)

    @routes.get("/api/games")
    def listed() -> Json:
        return history_view(table.autosave.store.history().games)

    @routes.post("/api/games/<game_id>/open")
    def reopen(game_id: str) -> Json:
        table.reopen(game_id)
        return {}

    @routes.post("/api/host/games/<game_id>")
    def delete(game_id: str) -> Json:
        table.mark_deleted(game_id, Body().need("deleted", bool))
        return {}

    @routes.get("/api/games/<game_id>/review")
    def review(game_id: str) -> Json:
        return review_view(table.game(game_id))

    @routes.get("/api/games/<game_id>/scoresheet")
    def scoresheet(game_id: str) -> Response:
        return download(write_sheet(table.game(game_id)).encode(), "txt", "text/plain")

    @routes.get("/api/games/<game_id>/csv")
    def spreadsheet(game_id: str) -> Response:
        # Without the byte-order mark, Excel garbles every name with an accent.
        return download(write_csv(table.game(game_id)).encode("utf-8-sig"), "csv", "text/csv")

    @routes.post("/api/import")
    def import_sheet() -> Json:
        game = read_sheet(upload(LONGEST_SHEET))
        if len(game.moves) > MOST_MOVES:
            raise Refused(f"A game holds at most {MOST_MOVES:,} moves, and that sheet has more.")
        if twin := _stored_twin(table, game):  # the players' records must not count it twice
            table.reopen(twin)
        else:
            table.start(game)
        return {}

    return routes


def _stored_twin(table: Table, game: Game) -> str | None:
    summary, sheet = summarise(game), write_sheet(game)
    listed = (each for each in table.autosave.store.history().games if not each.deleted)
    alike = (each.id for each in listed if each.summary == summary)
    sheets = ((each, write_sheet(table.game(each))) for each in alike)
    return next((each for each, its in sheets if write_sheet(read_sheet(its)) == sheet), None)


def download(content: bytes, suffix: str, mimetype: str) -> Response:
    name = f"farklecam-{time.strftime('%Y-%m-%d-%H%M')}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=headers)
