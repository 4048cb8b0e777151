"""Reads the dice in one picture: find, look closely, doubt."""

from vision.reading import doubt
from vision.reading.faces import FaceReader
from vision.reading.finder import Finder
from vision.reading.layout import FINDER_WIDTHS, Picture
from vision.reading.pyramid import Pyramid
from vision.reading.results import Reading

FIRST_SIDE = 768  # a picture is first searched at no more than this many pixels
FIRST_ZOOM = 0.6  # brings the smallest dice that can be read, 20 pixels, into the finder's range
FINEST_SIDE = 2048
KNOWN_DIE = 16  # dice of a known size are searched for at this width


class Reader:
    """Holds the two nets. Each thread needs its own."""

    def __init__(self) -> None:
        self.finder = Finder()
        self.faces = FaceReader()

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """Reads a BGR picture. It is several times quicker given about how wide the dice are."""
        pyramid = Pyramid(picture)
        zooms = zooms_for(pyramid, die_size)
        faces = self.faces.read(pyramid, self.finder.find(pyramid, zooms))
        reading = doubt.weigh(faces, pyramid.width, pyramid.height)
        if not die_size and _may_hold_smaller(reading, zooms[0]):
            finer = min(zooms[0] * 2, FINEST_SIDE / max(pyramid.width, pyramid.height))
            faces += self.faces.read(pyramid, self.finder.find(pyramid, [finer]))
            reading = doubt.weigh(faces, pyramid.width, pyramid.height)
        return reading


def zooms_for(pyramid: Pyramid, die_size: float | None) -> list[float]:
    """The scales at which to search for dice of this width, or of any."""
    longest = max(pyramid.width, pyramid.height)
    if die_size:
        return [min(KNOWN_DIE / die_size, FINEST_SIDE / longest)]
    return _halvings(min(FIRST_ZOOM, FIRST_SIDE / longest), pyramid)


def _halvings(zoom: float, pyramid: Pyramid) -> list[float]:
    """Down to where a die that nearly fills the picture comes into the finder's range."""
    zooms = [zoom]
    while min(pyramid.width, pyramid.height) * zooms[-1] > 1.5 * FINDER_WIDTHS[1]:
        zooms.append(zooms[-1] / 2)
    return zooms


def _may_hold_smaller(reading: Reading, zoom: float) -> bool:
    if not reading.dice:
        return zoom < FIRST_ZOOM
    return min(die.size for die in reading.dice) * zoom < FINDER_WIDTHS[0] * 1.2
