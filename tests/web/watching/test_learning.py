"""The table learns a family's dice from their corrections, and forgets on request."""

import pytest

from tests.support.client import Client
from tests.support.printed_dice import FAMILIAR, letter, printed
from tests.vision.tracking.drawn_table import DrawnTable
from vision import open_photo
from vision.reading.overlay import jpeg

STRAIGHT = [1, 2, 3, 4, 5, 6]


def throw(host, picture, count=6):
    """As the first of a new game."""
    host.start("basic", dice=str(count))
    assert host.ask("/api/photo", jpeg(picture, 92)).status == 200
    return host.game


def dice(game):
    return game["turn"]["throws"][0]["dice"]


def read_surely(host, picture, count=6):
    game = throw(host, picture, count)
    return not game["questions"] and sorted(die["face"] for die in dice(game))


def teach(host, picture, face):
    """Of the one lettered die that is asked about."""
    (question,) = throw(host, picture, 5)["questions"]
    assert host.tap("correct", move=question["move"], die=question["die"], face=face).status == 200


@pytest.fixture
def lettered(reader):
    """Five dice, so that the letter may be the 4 or the 6."""
    return lambda turn: printed(reader, letter, "4", turn, without=6)


def test_a_corrected_face_is_known_after_a_restart_until_it_is_forgotten(serve, lettered):
    first = serve()
    teach(Client(first.port), lettered(0), 4)
    first.stop()
    host = Client(serve().port)
    assert [read_surely(host, lettered(turn), 5) for turn in (130, 200, 310)] == [STRAIGHT[:5]] * 3
    host.ask("/api/host/forget-dice", {})
    assert not host.state["camera"]["knows_dice"]
    assert not read_surely(host, lettered(130), 5)


def test_undo_takes_a_lesson_back_and_redo_gives_it_again(server, host, lettered):
    def told():
        return [each.value for each in server.table.now.settings.dice.lessons if each.told]

    teach(host, lettered(0), 6)
    assert told() == [6]
    host.tap("undo")
    assert told() == []
    host.tap("redo")
    assert told() == [6]


def test_a_wrong_correction_lapses_once_that_face_is_seen_with_pips(host, lettered, reader):
    teach(host, lettered(0), 6)
    throw(host, open_photo(FAMILIAR).picture)
    assert read_surely(host, printed(reader, letter, "4", 70)) in (STRAIGHT, False)


def test_wrong_corrections_never_overrule_pips_in_silence(host):
    picture = open_photo(FAMILIAR).picture
    for _ in range(3):
        game = throw(host, picture)
        faces = [die["face"] for die in dice(game)]
        assert sorted(faces) == STRAIGHT or game["questions"]
        if 3 in faces:
            host.tap("correct", move=game["turn"]["throws"][0]["move"], die=faces.index(3), face=5)
    assert read_surely(host, picture) in (STRAIGHT, False)


def test_the_camera_learns_from_throws_and_from_corrections(server, host):
    host.start()
    ticket = host.ask("/api/feed", {}).json["ticket"]
    table = DrawnTable(
        show=lambda e, t: host.ask(f"/api/frame?ticket={ticket}&time={t}", jpeg(e, 92))
    )
    table.wait(0.4)
    table.throw(a=1, b=1, c=1, d=2, e=3, f=4, then=3)
    host.tap("correct", move=host.game["turn"]["throws"][0]["move"], die=0, face=6)
    lessons = server.table.now.settings.dice.lessons
    assert [each.value for each in lessons if each.told] == [6]
    assert len([each for each in lessons if not each.told]) >= 3
    thrown = server.watcher.learning.dice_thrown
    assert sorted(face or 0 for face in thrown.values()) == [0, 0, 0, 0, 0, 6]
    host.tap("undo")
    assert not any(server.watcher.learning.dice_thrown.values())
    host.ask("/api/host/forget-dice", {})
    assert not server.watcher.learning.dice_thrown
