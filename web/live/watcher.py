"""Tells the camera's process what to watch, and hands its evidence to the table."""

import logging
import threading
import time

from scorekeeper.errors import Refused
from scorekeeper.referee.evidence import Evidence, Gap, Rest, from_values
from scorekeeper.referee.photo import PhotoDie
from scorekeeper.rules.scoring import UNSEEN
from vision.reading.layout import Picture
from web.live.camera_process import HUNG, CameraProcess, Died
from web.live.camera_status import SourceKind, Status
from web.live.cameras import Cameras
from web.live.learning import Learning
from web.live.messages import BrowserFrame, Orders, Report
from web.live.moment import Watching
from web.live.photos import Photos
from web.live.snapshots import Snapshots
from web.live.table import Table

# In seconds.
SHOWN_AS_READ = 1.5
PLACING = 5.0  # the page says so again and again, in case it is closed meanwhile
BEFORE_RESTART = 1.0

UNDER_WAY = "A film is played only into a new game. Start one to see it."
FAILED = "Reading failed, and is starting again. Check the last throw."

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, table: Table, cameras: Cameras) -> None:
        self.snapshots, self.cameras, self._table = Snapshots(), cameras, table
        self.learning = Learning(table, self.snapshots)
        self.audience = False  # a film waits until there is a page to see it
        self.process: CameraProcess | None = None
        self._photos = Photos()
        self._changed = threading.Condition()  # covers all below
        self._orders, self._setting = Orders(), tuple[object, ...]()
        self._game_id: str | None = None
        self._film_refused = self._seeing = self._unheeded = False
        self._clock, self._heard_at = 0.0, time.time()  # the evidence's last time, and when it came
        self._heard_run, self._film_at = 0, 0.0
        self._taken: float | None = None
        self._placing_until = self._read_until = 0.0
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """After the table has closed."""
        self._photos.close()
        with self._changed:
            self._end_process()
        self._thread.join(0.6)

    def placing(self, on: bool) -> None:
        """While the camera is being placed, dice are read and shown, but not scored."""
        self._placing_until = time.monotonic() + PLACING * on

    def feed(self, ticket: str, picture: Picture, taken: float) -> None:
        """Returns once the frame has been used, so that a browser sends no faster than that."""
        self.cameras.check(ticket)
        with self._changed:
            self._give_orders()
            if process := self.process:
                self._taken = None
                process.send(BrowserFrame(picture, taken))
                self._changed.wait_for(
                    lambda: self._taken == taken or self.process is not process, HUNG
                )

    def read_now(self) -> None:
        if not self._seeing or self._unheeded:
            raise Refused("The camera is not watching. Enter the dice by hand.")
        self._keep_close_ups(self._table.read_now())

    def read_photo(self, content: bytes) -> None:
        """One photo, as one throw."""
        shot = self._photos.read(content, self._table.now.settings.dice)
        if not shot.reading.dice:
            raise Refused("No dice were found in that photo. Take it again from closer above.")
        dice = [PhotoDie(e.value, e.doubt, e in shot.reading.suspects) for e in shot.dice.values()]
        was = self._table.now.shown
        move, found = self._table.read_photo(dice), iter(shot.dice)
        earlier = was.throw(move) if was else None  # if these dice were missing from it
        faces = earlier.faces if earlier else (UNSEEN,) * len(dice)
        places = self.snapshots.places(move, faces)
        for place, rest in zip(
            (i for i, e in enumerate(faces) if e == UNSEEN), found, strict=False
        ):
            places[place] = shot, rest
        self.snapshots.keep(move, places)
        self.snapshots.photo = move, shot
        self.learning.thrown([(shot, rest) for rest in shot.dice])

    @property
    def _placing(self) -> bool:
        return time.monotonic() < self._placing_until

    def _run(self) -> None:
        while not self._table.closed:
            try:
                with self._changed:
                    self._give_orders()
                    process = self.process
                if process is None:
                    self._table.wait(self._table.now.version, 0.1)
                elif report := process.receive(0.1):
                    with self._changed:
                        self._hear(report)
            except Exception as fault:  # a fault in reading must never stop the game
                self._recover(fault)

    def _recover(self, fault: Exception) -> None:
        with self._changed:
            if self._table.closed or (isinstance(fault, Died) and self.process is None):
                return
            log.error("Reading failed, and starts again.", exc_info=not isinstance(fault, Died))
            self._end_process()
            self._show(Status.TROUBLE, FAILED)
            if not isinstance(fault, Died):
                self._table.restart_referee()
        time.sleep(BEFORE_RESTART)

    def _give_orders(self) -> None:
        now, cameras = self._table.now, self.cameras
        saved, paused = now.saved, now.settings.paused
        if (game_id := saved.id if saved else None) != self._game_id:
            self._game_id, self._film_at = game_id, 0
            self._film_refused = bool(saved and any(turn.begun for turn in saved.game.turns))
            self.snapshots.clear()
            if cameras.kind == SourceKind.FILM:
                cameras.open()
        film = cameras.kind == SourceKind.FILM
        if cameras.kind == SourceKind.NONE or (film and self._film_refused) or self._table.closed:
            self._end_process()
            self._show(Status.TROUBLE if film else Status.OFF, UNDER_WAY if film else "")
            return
        if now.watching.source != cameras.kind:  # a browser must not wait to hear that it is wanted
            self._show(Status.OFF)
        if self.process is None:
            self.process, self._setting = CameraProcess(), ()
        orders = self._orders._replace(
            choice=cameras.choice, area=now.settings.area, family=now.settings.dice
        )
        # A film stands still while nobody watches, so nothing of it is missed.
        held = paused or self._placing or not (saved and self.audience)
        orders = orders._replace(paused=held if film else paused)
        setting = cameras.choice, orders.area, now.referee, paused and not film
        if setting != self._setting or (self._unheeded and not self._placing):
            clock = self._clock + max(0.001, time.time() - self._heard_at)
            orders = orders._replace(run=orders.run + 1, clock=clock, film_at=self._film_at)
            self._setting, self._unheeded = setting, False
            self._lose_sight()
        if orders != self._orders:
            self._orders = orders
            self.process.send(orders)

    def _hear(self, report: Report) -> None:
        if report.run == self._orders.run:
            if report.shot:
                self.snapshots.add(report.shot)
            elif report.status == Status.TROUBLE and report.taken is None:
                self.snapshots.live = None
            if report.time is not None:
                self._film_at = report.taken or 0
                self._judge(report.time, [from_values(line) for line in report.evidence])
            elif report.status and self.cameras.kind != SourceKind.FILM:
                self._lose_sight()
            self._show_report(report)
        if report.taken is not None:
            self._taken = report.taken
            self._changed.notify_all()

    def _judge(self, now: float, evidence: list[Evidence]) -> None:
        came = (isinstance(line, Rest) and line.clearance is not None for line in evidence)
        if self._unheeded or (self._placing and any(came)):  # whatever comes meanwhile is no throw
            self._unheeded = True
            self._lose_sight()
            return
        if self._heard_run != self._orders.run:
            evidence.insert(0, Gap(now, self._clock, "restart"))
        self._heard_run, self._seeing = self._orders.run, True
        self._clock, self._heard_at = now, time.time()
        if throw := self._table.hear(now, evidence):
            self._read_until = now + SHOWN_AS_READ
            self._keep_close_ups(throw)

    def _keep_close_ups(self, throw: tuple[int, tuple[int, ...]] | None) -> None:
        if throw:
            self.learning.thrown(self.snapshots.keep_throw(*throw, self.snapshots.recent))

    def _show_report(self, report: Report) -> None:
        status = report.status
        if status == Status.PAUSED and not self._table.now.settings.paused:
            status = Status.WAITING
        elif report.time is not None:
            status = (
                Status.PLACING
                if self._placing
                else Status.READ
                if report.time < self._read_until
                else status
            )
        if status:
            self._show(status, report.problem, report.advice)

    def _show(self, status: Status, problem: str = "", advice: tuple[str, ...] = ()) -> None:
        self._table.show(Watching(status, problem, advice, self.cameras.kind))

    def _lose_sight(self) -> None:
        if self._seeing:
            self._seeing = False
            self._table.look_away()

    def _end_process(self) -> None:
        if process := self.process:
            self.process, self.snapshots.live = None, None
            process.stop()
            self._lose_sight()
            self._changed.notify_all()
