"""Webcams as OpenCV's sources (cap.cpp, cap_dshow.cpp, cap_v4l.cpp) say that they behave."""

import time
from dataclasses import dataclass
from types import SimpleNamespace

import cv2
import numpy as np

MJPG, YUY2 = (cv2.VideoWriter.fourcc(*name) for name in ("MJPG", "YUY2"))


@dataclass
class Device:
    name: str
    shade: int = 100  # of its pictures
    busy: bool = False
    misses: int = 0  # frames that fail after each opening
    fault: Exception | None = None  # raised once
    grey: bool = False
    mode: tuple = (YUY2, 640, 480)


class Computer:
    """`devices` holds what is plugged in, by number."""

    def __init__(self, monkeypatch, backend):
        self.backend, self.devices, self.open = backend, {}, []
        monkeypatch.setattr("vision.sources.webcams.BACKEND", backend)
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", self._list)
        kind = DirectShow if backend == cv2.CAP_DSHOW else Video4Linux
        monkeypatch.setattr(cv2, "VideoCapture", lambda *where: kind(self, *where))

    def _list(self, backend):
        assert backend == self.backend
        return [SimpleNamespace(index=n, name=each.name) for n, each in dict(self.devices).items()]


class Capture:
    def __init__(self, computer, number, backend):
        self.computer, self.number = computer, number
        self.device = computer.devices.get(number) if backend == computer.backend else None
        self.busy = self.device and self.device.busy  # it stays so until it is opened again
        self.taken = 0
        computer.open.append(self)

    def grab(self):
        time.sleep(0.002)
        if self.device and (fault := self.device.fault):
            self.device.fault = None
            raise fault
        return bool(self.device) and self.computer.devices.get(self.number) is self.device

    def retrieve(self):
        shape = (48, 64) if self.device.grey else (48, 64, 3)
        self.taken += 1
        ok = not self.busy and self.taken > self.device.misses
        return ok, np.full(shape, self.device.shade * ok, np.uint8)

    def read(self):
        """It goes by whether there is a picture, and not by what retrieve() said."""
        return (True, self.retrieve()[1]) if self.grab() else (False, None)

    def release(self):
        self.computer.open.remove(self)


class DirectShow(Capture):
    """A busy camera opens. A size counts once both sides are set, and brings the usual format."""

    width = None

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FRAME_WIDTH:
            self.width = value
        elif self.device and setting == cv2.CAP_PROP_FRAME_HEIGHT:
            self.device.mode = YUY2, self.width, value
        elif self.device and setting == cv2.CAP_PROP_FOURCC:
            self.device.mode = value, *self.device.mode[1:]


class Video4Linux(Capture):
    """A busy camera gives nothing. The driver shrinks a size that it lacks in the format."""

    def grab(self):
        return super().grab() and not self.busy

    def set(self, setting, value):
        if self.device:
            settings = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
            mode = tuple(
                (dict(zip(settings, self.device.mode, strict=True)) | {setting: value}).values()
            )
            self.device.mode = mode if mode[0] == MJPG else (YUY2, 640, 480)
