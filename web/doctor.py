"""The checks behind `farklecam doctor` and the page's Check-up. Nothing leaves this computer."""

import os
import platform
import time
from collections.abc import Callable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

import cv2

from scorekeeper.rules.words import count_dice
from scorekeeper.storage.store import FILE_NAME
from vision import Reader, open_photo
from vision.reading import nets
from vision.sources.camera import NO_CAMERA
from vision.sources.ffmpeg import NO_FFMPEG, has_ffmpeg
from vision.sources.photo import NO_HEIC
from web.camera.trials import Trial
from web.demo import DEMO
from web.network.addresses import addresses, only_virtual
from web.network.self_test import why_unreachable
from web.views.devices import Finding

SAMPLE_FACES = [1, 2, 2, 2, 3, 4]
LEAST_RATE = 8  # frames a second; a webcam gives fewer in poor light, or uncompressed
SOURCES = {
    "browser": "this browser's",
    "phone": "the phone",
    "camera": "the one given",
    "film": "the film",
}


def findings(
    folder: Path | None, try_cameras: Callable[[], Mapping[str, Trial]], phones_in: int = 0
) -> Iterator[Finding]:
    """Runs the checks, and yields each result as it comes.

    With no folder, that check is skipped.
    """
    system = f"{metadata.version('farklecam')} on {platform.system()}"
    versions = f"{system}, with Python {platform.python_version()} and OpenCV {cv2.__version__}"
    yield Finding("Version", versions, True)
    if folder:
        yield _data(folder.absolute())
    yield _sample()
    if not has_ffmpeg():
        yield Finding("Videos", NO_FFMPEG, False)
    if NO_HEIC:
        yield Finding("Photos", NO_HEIC, False)
    yield _phones(phones_in)
    trials = try_cameras()
    yield from (_camera(name, trial) for name, trial in trials.items())
    if not trials:
        yield Finding("Cameras", NO_CAMERA, False)


def _data(folder: Path) -> Finding:
    existing = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
    writable = existing.is_dir() and os.access(existing, os.W_OK)
    holds = "games are kept here" if writable and (folder / FILE_NAME).exists() else "no games yet"
    trouble = "cannot be written to; choose another with --data"
    return Finding("Data folder", f"{folder} ({holds if writable else trouble})", writable, True)


def _sample() -> Finding:
    try:
        sizes = ", ".join(f"{e} {len(nets.model(e)) / 1e6:.1f} MB" for e in nets.NAMES)
        reader, picture = Reader(), open_photo(DEMO / "throw.jpg").picture
    except (OSError, cv2.error):
        return Finding(
            "Sample", "the models cannot be loaded. Install farklecam again.", False, True
        )
    started = time.perf_counter()
    faces = sorted(die.value for die in reader.read(picture).dice)
    took, read = (time.perf_counter() - started) * 1000, " ".join(map(str, faces))
    if faces != SAMPLE_FACES:
        return Finding("Sample", f"misread as {read}. Install farklecam again.", False, True)
    return Finding("Sample", f"read rightly as {read}, in {took:.0f} ms (models: {sizes})", True)


def _phones(phones_in: int) -> Finding:
    address = next(iter(addresses()), "")
    if not address:
        return Finding("Phones", "This computer is on no network. Join the Wi-Fi.", False)
    if why := why_unreachable(address):
        return Finding("Phones", f"They cannot connect to {address}: {why}.", False)
    if phones_in:
        return Finding("Phones", f"They can connect to {address}: {phones_in} came in.", True)
    if only_virtual():
        why = f"{address} seems to be a VPN or a virtual network. Join the phones' Wi-Fi."
        return Finding("Phones", why, False)
    rest = "Only a phone can show that the firewall lets it in: scan the code under Phones."
    return Finding("Phones", f"This computer answers securely at {address}. {rest}", True)


def _camera(name: str, trial: Trial) -> Finding:
    said, slow = [trial.problem], False
    if mode := trial.mode:
        said.insert(0, f"{mode.width}x{mode.height} at {mode.rate:.0f} frames a second.")
        slow = mode.rate < LEAST_RATE
    if not trial.problem:
        said.append(f"It sees {count_dice(trial.dice) if trial.dice else 'no dice'}.")
    if slow:
        said.append("That is slow: turn on more light, and close other programs.")
    text = " ".join(filter(None, said))
    return Finding(f"Camera, {SOURCES.get(name, name)}", text, not (trial.problem or slow))
