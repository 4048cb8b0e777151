"""Which source feeds the game. There is only ever one."""

import secrets
import threading

from scorekeeper.errors import Refused, Stale
from vision.sources.webcams import webcams
from web.camera.messages import ChosenSource, Film
from web.camera.status import SourceKind
from web.table.table import Table

NO_WEBCAM = "none", "browser", "phone"


class Lapsed(Refused):
    """The ticket is from before a restart, and nobody else has one."""


class Cameras:
    def __init__(self, table: Table, given: int | str | Film | None) -> None:
        """`given` comes from the command line, and holds until a camera is chosen on the page."""
        self._table, self._given = table, given
        self._lock = threading.RLock()
        self._feeder = ""
        self.choice = ChosenSource()

    @property
    def kind(self) -> SourceKind:
        return self.choice.kind

    @property
    def chosen(self) -> str | None:
        return self._table.now.settings.camera if self._given is None else None

    @property
    def seeking(self) -> bool:
        """Whether a webcam is still being sought: none has been chosen, and none has seen dice."""
        return self.chosen == "" and self.kind == SourceKind.CAMERA

    def open(self) -> None:
        with self._lock:
            choice = self._table.now.settings.camera if self._given is None else self._given
            if isinstance(choice, int):  # by name from now on, since numbers change
                choice = next((k for k, at in named_webcams().items() if at == choice), choice)
            kind = (
                "film" if isinstance(choice, Film) else choice if choice in NO_WEBCAM else "camera"
            )
            self.choice, self._feeder = (
                ChosenSource(SourceKind(str(kind)), choice, self.choice.serial + 1),
                "",
            )

    def give(self, given: int | str | Film | None) -> int | str | Film | None:
        """Uses this source in place of the one that was given, and gives that back."""
        with self._lock:
            was, self._given = self._given, given
            self.open()
            return was

    def try_out(self, webcam: str) -> bool:
        """Uses this webcam for now if one is still being sought, and says whether it is."""
        with self._lock:
            if self.seeking:
                self.choice = self.choice._replace(address=webcam)
            return self.seeking

    def keep(self, webcam: str) -> None:
        """Remembers the one that is being tried out, as if it had been chosen."""
        with self._lock:
            if self.seeking and webcam == self.choice.webcam:
                self._table.remember(camera=webcam)

    def choose(self, choice: str) -> None:
        """With "", a webcam that sees dice is sought."""
        if choice not in ("", *NO_WEBCAM, *named_webcams()):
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
            self.choice = self.choice._replace(serial=self.choice.serial + 1)
            self._feeder = secrets.token_urlsafe(12)
            return self._feeder

    def check(self, ticket: str) -> None:
        with self._lock:
            if not self._feeder and self.kind in (SourceKind.BROWSER, SourceKind.PHONE):
                raise Lapsed("Ask to be the camera again.")
            if not (ticket and ticket == self._feeder):
                raise Stale("Another camera has taken over.")


def named_webcams() -> dict[str, int]:
    named: dict[str, int] = {}
    for webcam in webcams():
        taken = webcam.name in named or webcam.name in NO_WEBCAM
        named[webcam.full_name if taken else webcam.name] = webcam.number
    return named
