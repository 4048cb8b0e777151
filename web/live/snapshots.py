"""The last half minute of pictures, and close-ups of dice. They are held in memory only."""

import threading
from collections import OrderedDict, deque
from collections.abc import Sequence

from vision import Die, open_photo
from vision.reading import overlay
from web.live.messages import Shot

LIVE_SIDE = 800
RECENT = 30.0  # seconds
MOST_BYTES = 60_000_000
MOST_THROWS = 20


class Snapshots:
    def __init__(self) -> None:
        self.live: Shot | None = None
        self.last_throw: Shot | None = None
        self._lock = threading.Lock()
        self._recent: deque[Shot] = deque()
        self._bytes = 0
        self._drawn: tuple[Shot, bytes] | None = None
        self._throws: OrderedDict[int, dict[int, tuple[Shot, Die]]] = OrderedDict()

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

    def close_up(self, move: int, place: int) -> bytes | None:
        with self._lock:
            shot, die = self._throws.get(move, {}).get(place, (None, None))
        if not (shot and die):
            return None
        return overlay.jpeg(overlay.close_up(open_photo(shot.jpeg).picture, die), 90)

    def keep_throw(self, move: int, rests: Sequence[int], shots: Sequence[Shot]) -> None:
        """Remembers where each die of a throw was first seen, in case one is asked about."""
        found = (
            (i, next((e for e in shots if rest in e.dice), None)) for i, rest in enumerate(rests)
        )
        dice = {i: (shot, shot.dice[rests[i]]) for i, shot in found if shot}
        with self._lock:
            if dice:
                self._throws[move] = dice
                self.last_throw = max((shot for shot, _ in dice.values()), key=lambda e: e.time)
            if len(self._throws) > MOST_THROWS:
                self._throws.popitem(last=False)

    def clear(self) -> None:
        with self._lock:
            self._throws.clear()
        self.last_throw = None


def as_read(shot: Shot, longest: int = 1280) -> bytes:
    return overlay.jpeg(overlay.annotate(open_photo(shot.jpeg).picture, shot.reading, longest), 75)
