import cv2
import pytest

from tests.vision.tracking.drawn_table import DIE, PLACES, DrawnTable
from vision.reading.finder import Finder
from vision.reading.pyramid import Pyramid
from vision.tracking.background import Background
from vision.tracking.observed_frame import ObservedFrame
from vision.tracking.search import Search

ZOOM = 2 / 3


class CountingFinder(Finder):
    pixels = 0

    def _marks(self, picture, *how):
        self.pixels += picture.size
        return super()._marks(picture, *how)


@pytest.fixture
def searched(reader, monkeypatch):
    """Lays out the named dice, and gives those that are found and how much the net was shown."""
    table, finder = DrawnTable(show=print), CountingFinder()
    monkeypatch.setattr(reader, "finder", finder)
    search, background = Search(reader), Background(thumbnail(table.picture()), 0)

    def searched(names):
        table.dice, finder.pixels = {name: (5, *PLACES[name], 20) for name in names}, 0
        picture = table.picture()
        observation = background.see(thumbnail(picture), background.observation.time + 0.1)
        search.see(frame := ObservedFrame(Pyramid(picture), observation))
        spots = [spot for spot in search.spots(frame, DIE * ZOOM, ()) if spot.heat > 0.5]
        at = {(round(x / 10), round(y / 10)): name for name, (x, y) in PLACES.items()}
        return "".join(sorted(at[round(s.x / 10), round(s.y / 10)] for s in spots)), finder.pixels

    return searched


def thumbnail(picture):
    return cv2.resize(picture, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_AREA)


def test_only_what_has_changed_is_searched_again(searched):
    (first, whole), still, (added, part) = searched("ab"), searched("ab"), searched("abe")
    assert (first, still, added) == ("ab", ("ab", 0), "abe")
    assert part < whole / 3


def test_a_die_that_has_gone_is_forgotten(searched):
    assert [searched(names)[0] for names in ("abe", "ae", "")] == ["abe", "ae", ""]
