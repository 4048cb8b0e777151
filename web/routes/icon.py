"""The route that answers the page's offer of a desktop icon."""

import platformdirs
from flask import Blueprint, Response
from msgspec import Struct

from scorekeeper.errors import Refused
from web.routes.body import body, done
from web.shortcuts import make_shortcut
from web.table.table import Table


class IconRequest(Struct):
    wanted: bool


def icon_routes(table: Table) -> Blueprint:
    routes = Blueprint("icon", __name__)

    @routes.post("/api/host/icon")
    def answer() -> Response:
        try:
            if body(IconRequest).wanted:
                make_shortcut(platformdirs.user_desktop_path())
        except OSError as error:
            raise Refused(
                f"The icon cannot be put on the desktop: {error.strerror}. "
                "You can always start farklecam as you did today."
            ) from None
        table.remember(icon_offered=True)
        return done()

    return routes
