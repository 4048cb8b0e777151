"""Routes for what the camera has seen: the live picture, each throw, and a misread's report."""

import zlib
from collections.abc import Sequence
from contextlib import suppress

from flask import Blueprint, Response, request

from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw, with_crossed_out
from scorekeeper.rules.scoring import Faces
from web.camera.misread_report import write_report
from web.camera.snapshots import Snapshots
from web.network import access
from web.network.access import Rank, open_to
from web.routes.body import download, reply
from web.table.evidence_log import as_json_lines
from web.table.table import Table
from web.views.pictures import pictures
from web.views.sight import Sight, marked_dice


def picture_routes(table: Table, snapshots: Snapshots) -> Blueprint:
    routes = Blueprint("pictures", __name__)

    @routes.get("/api/picture")
    @open_to(Rank.GUEST)
    def picture() -> Response:
        return _jpeg(None if _is_hidden(table) else snapshots.live_jpeg())

    @routes.get("/api/close-up/<int:move>/<int:die>")
    @open_to(Rank.GUEST)
    def close_up(move: MoveId, die: int) -> Response:
        return _jpeg(snapshots.close_up(move, _faces(table.now.shown, move), die))

    @routes.get("/api/pictures/<int:move>")
    @open_to(Rank.GUEST)
    def of_throw(move: MoveId) -> Response:
        found = pictures(snapshots.places(move, _faces(table.now.shown, move)))
        return reply(found) if found else Response(status=204)

    @routes.get("/api/sight")
    @open_to(Rank.GUEST)
    def sight() -> Response:
        game, snapshot, photo = table.now.shown, snapshots.live, snapshots.photo
        thrown: Sequence[int | None] = []
        kept: Sequence[int] = []
        with suppress(Refused), table.playing() as play:  # there may be no game
            thrown, kept = play.referee.lying(as_shown=True)
        if game and photo and (throw := _if_latest(game, photo[0])):
            move, snapshot = photo
            places = snapshots.places(move, throw.faces)
            thrown, kept = [e[1] if e and e[0] is snapshot else None for e in places], []
        if snapshot is None or _is_hidden(table):
            return Response(status=204)
        stamp = f"{zlib.crc32(snapshot.jpeg):x}"
        jpeg = None if request.args.get("have") == stamp else snapshot.jpeg
        scored = None if table.now.counting else game  # the marks would give the answer away
        return reply(Sight(stamp, jpeg, marked_dice(snapshot, scored, thrown, kept)))

    @routes.get("/api/misread")
    def misread() -> Response:
        snapshot, game, entries = snapshots.last_throw or snapshots.live, None, []
        if snapshot is None:
            raise Refused("There is no picture to report. Save the scoresheet instead.")
        with suppress(Refused), table.playing() as play:  # there may be no game
            game, entries = play.saved.game, play.evidence
        evidence, settings = as_json_lines(entries), table.now.settings
        report = write_report(snapshot, snapshots.recent, game, evidence, settings)
        return download(report, "zip", "application/zip")

    return routes


def _is_hidden(table: Table) -> bool:
    """Whether to withhold the picture: during Pause it is shown only on the computer."""
    return table.now.settings.paused and not access.is_host()


def _faces(game: Game | None, move_id: MoveId) -> Faces:
    """The faces of a throw, crossed out or not. Any other move has none."""
    moves = with_crossed_out(game.moves if game else ())
    action = next((move.action for move in moves if move.id == move_id), None)
    return action.faces if isinstance(action, Throw) else ()


def _if_latest(game: Game, move: int) -> Throw | None:
    """This move's throw, if it is the latest and not banked, so that its photo still shows."""
    last = game.turns[-1] if game.turns else None
    shown = last and last.throws and not last.recorded and last.throws[-1].move.id == move
    return last.throws[-1].throw if last and shown else None


def _jpeg(content: bytes | None) -> Response:
    return Response(content, 200 if content else 204, mimetype="image/jpeg")
