"""Reads uploaded photos in a child process, where neither a crash nor their size can do harm."""

import functools
import multiprocessing
import signal
import threading
from multiprocessing.pool import Pool

from scorekeeper.errors import Refused
from vision import Reader, Unreadable, open_photo
from vision.reading import overlay
from vision.reading.family import Family
from vision.reading.pyramid import Pyramid
from web.live.messages import SHOT_SIDE, Shot

TIMEOUT = 45.0  # seconds
QUALITY = 92  # of the JPEG that is kept, from which close-ups are cut


class Photos:
    def __init__(self) -> None:
        self._lock = threading.Lock()  # each can take hundreds of megabytes
        self._pool: Pool | None = None

    def read(self, content: bytes, family: Family) -> Shot:
        with self._lock:
            context = multiprocessing.get_context("spawn")
            self._pool = self._pool or context.Pool(
                1, signal.signal, (signal.SIGINT, signal.SIG_IGN)
            )
            try:
                return self._pool.apply_async(_read, (content, family)).get(TIMEOUT)
            except Unreadable as why:
                raise Refused(f"That cannot be read: {why}") from None
            except multiprocessing.TimeoutError:
                self.close()
                raise Refused(
                    "Reading that photo failed. Take another, or enter the dice by hand."
                ) from None

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.terminate()


_reader = functools.cache(Reader)


def _read(content: bytes, family: Family) -> Shot:
    picture = open_photo(content).picture
    zoom = min(1, SHOT_SIDE / max(picture.shape))
    _reader().know(family)
    reading, lessons = _reader().study(picture)
    dice = dict(enumerate(die.moved(zoom=zoom) for die in lessons))
    jpeg = overlay.jpeg(Pyramid(picture).whole(zoom), QUALITY)
    return Shot(0, jpeg, reading.zoomed(zoom), dice, dict(enumerate(lessons.values())))
