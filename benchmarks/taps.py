"""From a tap to Chromium painting what it did, early and late in a game of seven."""

from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.chromium import HEADLESS_SHELL, find_chromium
from benchmarks.timing import spread
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.house_rules import with_house_rules
from scorekeeper.rules.rule_sets import GREED
from tests.support import robots
from web.server import Server

NAMES = "Mum", "Dad", "Ann", "Bob", "Cy", "Di", "Gran"
MOVES = 30, 1000
TIMES = 20
PAUSE = 700  # milliseconds, or the page takes two taps for a double one
# Settles with the seconds from the next click to the first frame in which this part has changed.
STOPWATCH = """(part) => {
  const text = () => [...document.querySelectorAll(part)].map((e) => e.textContent).join();
  const was = text();
  window.timed = new Promise((done) => addEventListener("click", ({ timeStamp }) => {
    const look = () => text() === was ? requestAnimationFrame(look)
      : done((performance.now() - timeStamp) / 1000);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def timed(page: Page, button: Locator, part: str) -> float:
    page.wait_for_timeout(PAUSE)
    page.evaluate(STOPWATCH, part)
    button.click()
    return float(page.evaluate("timed"))


def measure(page: Page) -> dict[str, list[float]]:
    def named(name: str) -> Locator:
        within = page.locator("dialog, #page:not(:has(dialog))")
        return within.get_by_role("button", name=name, exact=True)

    times: dict[str, list[float]] = {"A digit": [], "Bank": [], "A score": [], "Save": []}
    for turn in range(TIMES):
        times["A digit"].append(timed(page, named("6"), "output"))
        named("00").click()
        times["Bank"].append(timed(page, page.locator("#bank"), ".total"))
        oldest = page.locator("button.cell").first
        times["A score"].append(timed(page, oldest, "#sheet-title"))
        page.wait_for_timeout(PAUSE)
        page.keyboard.type(str(5000 + 50 * turn))
        times["Save"].append(timed(page, named("Save"), ".total"))
    return times


@click.command()
def main() -> None:
    start = Game.of(set_up(with_house_rules(GREED, {"target": "100000"}), NAMES))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), "none", 0)
        browser = playwright.chromium.launch(executable_path=find_chromium(HEADLESS_SHELL))
        for moves in MOVES:
            games = islice(robots.playing(start, Random(1)), moves, None)
            game = next(each for each in games if not each.turn.begun)
            server.table.start(game)
            page = browser.new_page(viewport={"width": 390, "height": 664})
            page.goto(server.url)
            for tap, times in measure(page).items():
                click.echo(f"After {len(game.turns)} turns. {tap}: {spread(times)}")
            page.close()
        server.stop()


if __name__ == "__main__":
    main()
