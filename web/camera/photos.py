"""Reads uploaded photos in a child process, where neither a crash nor their size can do harm."""

import functools

from scorekeeper.errors import Refused
from vision import Reader, Unreadable, open_photo
from vision.reading import overlay
from vision.reading.family import Family
from vision.reading.pyramid import Pyramid
from web.camera.messages import SNAPSHOT_SIDE, Snapshot
from web.children import Died, Worker

TIMEOUT = 45.0  # seconds
QUALITY = 92  # of the JPEG that is kept, from which close-ups are cut


class Photos(Worker):
    def __init__(self) -> None:
        super().__init__("photos")

    def read(self, content: bytes, family: Family) -> Snapshot:
        try:
            read = self.call(functools.partial(_read, content, family), TIMEOUT)
        except Died:
            raise Refused("Reading that photo failed. Take another, or type the dice.") from None
        if isinstance(read, Unreadable):
            raise Refused(f"That cannot be read: {read}")
        return read


_reader = functools.cache(Reader)


def _read(content: bytes, family: Family) -> Snapshot | Unreadable:
    try:
        picture = open_photo(content).picture
    except Unreadable as why:
        return why
    zoom = min(1, SNAPSHOT_SIDE / max(picture.shape))
    _reader().know(family)
    reading, lessons = _reader().study(picture)
    dice = dict(enumerate(die.moved(zoom=zoom) for die in lessons))
    jpeg = overlay.jpeg(Pyramid(picture).whole(zoom), QUALITY)
    return Snapshot(0, jpeg, reading.zoomed(zoom), dice, dict(enumerate(lessons.values())))
