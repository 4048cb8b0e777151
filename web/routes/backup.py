"""Routes that save everything to one file, and load such a file."""

from urllib.parse import quote

from flask import Blueprint, Response

from web.records import past_games
from web.routes.body import download, reply, upload
from web.saving.backup import read_backup, write_backup
from web.table.table import Table
from web.views.uploads import LIMITS


def backup_routes(table: Table) -> Blueprint:
    routes = Blueprint("backup", __name__)

    @routes.get("/api/host/everything")
    def save() -> Response:
        with table.records() as autosave:
            backup, settings = autosave.backup(), autosave.settings
        name = "incomplete.zip" if backup.missing else "everything.zip"
        response = download(write_backup(backup, settings), name, "application/zip")
        if backup.missing:
            response.headers["Farklecam-Warning"] = quote(
                f"This file is incomplete. {backup.missing}"
            )
        return response

    @routes.post("/api/host/everything")
    def load() -> Response:
        return reply({"said": past_games.merge(table, read_backup(upload(LIMITS.everything)))})

    return routes
