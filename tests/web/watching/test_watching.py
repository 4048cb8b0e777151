"""Frames go in as a browser sends them, and the camera does its worst."""

import io
import os
import re
import signal
import time
import zipfile

import cv2
import pytest
from click.testing import CliRunner

from scorekeeper.referee.gaps import A_THROW
from tests.support.client import Client
from tests.support.waiting import until
from tests.vision.tracking.drawn_table import DrawnTable
from vision.reading.overlay import jpeg
from vision.tracking.tracker import STALL
from web.camera import snapshots, supervisor
from web.camera.evidence_clock import EvidenceClock
from web.cli import farklecam
from web.demo import DEMO
from web.watching import placing

FIRST = {"a": 1, "b": 1, "c": 1, "d": 2, "e": 3, "f": 4}


@pytest.fixture
def table(host, monkeypatch):
    """Only the film's time passes, so a slow machine brings no gap."""
    ticket = host.ask("/api/feed", {}).json["ticket"]

    def send(picture, time):
        assert host.ask(f"/api/frame?ticket={ticket}&time={time}", jpeg(picture, 92)).status == 200

    table, began = DrawnTable(show=send), time.time()
    monkeypatch.setattr(EvidenceClock, "wall_clock", lambda _: began + table.time)
    table.wait(0)  # the camera's process has started before the game does
    host.start()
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


def test_a_good_test_throw_ends_the_placing_and_is_never_scored(host, table, monkeypatch):
    monkeypatch.setattr(placing, "LAPSES", 600)
    host.ask("/api/placing", {"placing": True})
    table.wait(1.2)
    assert "It sees no dice" in host.state["camera"]["hint"]
    table.throw(a=1, b=1, c=1, d=2, then=1.4)
    camera = host.state["camera"]
    assert (camera["status"], camera["tests_passed"]) == ("placing", 0)
    assert "It sees 4 of the 6 dice" in camera["hint"]
    table.dice.clear()
    table.wait(0.6)
    table.throw(**FIRST, then=1.6)
    camera = host.state["camera"]
    assert (camera["status"], camera["test_faces"]) == ("waiting", [1, 1, 1, 2, 3, 4])
    table.take("abcdef")
    assert throws(host) == []
    table.wait(2)
    table.throw(**FIRST | {"f": 6}, then=2)
    assert (throws(host), host.game["questions"]) == ([[1, 1, 1, 2, 3, 6]], [])


def cover(table, host):
    table.light = 0
    table.wait(1)
    problem(host, "Uncover the lens")
    table.light = 1


def unplug(table, host):
    problem(host, "Keep its page open")
    table.time += STALL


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
    table.throw(d=5, e=6, f=6, then=3)
    assert (throws(host)[1:], host.state["camera"]["problem"]) == ([[5, 6, 6]], "")


def test_a_pause_asks_nothing_unless_the_dice_have_changed(host, table):
    table.throw(**FIRST)
    for changed in (False, True):
        host.ask("/api/pause", {"paused": True})
        table.wait(0.5)
        assert host.game["where"] is None
        table.time += 2 * A_THROW
        table.take("f" * changed)
        host.ask("/api/pause", {"paused": False})
        table.wait(1.5)
        assert bool(host.game["where"]) == changed


def crash(process):
    os.kill(process.pid, signal.SIGTERM)


def hang(process):
    process.send(Endless())


class Endless:
    """Never arrives, and holds the interpreter meanwhile, as a call into OpenCV may."""

    def __reduce__(self):
        return re.match, ("(a*)*b", "a" * 99)


@pytest.mark.parametrize("fault", [crash, hang])
def test_a_crash_or_a_hang_in_reading_never_stops_the_game(server, host, table, fault, monkeypatch):
    table.throw(**FIRST)
    with monkeypatch.context() as patch:
        first = server.watcher.supervisor.process
        patch.setattr(supervisor, "HUNG", 2)
        table.wait(0.3)
        fault(first)
        problem(host, "Reading failed")
    table.time += 2 * A_THROW
    table.wait(1.5)
    table.take("def")
    table.throw(d=5, e=6, f=6, then=3)
    assert (throws(host)[1:], server.watcher.supervisor.process.pid != first.pid) == (
        [[5, 6, 6]],
        True,
    )
    assert host.game["questions"] == []  # no die had moved meanwhile


def test_pause_outlasts_a_restart(server, host, serve):
    host.start()
    host.ask("/api/pause", {"paused": True})
    server.stop()
    again = Client(serve(DEMO / "game.mp4").port)
    until(lambda: again.state["camera"]["status"] == "paused")


def test_a_film_is_not_played_again_into_a_game_under_way(server, host, serve):
    host.start()
    host.tap("total", points=500)
    server.stop()
    again = Client(serve(DEMO / "game.mp4").port)
    problem(again, "only into a new game")


def test_too_few_frames_are_named_and_their_throw_is_marked(host, table):
    def slowly(picture, now, send=table._show):
        table.time += 0.6
        send(picture, table.time)

    table._show = slowly
    table.throw(**FIRST, then=0.6)
    assert "Too few pictures" in host.state["camera"]["advice"][0]
    assert "Too few pictures" in host.tap("bank").json["game"]["questions"][0]["why"]


def test_dice_that_are_mostly_in_doubt_are_named_for_as_long_as_they_are(host, table):
    def warned_after(**faces):
        table.throw(**faces, then=0.8)
        table.take(faces)
        return "hard to read" in host.state["camera"]["warning"]

    worn = {"a": 0, "b": 0, "c": 0, "d": 4, "e": 0, "f": 5}
    assert not warned_after(**FIRST) and not warned_after(**worn)
    assert any(warned_after(**worn) for _ in range(4))
    assert not all(warned_after(**FIRST) for _ in range(4))


def test_a_press_of_bank_just_after_the_referee_has_seen_it_banks_nobody_else(host, table):
    table.throw(**FIRST)
    table.take("abcdef")
    table.wait(2)
    table.throw(a=2, b=3, c=5, d=1, e=1, f=1)
    table.wait(1.5)
    assert host.tap("bank").json["game"]["changes"] == [
        "The camera saw Ann stop, and has written down 1,000"
    ]
    assert (host.game["turn"]["name"], host.game["turn"]["points"]) == ("Bob", 1050)


def test_one_undo_takes_back_a_throw_and_the_second_thoughts_about_it(host, table):
    table.throw(a=1, b=1, c=1, d=2, e=3, then=2)
    assert "I can't see 1 die" in host.game["banners"][0]["text"]
    table.throw(f=5)
    assert throws(host) == [[1, 1, 1, 2, 3, 5]]
    assert host.tap("undo").json["game"]["can_undo"] is False


def test_watch_replays_the_report_of_a_misread(host, table, tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "RECENT", 12)  # so its pictures begin in mid-turn
    table.throw(**FIRST, then=4)
    table.take("def")
    table.throw(d=5, e=6, f=6, then=4)
    table.take("ef")
    table.throw(e=1, f=3, then=3)
    content = host.ask("/api/misread").content
    assert len([e for e in zipfile.ZipFile(io.BytesIO(content)).namelist() if "pictures/" in e]) > 9
    assert not list(tmp_path.rglob("*.jpg"))
    (report := tmp_path / "report.zip").write_bytes(content)
    sheet = host.ask(f"/api/games/{host.game['id']}/scoresheet").content.decode()
    moves = sheet[sheet.index("roll") :]
    assert moves.count("roll") == 3
    for option in ([], ["--pictures"]):
        assert CliRunner().invoke(farklecam, ["watch", str(report), *option]).stdout.endswith(moves)


def test_after_a_pause_read_now_does_not_enter_the_same_throw_again(host, table):
    table.throw(**FIRST)
    for paused in (True, False):
        host.ask("/api/pause", {"paused": paused})
        table.wait(1)
    assert "on the scorepad already" in host.ask("/api/read-now", {}).json["error"]


def test_dice_outside_the_rolling_area_are_ignored(host, table):
    host.ask("/api/area", {"area": [0, 0, 1, 0.45]})
    host.ask("/api/import", b"rules: greed\nplayers: Ann\nroll 111234")
    table.wait(0.4)
    table.throw(a=5, b=6, c=6, e=1, then=2)
    assert throws(host)[1:] == [[5, 6, 6]]


def test_read_now_scores_dice_that_were_already_lying_there(host, table):
    table.throw(**FIRST)
    host.start()
    table.wait(1)
    assert throws(host) == []
    host.ask("/api/read-now", {})
    assert throws(host) == [[1, 1, 1, 2, 3, 4]]
