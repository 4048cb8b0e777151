"""Joins the camera to the table: orders go one way, and evidence comes back."""

import logging
import threading
import time
from contextlib import suppress

from scorekeeper.errors import Refused
from scorekeeper.referee.referee import Referee
from scorekeeper.rules.rule_sets import MOST_DICE
from vision.reading.layout import Picture
from web.camera.evidence_clock import EvidenceClock
from web.camera.messages import BrowserFrame, Film, Orders, Report
from web.camera.snapshots import Snapshots
from web.camera.status import SourceKind, Status
from web.camera.supervisor import Supervisor
from web.children import Died
from web.settings import Settings
from web.table.play import Landed, Play
from web.table.state import CameraState
from web.table.table import Table
from web.watching import placing
from web.watching.cameras import Cameras
from web.watching.learning import Learning
from web.watching.photo_throws import PhotoThrows
from web.watching.placing import Placing
from web.watching.search import CameraSearch

# In seconds.
SHOWN_AS_READ = 1.5
BEFORE_RESTART = 1.0  # so that a fault which comes back at once does not take a whole core
POLL = 0.1  # the longest wait for a report, and so the longest that a new order waits
STOP_TIMEOUT = 0.6  # for the thread to end; one that is stuck must not hold up Ctrl-C

UNDER_WAY = "A film is played only into a new game. Start one to see it."
FAILED = "Reading failed, and is starting again. Check the last throw."

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, table: Table, cameras: Cameras) -> None:
        self.snapshots, self.cameras, self._table = Snapshots(), cameras, table
        self.learning = Learning(table, self.snapshots)
        self.photos = PhotoThrows(table, self.snapshots, self.learning)
        self.supervisor, self.search = Supervisor(), CameraSearch(cameras, self._follow)
        self.audience = False  # a film waits until there is a page to see it
        self._lock = threading.Lock()  # covers all below
        self._clock, self._orders = EvidenceClock(), Orders()
        self._play: Play | None = None  # the game that this run is for
        self._film_refused = False
        self._placing, self._read_until = Placing(), 0.0
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self.search.start()

    def stop(self) -> None:
        """Ends the watcher's thread and processes. Call it after the table has closed."""
        self.photos.close()
        self.search.close()
        with self._lock:
            self.supervisor.stop()
        if self._thread.is_alive():
            self._thread.join(STOP_TIMEOUT)

    def step(self) -> Report | None:
        """Gives the camera its orders, waits a moment for a report, and acts on it."""
        self._follow()
        if self.supervisor.process is None:
            self._table.wait(self._table.now.version, POLL)
        elif report := self.supervisor.receive(POLL):
            with self._lock:
                if report.run == self._clock.run:
                    self._take(report)
            if report.taken is not None:
                self.supervisor.used(report.taken)
            return report
        return None

    def placing(self, on: bool, by_host: bool) -> None:
        """Notes that the guide is open or closed. The host's also has the other webcams tried."""
        self._placing.turn(on)
        if by_host:
            self.search.guide(placing.LAPSES * on)

    def choose(self, camera: str) -> None:
        """Switches camera. Once this returns, the last webcam is free for the browser."""
        with self._lock:
            was = self.cameras.kind
            self.cameras.choose(camera)
            self.search.let_go()
            if was == SourceKind.CAMERA != self.cameras.kind:
                self.supervisor.stop()
            self._give_orders()

    def feed(self, ticket: str, picture: Picture, taken: float) -> None:
        self.cameras.check(ticket)
        self._follow()
        self.supervisor.feed(BrowserFrame(picture, taken, self._clock.wall_clock()))

    def read_now(self) -> None:
        """Has the referee count the dice that lie on the table as a throw."""
        blind = self._table.now.watching.status in (Status.OFF, Status.PAUSED, Status.TROUBLE)
        with self._table.playing() as play:
            if self._placing.trial or blind:
                raise Refused("The camera is not watching. Enter the dice by hand.")
            landed = play.read_now()
        self._keep_pictures(landed)

    def _run(self) -> None:
        while not self._table.closed:
            try:
                self.step()
            except Exception as fault:  # a fault in reading must never stop the game
                if not self._table.closed:
                    self._recover(fault)

    def _recover(self, fault: Exception) -> None:
        log.error("Reading failed, and starts again.", exc_info=not isinstance(fault, Died))
        if not isinstance(fault, Died):  # it may have been the referee's own
            self.supervisor.stop()
            with suppress(Refused), self._table.playing() as play:
                play.referee = Referee(play.saved.game)
        self.snapshots.live = None
        self._show(Status.TROUBLE, FAILED)
        time.sleep(BEFORE_RESTART)

    def _follow(self) -> None:
        with self._lock:
            self._give_orders()

    def _give_orders(self) -> None:
        """Tells the camera's process what to watch, or stops it if there is nothing."""
        now = self._table.now
        if self._table.play is not self._play:
            self._begin_game()
        if (why := self._why_idle()) is not None:
            self.supervisor.stop()
            self.snapshots.live = None
            self._show(Status.TROUBLE if why else Status.OFF, why)
            return
        if (
            now.watching.source != self.cameras.kind
        ):  # a browser must hear at once that it is wanted
            self._show(Status.OFF)
        self._orders = self._next_orders(now.settings)
        self.supervisor.send(self._orders)

    def _why_idle(self) -> str | None:
        """None if there is a source to watch. Otherwise the problem to show, which may be ""."""
        choice = self.cameras.choice
        if choice.kind == SourceKind.FILM and self._film_refused:
            return UNDER_WAY
        if choice.kind == SourceKind.CAMERA and choice.address == "":
            return self.search.problem
        return "" if choice.kind == SourceKind.NONE or self._table.closed else None

    def _next_orders(self, settings: Settings) -> Orders:
        """The orders for these settings. Any break in watching begins a new run."""
        was, clock, choice = self._orders, self._clock, self.cameras.choice
        film, held = choice.kind == SourceKind.FILM, settings.paused or self._placing.on
        # A film stands still while nobody watches, so nothing of it is missed.
        paused = held or not (self._play and self.audience) if film else settings.paused
        orders = was._replace(
            choice=choice,
            area=settings.area,
            family=settings.dice,
            thrown=self.learning.dice_thrown,
            paused=paused,
        )
        moved = (orders.choice, orders.area) != (was.choice, was.area)
        if (held or moved) and not film:
            clock.skip_start_gap()
        placed = self._placing.trial and not self._placing.on
        if moved or (paused != was.paused and not film) or placed:
            clock.begin_run("pause")
        elif self.supervisor.process is None:
            clock.begin_run("restart")
        if clock.run == orders.run:
            return orders
        self._placing.trial, start = False, clock.seen if film else clock.now
        return orders._replace(run=clock.run, clock=start, began=clock.wall_clock(), taken=0)

    def _begin_game(self) -> None:
        was, self._play, film = self._play, self._table.play, self.cameras.choice.address
        if not (was and self._play and was.saved.id == self._play.saved.id):
            self.snapshots.clear()
        if isinstance(film, Film):
            begun = self._play and any(turn.begun for turn in self._play.saved.game.turns)
            self._film_refused, self._read_until = bool(begun) and not film.start, 0
            self.cameras.open()
        self._clock.begin_game(film.start if isinstance(film, Film) else self._clock.now)

    def _take(self, report: Report) -> None:
        """Hands a report to each part that uses it, and shows the camera's status."""
        if report.snapshot:
            self.snapshots.add(report.snapshot)
        elif report.status == Status.TROUBLE and report.taken is None:
            self.snapshots.live = None
        self.search.seen(self._orders.choice, report)
        self._placing.see(report, self._play.saved.game.rules.dice if self._play else MOST_DICE)
        self._score(report)
        self._orders = self._orders._replace(taken=report.awaits or self._orders.taken)
        if status := self._status(report):
            self._show(status, report.problem, report.advice)

    def _score(self, report: Report) -> None:
        """Gives a report's evidence to the game that this run is for, if it is still in play."""
        with suppress(Refused), self._table.playing() as play:  # there may be no game
            if play is self._play and report.ended:
                play.finish()
            elif play is self._play and report.time is not None and not self._placing.trial:
                if landed := play.see(report.time, self._clock.evidence(report, report.time)):
                    self._read_until = report.time + SHOWN_AS_READ
                self._keep_pictures(landed)

    def _keep_pictures(self, landed: Landed) -> None:
        for throw in landed:
            self.learning.thrown(self.snapshots.keep_throw(*throw, self.snapshots.recent))

    def _status(self, report: Report) -> Status | None:
        if report.status == Status.PAUSED and not self._table.now.settings.paused:
            return Status.WAITING
        if report.time is not None and self._placing.on:
            return Status.PLACING
        just_read = report.time is not None and report.time < self._read_until
        return Status.READ if just_read else report.status

    def _show(self, status: Status, problem: str = "", advice: tuple[str, ...] = ()) -> None:
        hint, passed = self._placing.hint * (status == Status.PLACING), self._placing.passed
        self._table.show(CameraState(status, problem, advice, self.cameras.kind, hint, passed))
