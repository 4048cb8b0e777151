"""Webcams that every process of a test shares: the real camera process opens these.

They act as OpenCV's sources (cap_v4l.cpp, cap_avfoundation_mac.mm) and its bug reports say.
Each fact is the name of an empty file, so that no process reads one half written.
"""

import os
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
from filelock import FileLock, Timeout

from vision.sources import webcams

RATE = 10


class Desk:
    def __init__(self, folder):
        self._folder = folder

    def furnish(self, monkeypatch, mac=False):
        """For the test's own process, and from then on for those that it starts."""
        from tests.vision.tracking.drawn_table import PLACES, DrawnTable

        self._folder.mkdir()
        self.note("minutes")
        table = DrawnTable(show=print)
        cv2.imwrite(self._folder / "room.jpg", table.picture())
        table.dice = {name: (n, *at, 9 * n) for n, (name, at) in enumerate(PLACES.items(), 1)}
        cv2.imwrite(self._folder / "dice.jpg", table.picture())
        if mac:
            self.note("mac")
        paths = Path(__file__).with_name("at_desk"), Path(__file__).parents[2]
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, paths)))
        monkeypatch.setenv("DESK", str(self._folder))
        self.install(monkeypatch.setattr)
        return self

    def install(self, patch):
        patch(webcams, "BACKEND", cv2.CAP_AVFOUNDATION if self.noted("mac") else cv2.CAP_V4L2)
        patch(cv2_enumerate_cameras, "enumerate_cameras", lambda _: self.listed())
        patch(cv2, "VideoCapture", lambda number, _: Capture(self, number))

    def plug(self, number, name, shows):
        """It `shows` the "room" or "dice"; or is "dead", and opens but gives nothing."""
        self.note("plugged", number, name, shows)

    def unplug(self, name):
        next(self._folder.glob(f"plugged,*,{name},*")).unlink()

    def listed(self):
        plugged = self.noted("plugged")
        return [SimpleNamespace(index=int(n), name=name, shows=its) for n, name, its in plugged]

    def lock(self, name):
        """A webcam serves one program at a time, and is free once that has died.

        Those on one USB 2 bus serve one between them.
        """
        return FileLock(
            self._folder / f"{'bus' if self.noted('one bus') else name}.lock", timeout=0
        )

    def is_free(self, name):
        try:
            with self.lock(name):
                return True
        except Timeout:
            return False

    def jpeg(self, scene):
        """With bytes left over before its end, as a Logitech C270 sends it."""
        extra = b"\1" * 20 * (sys.platform != "win32")  # where libjpeg never sees a webcam's frames
        return (self._folder / f"{scene}.jpg").read_bytes()[:-2] + extra + b"\xff\xd9"

    @property
    def openings(self):
        return [name for _, name in self.noted("opened")]

    def skip_a_minute(self):
        """For the camera's process, with no waiting."""
        with (self._folder / "minutes").open("ab") as minutes:
            minutes.write(b".")

    @property
    def seconds_skipped(self):
        return 60 * (self._folder / "minutes").stat().st_size

    def note(self, *words):
        (self._folder / ",".join(map(str, words))).touch()

    def noted(self, word):
        facts = (name.split(",") for name in sorted(os.listdir(self._folder)))  # noqa: PTH208
        return [rest for first, *rest in facts if first == word]


class Capture:
    def __init__(self, desk, number):
        self._desk, self._lock, self._taken = desk, None, 0
        self._device = next((each for each in desk.listed() if each.index == number), None)
        if desk.noted("mac") and not desk.noted("allowed"):
            self._device = None
            if threading.current_thread() is threading.main_thread():  # or no prompt shows
                desk.note("allowed")
        if self._device:
            desk.note("opened", time.time_ns(), self._device.name)
            try:
                self._lock = desk.lock(self._device.name).acquire().lock
            except Timeout:
                self._device = None

    def set(self, setting, value):
        pass

    def grab(self):
        if self._desk.noted("hang") and not self._desk.noted("hung"):
            self._desk.note("hung")
            threading.Event().wait()
        if self._device not in self._desk.listed() or self._device.shows == "dead":
            return False
        time.sleep(1 / RATE)
        return True

    def retrieve(self):
        picture = cv2.imdecode(np.frombuffer(self._desk.jpeg(self._device.shows), "u1"), 1)
        self._taken += 1
        picture[0, 0] += np.uint8(self._taken % 3)  # no two of a real camera's frames are alike
        return True, picture

    def release(self):
        if self._lock:
            self._lock.release()
