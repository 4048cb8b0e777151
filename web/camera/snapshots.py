"""The last half minute of pictures, and those of each throw. They are held in memory only."""

import threading
from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence

from scorekeeper.rules.scoring import Faces
from vision import open_photo
from vision.reading import overlay
from web.camera import crops
from web.camera.messages import SNAPSHOT_SIDE, Snapshot

LIVE_SIDE = 800
RECENT = 30.0  # seconds
MOST_BYTES = 60_000_000  # of those
MOST_GAME_BYTES = 45_000_000  # of the throws' pictures; with their dice, that is within 50 MB
WHOLE_THROWS = 20  # older ones are cropped to their dice, and teach the reader nothing

Places = list[tuple[Snapshot, int] | None]  # where each die was seen: a picture, and its rest there
AS_READ_QUALITY = 75  # of a marked picture, which is only looked at


class Snapshots:
    def __init__(self) -> None:
        self.live: Snapshot | None = None
        self.last_throw: Snapshot | None = None
        self._lock = threading.Lock()
        self._recent: deque[Snapshot] = deque()
        self._bytes = 0
        self._drawn: tuple[Snapshot, bytes] | None = None
        self.photo: tuple[int, Snapshot] | None = None  # the last one, and its throw's move
        # For each throw: as read, and by the faces of each correction, which Undo brings back.
        self._throws: OrderedDict[int, dict[Faces | None, Places]] = OrderedDict()
        self._whole: deque[int] = deque()  # the throws that are not cropped yet

    @property
    def recent(self) -> list[Snapshot]:
        with self._lock:
            return list(self._recent)

    def add(self, snapshot: Snapshot) -> None:
        with self._lock:
            self.live, self._bytes = snapshot, self._bytes + len(snapshot.jpeg)
            self._recent.append(snapshot)
            while snapshot.time - self._recent[0].time > RECENT or self._bytes > MOST_BYTES:
                self._bytes -= len(self._recent.popleft().jpeg)

    def live_jpeg(self) -> bytes | None:
        """The newest picture with its dice marked. It is drawn on demand, once for all screens."""
        snapshot, drawn = self.live, self._drawn
        if snapshot and (not drawn or drawn[0] is not snapshot):
            drawn = self._drawn = snapshot, as_read(snapshot, LIVE_SIDE)
        return drawn[1] if snapshot and drawn else None

    def places(self, move: int, faces: Faces) -> Places:
        """Where each die of a throw was pictured, in the order of these faces."""
        with self._lock:
            known = self._throws.get(move, {})
            places = known.get(faces) or _matched(known.get(None, []), faces)
        return (places + [None] * len(faces))[: len(faces)]

    def close_up(self, move: int, faces: Faces, place: int) -> bytes | None:
        seen = self.places(move, faces)[place] if place < len(faces) else None
        return crops.close_up(*seen) if seen else None

    def keep_throw(self, move: int, rests: Sequence[int], snapshots: Sequence[Snapshot]) -> Places:
        """Keeps the first picture that shows the most of a throw's dice, and one of each other."""
        with self._lock:
            known = self._throws.get(move, {}).get(None, [])
        if rests and [each and each[1] for each in known] == list(rests):
            return known
        firsts = [next(((e, r) for e in snapshots if r in e.dice), None) for r in rests]
        if not any(firsts):
            return firsts
        best = max(snapshots, key=lambda snapshot: sum(rest in snapshot.dice for rest in rests))
        lessons = {r: e.lessons[r] for e, r in filter(None, firsts) if r in e.lessons}
        best = best._replace(lessons=best.lessons | lessons)
        places = [(best, r) if r in best.dice else e for r, e in zip(rests, firsts, strict=True)]
        self.keep(move, places)
        return places

    def keep(self, move: int, places: Places) -> None:
        if not (snapshots := [each[0] for each in places if each]):
            return
        with self._lock:
            self._throws[move] = {None: places}
            self.last_throw = max(reversed(snapshots), key=lambda snapshot: snapshot.time)
            if move not in self._whole:
                self._whole.append(move)
            if len(self._whole) > WHOLE_THROWS:
                self._crop(self._whole.popleft())
            while self._game_bytes() > MOST_GAME_BYTES:
                self._throws.popitem(last=False)

    def correct(self, move: int, was: Faces, now: Faces, taken_out: int | None) -> None:
        places = [each for i, each in enumerate(self.places(move, was)) if i != taken_out]
        with self._lock:
            if move in self._throws:
                self._throws[move][now] = places

    def clear(self) -> None:
        with self._lock:
            self._throws.clear()
            self._whole.clear()
        self.last_throw = self.photo = None

    def _crop(self, move: int) -> None:
        versions = self._throws.get(move, {})
        snapshots = _snapshots(versions.values())
        small = {
            key: crops.cropped(snapshot, snapshot.dice.values())[0]
            for key, snapshot in snapshots.items()
        }
        for faces, places in versions.items():
            versions[faces] = [each and (small[id(each[0])], each[1]) for each in places]

    def _game_bytes(self) -> int:
        snapshots = _snapshots(versions[None] for versions in self._throws.values())
        return sum(len(snapshot.jpeg) for snapshot in snapshots.values())


def _matched(places: Places, faces: Faces) -> Places:
    """The places reordered to match these faces, since the referee may have revised the dice."""
    read = {i: each[0].dice[each[1]].value for i, each in enumerate(places) if each}
    found = {i: i for i, face in enumerate(faces) if read.get(i) == face}
    for misread in (False, True):
        for i in (i for i, face in enumerate(faces) if face and i not in found):
            free = (j for j in read if j not in found.values() and (misread or read[j] == faces[i]))
            if (j := min(free, key=lambda j: j != i, default=None)) is not None:
                found[i] = j
    return [places[found[i]] if i in found else None for i in range(len(faces))]


def _snapshots(throws: Iterable[Places]) -> dict[int, Snapshot]:
    """The distinct snapshots among these places, keyed by `id`."""
    return {id(each[0]): each[0] for places in throws for each in places if each}


def as_read(snapshot: Snapshot, longest: int = SNAPSHOT_SIDE) -> bytes:
    return overlay.jpeg(
        overlay.annotate(open_photo(snapshot.jpeg).picture, snapshot.reading, longest),
        AS_READ_QUALITY,
    )
