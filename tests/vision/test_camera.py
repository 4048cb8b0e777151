import queue
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from tests.waiting import until
from vision.camera import Camera
from vision.overlay import jpeg


class Capture:
    """Stands in for a webcam. It gives what is queued: a picture, a fault, or None if unplugged."""

    def __init__(self):
        self.queued, self.released = queue.Queue(), 0

    def read(self):
        given = self.queued.get()
        if isinstance(given, Exception):
            raise given
        return given is not None, given

    def release(self):
        self.released += 1


def picture(shade):
    return np.full((48, 64, 3), shade, np.uint8)


def test_only_the_newest_frame_is_kept():
    capture = Capture()
    with closing(Camera(0, lambda _: capture)) as camera:
        for given in (picture(1), picture(2), picture(3), None):
            capture.queued.put(given)
        until(lambda: capture.released)
        assert camera.next_frame(1).picture.max() == 3
        assert camera.next_frame(0) is None


def test_an_unplugged_camera_says_so_and_is_opened_again():
    capture = Capture()
    with closing(Camera(0, lambda _: capture)) as camera:
        assert camera.problem == "Opening the camera…"
        for given in (picture(1), None):
            capture.queued.put(given)
        assert camera.next_frame(5)
        assert "Check its cable" in camera.problem
        for given in (cv2.error("the driver failed"), picture(2)):
            capture.queued.put(given)
        assert camera.next_frame(5).picture.max() == 2
        assert capture.released == 2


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
