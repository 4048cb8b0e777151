"""Routes that start a game: a new one, a rematch, or the play for the next place."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, Response
from msgspec import Struct

from scorekeeper.formats.header import read_setup
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Strength
from scorekeeper.game.places import play_on
from scorekeeper.game.setup import rematch
from scorekeeper.rules.house_rules import OPTIONS
from scorekeeper.rules.rule_sets import rule_set
from web import seats
from web.network import access, guests
from web.network.access import Rank, open_to
from web.people import People
from web.routes.body import body, reply
from web.routes.rule_sets import refuse_if_odd
from web.table.table import Table
from web.views.screen import Screens


class NewGameRequest(Struct):
    rules: str
    players: list[str] | None = None
    house: dict[str, str] | None = None
    teams: list[list[str]] = []
    melds: dict[str, str] = {}
    computers: dict[str, Strength] = {}
    profiles: bool = False  # whether the players get their own melds and head starts
    after: str | None = None


def new_game_routes(table: Table, screens: Screens) -> Blueprint:
    routes = Blueprint("new_games", __name__)

    def state() -> Response:
        return reply(screens.state(table.now, access.phone()))

    @routes.post("/api/games")
    @open_to(Rank.GUEST)
    def start() -> Response:
        sent = body(NewGameRequest)
        setup = read_setup(rule_set(sent.rules), sent.players or [], sent.house or {})
        setup = setup.with_teams(sent.teams) if sent.teams else setup
        for name, meld in sent.melds.items():
            setup = setup.with_meld(name, OPTIONS["meld"].value(meld))
        for name, strength in sent.computers.items():
            setup = setup.with_computer(name, strength)
        refuse_if_odd(setup.rules, table)
        hidden = guests.before_seating((each.name for each in setup.players), table)
        helped = (
            seats.with_handicaps(setup, table.now.settings.people, hidden)
            if sent.profiles
            else None
        )
        table.start(helped or Game.of(setup), sent.after)
        for player, points in setup.melds:
            if (name := setup.name(player)) not in hidden:
                table.update_people(partial(People.changing, name=name, meld=points))
        return state()

    @routes.post("/api/games/<game_id>/rematch")
    @open_to(Rank.GUEST)
    def again(game_id: str) -> Response:
        last = table.game(game_id)
        setup = replace(rematch(last.setup, last.standing.playing), melds=())
        hidden = guests.before_seating((each.name for each in setup.players), table)
        table.start(seats.with_handicaps(setup, table.now.settings.people, hidden), after=game_id)
        return state()

    @routes.post("/api/games/<game_id>/play-on")
    @open_to(Rank.GUEST)
    def for_places(game_id: str) -> Response:
        table.start(play_on(table.game(game_id)), after=game_id)
        return state()

    return routes
