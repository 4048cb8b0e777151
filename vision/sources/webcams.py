"""The webcams that are plugged in, by name and by the number that OpenCV opens them with."""

import re
import sys
from typing import NamedTuple

import cv2

# Names and numbers must come from one list. The Windows wheels have no Media Foundation.
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
# A Raspberry Pi lists its picture processors, and a ribbon camera that OpenCV cannot read.
# Intel's IPU6 and IPU7 list dozens of raw inputs, of which none gives a picture.
NOT_WEBCAMS = re.compile("^(bcm2835-|pispbe|rp1-cfe|rpivid|rpi-hevc|unicam)|ISYS Capture")
NO_CAMERA = 99  # a number that no Mac has
BETWEEN_CAMERA_CHECKS = 2.0  # seconds between calls of `notice_changes`


class Webcam(NamedTuple):
    number: int
    name: str

    @property
    def full_name(self) -> str:
        """The name with the number, which tells two of one model apart."""
        return f"{self.name} ({self.number})"


def webcams() -> list[Webcam]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        listed = [Webcam(each.index, each.name or "Camera") for each in enumerate_cameras(BACKEND)]
    except (ImportError, OSError, RuntimeError, ValueError):
        # As on Windows for ARM, cameras that cannot be listed may still open.
        return [Webcam(0, "First camera, if any"), Webcam(1, "Second camera, if any")]
    return sorted(each for each in listed if not NOT_WEBCAMS.search(each.name))


def find(wanted: int | str) -> Webcam | None:
    """The webcam with this number, name or full name, as things are now."""
    present = webcams()
    exact = [each for each in present if wanted in (each.number, each.name, each.full_name)]
    if exact or isinstance(wanted, int):
        return exact[0] if exact else None
    # One that comes back under a new number comes after any twin that stayed.
    name = re.sub(r" \(\d+\)$", "", wanted)
    return next((each for each in reversed(present) if each.name == name), None)


def ask_permission() -> None:
    """Has macOS ask for the camera. Call it on the main thread, or no prompt is shown."""
    if BACKEND == cv2.CAP_AVFOUNDATION:
        cv2.VideoCapture(NO_CAMERA, BACKEND).release()  # it asks before it looks at the number


def notice_changes() -> None:
    """Lets macOS notice new cameras. Call it now and then on the main thread."""
    if BACKEND == cv2.CAP_AVFOUNDATION:
        webcams()  # listing gives the calling thread's run loop a turn
