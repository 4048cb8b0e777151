"""Routes that let phones in."""

import segno
from flask import Blueprint, Response, abort
from msgspec import Struct

from web.live.table import Table
from web.network import access
from web.network.lan import Lan
from web.routes.body import body, done, reply
from web.views.devices import Invitation, PhoneCode

A_YEAR = 365 * 24 * 3600


class Wishes(Struct):
    open: bool | None = None
    new_secret: bool | None = None
    watch_only: bool | None = None


class Knock(Struct):
    secret: str


def phone_routes(table: Table, lan: Lan) -> Blueprint:
    routes = Blueprint("phones", __name__)

    @routes.get("/api/host/phones")
    def invitation() -> Response:
        codes = [
            PhoneCode(url, segno.make(url, error="m").svg_data_uri(light="white", omitsize=True))
            for url in lan.urls()
        ]
        return reply(Invitation(lan.is_open, codes, table.now.settings.guests_watch_only))

    @routes.post("/api/host/phones")
    def change() -> Response:
        wishes = body(Wishes)
        if wishes.open:
            lan.open()
        if wishes.new_secret:
            lan.new_secret()
        if wishes.open is False:
            lan.shut_out()
        if wishes.watch_only is not None:
            table.remember(guests_watch_only=wishes.watch_only)
        return invitation()

    @routes.post(access.DOOR)
    def enter() -> Response:
        secret = body(Knock).secret
        if not access.is_secret(secret, table):
            abort(401, access.SCAN)
        response = done()
        response.set_cookie(
            access.COOKIE, secret, A_YEAR, secure=True, httponly=True, samesite="Strict"
        )
        return response

    return routes
