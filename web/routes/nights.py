"""Routes for game nights, and for each player's own page."""

from flask import Blueprint, Response, request
from msgspec import Struct

from scorekeeper.analysis.records import Period, goes_by
from scorekeeper.errors import Refused
from scorekeeper.names import checked_name
from scorekeeper.storage.records import counted
from web.looks import Look
from web.network.access import Rank, open_to
from web.records import past_games
from web.records.reviews import Reviews
from web.routes.body import body, done, reply
from web.table.table import Table
from web.views.nights import nights
from web.views.player_page import player_page


class PlayerRequest(Struct):
    name: str
    look: Look | None = None
    same_as: str | None = None


def night_routes(table: Table, reviews: Reviews) -> Blueprint:
    routes = Blueprint("nights", __name__)

    @routes.get("/api/nights")
    @open_to(Rank.FAMILY)
    def records() -> Response:
        period = request.args.get("period", Period.ALL)
        if period not in list(Period):
            raise Refused(f"'period' is one of: {', '.join(Period)}.")
        return reply(nights(past_games.history(table), Period(period), table.now.settings))

    @routes.get("/api/player")
    @open_to(Rank.FAMILY)
    def player() -> Response:
        name, history = _name(request.args.get("name", "")), past_games.history(table)
        return reply(player_page(name, history, table.now.settings, reviews.forms))

    @routes.post("/api/player")
    @open_to(Rank.FAMILY)
    def change() -> Response:
        sent = body(PlayerRequest)
        name = _name(sent.name)
        if sent.same_as is not None:
            into = _name(sent.same_as)
            _refuse_if_they_met(name, into, table)
            table.update_people(lambda people: people.merging(name, into))
        if sent.look is not None:
            table.update_people(
                lambda people: people.changing(people.goes_by(name), look=sent.look)
            )
        return done()

    return routes


def _name(name: str) -> str:
    return checked_name(name, "The player")


def _refuse_if_they_met(name: str, other: str, table: Table) -> None:
    people = table.now.settings.people
    both = {people.key(name), people.key(other)}
    for game in counted(past_games.history(table)) if len(both) > 1 else ():
        if both <= {goes_by(each, people.names).casefold() for each in game.summary.results}:
            raise Refused(f"{name} and {other} have played each other, so they are two people.")
