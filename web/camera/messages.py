"""What passes between the server and the camera's process."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from vision.reading.family import Family, Lesson
from vision.reading.layout import Picture
from vision.reading.results import Die, Reading
from vision.tracking.evidence import Line
from web.camera.status import SourceKind, Status
from web.settings import Area

SHORTEST_STEP = 0.001  # seconds; evidence is timed in milliseconds, and its clock must always rise
SNAPSHOT_SIDE = 1280  # pixels at most, which is the size that a webcam is asked for

Thrown = Mapping[int, int | None]  # the rests of dice that were thrown, and any face a player named
NONE_THROWN: Thrown = {}


class Film(NamedTuple):
    """A recording in place of a camera. The evidence has its times."""

    path: Path
    start: float = 0  # seconds
    paced: bool = True  # it is played no faster than it was filmed
    report: bool = False  # the file is the zip of a misread
    hurried: tuple[float, float] = 0, 0  # seconds between which it is not paced


class ChosenSource(NamedTuple):
    """A source of frames."""

    kind: SourceKind = SourceKind.NONE
    address: int | str | Film = ""  # "" while a webcam is still being sought
    serial: int = 0  # a new one opens the source again

    @property
    def webcam(self) -> str:
        """The webcam's name, or "" if the source is no webcam or none has been found."""
        named = self.kind == SourceKind.CAMERA and isinstance(self.address, str)
        return str(self.address) if named and "://" not in str(self.address) else ""


class Orders(NamedTuple):
    """What the server tells the camera's process to watch, and how."""

    choice: ChosenSource = ChosenSource()
    run: int = 0  # each is a stretch of watching, whose tracker knows nothing of the last
    clock: float = 0  # the evidence's time as this run begins
    began: float = 0  # and the server's wall clock
    area: Area | None = None
    paused: bool = False
    taken: int = 0  # the last report of this run that a film has waited for
    family: Family = Family()
    thrown: Thrown = NONE_THROWN


class BrowserFrame(NamedTuple):
    picture: Picture
    taken: float  # by the browser's clock
    came: float  # by the server's wall clock


class Mode(NamedTuple):
    """What a camera really gives."""

    width: int
    height: int
    rate: float  # frames a second


class Snapshot(NamedTuple):
    """One picture, and the dice that lay in it."""

    time: float
    jpeg: bytes
    reading: Reading
    dice: dict[int, Die]  # by rest
    lessons: dict[int, Lesson]  # likewise, in a picture that brought evidence


class Report(NamedTuple):
    """What the camera's process tells the server about a frame, or about having none.

    One comes at least twice a second, which shows that the process has not hung.
    """

    run: int
    status: Status | None  # None: as it was
    problem: str = ""
    advice: tuple[str, ...] = ()
    time: float | None = None  # None while nothing can be seen
    evidence: tuple[Line, ...] = ()
    snapshot: Snapshot | None = None
    taken: float | None = None  # the frame's own time, if one came
    awaits: int = 0  # a film goes on when the orders say that this report has been taken
    ended: bool = False  # the film has ended
    cut_short: str = ""  # a warning, if it ended too soon
    mode: Mode | None = None  # once it has been measured
