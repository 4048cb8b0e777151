"""A throw as the camera saw it."""

from collections.abc import Sequence

from msgspec import Struct

from web.camera.crops import cropped
from web.camera.messages import Snapshot
from web.camera.snapshots import Places

SHAPE = 1.5  # width over height, at least


class DieSpot(Struct):
    """Where a die lies, in a picture's pixels."""

    x: float
    y: float
    size: float


class Still(Struct):
    jpeg: bytes
    width: int
    height: int
    spots: list[DieSpot | None]  # None for a die that this picture does not show


class Pictures(Struct):
    thrown: Still  # with a spot for each die of the throw, in its order
    beside: Still | None  # the other dice that lay on the table then, which are the keeps so far


def pictures(places: Places) -> Pictures | None:
    """A throw's picture and the dice beside it, or None if no die of it was pictured."""
    seen = [each for each in places if each]
    if not seen:
        return None
    snapshot = max(
        (snapshot for snapshot, _ in seen), key=lambda one: sum(e is one for e, _ in seen)
    )
    rests = [each[1] if each and each[0] is snapshot else None for each in places]
    others = [rest for rest in snapshot.dice if rest not in rests]
    return Pictures(_still(snapshot, rests), _still(snapshot, others) if others else None)


def _still(snapshot: Snapshot, rests: Sequence[int | None]) -> Still:
    crop, width, height = cropped(
        snapshot, [snapshot.dice[e] for e in rests if e is not None], SHAPE
    )
    dice = (None if rest is None else crop.dice[rest] for rest in rests)
    return Still(crop.jpeg, width, height, [DieSpot(e.x, e.y, e.size) if e else None for e in dice])
