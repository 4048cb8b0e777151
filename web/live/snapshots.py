"""The last half minute of pictures, and close-ups of dice. They are held in memory only."""

import threading
from collections import OrderedDict, deque
from collections.abc import Sequence

from scorekeeper.rules.scoring import Faces
from vision import open_photo
from vision.reading import overlay
from web.live.messages import Shot

LIVE_SIDE = 800
RECENT = 30.0  # seconds
MOST_BYTES = 60_000_000
MOST_THROWS = 20

Places = list[tuple[Shot, int] | None]  # where each die was seen: a picture, and its rest there


class Snapshots:
    def __init__(self) -> None:
        self.live: Shot | None = None
        self.last_throw: Shot | None = None
        self._lock = threading.Lock()
        self._recent: deque[Shot] = deque()
        self._bytes = 0
        self._drawn: tuple[Shot, bytes] | None = None
        self.photo: tuple[int, Shot] | None = None  # the last one, and its throw's move
        # For each throw: as read, and by the faces of each correction, which Undo brings back.
        self._throws: OrderedDict[int, dict[Faces | None, Places]] = OrderedDict()

    @property
    def recent(self) -> list[Shot]:
        with self._lock:
            return list(self._recent)

    def add(self, shot: Shot) -> None:
        with self._lock:
            self.live, self._bytes = shot, self._bytes + len(shot.jpeg)
            self._recent.append(shot)
            while shot.time - self._recent[0].time > RECENT or self._bytes > MOST_BYTES:
                self._bytes -= len(self._recent.popleft().jpeg)

    def live_jpeg(self) -> bytes | None:
        """Drawn only when a screen asks, and once for all of them."""
        shot, drawn = self.live, self._drawn
        if shot and (not drawn or drawn[0] is not shot):
            drawn = self._drawn = shot, as_read(shot, LIVE_SIDE)
        return drawn[1] if shot and drawn else None

    def places(self, move: int, faces: Faces) -> Places:
        """Of a throw that now has these faces."""
        with self._lock:
            known = self._throws.get(move, {})
            places = known.get(faces) or known.get(None, [])
        return (places + [None] * len(faces))[: len(faces)]

    def close_up(self, move: int, faces: Faces, place: int) -> bytes | None:
        if not (place < len(faces) and (seen := self.places(move, faces)[place])):
            return None
        shot, rest = seen
        return overlay.jpeg(overlay.close_up(open_photo(shot.jpeg).picture, shot.dice[rest]), 90)

    def keep_throw(self, move: int, rests: Sequence[int], shots: Sequence[Shot]) -> Places:
        """Remembers where each die of a throw was first seen, in case one is asked about."""
        places = [next(((e, r) for e in shots if r in e.dice), None) for r in rests]
        self.keep(move, places)
        return places

    def keep(self, move: int, places: Places) -> None:
        with self._lock:
            if shots := [each[0] for each in places if each]:
                self._throws[move] = {None: places}
                self.last_throw = max(reversed(shots), key=lambda shot: shot.time)
            if len(self._throws) > MOST_THROWS:
                self._throws.popitem(last=False)

    def correct(self, move: int, was: Faces, now: Faces, taken_out: int | None) -> None:
        places = [each for i, each in enumerate(self.places(move, was)) if i != taken_out]
        with self._lock:
            if move in self._throws:
                self._throws[move][now] = places

    def clear(self) -> None:
        with self._lock:
            self._throws.clear()
        self.last_throw = self.photo = None


def as_read(shot: Shot, longest: int = 1280) -> bytes:
    return overlay.jpeg(overlay.annotate(open_photo(shot.jpeg).picture, shot.reading, longest), 75)
