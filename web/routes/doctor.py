"""The route for the page's Check-up."""

from flask import Blueprint, Response

from web.doctor import findings
from web.network.lan import Lan
from web.routes.body import reply
from web.table.table import Table
from web.views.devices import Findings
from web.watching.watcher import Watcher


def doctor_routes(table: Table, watcher: Watcher, lan: Lan) -> Blueprint:
    routes = Blueprint("doctor", __name__)

    @routes.post("/api/host/doctor")
    def check_up() -> Response:
        now = table.now
        # A family phone from another evening says nothing of tonight's network.
        tonight = sum(each.until == now.settings.secret_until for each in now.settings.phones)
        folder = None if now.demo else lan.folder
        return reply(
            Findings(list(findings(folder, watcher.search.try_all, tonight * lan.is_open)))
        )

    return routes
