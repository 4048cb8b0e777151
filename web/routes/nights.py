"""Routes for game nights, and for each player's own page."""

from flask import Blueprint, Response, request
from msgspec import Struct

from scorekeeper.analysis.records import Period
from scorekeeper.errors import Refused
from scorekeeper.names import checked_name
from web import people
from web.live.reviews import Reviews
from web.live.table import Table
from web.looks import Look
from web.network.access import Rank, open_to
from web.routes.body import body, done, reply
from web.routes.notes import add_unless_there, notes_on
from web.views.nights import nights
from web.views.player_page import player_page


class PlayerRequest(Struct):
    name: str
    look: Look | None = None
    notes: str | None = None
    same_as: str | None = None


def night_routes(table: Table, reviews: Reviews) -> Blueprint:
    routes = Blueprint("nights", __name__)

    @routes.get("/api/nights")
    @open_to(Rank.FAMILY)
    def records() -> Response:
        period = request.args.get("period", Period.ALL)
        if period not in list(Period):
            raise Refused(f"'period' is one of: {', '.join(Period)}.")
        return reply(nights(table.history(), Period(period), table.now.settings))

    @routes.get("/api/player")
    @open_to(Rank.FAMILY)
    def player() -> Response:
        name, history = _name(request.args.get("name", "")), table.history()
        return reply(
            player_page(
                name, history, table.now.settings, reviews.forms, notes_on(table, player=name)
            )
        )

    @routes.post("/api/player")
    @open_to(Rank.FAMILY)
    def change() -> Response:
        sent = body(PlayerRequest)
        name, look, notes = _name(sent.name), sent.look, sent.notes
        if sent.same_as is not None:
            into = _name(sent.same_as)
            _refuse_if_they_met(name, into, table)
            table.update_settings(lambda settings: people.merging(name, into, settings))
        if notes and notes.strip():
            add_unless_there(table, name, notes)
        if look is not None:
            table.update_settings(lambda e: {"looks": e.looks | {people.key(name, e): look}})
        return done()

    return routes


def _name(name: str) -> str:
    return checked_name(name, "The player")


def _refuse_if_they_met(name: str, other: str, table: Table) -> None:
    settings = table.now.settings
    both = {people.key(name, settings), people.key(other, settings)}
    for each in table.history().counted if len(both) > 1 else ():
        if both <= {people.key(result.name, settings) for result in each.summary.results}:
            raise Refused(f"{name} and {other} have played each other, so they are two people.")
