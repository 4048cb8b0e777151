"""Each throw's picture is kept for the whole game, within a bound."""

import numpy as np

from vision import Reading, open_photo
from vision.reading.overlay import jpeg
from vision.reading.results import Die
from web.camera import snapshots
from web.camera.messages import Snapshot
from web.camera.snapshots import WHOLE_THROWS, Snapshots
from web.views.pictures import pictures

DICE = {7: Die(1, 100, 80, 20, 1), 8: Die(5, 160, 100, 20, 1), 9: Die(1, 300, 230, 20, 1)}


def snapshot(time, *rests):
    """A grainy table with a white square for each of these dice."""
    picture = np.random.default_rng(0).integers(0, 90, (240, 480, 3), np.uint8)
    for die in (DICE[rest] for rest in rests):
        picture[die.y - 10 : die.y + 10, die.x - 10 : die.x + 10] = 255
    return Snapshot(time, jpeg(picture), Reading(), {rest: DICE[rest] for rest in rests}, {})


def shows_its_dice(still):
    picture = open_photo(still.jpeg).picture
    assert picture.shape[1::-1] == (still.width, still.height)
    return all(picture[round(spot.y), round(spot.x)].min() > 200 for spot in still.spots)


def test_a_throw_has_one_picture_of_all_its_dice_and_one_of_those_kept_beside_it():
    held = Snapshots()
    for move in range(WHOLE_THROWS + 1):
        held.keep_throw(
            move, (7, 8), [snapshot(0, 9), snapshot(1, 7, 9), snapshot(2, 7, 8, 9), snapshot(3, 8)]
        )
    old, new = (held.places(move, (1, 5)) for move in (0, WHOLE_THROWS))
    assert len(old[0][0].jpeg) < 0.6 * len(new[0][0].jpeg)
    for seen in map(pictures, (old, new)):
        assert (len(seen.thrown.spots), len(seen.beside.spots)) == (2, 1)
        assert seen.thrown.width < 130
        assert shows_its_dice(seen.thrown) and shows_its_dice(seen.beside)


def test_the_oldest_pictures_go_before_the_bound_is_passed(monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_GAME_BYTES", 3.5 * len(snapshot(0, 7).jpeg))
    held = Snapshots()
    for move in range(WHOLE_THROWS + 5):
        held.keep_throw(move, (7,), [snapshot(move, 7)])
    left = [move for move in range(WHOLE_THROWS + 5) if held.close_up(move, (1,), 0)]
    assert left == [WHOLE_THROWS + 2, WHOLE_THROWS + 3, WHOLE_THROWS + 4]


def test_each_die_keeps_its_picture_when_the_referee_changes_its_mind():
    held = Snapshots()
    held.keep_throw(1, (7, 8), [snapshot(0, 7, 8)])
    rests = [[each and each[1] for each in held.places(1, faces)] for faces in ((1, 3, 5), (6, 5))]
    assert rests == [[7, None, 8], [7, 8]]
