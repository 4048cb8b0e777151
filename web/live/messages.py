"""What passes between the server and the camera's process."""

from pathlib import Path
from typing import NamedTuple

from vision.reading.family import Family, Lesson
from vision.reading.layout import Picture
from vision.reading.results import Die, Reading
from vision.tracking.evidence import Line
from web.live.camera_status import SourceKind, Status
from web.settings import Area


class Choice(NamedTuple):
    """A source of frames."""

    kind: SourceKind = SourceKind.NONE
    address: int | str | Path = ""
    serial: int = 0  # a new one opens the source again


class Orders(NamedTuple):
    choice: Choice = Choice()
    run: int = 0  # each is a stretch of watching, whose tracker knows nothing of the last
    clock: float = 0  # the evidence's time as this run begins
    area: Area | None = None
    paused: bool = False
    film_at: float = 0  # seconds that a film has been played already
    family: Family = Family()


class BrowserFrame(NamedTuple):
    picture: Picture
    taken: float  # by the browser's clock


class Shot(NamedTuple):
    """One picture, and the dice that lay in it."""

    time: float
    jpeg: bytes
    reading: Reading
    dice: dict[int, Die]  # by rest
    lessons: dict[int, Lesson]  # likewise, in a picture that brought evidence


class Report(NamedTuple):
    """One comes at least twice a second, which shows that the process has not hung."""

    run: int
    status: Status | None  # None: as it was
    problem: str = ""
    advice: tuple[str, ...] = ()
    time: float | None = None  # None while nothing can be seen
    evidence: tuple[Line, ...] = ()
    shot: Shot | None = None
    taken: float | None = None  # the frame's own time, if one came
