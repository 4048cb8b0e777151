"""A webcam or a stream, opened again whenever it fails."""

import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from vision.sources import Feed

BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}.get(
    sys.platform, (cv2.CAP_V4L2,)
)
WISHES = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),  # uncompressed HD is too slow for USB
    cv2.CAP_PROP_FRAME_WIDTH: 1280,
    cv2.CAP_PROP_FRAME_HEIGHT: 720,
}
STREAM_PATIENCE = 5000  # milliseconds
FIRST_RETRY, SLOWEST_RETRY = 0.25, 3.0  # seconds


class Webcam(NamedTuple):
    number: int
    name: str


def webcams() -> list[Webcam]:
    try:
        return sorted(Webcam(each.index, each.name) for each in enumerate_cameras(BACKENDS[0]))
    except (OSError, RuntimeError, ValueError):
        return []


def ask_permission() -> None:
    """macOS shows its prompt only if a camera is first opened on the main thread."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0, BACKENDS[0]).release()


def open_capture(address: int | str) -> cv2.VideoCapture:
    if isinstance(address, str):
        limits = cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC
        waits = [each for limit in limits for each in (limit, STREAM_PATIENCE)]
        return cv2.VideoCapture(address, cv2.CAP_FFMPEG, waits)
    capture = cv2.VideoCapture()
    if any(capture.open(address, backend) for backend in BACKENDS):
        for setting, value in WISHES.items():  # whatever size it then gives is used
            capture.set(setting, value)
    return capture


class Camera(Feed):
    def __init__(
        self, address: int | str, opener: Callable[[int | str], cv2.VideoCapture] = open_capture
    ) -> None:
        super().__init__("Opening the camera…")
        self._address, self._opener = address, opener
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._drain, name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(0.3)  # a stalled read can block for ten seconds

    def _drain(self) -> None:
        retry, worked = FIRST_RETRY, False
        while not self._closed.is_set():
            try:
                if self._read_until_it_fails():
                    retry, worked = FIRST_RETRY, True
            except cv2.error:
                pass  # tried again below, like any other failure
            self.problem = _trouble(self._address, worked)
            self._closed.wait(retry)
            retry = min(SLOWEST_RETRY, retry * 2)

    def _read_until_it_fails(self) -> bool:
        capture, worked = self._opener(self._address), False
        try:
            while not self._closed.is_set():
                ok, picture = capture.read()  # an unplugged camera still says that it is open
                if not ok:
                    break
                self.problem, worked = _trouble(self._address, True), True
                self.put(np.asarray(picture, np.uint8), time.monotonic())
        finally:
            capture.release()
        return worked


def _trouble(address: int | str, worked: bool) -> str:
    if isinstance(address, str):
        return "The camera's stream does not answer. Check that it is on, and its address."
    if worked:
        return "The camera has stopped. Check its cable: reading goes on when it is back."
    if sys.platform != "linux":
        return (
            "The camera will not open. Plug it in, close other programs that use it, and allow "
            "the camera in the computer's privacy settings."
        )
    device = Path(f"/dev/video{address}")
    if not device.exists():
        return "No camera was found. Plug one in, or use a phone as the camera."
    if not os.access(device, os.R_OK | os.W_OK):
        return "You may not use the camera. Add your user to the 'video' group, and log in again."
    return "The camera is busy. Close other programs that use it."
