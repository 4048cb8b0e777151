"""What the camera's own process does: it takes orders and frames, and sends reports."""

import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

import cv2

from vision.sources.webcams import BETWEEN_CAMERA_CHECKS, notice_changes
from web.camera.loop import CameraLoop
from web.camera.messages import BrowserFrame, Orders

DRIVER_HUNG = 30.0  # seconds with no answer from a camera's driver


def prepare_child() -> None:
    """Sets up threads and standard error, in a child process that opens cameras."""
    # Tracking a frame is many small steps, between which a pool of threads would only spin.
    cv2.setNumThreads(1)
    os.environ.setdefault("OPENCV_FFMPEG_THREADS", "1")
    # With Logitech's webcams, libjpeg prints a line for each frame. Python's errors still show.
    # On Windows DirectShow decodes the frames, and OpenCV would write on to the closed handle.
    if sys.platform != "win32":
        sys.stderr = os.fdopen(os.dup(2), "w", 1, sys.stderr.encoding, "backslashreplace")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def serve(pipe: Connection) -> None:
    prepare_child()
    inbox: queue.SimpleQueue[Orders | BrowserFrame] = queue.SimpleQueue()
    loop, checked = CameraLoop(), time.monotonic()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                inbox.put(pipe.recv())
                loop.feed.wake()
        signal.raise_signal(signal.SIGTERM)  # the server has gone; let go of the camera at once

    threading.Thread(target=listen, name="inbox", daemon=True).start()
    while loop.stuck < DRIVER_HUNG:
        while loop.waiting or not inbox.empty():
            if isinstance(message := inbox.get(), Orders):
                loop.follow(message)
            else:
                loop.put(message)
        if report := loop.advance():
            with suppress(OSError):
                pipe.send(report)
        if time.monotonic() - checked > BETWEEN_CAMERA_CHECKS:
            checked = time.monotonic()
            notice_changes()
    signal.raise_signal(signal.SIGTERM)  # a thread that is stuck in a driver would abort an exit
