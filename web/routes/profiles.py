"""Routes for each person's profile: their look, and the help that they get."""

from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct, structs

from scorekeeper.names import checked_name
from scorekeeper.rules.house_rules import OPTIONS, Option
from web.looks import Look
from web.network import access, guests
from web.network.access import Rank, open_to
from web.routes.body import body, reply
from web.table.table import Table
from web.views.profiles import profile_view

HEAD_START = Option("head start", "head_start", "A head start")


class ProfileRequest(Struct):
    """Changes to a profile. What is left out stays. Points are as typed, and "" is none."""

    name: str
    look: Look | None = None
    meld: str | None = None
    head_start: str | None = None
    coached: bool | None = None
    far: bool | None = None
    no_numbers: bool | None = None
    counts_first: bool | None = None


def profile_routes(table: Table) -> Blueprint:
    routes = Blueprint("profiles", __name__)

    def checked(name: str) -> str:
        name = checked_name(name, "The player")
        if not guests.may_know(name, table):
            access.need(Rank.FAMILY)
        return name

    @routes.get("/api/profile")
    @open_to(Rank.GUEST)
    def shown() -> Response:
        return reply(profile_view(checked(request.args.get("name", "")), table.now.settings))

    @routes.post("/api/profile")
    @open_to(Rank.GUEST)
    def change() -> Response:
        sent = body(ProfileRequest)
        name = checked(sent.name)
        if sent.look:
            access.need(Rank.FAMILY)
        if access.rank() < Rank.FAMILY and name not in table.now.settings.people:
            table.newcomers.add(name.casefold())
        table.update_people(lambda people: people.changing(people.goes_by(name), **_choices(sent)))
        return reply(profile_view(name, table.now.settings))

    return routes


def _choices(sent: ProfileRequest) -> dict[str, Any]:
    chosen = {what: its for what, its in structs.asdict(sent).items() if its is not None}
    del chosen["name"]
    if sent.meld is not None:
        chosen["meld"] = OPTIONS["meld"].value(sent.meld) if sent.meld.strip() else None
    if sent.head_start is not None:
        chosen["head_start"] = HEAD_START.value(sent.head_start)
    return chosen
