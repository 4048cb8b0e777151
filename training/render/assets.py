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
FONTS = Path("/usr/share/fonts")
SIGN_FONTS = [str(FONTS / f"truetype/dejavu/DejaVuSans{bold}.ttf") for bold in ("", "-Bold")]
# Each Debian package, and its fonts. Those that are held out are only ever tested on.
TRAINING_FONTS = {
    "fonts-liberation": "truetype/liberation/*.ttf",
    "fonts-dejavu-core": "truetype/dejavu/DejaVuS*[sfod].ttf",
    "fonts-urw-base35": "opentype/urw-base35/[CNPUZ]*.otf",
    "fonts-roboto-unhinted": "truetype/roboto/unhinted/RobotoTTF/*.ttf",
    "fonts-freefont-ttf": "truetype/freefont/*.ttf",
}
HELD_OUT_FONTS = {
    "fonts-open-sans": "truetype/open-sans/OpenSans-*[rd].ttf",
    "fonts-lato": "truetype/lato/Lato-[BRM]*[drmk].ttf",
    "fonts-cantarell": "opentype/cantarell/Cantarell-[BR]*.otf",
    "fonts-comic-neue": "opentype/comic-neue/ComicNeue-Bold.otf",
    "fonts-quicksand": "truetype/quicksand/Quicksand-[BM]*.ttf",
    "fonts-crosextra-caladea": "truetype/crosextra/Caladea-*[rd].ttf",
}
HOLD_OUT_EVERY = 9  # of the pictures
PACKAGES = " ".join(
    ["tuxpaint-stamps-default opencv-doc mate-backgrounds", *TRAINING_FONTS, *HELD_OUT_FONTS]
)


def installed() -> bool:
    patterns = (TRAINING_FONTS | HELD_OUT_FONTS).values()
    has_fonts = all(any(FONTS.glob(pattern)) for pattern in patterns)
    return has_fonts and all(folder.is_dir() for folder in (STAMPS, *PHOTOS))


@functools.cache
def stamps(held_out: bool = False) -> list[NDArray[np.uint8]]:
    """Cut-outs, as BGRA."""
    paths = _split(sorted(STAMPS.rglob("*.png")), held_out)
    found = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in paths)
    return [
        _at_most(stamp, 400)
        for stamp in found
        if stamp is not None and stamp.shape[2:] == (4,) and stamp.dtype == np.uint8
    ]


@functools.cache
def photos(held_out: bool = False) -> list[NDArray[np.uint8]]:
    skimage = importlib.util.find_spec("skimage")
    folders = (
        [*PHOTOS, Path(skimage.origin).with_name("data")] if skimage and skimage.origin else []
    )
    paths = sorted(path for folder in folders for path in folder.rglob("*.[jp][pn]g"))
    # The stereo pairs are two dozen views of one chessboard.
    kept = [path for path in paths if not path.name.startswith(("left0", "right0", "right1"))]
    found = (cv2.imread(str(path)) for path in _split(kept, held_out))
    return [_at_most(photo, 1100) for photo in found if photo is not None and photo.std() > 12]


@functools.cache
def fonts(held_out: bool = False) -> list[str]:
    patterns = (HELD_OUT_FONTS if held_out else TRAINING_FONTS).values()
    return sorted(str(path) for pattern in patterns for path in FONTS.glob(pattern))


@functools.cache
def font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def _split(paths: list[Path], held_out: bool) -> list[Path]:
    return [path for i, path in enumerate(paths) if (i % HOLD_OUT_EVERY == 0) == held_out]


def _at_most(picture: cv2.typing.MatLike, side: int) -> NDArray[np.uint8]:
    shrink = min(1, side / max(picture.shape[:2]))
    return np.asarray(cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA))
