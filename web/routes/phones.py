"""Routes that let phones in."""

import segno
from flask import Blueprint, Response, abort

from web.live.table import Table
from web.network import access
from web.network.lan import Lan
from web.routes.body import Body
from web.views.turns import Json

A_YEAR = 365 * 24 * 3600


def phone_routes(table: Table, lan: Lan) -> Blueprint:
    routes = Blueprint("phones", __name__)

    @routes.get("/api/host/phones")
    def invitation() -> Json:
        codes = [
            {
                "url": url,
                "code": segno.make(url, error="m").svg_data_uri(light="white", omitsize=True),
            }
            for url in lan.urls()
        ]
        return {
            "open": lan.is_open,
            "codes": codes,
            "watch_only": table.now.settings.guests_watch_only,
        }

    @routes.post("/api/host/phones")
    def change() -> Json:
        body = Body()
        opened, renew, watch_only = (
            body.get(n, bool) for n in ("open", "new_secret", "watch_only")
        )
        if opened:
            lan.open()
        if renew:
            lan.new_secret()
        if opened is False:
            lan.shut_out()
        if watch_only is not None:
            table.remember(guests_watch_only=watch_only)
        return invitation()

    @routes.post(access.DOOR)
    def enter() -> Response:
        secret = Body().need("secret", str)
        if not access.is_secret(secret, table):
            abort(401, access.SCAN)
        response = Response("{}", mimetype="application/json")
        response.set_cookie(
            access.COOKIE, secret, A_YEAR, secure=True, httponly=True, samesite="Strict"
        )
        return response

    return routes
