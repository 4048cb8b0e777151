"""Routes that let phones in."""

import secrets

import segno
from flask import Blueprint, Response, abort, request
from msgspec import Struct

from web.network import access, phones
from web.network.access import Rank, open_to
from web.network.lan import Lan
from web.network.pairing import Pairing
from web.routes.body import body, done, reply
from web.table.table import Table
from web.views.devices import Invitation, PhoneCode, PhoneView


class PhonesRequest(Struct):
    open: bool | None = None
    new_secret: bool | None = None
    watch_only: bool | None = None


class PhoneRequest(Struct):
    plays: bool | None = None
    family: bool | None = None
    remove: bool = False


class TvRequest(Struct):
    code: str


class EntryRequest(Struct):
    secret: str


def phone_routes(table: Table, lan: Lan) -> Blueprint:
    routes, pairing = Blueprint("phones", __name__), Pairing()

    def codes() -> list[PhoneCode]:
        return [
            PhoneCode(
                url,
                segno.make(url, error="m").svg_data_uri(light="white", omitsize=True),
                f"{url.partition('#')[0]}tv",
            )
            for url in lan.urls()
        ]

    @routes.post("/api/invitation")
    @open_to(Rank.FAMILY, watchers_too=True)
    def pass_on() -> Response:
        table.update_settings(phones.inviting)
        return reply({"codes": codes()})

    @routes.post("/api/tv")
    @open_to(Rank.STRANGER)
    def tv_code() -> Response:
        if access.rank() > Rank.STRANGER:
            return reply({"code": ""})
        tv = pairing.ask(request.cookies.get(access.COOKIE, ""))
        response = reply({"code": tv.code})
        access.give_cookie(response, tv.token, None)
        return response

    @routes.post("/api/host/tv")
    def approve() -> Response:
        token = pairing.approve(body(TvRequest).code)
        table.update_settings(lambda settings: phones.tv_entering(token, settings))
        return invitation()

    @routes.get("/api/host/phones")
    def invitation() -> Response:
        settings = table.now.settings
        listed = [
            PhoneView(e.id, e.name, e.since, e.plays, e.family) for e in settings.phones if e.is_in
        ]
        return reply(Invitation(lan.is_open, codes(), settings.guests_watch_only, listed))

    @routes.post("/api/host/phones")
    def change() -> Response:
        sent = body(PhonesRequest)
        if sent.open:
            lan.open()
        if sent.new_secret:
            table.update_settings(phones.without_guests)
        if sent.open is False:
            lan.shut_out()
        if (watch_only := sent.watch_only) is not None:
            table.update_settings(lambda settings: phones.all_watching(watch_only, settings))
        return invitation()

    @routes.post("/api/host/phones/<phone_id>")
    def change_one(phone_id: str) -> Response:
        sent = body(PhoneRequest)
        if sent.remove:
            table.update_settings(lambda settings: phones.removing(phone_id, settings))
        else:
            table.update_settings(lambda e: phones.marking(phone_id, sent.plays, sent.family, e))
        return invitation()

    @routes.post("/api/enter")
    @open_to(Rank.STRANGER)
    def enter() -> Response:
        secret, response = body(EntryRequest).secret, done()
        if access.phone():  # it keeps what the host chose for it
            return response
        if not phones.is_code(secret, table.now.settings):
            abort(401, access.SCAN)
        token = secrets.token_urlsafe(24)
        table.update_settings(lambda e: phones.entering(token, request.user_agent.string, e))
        if phone := phones.phone_with(token, table.now.settings):
            access.give_cookie(response, token, phone)
        return response

    return routes
