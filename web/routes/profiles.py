"""Routes for each person's profile: their look, and the help that they get."""

from flask import Blueprint, Response, request
from msgspec import Struct

from scorekeeper.names import checked_name
from scorekeeper.rules.house_rules import OPTIONS, Option
from web import people
from web.live.table import Table
from web.looks import Look
from web.network import access
from web.network.access import Rank, open_to
from web.routes.body import body, reply
from web.settings import Settings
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
        """The name, tidied. A guest may name only those at the table, and strangers."""
        name, now = checked_name(name, "The player"), table.now
        seated = now.shown and now.shown.setup.called(name)
        if not seated and people.key(name, now.settings) in now.settings.looks:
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
        table.update_settings(lambda settings: _changes(name, sent, settings))
        return reply(profile_view(name, table.now.settings))

    return routes


def _changes(name: str, sent: ProfileRequest, settings: Settings) -> people.Changes:
    switches = {"far": sent.far, "no_numbers": sent.no_numbers, "counts_first": sent.counts_first}
    own: people.Changes = {name: on for name, on in switches.items() if on is not None}
    if sent.meld is not None:
        own["meld"] = OPTIONS["meld"].value(sent.meld) if sent.meld.strip() else None
    if sent.head_start is not None:
        own["head_start"] = HEAD_START.value(sent.head_start)
    changes = people.changing(name, settings, **own)
    if sent.coached is not None:
        changes |= people.coaching(name, sent.coached, settings)
    if sent.look:
        changes["looks"] = settings.looks | {people.key(name, settings): sent.look}
    return changes
