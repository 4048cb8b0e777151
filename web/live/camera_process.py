"""The camera loop in a child process, so that a crash or a hang in OpenCV never ends the game."""

import multiprocessing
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
from web.live.camera_loop import CameraLoop
from web.live.messages import BrowserFrame, Orders, Report

# In seconds.
STARTING, HUNG = 60.0, 10.0  # with no report, before the first and after it
DRIVER_HUNG = 30.0  # with no answer from a camera's driver
EXIT_TIMEOUT = 2.0  # for a killed process to go, and so let go of its camera


class Died(Exception):
    """The process has crashed or hung, and has been ended."""


class CameraProcess:
    def __init__(self) -> None:
        # Forking is unsafe beside threads, and the other systems have only this way.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), name="camera", daemon=True)
        self._process.start()
        theirs.close()
        self.pid, self._due = self._process.pid, time.monotonic() + STARTING
        # A pipe to a process that hangs fills up, so only this thread ever waits on it.
        self._outbox: queue.SimpleQueue[Orders | BrowserFrame | None] = queue.SimpleQueue()
        threading.Thread(target=self._post, name="camera outbox", daemon=True).start()

    def send(self, message: Orders | BrowserFrame) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float) -> Report | None:
        with suppress(EOFError, OSError):
            if self._pipe.poll(timeout):
                report: Report = self._pipe.recv()
                self._due = time.monotonic() + HUNG
                return report
            if time.monotonic() < self._due:
                return None
        self.stop()
        raise Died

    def stop(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        self._process.join(EXIT_TIMEOUT)

    def _post(self) -> None:
        with suppress(OSError):
            while message := self._outbox.get():
                self._pipe.send(message)


def prepare_child() -> None:
    """Sets up signals, threads and standard error, in a child process that opens cameras."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    # Tracking a frame is many small steps, between which a pool of threads would only spin.
    cv2.setNumThreads(1)
    os.environ.setdefault("OPENCV_FFMPEG_THREADS", "1")
    # With Logitech's webcams, libjpeg prints a line for each frame. Python's errors still show.
    # On Windows DirectShow decodes the frames, and OpenCV would write on to the closed handle.
    if sys.platform != "win32":
        sys.stderr = os.fdopen(os.dup(2), "w", 1, sys.stderr.encoding, "backslashreplace")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def _serve(pipe: Connection) -> None:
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
