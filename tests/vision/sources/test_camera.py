import sys
import threading
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from tests.support.waiting import until
from tests.vision.sources.fake_webcams import MJPG, Computer, Device
from vision.reading.overlay import jpeg
from vision.sources import webcams
from vision.sources.camera import Camera


@pytest.fixture(params=[cv2.CAP_DSHOW, cv2.CAP_V4L2], ids=["Windows", "Linux"])
def computer(request, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: True)
    return Computer(monkeypatch, request.param)


@pytest.fixture
def opened(computer):
    """Opens cameras, and sees that each lets go of its device in the end."""
    with ExitStack() as stack:
        yield lambda address: stack.enter_context(closing(Camera(address)))
    until(lambda: not computer.open)


def picture(shade):
    return np.full((48, 64, 3), shade, np.uint8)


def shows(camera, shade):
    until(lambda: (frame := camera.next_frame(1)) and np.array_equal(frame.picture, picture(shade)))


def test_only_the_newest_frame_is_kept(computer, opened):
    device = computer.devices[0] = Device("Webcam")
    camera = opened(0)
    shows(camera, 100)
    device.shade, taken = 3, computer.open[0].taken
    until(lambda: computer.open[0].taken > taken + 3)
    computer.devices.clear()
    until(lambda: not computer.open)
    assert camera.next_frame(0).picture.max() == 3
    assert camera.next_frame(0) is None


def test_a_camera_runs_compressed_at_720p(computer, opened):
    computer.devices[0] = Device("Webcam")
    shows(opened(0), 100)
    assert computer.devices[0].mode == (MJPG, 1280, 720)


def test_a_busy_camera_says_so_and_is_read_once_it_is_free(computer, opened):
    computer.devices[0] = Device("Webcam", busy=True)
    camera = opened(0)
    until(lambda: "busy" in camera.problem)
    assert camera.next_frame(0) is None
    computer.devices[0].busy = False
    shows(camera, 100)


@pytest.mark.parametrize("quirk", [{"misses": 3}, {"fault": cv2.error("driver")}, {"grey": True}])
def test_an_awkward_camera_is_read_all_the_same(computer, opened, quirk):
    computer.devices[0] = Device("Webcam", **quirk)
    shows(opened(0), 100)


@pytest.mark.parametrize("address", [0, "Table"])
def test_a_camera_that_comes_back_under_a_new_number_is_found(computer, opened, address):
    table, laptop = Device("Table", 10), Device("Laptop", 20)
    computer.devices = {0: table, 1: laptop}
    camera = opened(address)
    shows(camera, 10)
    computer.devices = {0: laptop}
    until(lambda: not computer.open)
    assert "Check its cable" in camera.problem
    table.shade, computer.devices = 11, {0: laptop, 1: table}
    shows(camera, 11)


def test_the_chosen_camera_is_waited_for_and_no_other_is_used(computer, opened):
    computer.devices[0] = Device("Laptop", 20)
    camera = opened("Table")
    until(lambda: "Table was not found" in camera.problem)
    assert camera.next_frame(0) is None
    computer.devices[1] = Device("Table", 10)
    shows(camera, 10)


@pytest.mark.parametrize(("wanted", "number"), [("Twin", 0), ("Twin (0)", 0), ("Twin (2)", 4)])
def test_two_of_one_model_are_told_apart(computer, wanted, number):
    computer.devices = {0: Device("Twin"), 4: Device("Twin"), 6: Device("Other")}
    assert webcams.find(wanted).number == number


def test_what_a_raspberry_pi_lists_beside_webcams_is_left_out(computer):
    names = "unicam-image", "rp1-cfe-csi2_ch0", "bcm2835-isp-capture0", "pispbe-output0", "C270"
    computer.devices = dict(enumerate(map(Device, names)))
    assert webcams.webcams() == [(4, "C270")]


def test_where_cameras_cannot_be_listed_the_first_still_opens(computer, opened, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)  # as on Windows for ARM
    computer.devices[0] = Device("Webcam")
    shows(opened(0), 100)


def test_a_camera_that_is_not_there_says_what_to_do():
    with closing(Camera(987)) as camera:
        until(lambda: "Plug" in camera.problem)
        assert camera.next_frame(0) is None


def test_a_stream_is_read_from_its_url():
    done = threading.Event()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            part = b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg(picture(200)) + b"\r\n"
            while not done.wait(0.01):
                self.wfile.write(part)

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with closing(Camera(f"http://127.0.0.1:{server.server_port}/video")) as camera:
            frame = camera.next_frame(20)
            done.set()
    assert abs(frame.picture.mean() - 200) < 3
