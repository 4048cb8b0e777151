"""Cuts a picture down to some of its dice."""

from collections.abc import Collection

from vision import Reading, open_photo
from vision.reading import overlay
from vision.reading.pyramid import Pyramid
from vision.reading.results import Die
from web.camera.messages import Snapshot

MARGIN = 1.3  # die widths, from a die's middle
LARGEST_DIE = 96  # pixels; any larger shows no more
QUALITY = 85
CLOSE_UP_SIDE, CLOSE_UP_QUALITY = 240, 90  # finer, since the players read its pips


def cropped(
    snapshot: Snapshot, dice: Collection[Die], shape: float = 0
) -> tuple[Snapshot, int, int]:
    """The part of a snapshot around these dice, with its width and height.

    As far as the picture allows, it is made at least `shape` times as wide as it is high.
    """
    picture, size = open_photo(snapshot.jpeg).picture, max(die.size for die in dice)
    top, bottom = _span([die.y for die in dice], MARGIN * size, 0, picture.shape[0])
    least = shape * (bottom - top)
    left, right = _span([die.x for die in dice], MARGIN * size, least, picture.shape[1])
    zoom = min(1, LARGEST_DIE / size)
    piece = Pyramid(picture[top:bottom, left:right]).whole(zoom)
    moved = {rest: die.moved(-left, -top).moved(zoom=zoom) for rest, die in snapshot.dice.items()}
    crop = Snapshot(snapshot.time, overlay.jpeg(piece, QUALITY), Reading(), moved, {})
    return crop, piece.shape[1], piece.shape[0]


def close_up(snapshot: Snapshot, rest: int) -> bytes:
    return overlay.jpeg(
        overlay.close_up(open_photo(snapshot.jpeg).picture, snapshot.dice[rest], CLOSE_UP_SIDE),
        CLOSE_UP_QUALITY,
    )


def _span(middles: list[float], margin: float, least: float, whole: int) -> tuple[int, int]:
    length = min(whole, round(max(least, max(middles) - min(middles) + 2 * margin, 1)))
    start = min(max(0, round((max(middles) + min(middles) - length) / 2)), whole - length)
    return start, start + length
