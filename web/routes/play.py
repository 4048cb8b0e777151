"""Routes for the game on the table."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import msgspec
from flask import Blueprint, Response, abort
from msgspec import Struct

from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.formats.header import read_setup
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Strength
from scorekeeper.game.places import play_on
from scorekeeper.game.setup import rematch
from scorekeeper.rules.house_rules import OPTIONS
from scorekeeper.rules.rule_sets import rule_set
from web import people
from web.live.solving import Solving
from web.live.table import Table
from web.live.watcher import Watcher
from web.network import access
from web.network.access import Rank, open_to
from web.network.phones import phone_by_id
from web.routes.body import body, reply
from web.routes.rule_sets import refuse_if_odd
from web.views.preview import preview
from web.views.screen import Screens
from web.views.turn_sheet import turn_sheet

MOST_STREAMS = 32  # for the host, and as many again for guests
HEARTBEAT = 2.0  # seconds


class NewGameRequest(Struct):
    rules: str
    players: list[str] | None = None
    house: dict[str, str] | None = None
    teams: list[list[str]] = []
    melds: dict[str, str] = {}
    computers: dict[str, Strength] = {}
    profiles: bool = False  # whether the players get their own melds and head starts
    after: str | None = None


class SeenGame(Struct):
    game: str
    revision: int
    stamp: str | None = None


class CoachRequest(Struct):
    player: PlayerId
    on: bool


class ChancesRequest(Struct):
    on: bool


class CheckRequest(Struct):
    move: MoveId


def play_routes(table: Table, watcher: Watcher, solving: Solving) -> Blueprint:
    routes, screens = Blueprint("play", __name__), Screens(solving, table.refresh)
    seats = {host: threading.Semaphore(MOST_STREAMS) for host in (True, False)}

    @routes.get("/api/state")
    @open_to(Rank.GUEST)
    def state() -> Response:
        return reply(screens.state(table.now, access.phone()))

    @routes.get("/api/stream")
    @open_to(Rank.GUEST)
    def stream() -> Response:
        host, first = access.is_host(), access.phone()
        if not seats[host].acquire(blocking=False):
            abort(503, f"{MOST_STREAMS} screens are open already. Close one first.")
        watcher.audience = True

        def events() -> Iterator[bytes]:
            version = -1
            while True:
                now = table.wait(version, HEARTBEAT)
                phone = first and phone_by_id(first.id, now.settings)
                # A phone that is now the family's connects again, and gets a lasting cookie.
                if table.closed or (first and not (phone and phone.family == first.family)):
                    return
                fresh, version = now.version != version, now.version
                data = msgspec.json.encode(screens.state(now, phone)) if fresh else b""
                yield b"data: " + data + b"\n\n"

        response = Response(events(), mimetype="text/event-stream")
        response.call_on_close(seats[host].release)
        return response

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
        helped = people.with_handicaps(setup, table.now.settings) if sent.profiles else None
        table.start(helped or Game.of(setup), sent.after)
        for player, points in setup.melds:
            table.update_settings(partial(people.changing, setup.name(player), meld=points))
        return state()

    @routes.post("/api/games/<game_id>/rematch")
    @open_to(Rank.GUEST)
    def again(game_id: str) -> Response:
        last = table.game(game_id)
        setup, settings = rematch(last.setup, last.standing.playing), table.now.settings
        table.start(people.with_handicaps(replace(setup, melds=()), settings), after=game_id)
        return state()

    @routes.post("/api/games/<game_id>/play-on")
    @open_to(Rank.GUEST)
    def for_places(game_id: str) -> Response:
        table.start(play_on(table.game(game_id)), after=game_id)
        return state()

    @routes.post("/api/tap")
    @open_to(Rank.GUEST)
    def tap() -> Response:
        seen, move, shown = body(SeenGame), body(Tap), table.now.shown
        table.tap(seen.game, seen.revision, move, seen.stamp)
        if shown and table.now.shown:
            watcher.learning.tapped(move, shown, table.now.shown)
        return state()

    @routes.get("/api/games/<game_id>/turns/<int:move>")
    @open_to(Rank.GUEST)
    def turn(game_id: str, move: MoveId) -> Response:
        now = table.now
        on_table = now.shown if now.saved and now.saved.id == game_id else None
        game = on_table or table.game(game_id)
        return reply(turn_sheet(game, game.find(move)[0]))

    @routes.post("/api/preview")
    @open_to(Rank.GUEST)
    def try_out() -> Response:
        seen, edit, now = body(SeenGame), body(Tap), table.now
        if not (now.saved and now.shown and now.saved.id == seen.game):
            raise Stale("The table has moved on to another game. Look at it again first.")
        if edit.move is None:
            raise Refused("Only an edit has a preview, so that needs 'move'.")
        game = now.saved.game if edit.move < now.saved.game.next_id else now.shown
        return reply(preview(game, edit, now.saved.journal.revision, now.stamp))

    @routes.post("/api/coach")
    @open_to(Rank.GUEST)
    def coach() -> Response:
        sent, saved = body(CoachRequest), table.now.saved
        if saved is None:
            raise Refused("Start a game first.")
        name = saved.game.setup.name(sent.player)
        table.update_settings(lambda settings: people.coaching(name, sent.on, settings))
        return state()

    @routes.post("/api/chances")
    @open_to(Rank.GUEST)
    def chances() -> Response:
        table.remember(show_chances=body(ChancesRequest).on)
        return state()

    @routes.post("/api/check")
    @open_to(Rank.GUEST)
    def check() -> Response:
        move = body(CheckRequest).move
        with table.playing() as play:
            play.checked = move
        return state()

    return routes
