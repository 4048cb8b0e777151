"""Routes for the picture, the choice of camera, and a browser that is the camera."""

import math
import zlib
from collections.abc import Sequence
from contextlib import suppress

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw, with_crossed_out
from scorekeeper.rules.scoring import Faces
from vision import Unreadable, open_photo
from vision.reading.family import Family
from vision.reading.layout import Picture
from web.backup import both_dice
from web.live.camera_status import SourceKind, Status
from web.live.evidence_log import as_json_lines
from web.live.misread_report import write_report
from web.live.table import Table
from web.live.watcher import Watcher
from web.network import access
from web.network.access import Rank, open_to
from web.routes.body import body, done, reply, upload
from web.routes.history import download
from web.settings import Area
from web.views.pictures import pictures
from web.views.sight import Sight, marked_dice
from web.views.uploads import LIMITS, Limit
from web.views.webcams import camera_choices

FRAME = Limit(4_000_000, "That frame is over 4 MB. Send a smaller JPEG.")
MOST_FRAME_PIXELS = 9_000_000
SMALLEST_AREA = 0.1  # of the picture's width and height


class PauseRequest(Struct):
    paused: bool


class PlacingRequest(Struct):
    placing: bool


class AreaRequest(Struct):
    area: Area | None = None


class CameraRequest(Struct):
    camera: str | None = None


def camera_routes(table: Table, watcher: Watcher) -> Blueprint:
    routes, cameras, snapshots = Blueprint("camera", __name__), watcher.cameras, watcher.snapshots
    filming: str | None = None  # the phone that last became the camera

    def need_to_film() -> None:
        """A phone that only watches may stay the camera, but not become it."""
        phone = access.phone()
        if not (phone and phone.id == filming and cameras.kind == SourceKind.PHONE):
            access.need_to_play()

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
        game, shot, photo = table.now.shown, snapshots.live, snapshots.photo
        thrown: Sequence[int | None] = []
        kept: Sequence[int] = []
        with suppress(Refused), table.playing() as play:  # there may be no game
            thrown, kept = play.referee.lying(as_shown=True)
        if game and photo and (throw := _if_latest(game, photo[0])):
            move, shot = photo
            places = snapshots.places(move, throw.faces)
            thrown, kept = [e[1] if e and e[0] is shot else None for e in places], []
        if shot is None or _is_hidden(table):
            return Response(status=204)
        stamp = f"{zlib.crc32(shot.jpeg):x}"
        jpeg = None if request.args.get("have") == stamp else shot.jpeg
        scored = None if table.now.counting else game  # the marks would give the answer away
        return reply(Sight(stamp, jpeg, marked_dice(shot, scored, thrown, kept)))

    @routes.post("/api/pause")
    @open_to(Rank.GUEST)
    def pause() -> Response:
        table.remember(paused=body(PauseRequest).paused)
        return done()

    @routes.post("/api/placing")
    @open_to(Rank.GUEST)
    def placing() -> Response:
        watcher.placing(body(PlacingRequest).placing, access.is_host())
        return done()

    @routes.post("/api/read-now")
    @open_to(Rank.GUEST)
    def read_now() -> Response:
        watcher.read_now()
        return done()

    @routes.post("/api/photo")
    @open_to(Rank.GUEST)
    def photo() -> Response:
        _need_a_game(table)
        watcher.photos.enter(upload(LIMITS.photo))
        return done()

    @routes.post("/api/feed")
    @open_to(Rank.GUEST, watchers_too=True)
    def claim() -> Response:
        nonlocal filming
        need_to_film()
        working = table.now.watching.status not in (Status.OFF, Status.TROUBLE)
        if not access.is_host() and cameras.kind != SourceKind.PHONE and working:
            abort(
                403, "Another camera is watching. On the computer, choose 'A phone' under Camera."
            )
        ticket, phone = cameras.claim("browser" if access.is_host() else "phone"), access.phone()
        filming = phone.id if phone else None
        return reply({"ticket": ticket})

    @routes.post("/api/frame")
    @open_to(Rank.GUEST, watchers_too=True)
    def frame() -> Response:
        need_to_film()
        ticket, taken = request.args.get("ticket", ""), request.args.get("time", type=float)
        content = upload(FRAME)
        if taken is None or not math.isfinite(taken):
            raise Refused("'time' must be when the frame was taken, in seconds.")
        cameras.check(ticket)
        watcher.feed(ticket, _decoded(content), taken)
        return done()

    @routes.post("/api/area")
    @open_to(Rank.GUEST)
    def area() -> Response:
        table.remember(area=_area(body(AreaRequest).area))
        return done()

    @routes.get("/api/host/cameras")
    def listed() -> Response:
        return reply(camera_choices(cameras, watcher.search))

    @routes.post("/api/host/cameras")
    def choose() -> Response:
        if (choice := body(CameraRequest).camera) is not None:
            watcher.choose(choice)
        table.remember(guide_seen=True)
        return listed()

    @routes.post("/api/host/forget-dice")
    def forget() -> Response:
        table.update_settings(lambda e: {"forgotten_dice": both_dice(e.dice, e.forgotten_dice)})
        watcher.learning.forget()
        return done()

    @routes.post("/api/host/restore-dice")
    def restore() -> Response:
        table.update_settings(
            lambda e: {"dice": both_dice(e.forgotten_dice, e.dice), "forgotten_dice": Family()}
        )
        return done()

    @routes.get("/api/misread")
    def misread() -> Response:
        shot, game, entries = snapshots.last_throw or snapshots.live, None, []
        if shot is None:
            raise Refused("There is no picture to report. Save the scoresheet instead.")
        with suppress(Refused), table.playing() as play:  # there may be no game
            game, entries = play.saved.game, play.evidence
        evidence, settings = as_json_lines(entries), table.now.settings
        report = write_report(shot, snapshots.recent, game, evidence, settings)
        return download(report, "zip", "application/zip")

    return routes


def _is_hidden(table: Table) -> bool:
    """During Pause, the room is shown only on the computer."""
    return table.now.settings.paused and not access.is_host()


def _faces(game: Game | None, move_id: MoveId) -> Faces:
    """Of a throw, crossed out or not. Anything else has none."""
    moves = with_crossed_out(game.moves if game else ())
    action = next((move.action for move in moves if move.id == move_id), None)
    return action.faces if isinstance(action, Throw) else ()


def _if_latest(game: Game, move: int) -> Throw | None:
    """A photo shows until the next throw, or until its turn has been banked."""
    last = game.turns[-1] if game.turns else None
    shown = last and last.throws and not last.recorded and last.throws[-1].move.id == move
    return last.throws[-1].throw if last and shown else None


def _need_a_game(table: Table) -> None:
    if table.now.saved is None:
        raise Refused("Start a game first.")


def _jpeg(content: bytes | None) -> Response:
    return Response(content, 200 if content else 204, mimetype="image/jpeg")


def _decoded(content: bytes) -> Picture:
    try:
        return open_photo(content, MOST_FRAME_PIXELS).picture
    except Unreadable as why:
        raise Refused(f"That picture cannot be read: {why}") from None


def _area(area: Area | None) -> Area | None:
    left, top, right, bottom = area or (0, 0, 1, 1)
    if not all(0 <= share <= 1 for share in area or ()):
        raise Refused("'area' is left, top, right and bottom, each from 0 to 1.")
    if min(right - left, bottom - top) < SMALLEST_AREA:
        raise Refused("That rolling area is too small. Drag out a larger one.")
    return area
