"""Pictures of everyday things, from packages (credited in docs/reading.md). None shows a die."""

import functools
import importlib.util
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

STAMPS = Path("/usr/share/tuxpaint/stamps")
PHOTOS = (Path("/usr/share/doc/opencv-doc/examples/data"), Path("/usr/share/backgrounds/mate"))
FONTS = Path("/usr/share/fonts/truetype")
PACKAGES = "tuxpaint-stamps-default opencv-doc mate-backgrounds fonts-liberation fonts-dejavu-core"


def missing() -> list[Path]:
    return [folder for folder in (STAMPS, *PHOTOS, FONTS / "liberation") if not folder.is_dir()]


@functools.cache
def stamps() -> list[NDArray[np.uint8]]:
    """Cut-outs, as BGRA."""
    found = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(STAMPS.rglob("*.png")))
    return [
        _at_most(stamp, 400)
        for stamp in found
        if stamp is not None and stamp.shape[2:] == (4,) and stamp.dtype == np.uint8
    ]


@functools.cache
def photos() -> list[NDArray[np.uint8]]:
    skimage = importlib.util.find_spec("skimage")
    folders = (
        [*PHOTOS, Path(skimage.origin).with_name("data")] if skimage and skimage.origin else []
    )
    paths = sorted(path for folder in folders for path in folder.rglob("*.[jp][pn]g"))
    # The stereo pairs are two dozen views of one chessboard.
    kept = [path for path in paths if not path.name.startswith(("left0", "right0", "right1"))]
    found = (cv2.imread(str(path)) for path in kept)
    return [_at_most(photo, 1100) for photo in found if photo is not None and photo.std() > 12]


@functools.cache
def fonts() -> list[str]:
    return sorted(str(f) for name in ("liberation", "dejavu") for f in (FONTS / name).glob("*.ttf"))


@functools.cache
def font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def _at_most(picture: cv2.typing.MatLike, side: int) -> NDArray[np.uint8]:
    shrink = min(1, side / max(picture.shape[:2]))
    return np.asarray(cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA))
