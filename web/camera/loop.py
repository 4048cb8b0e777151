"""Takes frames from the camera and tracks them. It runs in a process of its own."""

import math
import time

from vision import Reader, Reading
from vision.reading import overlay
from vision.reading.layout import Picture
from vision.reading.pyramid import Pyramid
from vision.sources.camera import Camera
from vision.sources.frames import Frame
from vision.sources.live import Feed, Recording, Source
from vision.sources.video import Video
from vision.sources.webcams import ask_permission
from vision.tracking.tracker import STALL, Tracker
from web.camera.health import CameraHealth
from web.camera.messages import (
    SHORTEST_STEP,
    SNAPSHOT_SIDE,
    BrowserFrame,
    ChosenSource,
    Film,
    Orders,
    Report,
    Snapshot,
)
from web.camera.misread_report import read_report
from web.camera.status import SourceKind, Status
from web.camera.thrown_dice import ThrownDice
from web.settings import Area

WAITING = {
    "none": "",
    "browser": "This computer's browser is the camera. Keep its page open and in front.",
    "phone": "Waiting for a phone. Scan the code under Phones, and tap Be the camera.",
}
IDS_A_RUN = 10**6  # each run numbers its rests from its own multiple of this
SNAPSHOT_QUALITY = 82  # of its JPEG
# In seconds.
FRAME_TIMEOUT = 0.2  # so that reports keep coming while no frames do
BETWEEN_PAUSED_REPORTS = 0.05  # of a film, which then starts again with no visible delay
BETWEEN_STILL_SNAPSHOTS = 1.0
BETWEEN_PAUSED_SNAPSHOTS = 0.2


class CameraLoop:
    def __init__(self) -> None:
        self.feed = Feed("")  # for a browser's frames
        self._reader, self._orders = Reader(), Orders()
        self._thrown = ThrownDice()
        self._source: Source = self.feed
        self._last: Frame | None = None
        self._now = self._came = self._heard = self._snapshot_at = 0.0
        self._fed = 0.0  # when a browser's newest frame came
        self._awaits, self._ended = 0, False
        self._begin_run()

    @property
    def stuck(self) -> float:
        """Seconds for which a webcam's driver, or a stream, has not answered."""
        return self._source.stuck if isinstance(self._source, Camera) else 0

    @property
    def waiting(self) -> bool:
        """Whether a film is held until the server has taken its last landing.

        What is learnt from a landing then reaches the next one, whatever the film's pace.
        """
        return self._awaits > self._orders.taken

    def follow(self, orders: Orders) -> None:
        was, self._orders = self._orders, orders
        self._reader.know(orders.family)
        if orders.thrown != was.thrown:
            self._reader.faces.templates = self._thrown.templates(orders.thrown)
        if orders.choice != was.choice:
            if self._source is not self.feed:
                self._source.close()
            self._source = self._open(orders.choice)
        if orders.run != was.run:
            self._begin_run()

    def put(self, frame: BrowserFrame) -> None:
        self._fed = frame.came
        self.feed.put(frame.picture, frame.taken)

    def advance(self) -> Report | None:
        """Waits briefly for a frame, tracks it, and gives the report for the server.

        It gives None for a frame that the tracker skips, unless a browser is waiting to hear of it.
        """
        run, paused = self._orders.run, self._orders.paused
        if self._film and paused:
            time.sleep(BETWEEN_PAUSED_REPORTS)
            return Report(run, Status.PAUSED)
        if (frame := self._source.next_frame(FRAME_TIMEOUT)) is None:
            return self._report_no_frame()
        now = round(frame.time if self._film else self._time_of(frame), 3)
        if paused:
            due = now - self._snapshot_at >= BETWEEN_PAUSED_SNAPSHOTS
            snapshot = self._snapshot(frame.picture, now, 0, 0) if due else None
            return Report(run, Status.PAUSED, snapshot=snapshot, taken=frame.time)
        if self._tracker.wants(now):
            return self._track(frame, now)
        return Report(run, None, taken=frame.time) if self._source is self.feed else None

    @property
    def _film(self) -> Film | None:
        address = self._orders.choice.address
        return address if isinstance(address, Film) else None

    def _report_no_frame(self) -> Report:
        source, silent = self._source, self._film or time.time() - self._heard > STALL
        report = Report(self._orders.run, Status.TROUBLE if silent else None, source.problem)
        if isinstance(source, Recording) and not self._ended:
            self._ended = True
            return report._replace(ended=True, cut_short=source.cut_short)
        return report

    def _track(self, frame: Frame, now: float) -> Report:
        """Gives the tracker one frame, and reports its evidence, with a snapshot if one is due."""
        run, tracker, film = self._orders.run, self._tracker, self._film
        picture, left, top = _cropped(frame.picture, self._orders.area)
        self._health.count(frame, now)
        fault, mode = self._health.fault(picture, now), self._health.mode
        if fault:
            tracker.interrupt("dark")
        evidence = () if fault else tuple(tracker.see(picture, now))
        self._thrown.note(() if fault else tracker.landed)
        rests = any(line["kind"] == "rest" for line in evidence)
        for_the_page = tracker.moving or now - self._snapshot_at >= BETWEEN_STILL_SNAPSHOTS
        due = rests or (for_the_page and (not film or film.paced))
        snapshot = self._snapshot(frame.picture, now, left, top) if due else None
        if snapshot and rests:
            snapshot = snapshot._replace(lessons=tracker.lessons)
        if fault:
            return Report(
                run, Status.TROUBLE, fault, snapshot=snapshot, taken=frame.time, mode=mode
            )
        if snapshot and not tracker.moving:
            self._health.update_advice(picture, tracker.reading.dice, now)
        status = Status.MOVING if tracker.moving else Status.WAITING
        advice = self._health.advice(evidence, now)
        self._awaits += bool(film and rests)
        return Report(
            run, status, "", advice, now, evidence, snapshot, frame.time, self._awaits, mode=mode
        )

    def _time_of(self, frame: Frame) -> float:
        """A live frame's time on the evidence's clock.

        It goes by the frames' own times, unless those jump or leave out a silence.
        """
        self._heard = time.time()
        came = self._fed if self._source is self.feed else self._heard
        last, waited = self._last, came - self._came
        interval = frame.time - last.time if last else -1
        steady = interval > 0 and waited < interval + STALL
        self._now += interval if steady else max(SHORTEST_STEP, waited)
        self._last, self._came = frame, came
        return self._now

    def _snapshot(self, picture: Picture, now: float, left: int, top: int) -> Snapshot:
        self._snapshot_at, zoom = now, min(1, SNAPSHOT_SIDE / max(picture.shape))
        jpeg = overlay.jpeg(
            picture if zoom == 1 else Pyramid(picture).whole(zoom), SNAPSHOT_QUALITY
        )
        dice = {
            rest: die.moved(left, top).moved(zoom=zoom) for rest, die in self._tracker.dice.items()
        }
        read = self._tracker.reading
        plain, faint = (
            tuple(die.moved(left, top) for die in each) for each in (read.dice, read.suspects)
        )
        return Snapshot(now, jpeg, Reading(plain, faint).zoomed(zoom), dice, {})

    def _begin_run(self) -> None:
        self._tracker = Tracker(self._reader, self._orders.run * IDS_A_RUN + 1)
        self._health, self._last = CameraHealth(self._orders.choice.kind), None
        self._awaits, self._ended = 0, False
        self._now, self._came = self._orders.clock, self._orders.began
        self._heard, self._snapshot_at = time.time(), -math.inf

    def _open(self, choice: ChosenSource) -> Source:
        if isinstance(address := choice.address, Film):
            film = read_report(address.path) if address.report else Video(address.path)
            return Recording(film, self._orders.clock, address.paced, address.hurried)
        if choice.kind == SourceKind.CAMERA:
            ask_permission()
            return Camera(address)
        self.feed.problem = WAITING[choice.kind]
        return self.feed


def _cropped(picture: Picture, area: Area | None) -> tuple[Picture, int, int]:
    height, width = picture.shape[:2]
    sides = zip(area or (0, 0, 1, 1), (width, height) * 2, strict=True)
    left, top, right, bottom = (int(share * side) for share, side in sides)
    return picture[top : max(bottom, top + 1), left : max(right, left + 1)], left, top
