import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support.places import DEMO, SAMPLES
from vision import Unreadable, open_photo

SAMPLE = SAMPLES / "white-on-wood.jpg"
ORIENTATION = 0x0112
HUGE = 8000, 6000


def save_on_its_side(image, path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image.rotate(90, expand=True).save(path, exif=exif)


WAYS = {
    "on its side.jpg": save_on_its_side,
    "on its side.webp": save_on_its_side,
    "on its side.tiff": save_on_its_side,
    "alpha on its side.png": lambda image, path: save_on_its_side(image.convert("RGBA"), path),
    "palette.png": lambda image, path: image.quantize().save(path),
    "48 megapixels, grey.bmp": lambda image, path: image.convert("L").resize(HUGE).save(path),
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path),
    "progressive.jpg": lambda image, path: image.save(path, progressive=True),
    "alpha.png": lambda image, path: image.convert("RGBA").save(path),
    "deep.png": lambda image, path: cv2.imwrite(path, np.uint16(image)[..., ::-1] * 257),
    "deep grey.png": lambda image, path: cv2.imwrite(path, np.uint16(image.convert("L")) * 257),
    "grey.jpg": lambda image, path: image.convert("L").save(path),
    "iPhone.HEIC": lambda image, path: image.save(path),
    "dés à coudre.jpg": lambda image, path: image.save(path),
    "48 megapixels.jpg": lambda image, path: image.resize(HUGE).save(path),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WAYS)
def test_every_kind_of_file_gives_the_same_dice_in_the_same_places(reader, tmp_path, name):
    WAYS[name](Image.open(SAMPLE), tmp_path / name)
    photo, plain = open_photo(tmp_path / name), reader.read(open_photo(SAMPLE).picture)
    dice = reader.read(photo.picture).zoomed(photo.shrunk / (10 if "48" in name else 1)).dice
    assert len(dice) == 6
    for die in plain.dice:
        assert any(each.value == die.value and die.gap(each) < 0.1 for each in dice)


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "empty"),
        (SAMPLE.read_bytes()[:9000], "cut short"),
        (b"rules: greed", "not a photo"),
        ((DEMO / "game.mp4").read_bytes()[:9000], "is a video"),
        (b"\0\0\0\x18ftypheic", "cut short"),
        (png_header(11_000, 10_000), "over 100 megapixels"),
        (png_header(90_000, 90_000), "over 100 megapixels"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_the_reason(content, why):
    with pytest.raises(Unreadable, match=why):
        open_photo(content)


@pytest.mark.slow
def test_without_its_library_only_heic_fails_and_says_why(tmp_path):
    Image.open(SAMPLE).resize((64, 48)).save(heic := tmp_path / "iPhone.heic")
    blocked = "import sys; sys.modules['_pillow_heif'] = None; import web.server, web.cli as cli"
    call = [sys.executable, "-c", f"{blocked}; cli.main()", "read", heic, SAMPLE]
    done = subprocess.run(call, capture_output=True, text=True)
    assert (done.returncode, sorted(done.stdout.split()[-6:])) == (1, list("122234"))
    assert ("need pillow-heif" in done.stderr, done.stderr.count("\n")) == (True, 1)
