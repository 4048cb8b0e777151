"""Tells when a video's dice are too small to read."""

import statistics
from itertools import islice
from pathlib import Path

from vision.reading.doubt import PLAIN_HEAT, SMALLEST
from vision.reading.pyramid import Pyramid
from vision.reading.reader import Reader, halvings
from vision.sources.video import Video

SAMPLES = 6  # frames
LIKELIEST = 6  # things in each, of any size. At so fine a scale, some specks look like dice.
NO_DIE = 0.05  # the face net's chance of that. It knows a die even at this size.
ZOOM = 2.0  # at which the finder sees dice from 5 to 15 pixels wide
MOST_PIXELS = 9_000_000  # of a frame, once enlarged


def too_small(path: Path) -> str:
    """A complaint if this video's dice are too small to read, or else ""."""
    video, reader, widths = Video(path), Reader(), list[float]()
    step = max(1, video.length // SAMPLES)
    for frame in islice(video.frames(), step // 2, step * SAMPLES, step):
        pyramid = Pyramid(frame.picture)
        zoom = min(ZOOM, (MOST_PIXELS / pyramid.width / pyramid.height) ** 0.5)
        spots = reader.finder.find(pyramid, halvings(zoom, pyramid))[:LIKELIEST]
        faces = reader.faces.read(pyramid, [spot for spot in spots if spot.heat > PLAIN_HEAT])
        widths += [face.spot.size for face in faces if face.odds[0] < NO_DIE]
    if len(widths) < SAMPLES or (width := statistics.median(widths)) >= SMALLEST:
        return ""
    return (
        f"its dice are about {width:.0f} pixels wide, and they must be {SMALLEST} or more. "
        "Move the camera closer, or film at a higher resolution."
    )
