from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import HEADLESS_SHELL, find_chromium
from tests.vision.tracking.drawn_table import DrawnTable
from vision.reading.overlay import jpeg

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
    with film.open("wb") as frames:  # a bare table, which Chromium plays over and over
        DrawnTable(show=lambda picture, _: frames.write(jpeg(picture))).wait(2)
    fake = "use-fake-device-for-media-stream", "use-fake-ui-for-media-stream"
    flags = [f"--{flag}" for flag in (*fake, f"use-file-for-fake-video-capture={film}")]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def open_page(browser):
    """Opens pages, each on a device of its own. Any error in their scripts fails the test."""

    @contextmanager
    def open_page():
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

    return open_page


@pytest.fixture
def visit(open_page):
    with open_page() as visit:
        yield visit


@pytest.fixture
def invitation(server):
    server.lan.open()
    return f"https://127.0.0.1:{server.lan.port}/#{server.table.now.settings.secret}"
