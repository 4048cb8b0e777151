"""Which source feeds the game. There is only ever one."""

import secrets
import threading
from pathlib import Path

from scorekeeper.errors import Refused, Stale
from vision.camera import Camera
from vision.layout import Picture
from vision.sources import Feed, Film, Source
from vision.webcams import webcams
from web.table import Table

WAITING = {
    "none": "",
    "browser": "This computer's browser is the camera. Keep its page open and in front.",
    "phone": "Waiting for a phone. Scan the code under Phones, and tap Be the camera.",
}


class Lapsed(Refused):
    """The ticket is from before a restart, and nobody else has one."""


class Cameras:
    def __init__(self, table: Table, given: int | str | Path | None) -> None:
        """`given` comes from the command line, and holds until a camera is chosen on the page."""
        self._table, self._given = table, given
        self._lock = threading.RLock()
        self._feeder = ""
        self.kind = "none"
        self.source: Source = Feed("")

    @property
    def chosen(self) -> str | None:
        return self._table.now.settings.camera if self._given is None else None

    def open(self) -> None:
        with self._lock:
            choice = self._table.now.settings.camera if self._given is None else self._given
            self.source.close()
            self._feeder = ""
            if isinstance(choice, Path):
                self.kind, self.source = "film", Film(choice)
            elif isinstance(choice, str) and choice in WAITING:
                self.kind, self.source = choice, Feed(WAITING[choice])
            else:
                self.kind, self.source = "camera", Camera(choice)

    def choose(self, choice: str) -> None:
        if choice not in (*WAITING, *named_webcams()):
            raise Refused("That camera is no longer there. Choose another.")
        with self._lock:
            self._given = None
            if choice != self._table.now.settings.camera:
                self._table.remember(camera=choice, area=None)
            self.open()

    def claim(self, kind: str) -> str:
        """Makes one browser the camera, in place of any other. Returns its ticket."""
        with self._lock:
            if self.kind != kind:
                self.choose(kind)
            self.source.close()
            self.source, self._feeder = Feed(WAITING[kind]), secrets.token_urlsafe(12)
            return self._feeder

    def check(self, ticket: str) -> Feed:
        with self._lock:
            if not self._feeder and self.kind in ("browser", "phone"):
                raise Lapsed("Ask to be the camera again.")
            if not (ticket and ticket == self._feeder and isinstance(self.source, Feed)):
                raise Stale("Another camera has taken over.")
            return self.source

    def feed(self, ticket: str, picture: Picture, taken: float) -> None:
        """Returns once the frame is in use, so that a browser sends no faster than that."""
        feed = self.check(ticket)
        feed.put(picture, taken)
        feed.wait_until_taken(1)

    def close(self) -> None:
        self.source.close()


def named_webcams() -> dict[str, int]:
    named: dict[str, int] = {}
    for webcam in webcams():
        taken = webcam.name in named or webcam.name in WAITING
        named[webcam.full_name if taken else webcam.name] = webcam.number
    return named
