"""Opens photos as people have them."""

import io
import math
import re
import struct
import warnings
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.reading.layout import Picture

MOST_PIXELS = 100_000_000
WORKING_PIXELS = 16_000_000  # a larger photo is shrunk, which keeps memory in bounds
BAND_PIXELS = 1_000_000
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF", "GIF"]
ANIMATIONS = "GIF", "PNG", "WEBP"  # in other formats, further frames are other views of one photo
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".gif"}
)
DAMAGED = "it is damaged or cut short. Copy or save it again."
# Each kind of file that is not read is known by its first bytes.
HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)", re.DOTALL)
VIDEO = re.compile(rb"....(ftyp|moov|wide|mdat)|RIFF....AVI |\x1aE\xdf\xa3", re.DOTALL)

try:
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False)
    FORMATS.insert(FORMATS.index("AVIF"), "HEIF")
    NO_HEIC = ""
except (ImportError, OSError) as error:  # Windows can refuse its unsigned libraries
    NO_HEIC = (
        f"HEIC photos need pillow-heif, which did not load on this computer ({error}). Use JPEG: "
        "on an iPhone, choose Settings, Camera, Formats, Most Compatible."
    )
warnings.filterwarnings("ignore", module="PIL")  # odd tags, and sizes that are checked here


class Unreadable(Exception):
    """A file that cannot be read. The message says why, and what to do."""


class NotAPhoto(Unreadable):
    pass


class Photo(NamedTuple):
    picture: Picture  # the right way up
    shrunk: float  # the photo's own pixels to one of the picture's


def open_photo(photo: Path | bytes, most_pixels: int = MOST_PIXELS) -> Photo:
    """Decodes a photo from a file or bytes. Anything else raises `Unreadable`."""
    too_large = (
        f"it is over {most_pixels // 10**6} megapixels. Use a lower setting, or a smaller copy."
    )
    try:
        if isinstance(photo, Path) and photo.is_dir():
            raise Unreadable("the folder holds no photos or videos. Check the name.")
        if not (photo.stat().st_size if isinstance(photo, Path) else photo):
            raise Unreadable("the file is empty. Copy or save it again.")
        file = photo if isinstance(photo, Path) else io.BytesIO(photo)
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > most_pixels:
                raise Unreadable(too_large)
            if image.format in ANIMATIONS and getattr(image, "is_animated", False):
                raise NotAPhoto("it is an animation. Take a still photo of the dice instead.")
            return _decode(image)
    except Image.DecompressionBombError:
        raise Unreadable(too_large) from None
    except UnidentifiedImageError:
        raise _why_not_opened(photo) from None
    except (FileNotFoundError, PermissionError, NotADirectoryError) as error:
        raise Unreadable(f"{error.strerror}. Check the name and who may read it.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise Unreadable(DAMAGED) from None


def _why_not_opened(photo: Path | bytes) -> Unreadable:
    with photo.open("rb") if isinstance(photo, Path) else io.BytesIO(photo) as file:
        start = file.read(12)
    if HEIC.match(start):
        return Unreadable(NO_HEIC or DAMAGED)
    if VIDEO.match(start):
        return NotAPhoto("it is a video. Take a still photo of the dice instead.")
    return NotAPhoto("it is not a photo. Choose a JPEG, PNG, WebP or HEIC picture of the dice.")


def _decode(image: Image.Image) -> Photo:
    longest = max(image.size)
    shrink = math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))
    image.draft(None, (image.width // shrink or 1, image.height // shrink or 1))
    image.load()
    small = _reduced(image, max(1, round(shrink * max(image.size) / longest)))
    small.info = image.info
    ImageOps.exif_transpose(small, in_place=True)
    picture = cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR)
    return Photo(np.asarray(picture, np.uint8), longest / max(small.size))


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """The image as RGB, shrunk by `factor`. It goes band by band, as each conversion copies."""
    if image.mode == "RGB":
        return image.reduce(factor) if factor > 1 else image
    rows = factor * math.ceil(BAND_PIXELS / factor / image.width)
    tops = range(0, image.height, rows)

    def band(top: int) -> Image.Image:
        return image.crop((0, top, image.width, min(image.height, top + rows)))

    deep = image.mode.startswith(("I", "F"))  # Pillow would clip these at 255
    white = max(1, *(float(np.asarray(band(top)).max()) for top in tops)) if deep else 255
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in tops:
        part = band(top)
        if deep:
            part = Image.fromarray((np.asarray(part) * (255 / white)).astype(np.uint8))
        flat = Image.alpha_composite(Image.new("RGBA", part.size, "grey"), part.convert("RGBA"))
        small.paste(flat.convert("RGB").reduce(factor), (0, top // factor))
    return small
