"""Makes the manual's screenshots and the README's animation. The camera sees the demo's render."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from pathlib import Path
from random import Random

import click
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.chromium import HEADLESS_SHELL, find_chromium
from scorekeeper import read_sheet
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import GREED
from tests.support import robots
from tests.support.client import Client
from vision.sources.frames import Frame
from vision.sources.video import Video
from web.demo import DEMO
from web.server import Server

DOCS = Path(__file__).parents[1] / "docs"
NAMES = "Mum", "Dad", "Ann", "Bob", "Cy", "Di", "Gran"
SCREENS = ("", 1366, 768), ("", 390, 664), ("tv", 1920, 1080)
MOVES = 120  # at least, and then on to a throw that scores
HEIGHT, GAP = 450, 16  # pixels
A_THROW = 47.5  # seconds into the demo
ANIMATED = 45.2, 53.4  # a throw, a meld and a springboard
PAGE_CATCHES_UP, LAST_HELD = 900, 1500  # milliseconds


def games(names: tuple[str, ...]) -> Iterator[Game]:
    return robots.playing(Game.of(set_up(GREED, names)), Random(1))


def opened(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(url)
    return page


def seen(page: Page) -> Image.Image:
    page.wait_for_timeout(PAGE_CATCHES_UP)
    return Image.open(io.BytesIO(page.screenshot()))


def demo_until(server: Server, ticket: str, end: float) -> Iterator[Frame]:
    """Shows the demo's film to the table, and gives each frame once it has been seen."""
    for frame in takewhile(lambda frame: frame.time < end, Video(DEMO / "game.mp4").frames()):
        if frame.number == 1:  # once the camera's process has started
            server.table.start(Game.of(read_sheet((DEMO / "game.txt").read_bytes()).start))
        server.watcher.feed(ticket, frame.picture, frame.time)
        yield frame


def animation(browser: Browser, server: Server) -> None:
    ticket, (start, end) = server.watcher.cameras.claim("phone"), ANIMATED
    page = opened(browser, server.url, 960, 600)
    first, *rest = (seen(page) for frame in demo_until(server, ticket, end) if frame.time >= start)
    lengths = [round(1000 * (end - start) / (len(rest) + 1))] * len(rest) + [LAST_HELD]
    first.save(
        DOCS / "demo.webp", save_all=True, append_images=rest, duration=lengths, quality=65, kmax=0
    )


def three_screens(browser: Browser, server: Server) -> None:
    """One game of seven, on a laptop, a phone and the TV."""
    server.table.start(next(e for e in islice(games(NAMES), MOVES, None) if len(e.turn.throws) > 1))
    Client(server.port).ask("/api/chances", {"on": True})
    shots = []
    for path, width, height in SCREENS:
        page = opened(browser, server.url + path, width, height)
        page.get_by_text("%").first.wait_for()
        size = width * HEIGHT // height, HEIGHT
        shots.append(seen(page).resize(size, Image.Resampling.LANCZOS))
    sheet, left = Image.new("RGBA", (sum(e.width + GAP for e in shots) - GAP, HEIGHT)), 0
    for each in shots:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    sheet.save(DOCS / "screens.webp", quality=85)


def first_evening(browser: Browser, server: Server) -> None:
    page = opened(browser, server.url, 1024, 900)

    def save(name: str) -> None:
        seen(page).save(DOCS / f"pictures/{name}.webp", quality=75)

    def press(*names: str) -> None:
        for name in names:
            page.get_by_role("button", name=name).first.click()

    press("Greed")
    for seat, name in enumerate(("Ann", "Bob"), 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    save("new-game")
    page.set_viewport_size({"width": 1024, "height": 640})
    press("No thanks")
    ticket = server.watcher.cameras.claim("phone")
    frame = deque(demo_until(server, ticket, A_THROW), maxlen=1).pop()
    page.evaluate("localStorage.caller = false")
    save("throw")
    press("Menu", "Camera")
    for step in range(1, 30):
        server.watcher.feed(ticket, frame.picture, frame.time + step / 10)
        page.wait_for_timeout(30)
    save("guide")
    press("No camera", "Done")
    server.table.start(next(islice(games(NAMES[:4]), MOVES // 2, None)))
    page.wait_for_timeout(PAGE_CATCHES_UP)
    press("Mum, round 2")
    save("mend")
    press("Close")
    server.table.start(next(each for each in games(NAMES[:4]) if each.standing.over))
    save("winner")


@click.command()
def main() -> None:
    makers: list[Callable[[Browser, Server], None]] = [animation, three_screens, first_evening]
    with sync_playwright() as playwright:
        for make in makers:
            server = Server(None, "none", 0)
            with playwright.chromium.launch(executable_path=find_chromium(HEADLESS_SHELL)) as its:
                make(its, server)
            server.stop()


if __name__ == "__main__":
    main()
