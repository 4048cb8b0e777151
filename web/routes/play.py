"""Routes for the game on the table: its state, the stream of states, and taps."""

import threading
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, cast

import msgspec
from flask import Blueprint, Response, abort
from msgspec import Struct

from scorekeeper.analysis.records import night_of
from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.ids import MoveId
from scorekeeper.names import tidy_name
from scorekeeper.storage.saved_game import SavedGame
from web.background_solver import BackgroundSolver
from web.network import access, guests
from web.network.access import Rank, open_to
from web.network.phones import AT_LEAST, phone_by_id
from web.routes.body import body, reply
from web.table.table import ANOTHER_GAME, NO_GAME, Table
from web.views.coaching import uncounted
from web.views.draft import draft
from web.views.preview import preview
from web.views.screen import Screens
from web.views.turn_sheet import turn_sheet
from web.watching.watcher import Watcher

MOST_STREAMS = 32  # for the host, and as many again for guests
HEARTBEAT = 2.0  # seconds


class SeenGame(Struct):
    game: str
    revision: int
    stamp: str | None = None


class DraftRequest(Struct):
    faces: Annotated[tuple[taps.Face, ...], msgspec.Meta(min_length=1)]
    kept: tuple[taps.Face, ...] | None = None
    checked: bool = False


class ChancesRequest(Struct):
    on: bool


class CheckRequest(Struct):
    move: MoveId


def _tap() -> Tap:
    return body(cast("type[Tap]", Tap))


def _is_history(saved: SavedGame | None) -> bool:
    """Whether a game was won before tonight, or on a sheet, and so is the family's record."""
    if not (saved and saved.game.standing.over):
        return False
    return saved.is_as_imported or night_of(saved.played) < night_of(datetime.now() - AT_LEAST)


def play_routes(
    table: Table, watcher: Watcher, screens: Screens, solver: BackgroundSolver
) -> Blueprint:
    routes = Blueprint("play", __name__)
    streams = {host: threading.Semaphore(MOST_STREAMS) for host in (True, False)}

    @routes.get("/api/state")
    @open_to(Rank.GUEST)
    def state() -> Response:
        return reply(screens.state(table.now, access.phone()))

    @routes.get("/api/stream")
    @open_to(Rank.GUEST)
    def stream() -> Response:
        host, first = access.is_host(), access.phone()
        if not streams[host].acquire(blocking=False):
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
        response.call_on_close(streams[host].release)
        return response

    @routes.post("/api/tap")
    @open_to(Rank.GUEST)
    def tap() -> Response:
        seen, move, shown = body(SeenGame), _tap(), table.now.shown
        if _is_history(table.now.saved):
            access.need(Rank.FAMILY)
        if isinstance(move, taps.Join | taps.Rename):
            guests.before_seating([tidy_name(move.name)], table)
        table.tap(seen.game, seen.revision, move, seen.stamp)
        if shown and table.now.shown:
            watcher.learning.tapped(move, shown, table.now.shown)
        return state()

    @routes.get("/api/games/<game_id>/turns/<int:move>")
    @open_to(Rank.GUEST)
    def turn(game_id: str, move: MoveId) -> Response:
        now, game = table.now, table.game(game_id)
        turn = game.find(move)[0]
        sheet, in_play = turn_sheet(game, turn), now.shown and turn is now.shown.turn
        return reply(uncounted(sheet, turn) if in_play and now.counting else sheet)

    @routes.post("/api/draft")
    @open_to(Rank.GUEST)
    def being_typed() -> Response:
        sent, now = body(DraftRequest), table.now
        if now.saved is None:
            raise Refused(NO_GAME)
        return reply(draft(now, now.saved, sent.faces, sent.kept, sent.checked, solver.wanted))

    @routes.post("/api/preview")
    @open_to(Rank.GUEST)
    def try_out() -> Response:
        seen, edit = body(SeenGame), _tap()
        if not isinstance(edit, taps.Edit) or edit.move is None:
            raise Refused("Only an edit has a preview, so that needs 'move'.")
        with table.playing() as play:
            if play.saved.id != seen.game:
                raise Stale(ANOTHER_GAME)
            return reply(preview(play.referee, edit, play.saved.revision, table.now.stamp))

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
