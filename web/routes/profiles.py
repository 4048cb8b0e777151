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


class Wish(Struct):
    """What is left out stays as it is. Points are as typed, and "" is none."""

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
        """A guest reaches only those at the table, and those whom the family does not know."""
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
        wish = body(Wish)
        name = checked(wish.name)
        if wish.look:
            access.need(Rank.FAMILY)
        table.reconsider(lambda settings: _changes(name, wish, settings))
        return reply(profile_view(name, table.now.settings))

    return routes


def _changes(name: str, wish: Wish, settings: Settings) -> people.Changes:
    switches = {"far": wish.far, "no_numbers": wish.no_numbers, "counts_first": wish.counts_first}
    own: people.Changes = {name: on for name, on in switches.items() if on is not None}
    if wish.meld is not None:
        own["meld"] = OPTIONS["meld"].value(wish.meld) if wish.meld.strip() else None
    if wish.head_start is not None:
        own["head_start"] = HEAD_START.value(wish.head_start)
    changes = people.changing(name, settings, **own)
    if wish.coached is not None:
        changes |= people.coaching(name, wish.coached, settings)
    if wish.look:
        changes["looks"] = settings.looks | {people.key(name, settings): wish.look}
    return changes
