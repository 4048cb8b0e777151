"""The zip that "Report a misread" saves, and that `farklecam watch` reads back."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec

from scorekeeper import write_sheet
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from vision import Unreadable, open_photo
from vision.reading.family import Family
from vision.sources.frames import Frame, with_holds
from web.camera.messages import Snapshot
from web.camera.snapshots import as_read
from web.settings import Area, Settings

EVIDENCE, SHEET, PICTURES = "evidence.jsonl", "scoresheet.txt", "pictures/"
CAMERA = "camera.json"
MOST_BYTES = 200_000_000  # unpacked
MOST_PIXELS = 4_000_000


@dataclass(frozen=True)
class CameraSettings:
    """The rolling area and the learnt dice that the tracker was using."""

    area: Area | None = None
    dice: Family = field(default_factory=Family)


@dataclass
class MisreadReport:
    path: Path
    evidence: bytes
    sheet: bytes
    pictures: list[tuple[float, bytes]]  # by their times
    camera: CameraSettings
    cut_short: str = ""

    def frames(self) -> Iterator[Frame]:
        """Yields the pictures as frames. Each is held, as a still table has one a second."""
        return with_holds(self._decoded())

    def _decoded(self) -> Iterator[Frame]:
        for number, (time, jpeg) in enumerate(self.pictures):
            try:
                yield Frame(number, time, open_photo(jpeg, MOST_PIXELS).picture)
            except Unreadable as why:
                raise Refused(f"its picture at {time} s cannot be read: {why}") from None


def write_report(
    snapshot: Snapshot,
    recent: Sequence[Snapshot],
    game: Game | None,
    evidence: bytes,
    settings: Settings,
) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as report:
        report.writestr("picture.jpg", snapshot.jpeg)
        report.writestr("as-read.jpg", as_read(snapshot))
        report.writestr("reading.json", json.dumps(asdict(snapshot.reading), indent=1))
        if game:
            report.writestr(SHEET, write_sheet(game))
            report.writestr(EVIDENCE, evidence, zipfile.ZIP_DEFLATED)
            report.writestr(
                CAMERA, msgspec.json.encode(CameraSettings(settings.area, settings.dice))
            )
        for name, jpeg in {
            f"{PICTURES}{each.time:011.3f}.jpg": each.jpeg for each in recent
        }.items():
            report.writestr(name, jpeg)
    return file.getvalue()


def read_report(path: Path) -> MisreadReport:
    try:
        with zipfile.ZipFile(path) as report:
            if sum(each.file_size for each in report.infolist()) > MOST_BYTES:
                raise Refused(f"it holds over {MOST_BYTES // 10**6} MB, which no report does.")
            if EVIDENCE not in report.namelist():
                raise Refused("it holds no evidence. Save it with Report a misread, during a game.")
            names = (
                name
                for name in report.namelist()
                if name.startswith(PICTURES) and name.endswith(".jpg")
            )
            pictures = sorted((float(Path(name).stem), report.read(name)) for name in names)
            told = report.read(CAMERA) if CAMERA in report.namelist() else b"{}"
            camera = msgspec.json.decode(told, type=CameraSettings)
            return MisreadReport(path, report.read(EVIDENCE), report.read(SHEET), pictures, camera)
    except (zipfile.BadZipFile, zlib.error, OSError, KeyError, ValueError, RuntimeError, EOFError):
        raise Refused("it is damaged, or no report of a misread. Save it again.") from None
