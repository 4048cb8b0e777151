"""Reads the dice in one picture: find, look closely, doubt."""

import math
from collections.abc import Iterable
from statistics import median

from vision.reading import doubt, way_up
from vision.reading.face import Face
from vision.reading.face_reader import FaceReader
from vision.reading.family import Family, Lesson
from vision.reading.finder import Finder, Spot, apart
from vision.reading.layout import FINDER_WIDTHS, Picture
from vision.reading.lookalikes import Lookalikes
from vision.reading.pyramid import Pyramid
from vision.reading.results import Die, Reading

FIRST_SIDE = 448  # a picture is first searched at no more than this many pixels
ONE_PASS_SIDE = 768  # where there is no second, finer search
USUAL_ZOOM = 0.6  # brings the smallest dice that read well, 20 pixels, into the finder's range
FINEST_ZOOM = 1.2  # and those that can only be reported
FINEST_SIDE = 2048
ROOMY = 1.6  # times the finder's least width: no fellow of such dice can have been too small
SNUG = 1.25  # the same, where a finer search is dear and could only report dice
KNOWN_DIE = 16  # dice of a known size are searched for at this width
BEST_DIE = 21  # or at this one, if it is to miss none
# Log odds, by which the second search takes fainter spots.
KEEN, KEENER = 0.3, 1.2  # the second where the first found nothing, and no fellow can lead to a die
MOST_AGAIN = 10  # spots that it looks at
FELLOW = 0.7  # the logarithm of the most that one die's width may be to another's


class Reader:
    """Holds the nets. Each thread needs its own."""

    def __init__(self) -> None:
        self.finder = Finder()
        self.faces = FaceReader()

    def know(self, family: Family) -> None:
        self.faces.family = family

    def learn(self, lessons: Iterable[Lesson]) -> None:
        self.know(self.faces.family.seen(lessons))

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """Reads a BGR picture. It is several times quicker given about how wide the dice are."""
        pyramid = Pyramid(picture)
        if die_size:
            faces = self.faces.read(
                pyramid, self.finder.find(pyramid, zooms_for(pyramid, die_size))
            )
            return doubt.weigh(faces, pyramid, die_size)
        return self._any_way_up(pyramid)[0]

    def study(self, picture: Picture) -> tuple[Reading, dict[Die, Lesson]]:
        """Also gives what could be learnt from each die and suspect."""
        reading, faces = self._any_way_up(Pyramid(picture))
        at = {face.spot[:3]: face for face in faces}
        return reading, {e: at[e.x, e.y, e.size].lesson for e in reading.dice + reading.suspects}

    def search(self, pyramid: Pyramid, finest: float = FINEST_ZOOM) -> tuple[Reading, list[Face]]:
        """For dice of any size: coarsely first, and more finely only if some may be smaller."""
        longest, faces = max(pyramid.width, pyramid.height), list[Face]()
        first = min(USUAL_ZOOM, FIRST_SIDE / longest)
        zoom, spots = self._first_spots(pyramid, first)
        while True:
            read = [face.spot for face in faces if face.clear]
            fresh = [spot for spot in spots if not any(spot.overlaps(each) for each in read)]
            faces += self.faces.read(pyramid, fresh)
            reading = doubt.weigh(faces, pyramid)
            limit = USUAL_ZOOM if zoom < USUAL_ZOOM / 1.1 else finest
            finer = min(zoom * 2, limit, FINEST_SIDE / longest)
            sure = [die.size for die in reading.dice if not die.doubt]
            # One large thing that is like a die must not hide the dice.
            smallest = min(sure, default=0) if len(sure) > 1 or zoom >= first else 0
            room = ROOMY if zoom < USUAL_ZOOM else SNUG
            if smallest * zoom > FINDER_WIDTHS[0] * room or finer < zoom * 1.1:
                return reading, faces
            zoom, spots = finer, self.finder.find(pyramid, [finer])

    def _any_way_up(self, pyramid: Pyramid) -> tuple[Reading, list[Face]]:
        """As the picture came, unless its dice lean as if it were on its side or upside down."""
        reading, faces = self._thorough(pyramid)
        best, *rivals = way_up.likeliest(pyramid, _tops(reading, faces), self.finder, self.faces)
        if best.turns and not way_up.contested(reading, [best]).sure:
            reading, faces = self._thorough(pyramid.turned(best.turns))
        return way_up.contested(reading, rivals), faces

    def _thorough(self, pyramid: Pyramid) -> tuple[Reading, list[Face]]:
        """Searches again, and more keenly: at the dice's own size, or if there were none at any."""
        reading, faces = self.search(pyramid)
        found, sure = reading.dice or reading.suspects, {e for e in reading.dice if not e.doubt}
        size = median(die.size for die in found) if found else None
        known = [face.spot for face in faces if any(_is(face, die) for die in sure)]
        zooms = zooms_for(pyramid, size, BEST_DIE)
        spots = [
            spot
            for spot in self.finder.find(pyramid, zooms, KEEN if reading.dice else KEENER)
            if not (size and abs(math.log(spot.size / size)) > FELLOW)
            and not any(map(spot.overlaps, known))
        ]
        if more := self.faces.read(pyramid, spots[:MOST_AGAIN], known, any_heat=not found):
            reading = doubt.weigh(faces := faces + more, pyramid)
        return self._with_lookalikes(pyramid, reading, faces) if reading.dice else (reading, faces)

    def _with_lookalikes(
        self, pyramid: Pyramid, reading: Reading, faces: list[Face]
    ) -> tuple[Reading, list[Face]]:
        alike = Lookalikes(pyramid, _tops(reading, faces))
        spots = list(alike.apart())[:MOST_AGAIN]
        # Each die of a row may lead to the next.
        while spots := spots + self._touching(pyramid, alike, _tops(reading, faces)):
            faces, spots = faces + self.faces.read(pyramid, spots, any_heat=True), []
            if not (reading := doubt.weigh(faces, pyramid)).dice:
                break
        return reading, faces

    def _touching(self, pyramid: Pyramid, alike: Lookalikes, dice: list[Face]) -> list[Spot]:
        """Only what the face net gives a chance, since a die's own side is as near and as like."""
        faces = self.faces.look(pyramid, list(alike.touching(dice)))
        spots = (e.spot for e in faces if e.real > doubt.A_SUSPECT and alike.lies_flat(e))
        return [e for e in spots if all(math.dist(e[:2], d.spot[:2]) > e.size / 2 for d in dice)]

    def _first_spots(self, pyramid: Pyramid, zoom: float) -> tuple[float, list[Spot]]:
        """Down to this zoom, unless half of it seems to show large dice. Gives the zoom too."""
        spots = self.finder.find(pyramid, halvings(zoom / 2, pyramid))
        plain = [spot.size for spot in spots if spot.heat > doubt.PLAIN_HEAT]
        if len(plain) > 1 and min(plain) * zoom / 2 > FINDER_WIDTHS[0] * ROOMY:
            return zoom / 2, spots
        return zoom, apart(spots + self.finder.find(pyramid, [zoom]))


def _tops(reading: Reading, faces: list[Face]) -> list[Face]:
    return [face for face in faces if any(_is(face, die) for die in reading.dice)]


def _is(face: Face, die: Die) -> bool:
    return face.spot[:3] == (die.x, die.y, die.size)


def zooms_for(pyramid: Pyramid, die_size: float | None, width: float = KNOWN_DIE) -> list[float]:
    """The scales at which to search for dice of this width, or of any."""
    longest = max(pyramid.width, pyramid.height)
    if die_size:
        return [min(width / die_size, FINEST_SIDE / longest)]
    return halvings(min(USUAL_ZOOM, ONE_PASS_SIDE / longest), pyramid)


def halvings(zoom: float, pyramid: Pyramid) -> list[float]:
    """Down to where a die that fills the picture comes into the finder's range."""
    zooms = [zoom]
    while min(pyramid.width, pyramid.height) * zooms[-1] > FINDER_WIDTHS[1]:
        zooms.append(zooms[-1] / 2)
    return zooms
