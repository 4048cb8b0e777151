"""Routes that choose and control the camera, and take frames and photos from a browser."""

import math

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from scorekeeper.errors import Refused
from vision import Unreadable, open_photo
from vision.reading.family import Family
from vision.reading.layout import Picture
from web.camera.status import SourceKind, Status
from web.network import access
from web.network.access import Rank, open_to
from web.routes.body import body, done, reply, upload
from web.saving.settings_merging import both_dice
from web.settings import Area
from web.table.table import NO_GAME, Table
from web.views.uploads import LIMITS, Limit
from web.views.webcams import camera_choices
from web.watching.watcher import Watcher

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
    routes, cameras = Blueprint("camera", __name__), watcher.cameras
    filming: str | None = None  # the phone that last became the camera

    def need_to_film() -> None:
        """Refuses a phone that only watches, unless it is the camera already."""
        phone = access.phone()
        if not (phone and phone.id == filming and cameras.kind == SourceKind.PHONE):
            access.need_to_play()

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
        if table.now.saved is None:  # before a large upload is read
            raise Refused(NO_GAME)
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

    return routes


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
