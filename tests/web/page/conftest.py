from itertools import takewhile

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import HEADLESS_SHELL, find_chromium
from tests.support.places import DEMO
from vision.reading.overlay import jpeg
from vision.sources.video import Video

FILMED = 22  # seconds of the demo that the fake camera shows: Ann's first turn
# Lets time pass for the page's own clock, so that tests need not wait as players do.
LOOKING = """
  let ahead = 0;
  window.lookFor = (time) => void (ahead += time);
  const now = performance.now.bind(performance);
  performance.now = () => now() + ahead;
"""


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    # The headless shell comes first, since it opens a window with a tenth of the work.
    path = find_chromium(HEADLESS_SHELL)
    if path is None:
        pytest.skip("the page's tests need Chromium on the PATH")
    film = tmp_path_factory.mktemp("camera") / "film.mjpeg"
    frames = [
        jpeg(f.picture)
        for f in takewhile(lambda f: f.time < FILMED, Video(DEMO / "game.mp4").frames())
    ]
    # Chromium plays 30 frames a second, and starts again at the end.
    film.write_bytes(b"".join(each * 2 for each in frames[:1] * 30 + frames + frames[-1:] * 90))
    fake = "use-fake-device-for-media-stream", "use-fake-ui-for-media-stream"
    flags = [f"--{flag}" for flag in (*fake, f"use-file-for-fake-video-capture={film}")]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a page on a device of its own. Any error in its scripts fails the test."""
    devices, errors = [], []

    def visit(url, width=1280, height=800, script="", **options):
        size = {"width": width, "height": height}
        devices.append(browser.new_context(viewport=size, ignore_https_errors=True, **options))
        devices[-1].add_init_script(LOOKING + script)
        page = devices[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield visit
    for device in devices:
        device.close()
    assert errors == []


@pytest.fixture
def invitation(server):
    server.lan.open()
    return f"https://127.0.0.1:{server.lan.port}/#{server.table.now.settings.secret}"
