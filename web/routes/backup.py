"""Routes that save everything to one file, and load such a file."""

from flask import Blueprint, Response

from web.backup import read_backup, what_came, write_backup
from web.live.table import Table
from web.routes.body import download, reply, upload
from web.views.uploads import LIMITS


def backup_routes(table: Table) -> Blueprint:
    routes = Blueprint("backup", __name__)

    @routes.get("/api/host/everything")
    def save() -> Response:
        with table.records() as autosave:
            records, settings = autosave.records(), autosave.settings
        return download(write_backup(records, settings), "everything.zip", "application/zip")

    @routes.post("/api/host/everything")
    def load() -> Response:
        records, before = read_backup(upload(LIMITS.everything)), table.now.settings
        merged = table.merge(records)
        return reply({"said": what_came(merged, table.now.settings != before)})

    return routes
