"""The picture on the felt, with a mark on each die."""

from collections.abc import Container, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.game.game import Game
from web.camera.messages import Snapshot
from web.views.turns import kept_flags


class MarkedDie(Struct):
    """A die's mark on the picture, placed in the picture's pixels."""

    x: float
    y: float
    size: float
    face: int
    mark: Literal["read", "kept", "doubtful"]


class Sight(Struct):
    stamp: str
    jpeg: bytes | None  # None if the page has it already
    dice: list[MarkedDie]


def marked_dice(
    snapshot: Snapshot, game: Game | None, thrown: Sequence[int | None], kept: Container[int]
) -> list[MarkedDie]:
    """A mark for each die in a snapshot.

    `thrown` has the rests of the last throw's dice, which are marked as the scorepad has them.
    """
    turn = game and (game.turn if game.turn.throws else game.last_ended)
    last = turn.throws[-1] if turn and turn.throws else None
    faces = last.throw.faces if last else ()
    flags = kept_flags(faces, last.keep.faces if last else ())
    unsure = dict(last.throw.doubts.unsure) if last else {}
    places = {rest: place for place, rest in enumerate(thrown[: len(faces)])}
    marked = []
    for rest, die in snapshot.dice.items():
        place = places.get(rest)
        doubtful = bool(die.doubt) and rest not in kept if place is None else place in unsure
        is_kept = rest in kept if place is None else flags[place]
        face = die.value if place is None else faces[place]
        mark: Literal["read", "kept", "doubtful"] = "kept" if is_kept else "read"
        marked.append(MarkedDie(die.x, die.y, die.size, face, "doubtful" if doubtful else mark))
    return marked
