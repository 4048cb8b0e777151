"""Routes for the game on the table."""

import threading
from collections.abc import Iterator

from flask import Blueprint, Response, abort

from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import MOST_DICE
from web.live.table import Table
from web.live.watcher import Watcher
from web.network import access
from web.routes.body import Body
from web.routes.rule_sets import rules_in
from web.views.screen import Screens
from web.views.turns import Json, turn_view

MOST_STREAMS = 32  # for the host, and as many again for guests
HEARTBEAT = 2.0  # seconds


def play_routes(table: Table, watcher: Watcher) -> Blueprint:
    routes, screens = Blueprint("play", __name__), Screens()
    seats = {host: threading.Semaphore(MOST_STREAMS) for host in (True, False)}

    @routes.get("/api/state")
    def state() -> Response:
        return Response(screens.state(table.now, access.is_host()), mimetype="application/json")

    @routes.get("/api/stream")
    def stream() -> Response:
        host, secret = access.is_host(), table.now.settings.secret
        if not seats[host].acquire(blocking=False):
            abort(503, f"{MOST_STREAMS} screens are open already. Close one first.")
        watcher.audience = True

        def events() -> Iterator[str]:
            version = -1
            while True:
                moment = table.wait(version, HEARTBEAT)
                if table.closed or not (host or moment.settings.secret == secret):
                    return
                fresh, version = moment.version != version, moment.version
                yield f"data: {screens.state(moment, host) if fresh else ''}\n\n"

        response = Response(events(), mimetype="text/event-stream")
        response.call_on_close(seats[host].release)
        return response

    @routes.post("/api/games")
    def start() -> Response:
        body = Body()
        table.start(Game.of(set_up(rules_in(body), body.each("players", str) or [])))
        return state()

    @routes.post("/api/tap")
    def tap() -> Response:
        body = Body()
        table.tap(body.need("game", str), body.need("revision", int), _tap(body))
        return state()

    @routes.get("/api/games/<game_id>/turns/<int:move>")
    def turn(game_id: str, move: MoveId) -> Json:
        game = table.game(game_id)
        return turn_view(game, game.find(move)[0])

    @routes.post("/api/coach")
    def coach() -> Response:
        body, saved = Body(), table.now.saved
        if saved is None:
            raise Refused("Start a game first.")
        name, on = saved.game.setup.name(PlayerId(body.need("player", int))), body.need("on", bool)
        others = [each for each in table.now.settings.coached if each.casefold() != name.casefold()]
        table.remember(coached=others + [name] * on)
        return state()

    return routes


def _tap(body: Body) -> Tap:
    face, faces = body.get("face", int), body.each("faces", int)
    if any(not 1 <= each <= 6 for each in [*(faces or []), 1 if face is None else face]):
        raise Refused("A die's face is 1 to 6.")
    if faces is not None and not 1 <= len(faces) <= MOST_DICE:
        raise Refused(f"Give 1 to {MOST_DICE} dice, not {len(faces)}.")
    move, player = body.get("move", int), body.get("player", int)
    return Tap(
        body.need("do", str),
        None if move is None else MoveId(move),
        body.get("die", int),
        face,
        None if faces is None else tuple(faces),
        body.get("points", int),
        None if player is None else PlayerId(player),
        body.get("name", str),
    )
