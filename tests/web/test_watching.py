"""Frames go in as a browser sends them, and the camera does its worst."""

import cv2
import pytest

from tests.vision.drawn_table import DrawnTable
from tests.waiting import until
from vision.overlay import jpeg
from vision.tracker import Tracker

FIRST = {"a": 1, "b": 1, "c": 1, "d": 2, "e": 3, "f": 4}


@pytest.fixture
def table(host):
    host.start()
    ticket = host.ask("/api/feed", {}).json["ticket"]

    def send(picture, time):
        assert host.ask(f"/api/frame?ticket={ticket}&time={time}", jpeg(picture, 92)).status == 200

    table = DrawnTable(show=send)
    table.wait(0.4)
    return table


def throws(host):
    return [sorted(die["face"] for die in each["dice"]) for each in host.game["turn"]["throws"]]


def problem(host, words):
    until(lambda: words in host.state["camera"]["problem"])


def test_a_throw_is_scored_once_with_no_tap(host, table):
    table.throw(**FIRST, then=3)
    assert (throws(host), host.game["turn"]["points"]) == ([[1, 1, 1, 2, 3, 4]], 1000)
    assert host.ask("/api/picture").content.startswith(b"\xff\xd8")


def test_dice_thrown_while_the_camera_is_placed_are_never_scored(host, table):
    host.ask("/api/placing", {"placing": True})
    table.throw(**FIRST)
    assert host.state["camera"]["status"] == "placing"
    host.ask("/api/placing", {"placing": False})
    table.wait(1)
    table.take("abcdef")
    assert throws(host) == []
    table.throw(**FIRST | {"f": 6})
    assert (throws(host), host.game["questions"]) == ([[1, 1, 1, 2, 3, 6]], [])


def cover(table, host):
    table.light = 0
    table.wait(1)
    problem(host, "Uncover the lens")
    table.light = 1


def unplug(table, host):
    problem(host, "Keep its page open")


def freeze(table, host):
    still = table.picture()
    table.picture = lambda: still
    table.wait(9)
    problem(host, "frozen")
    del table.picture


def change_resolution(table, host):
    usual = table.picture
    table.picture = lambda: cv2.resize(usual(), None, fx=1.5, fy=1.5)


def pause(table, host):
    host.ask("/api/pause", {"paused": True})
    table.take("f")
    table.throw(f=4)
    host.ask("/api/pause", {"paused": False})


@pytest.mark.parametrize("trouble", [cover, unplug, freeze, change_resolution, pause])
def test_after_any_trouble_reading_resumes_with_no_phantom_throw(host, table, trouble):
    table.throw(**FIRST)
    trouble(table, host)
    table.wait(1)
    assert throws(host) == [[1, 1, 1, 2, 3, 4]]
    table.take("def")
    table.throw(d=5, e=6, f=6)
    assert (throws(host)[1:], host.state["camera"]["problem"]) == ([[5, 6, 6]], "")


def test_a_fault_in_reading_never_stops_the_game(host, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Tracker, "see", lambda *_: 1 / 0)
        table.wait(0)
        problem(host, "Reading failed")
        assert host.tap("total", points=500).status == 200
    table.wait(0.4)
    table.throw(**FIRST)
    assert throws(host) == [[1, 1, 1, 2, 3, 4]]


def test_dice_outside_the_rolling_area_are_ignored(host, table):
    host.ask("/api/area", {"area": [0, 0, 1, 0.45]})
    host.ask("/api/import", b"rules: greed\nplayers: Ann\nroll 111234")
    table.wait(0.4)
    table.throw(a=5, b=6, c=6, e=1)
    assert throws(host)[1:] == [[5, 6, 6]]


def test_read_now_scores_dice_that_were_already_lying_there(host, table):
    table.throw(**FIRST)
    host.start()
    table.wait(1)
    assert throws(host) == []
    host.ask("/api/read-now", {})
    assert throws(host) == [[1, 1, 1, 2, 3, 4]]
