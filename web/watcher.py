"""Watches the camera all the time, and hands what it sees to the table's referee."""

import logging
import threading
import time
from collections.abc import Callable

import numpy as np

from scorekeeper.errors import Refused
from scorekeeper.game import Game
from scorekeeper.referee import Referee
from scorekeeper.sighting import Sighting
from vision import Reader, Reading
from vision.advice import advice, is_blind
from vision.layout import Picture
from vision.sources import Source
from vision.tracker import Report, Resting, Tracker
from vision.video import Frame
from web.album import Album, Shot
from web.cameras import Cameras
from web.pipeline import sighting
from web.settings import Area
from web.table import Table, Watching

# In seconds.
GAP = 2.0  # with no frames for this long, a throw may have been missed
FROZEN = 8.0  # a real camera never gives the very same picture for so long
SHOWN_AS_READ = 1.5
BETWEEN_ADVICE = 1.0
PLACING = 5.0  # the page says so again and again, in case it is closed meanwhile

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, table: Table, cameras: Cameras) -> None:
        self.album, self.cameras = Album(), cameras
        self.paused = False
        self.audience = False  # a film waits until there is a page to see it
        self._table = table
        self._tracker = Tracker()
        self._photo_reader: Reader | None = None
        self._photo_lock = threading.Lock()
        self._seen: tuple[Picture, Report] | None = None
        self._setting: tuple[Source, Area | None] | None = None
        self._game_id: str | None = None
        self._last: Frame | None = None
        self._came = self._differed = self._read = self._advised = 0.0
        self._placing_until, self._unheeded = 0.0, False
        self._advice: tuple[str, ...] = ()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """After the table has closed."""
        self.cameras.close()
        self._thread.join(0.6)

    def placing(self, on: bool) -> None:
        """While the camera is being placed, dice are read and shown, but not scored."""
        self._placing_until = time.monotonic() + PLACING * on

    @property
    def _placing(self) -> bool:
        return time.monotonic() < self._placing_until

    def read_now(self) -> None:
        if not (seen := self._seen):
            raise Refused("The camera is not watching. Enter the dice by hand.")
        self._judge(Referee.read_now, *seen)

    def read_photo(self, picture: Picture) -> None:
        """One photo, as one throw."""
        with self._photo_lock:
            self._photo_reader = self._photo_reader or Reader()
            reading = self._photo_reader.read(picture)
        if not reading.dice:
            raise Refused("No dice were found in that photo. Take it again from closer above.")
        dice = enumerate((*reading.dice, *reading.suspects), 1)
        found = (Resting(-i, die, "tumbled", False, die in reading.suspects) for i, die in dice)
        self._judge(Referee.read_photo, picture, Report(0, tuple(found)))

    def _run(self) -> None:
        while not self._table.closed:
            try:
                self._look()
            except Exception:  # a fault in reading must never stop the game
                log.exception("Reading failed, and starts again.")
                self._lose_sight("Reading failed, and is starting again. Check the last throw.")
                time.sleep(1)

    def _look(self) -> None:
        ledger = self._table.now.ledger
        if (game_id := ledger.id if ledger else None) != self._game_id:
            self._game_id = game_id
            self.album.clear()
            self._forget()
            if self.cameras.kind == "film":
                self.cameras.open()
        source, kind = self.cameras.source, self.cameras.kind
        waiting = self.paused or self._placing or not (ledger and self.audience)
        if kind == "none" or (kind == "film" and waiting):
            self._show("off" if kind == "none" else "paused" if self.paused else "waiting")
            time.sleep(0.05)
            return
        frame = source.next_frame(0.2)
        # The wall clock, since the other stops while the computer sleeps.
        silent, area = time.time() - self._came, self._table.now.settings.area
        if frame is None:
            if silent > GAP or kind == "film":
                self.album.live = None
                self._lose_sight(source.problem, gap=kind != "film")
            return
        last, self._last, self._came = self._last, frame, time.time()
        jumped = last and not 0 <= frame.time - last.time <= GAP
        if jumped or (silent > GAP and kind != "film") or self._setting != (source, area):
            self._setting = source, area
            self._forget(gap=kind != "film")
        if not last or not np.array_equal(frame.picture[::5, ::5], last.picture[::5, ::5]):
            self._differed = frame.time
        if self.paused or self._tracker.wants(frame.time):
            self._see(frame, area, live=kind != "film")

    def _see(self, frame: Frame, area: Area | None, live: bool) -> None:
        picture, left, top = _cut(frame.picture, area)
        if self.paused:
            self._forget(gap=True)
            self._show("paused")
        elif is_blind(picture):
            self._lose_sight("The picture is black. Uncover the lens, or turn on a light.")
        elif live and frame.time - self._differed > FROZEN:
            self._lose_sight("The picture has frozen. Unplug the camera, and plug it in again.")
        else:
            self._track(picture, frame.time)
            self._seen = picture, self._tracker.table(frame.time)
            if not 0 <= frame.time - self._advised < BETWEEN_ADVICE and not self._tracker.moving:
                self._advised = frame.time
                self._advice = tuple(advice(picture, self._seen[1].reading.dice))
            just_read = self._read and 0 <= frame.time - self._read < SHOWN_AS_READ
            doing = "read" if just_read else "moving" if self._tracker.moving else "waiting"
            self._show("placing" if self._placing else doing)
        dice = self._seen[1].reading.dice if self._seen else ()
        self.album.live = Shot(frame.picture, Reading(tuple(die.moved(left, top) for die in dice)))

    def _track(self, picture: Picture, now: float) -> None:
        placing = self._placing
        if self._unheeded and not placing:  # whatever came meanwhile was no throw
            self._forget(gap=True)
        if report := self._tracker.see(picture, now):
            if placing:
                self._unheeded |= any(each.arrival != "there" for each in report.dice)
            else:
                self._judge(Referee.judge, picture, report)
                self._read = now if report.landed else self._read

    def _judge(
        self, rule: Callable[[Referee, Game, Sighting], Game], picture: Picture, report: Report
    ) -> None:
        def ruling(referee: Referee, game: Game) -> Game:
            after = rule(referee, game, sighting(report))
            if after is not game and after.turns:
                self.album.keep_throw(after, referee, picture, report)
            return after

        self._table.judge(ruling)

    def _lose_sight(self, problem: str, gap: bool = True) -> None:
        self._forget(gap)
        self._show("trouble", problem)

    def _forget(self, gap: bool = False) -> None:
        if gap and self._seen:
            self._table.interrupt()
        self._seen, self._advice, self._unheeded = None, (), False
        self._tracker.forget()

    def _show(self, status: str, problem: str = "") -> None:
        if status == "off":
            self.album.live = None
            self._forget(gap=True)
        self._table.show(Watching(status, problem, self._advice, self.cameras.kind))


def _cut(picture: Picture, area: Area | None) -> tuple[Picture, int, int]:
    height, width = picture.shape[:2]
    sides = zip(area or (0, 0, 1, 1), (width, height) * 2, strict=True)
    left, top, right, bottom = (int(share * side) for share, side in sides)
    return picture[top : max(bottom, top + 1), left : max(right, left + 1)], left, top
