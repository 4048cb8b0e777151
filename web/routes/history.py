"""Routes for past games: listing, reopening, deleting, exporting and importing."""

from flask import Blueprint, Response, request
from msgspec import Struct

from scorekeeper import write_sheet
from scorekeeper.errors import Refused
from scorekeeper.formats.sheet_lines import OPEN_QUESTION
from scorekeeper.formats.sheet_reader import read_whole_sheet
from scorekeeper.formats.spreadsheet import write_csv
from scorekeeper.game.ids import MoveId
from scorekeeper.referee.asking.questions import questions
from scorekeeper.storage.records import counted
from web.network import access
from web.network.access import Rank, open_to
from web.records import past_games
from web.records.importing import import_sheet
from web.records.reviews import Reviews
from web.routes.body import body, done, download, reply, upload
from web.table.play import MOST_MOVES
from web.table.state import TableState
from web.table.table import Table
from web.views.afterwards import review_view
from web.views.nights import past_games_view
from web.views.play import game_view
from web.views.uploads import LIMITS


class DeleteRequest(Struct):
    deleted: bool


def history_routes(table: Table, reviews: Reviews) -> Blueprint:
    routes = Blueprint("history", __name__)

    @routes.get("/api/games")
    @open_to(Rank.FAMILY)
    def listed() -> Response:
        history = past_games.history(table)
        shown = history if access.is_host() else counted(history)
        return reply(past_games_view(shown, table.now.settings, table.autosave.store.notes()))

    @routes.post("/api/games/<game_id>/open")
    @open_to(Rank.FAMILY)
    def reopen(game_id: str) -> Response:
        past_games.reopen(table, game_id)
        return done()

    @routes.post("/api/host/games/<game_id>")
    def delete(game_id: str) -> Response:
        past_games.mark_deleted(table, game_id, body(DeleteRequest).deleted)
        return done()

    @routes.get("/api/games/<game_id>/scorepad")
    @open_to(Rank.FAMILY)
    def scorepad(game_id: str) -> Response:
        saved = table.saved(game_id)
        return reply(game_view(TableState(0, table.now.settings, saved), saved))

    @routes.get("/api/games/<game_id>/review")
    @open_to(Rank.GUEST)
    def review(game_id: str) -> Response:
        saved = table.saved(game_id)
        return reply(review_view(saved.game, reviews.turns(saved), table.now.settings))

    @routes.get("/api/games/<game_id>/scoresheet")
    @open_to(Rank.GUEST)
    def scoresheet(game_id: str) -> Response:
        saved, remarks = table.saved(game_id), dict[MoveId, list[str]]()
        for question in questions(saved.game):
            remarks.setdefault(question.move, []).append(f"{OPEN_QUESTION} {question.in_full}")
        sheet = write_sheet(saved.game, remarks, saved.id, saved.played)
        return download(sheet.encode(), "txt", "text/plain")

    @routes.get("/api/games/<game_id>/csv")
    @open_to(Rank.GUEST)
    def spreadsheet(game_id: str) -> Response:
        saved = table.saved(game_id)
        asked = [(each.move, each.in_full) for each in questions(saved.game)]
        text = write_csv(saved.game, asked, saved.played)
        # Without the byte-order mark, Excel garbles every name with an accent.
        return download(text.encode("utf-8-sig"), "csv", "text/csv")

    @routes.post("/api/import")
    @open_to(Rank.FAMILY)
    def take_sheet() -> Response:
        warnings: list[str] = []
        if (answer := request.args.get("as")) not in (None, "same", "new"):
            raise Refused("'as' is 'same' or 'new'.")
        saved = table.now.settings.rule_sets.values()
        sheet = read_whole_sheet(upload(LIMITS.scoresheet), warnings.append, MOST_MOVES, saved)
        imported = import_sheet(table, sheet, answer, lambda: access.need(Rank.HOST))
        if imported.kept:  # the stored game asks its questions itself
            warnings = [each for each in warnings if OPEN_QUESTION not in each]
        return reply(
            {"warnings": imported.warnings + warnings, "said": imported.said, "id": imported.game}
        )

    return routes
