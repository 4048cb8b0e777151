"""A webcam or a stream, opened again whenever it fails."""

import os
import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress

import cv2
import numpy as np

from vision.reading.layout import Picture
from vision.sources import webcams
from vision.sources.live import Feed
from vision.sources.webcams import Webcam

Address = int | str  # a webcam's number or name, or a stream's URL

SIZE = [(cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]
MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw HD is too slow for USB
TIMEOUT = 5  # seconds without a frame, before the camera is opened again
MOST_MISSES = 5  # or failed reads in a row: a camera misses some as it starts
FIRST_RETRY, SLOWEST_RETRY = 0.25, 3.0  # seconds

NO_STREAM = "The camera's stream does not answer. Check that it is on, and its address."
STOPPED = "{} has stopped. Check its cable: reading goes on when it is back."
NO_CAMERA = "No camera was found. Plug one in, or use a phone as the camera."
CLOSE_TIMEOUT = 0.3  # seconds; a stalled read can block for ten, and is not waited for


class Camera(Feed):
    """Reads a webcam or a stream on its own thread, and holds the newest frame."""

    def __init__(self, address: Address) -> None:
        super().__init__("Opening the camera…")
        self._address, self._worked = address, ""  # the name of the webcam, once it has worked
        self._asked: float | None = None  # when the driver was asked, until it answers
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def stuck(self) -> float:
        """Seconds for which the driver has not answered; 0 if there is no camera to ask."""
        asked = self._asked
        return 0 if asked is None else time.monotonic() - asked

    def close(self) -> None:
        self._closed.set()
        self._thread.join(CLOSE_TIMEOUT)

    def _run(self) -> None:
        retry = FIRST_RETRY
        while not self._closed.is_set():
            if self._try_once():
                retry = FIRST_RETRY
            self._closed.wait(retry)
            retry = min(SLOWEST_RETRY, retry * 2)

    def _try_once(self) -> bool:
        """Reads until the camera fails, sets `problem`, and says whether any frame came."""
        if isinstance(self._address, str) and "://" in self._address:
            worked = self._drain(self._address, NO_STREAM)
            self.problem = NO_STREAM
            return worked
        webcam = webcams.find(self._address)  # at each try, since numbers change
        if webcam is None:
            self.problem = STOPPED.format(self._worked) if self._worked else _missing(self._address)
            return False
        if not self._drain(webcam.number, STOPPED.format(webcam.name)):
            self.problem = why_no_picture(webcam)
            return False
        # This is the one that points at the table, whatever else is plugged in from now on.
        self._address, self._worked = webcam.full_name, webcam.name
        return True

    def _drain(self, device: int | str, if_it_stops: str) -> bool:
        worked, self._asked = False, time.monotonic()
        with closing(pictures(device)) as coming:
            for picture in coming:
                if self._closed.is_set():
                    break
                self.problem, worked, self._asked = if_it_stops, True, time.monotonic()
                self.put(picture, time.monotonic())
        self._asked = None
        return worked


def pictures(device: int | str) -> Generator[Picture, None, None]:
    """Yields pictures from a webcam's number or a stream's URL, until it fails or is closed."""
    with suppress(cv2.error):  # a driver's fault is a failure like any other
        capture = _open_stream(device) if isinstance(device, str) else _open_webcam(device)
        misses, last = 0, time.monotonic()
        try:
            while misses < MOST_MISSES and time.monotonic() - last < TIMEOUT:
                # Not read(): with a busy camera on Windows it reports success, and a blank picture.
                ok, picture = capture.retrieve() if capture.grab() else (False, None)
                misses += 1
                if ok and picture is not None:
                    yield np.asarray(
                        np.dstack([picture] * 3) if picture.ndim == 2 else picture, "u1"
                    )
                    misses, last = 0, time.monotonic()
        finally:
            capture.release()


def _open_stream(url: str) -> cv2.VideoCapture:
    limits = cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC
    waits = [each for limit in limits for each in (limit, TIMEOUT * 1000)]
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, waits)


def _open_webcam(number: int) -> cv2.VideoCapture:
    """Opens a webcam and asks for 720p MJPG. Whatever size it then gives is used."""
    capture = cv2.VideoCapture(number, webcams.BACKEND)
    # DirectShow forgets the format when the size is set. Linux offers its sizes by the format.
    for setting, value in [*SIZE, MJPG] if webcams.BACKEND == cv2.CAP_DSHOW else [MJPG, *SIZE]:
        capture.set(setting, value)
    return capture


def _missing(address: Address) -> str:
    if isinstance(address, str):
        return f"{address} was not found. Plug it in, or choose another camera."
    return NO_CAMERA


def why_no_picture(webcam: Webcam) -> str:
    """The message for a webcam that is plugged in but gives no picture."""
    if webcams.BACKEND != cv2.CAP_V4L2:
        return (
            "The camera is busy or not allowed. Close other programs that use it, and allow the "
            "camera in the computer's privacy settings."
        )
    if not os.access(f"/dev/video{webcam.number}", os.R_OK | os.W_OK):
        return "You may not use the camera. Add your user to the 'video' group, and log in again."
    return "The camera is busy. Close other programs that use it."
