"""Makes the README's picture: one game of seven, on a laptop, a phone and the TV."""

import io
from itertools import islice
from pathlib import Path
from random import Random

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.chromium import HEADLESS_SHELL, find_chromium
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import GREED
from tests.support import robots
from tests.support.client import Client
from web.server import Server

FILE = Path(__file__).parents[1] / "docs/screens.webp"
NAMES = "Mum", "Dad", "Ann", "Bob", "Cy", "Di", "Gran"
SCREENS = ("", 1366, 768), ("", 390, 664), ("tv", 1920, 1080)
MOVES = 120  # at least, and then on to a throw that scores
HEIGHT, GAP = 450, 16  # pixels


@click.command()
def main() -> None:
    games = islice(robots.playing(Game.of(set_up(GREED, NAMES)), Random(1)), MOVES, None)
    server, shots = Server(None, "none", 0), []
    server.table.start(next(game for game in games if len(game.turn.throws) > 1))
    Client(server.port).ask("/api/chances", {"on": True})
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(HEADLESS_SHELL))
        for path, width, height in SCREENS:
            page = browser.new_page(viewport={"width": width, "height": height})
            page.emulate_media(reduced_motion="reduce")
            page.goto(server.url + path)
            page.get_by_text("%").first.wait_for()
            shot = Image.open(io.BytesIO(page.screenshot()))
            shots.append(shot.resize((width * HEIGHT // height, HEIGHT), Image.Resampling.LANCZOS))
    server.stop()
    sheet, left = Image.new("RGBA", (sum(e.width + GAP for e in shots) - GAP, HEIGHT)), 0
    for each in shots:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    sheet.save(FILE, quality=85)


if __name__ == "__main__":
    main()
