"""Routes for the picture, the choice of camera, and a browser that is the camera."""

import math

from flask import Blueprint, Response, abort, request

from scorekeeper.errors import Refused
from scorekeeper.game.ids import MoveId
from vision import Unreadable, open_photo
from vision.reading.layout import Picture
from web.live.camera_status import SourceKind, Status
from web.live.cameras import named_webcams
from web.live.misread_report import write_report
from web.live.refereeing import as_json_lines
from web.live.table import Table
from web.live.watcher import Watcher
from web.network import access
from web.routes.body import Body, upload
from web.routes.history import download
from web.settings import Area
from web.views.turns import Json

MOST_PHOTO_BYTES = 40_000_000
MOST_FRAME_BYTES = 4_000_000
MOST_FRAME_PIXELS = 9_000_000
SMALLEST_AREA = 0.1  # of the picture's width and height


def camera_routes(table: Table, watcher: Watcher) -> Blueprint:
    routes, cameras, snapshots = Blueprint("camera", __name__), watcher.cameras, watcher.snapshots

    @routes.get("/api/picture")
    def picture() -> Response:
        return _jpeg(snapshots.live_jpeg())

    @routes.get("/api/close-up/<int:move>/<int:die>")
    def close_up(move: MoveId, die: int) -> Response:
        return _jpeg(snapshots.close_up(move, die))

    @routes.post("/api/pause")
    def pause() -> Json:
        table.remember(paused=Body().need("paused", bool))
        return {}

    @routes.post("/api/placing")
    def placing() -> Json:
        watcher.placing(Body().need("placing", bool))
        return {}

    @routes.post("/api/read-now")
    def read_now() -> Json:
        _need_a_game(table)
        watcher.read_now()
        return {}

    @routes.post("/api/photo")
    def photo() -> Json:
        _need_a_game(table)
        watcher.read_photo(upload(MOST_PHOTO_BYTES))
        return {}

    @routes.post("/api/feed")
    def claim() -> Json:
        working = table.now.watching.status not in (Status.OFF, Status.TROUBLE)
        if not access.is_host() and cameras.kind != SourceKind.PHONE and working:
            abort(
                403, "Another camera is watching. On the computer, choose 'A phone' under Camera."
            )
        return {"ticket": cameras.claim("browser" if access.is_host() else "phone")}

    @routes.post("/api/frame")
    def frame() -> Json:
        ticket, taken = request.args.get("ticket", ""), request.args.get("time", type=float)
        content = upload(MOST_FRAME_BYTES)
        if taken is None or not math.isfinite(taken):
            raise Refused("'time' must be when the frame was taken, in seconds.")
        cameras.check(ticket)
        watcher.feed(ticket, _decoded(content), taken)
        return {}

    @routes.post("/api/area")
    def area() -> Json:
        table.remember(area=_area(Body().get("area", list)))
        return {}

    @routes.get("/api/host/cameras")
    def listed() -> Json:
        return {"webcams": list(named_webcams()), "chosen": cameras.chosen}

    @routes.post("/api/host/cameras")
    def choose() -> Json:
        body = Body()
        if (choice := body.get("camera", str)) is not None:
            cameras.choose(choice)
        table.remember(guide_seen=True)
        return listed()

    @routes.get("/api/misread")
    def misread() -> Response:
        shot, saved = snapshots.last_throw or snapshots.live, table.now.saved
        if shot is None:
            raise Refused("There is no picture to report. Save the scoresheet instead.")
        evidence = as_json_lines(table.evidence())
        report = write_report(shot, snapshots.recent, saved.game if saved else None, evidence)
        return download(report, "zip", "application/zip")

    return routes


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


def _area(shares: list[object] | None) -> Area | None:
    if shares is None:
        return None
    numbers = [each for each in shares if isinstance(each, int | float) and 0 <= each <= 1]
    if len(shares) != 4 or len(numbers) != 4:
        raise Refused("'area' is left, top, right and bottom, each from 0 to 1.")
    left, top, right, bottom = numbers
    if min(right - left, bottom - top) < SMALLEST_AREA:
        raise Refused("That rolling area is too small. Drag out a larger one.")
    return left, top, right, bottom
