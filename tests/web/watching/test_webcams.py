"""Which webcam is used, through the real camera process."""

import sys

import cv2
import pytest

from tests.support.client import Client
from tests.support.desk import Desk
from tests.support.program import running
from tests.support.waiting import until

WATCHING = "waiting", "moving"


def problem(host, words):
    until(lambda: words in host.state["camera"]["problem"])


def test_the_webcam_that_sees_dice_is_found_and_then_waited_for(desk, serve, capfd):
    for number in range(32):
        desk.plug(number, f"Intel IPU6 ISYS Capture {number}", "dead")
    desk.plug(32, "Infrared", "dead")
    desk.plug(33, "Laptop", "room")
    desk.plug(34, "Table", "dice")
    server = serve(None)
    until(lambda: server.table.now.settings.camera == "Table")
    assert set(desk.openings) == {"Infrared", "Laptop", "Table"}
    so_far, process = len(desk.openings), server.watcher.supervisor.process

    desk.unplug("Table")
    until(lambda: desk.is_free("Table"))
    desk.skip_a_minute()
    until(lambda: "Table has stopped" in server.table.now.watching.problem)
    desk.plug(35, "Table", "room")
    until(lambda: server.table.now.watching.status in WATCHING)
    assert server.watcher.supervisor.process is process

    desk.note("hang")
    until(lambda: desk.noted("hung"))
    desk.skip_a_minute()
    until(lambda: server.watcher.supervisor.process not in (process, None))
    until(lambda: server.table.now.watching.status in WATCHING)

    server.stop()
    desk.unplug("Table")
    problem(Client(serve(None).port), "Table was not found")
    assert set(desk.openings[so_far:]) == {"Table"}
    assert "Corrupt JPEG" not in capfd.readouterr().err


def test_a_webcam_that_cannot_be_open_beside_the_first_is_found_too(desk, serve):
    desk.note("one bus")
    desk.plug(0, "Laptop", "room")
    server = serve(None)
    until(lambda: server.table.now.watching.status in WATCHING)
    desk.plug(1, "Table", "dice")
    until(lambda: server.table.now.settings.camera == "Table")


@pytest.mark.skipif(sys.platform == "win32", reason="DirectShow decodes the frames there")
def test_the_stand_in_makes_libjpeg_complain(desk, capfd):
    desk.plug(0, "C270", "room")
    cv2.VideoCapture(0, cv2.CAP_V4L2).retrieve()
    assert "Corrupt JPEG" in capfd.readouterr().err


def test_a_mac_is_asked_for_no_camera_but_the_chosen_one(serve, tmp_path, monkeypatch):
    desk = Desk(tmp_path / "desk").furnish(monkeypatch, mac=True)
    desk.plug(0, "FaceTime", "room")
    desk.plug(1, "Table", "room")
    (server := serve()).table.remember(camera="phone")
    server.stop()
    with running(tmp_path / "data", "--no-browser") as (_, host):
        problem(host, "Waiting for a phone")
        assert desk.noted("allowed") == []
        host.ask("/api/host/cameras", {"camera": "Table"})
        until(lambda: host.state["camera"]["status"] in WATCHING)
    assert desk.openings == ["Table"]
