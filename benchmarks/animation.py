"""Makes the README's animation: the real page, as it follows a few seconds of the demo's film."""

import io
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.chromium import HEADLESS_SHELL, find_chromium
from scorekeeper import read_sheet
from scorekeeper.game.game import Game
from vision.sources.video import Video
from web.demo import DEMO
from web.server import Server

FILE = Path(__file__).parents[1] / "docs/demo.webp"
START, END = 45.2, 53.4  # seconds of the film: a throw, a meld and a springboard
SIZE = 960, 600
LAST_HELD = 1500  # milliseconds
PAGE_CATCHES_UP = 300  # milliseconds


@click.command()
def main() -> None:
    server, shots = Server(None, "none", 0), []
    ticket = server.watcher.cameras.claim("phone")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(HEADLESS_SHELL))
        page = browser.new_page(
            viewport={"width": SIZE[0], "height": SIZE[1]}, reduced_motion="reduce"
        )
        page.goto(server.url)
        for frame in Video(DEMO / "game.mp4").frames():
            if frame.number == 1:  # once the camera's process has started
                server.table.start(Game.of(read_sheet((DEMO / "game.txt").read_bytes()).start))
            if frame.time < END:
                server.watcher.feed(ticket, frame.picture, frame.time)
            if START <= frame.time < END:
                page.wait_for_timeout(PAGE_CATCHES_UP)
                shots.append(Image.open(io.BytesIO(page.screenshot())))
    server.stop()
    lengths = [round(1000 * (END - START) / len(shots))] * (len(shots) - 1) + [LAST_HELD]
    shots[0].save(
        FILE, save_all=True, append_images=shots[1:], duration=lengths, quality=65, kmax=0
    )
    click.echo(f"Wrote {FILE.name}: {FILE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
