"""Live play at 1280x720: the wait for a throw, the cost of watching, and memory over time."""

import itertools
import os
import pickle
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from benchmarks.chromium import find_chromium
from benchmarks.timing import spread
from scorekeeper import read_sheet
from scorekeeper.game.game import Game
from scorekeeper.referee.evidence import from_values
from vision.reading.layout import Picture
from vision.sources.video import Video
from web.camera.loop import CameraLoop
from web.camera.messages import BrowserFrame, ChosenSource, Orders
from web.camera.status import SourceKind
from web.demo import DEMO
from web.saving.autosave import Autosave
from web.server import Server
from web.table.table import Table

SIZE = 1280, 720
RATE = 15
USUAL_GAME = 160  # throws
THROWS_A_SHOWING = 6
# Notes the time of the first frame that is painted with each new throw on it.
WATCH_THE_PAGE = """() => {
  window.shown = [];
  const [seen, note] = [new WeakSet(), () => shown.push(Date.now() / 1000)];
  new MutationObserver(() => {
    const thrown = document.querySelector(".last .throw");
    if (thrown && !seen.has(thrown)) requestAnimationFrame(note);
    if (thrown) seen.add(thrown);
  }).observe(document.getElementById("page"), { childList: true, subtree: true });
}"""


def demo_frames() -> list[Picture]:
    return [frame.picture for frame in Video(DEMO / "game.mp4").frames()]


def enlarged(picture: Picture) -> Picture:
    return np.asarray(cv2.resize(picture, SIZE), np.uint8)


def moving(frames: list[Picture]) -> list[bool]:
    """Whether each frame differs from the one before by more than the codec's flicker."""
    steps = (np.count_nonzero(cv2.absdiff(a, b) > 40) for a, b in itertools.pairwise(frames))
    return [False, *(int(step) > 20 for step in steps)]


def lively(frames: list[Picture]) -> list[Picture]:
    """Without the stretches in which nothing moves."""
    stirs = moving(frames)
    return [frame for i, frame in enumerate(frames) if any(stirs[max(0, i - 9) : i + 1]) or i < 9]


def table_with_a_game() -> tuple[Server, str]:
    server = Server(None, "none", 0)
    begin(server)
    return server, server.watcher.cameras.claim("browser")


def begin(server: Server) -> None:
    server.table.start(Game.of(read_sheet((DEMO / "game.txt").read_bytes()).start))


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--showings", default=3, help="Of the demo's film.")
def wait(showings: int) -> None:
    """From the frame in which the last die stops to Chromium painting the throw."""
    from playwright.sync_api import sync_playwright

    frames, (server, ticket) = demo_frames(), table_with_a_game()
    stirs, moved, shown = moving(frames), list[float](), list[float]()
    server.watcher.feed(ticket, enlarged(frames[0]), time.time())  # once its process has started
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.goto(server.url)
        page.wait_for_selector("#bank")
        page.evaluate(WATCH_THE_PAGE)
        for _ in range(showings):
            begin(server)
            start = time.time()
            for number, frame in enumerate(frames):
                picture, due = enlarged(frame), start + number / RATE
                time.sleep(max(0, due - time.time()))
                server.watcher.feed(ticket, picture, due)
                moved += [due] * stirs[number]
            # The winner's screen paints the last throw once more.
            shown += page.evaluate("shown.splice(0)")[:THROWS_A_SHOWING]
    server.stop()
    waits = [at - max(stop for stop in moved if stop < at) for at in shown]
    thrown = showings * THROWS_A_SHOWING
    click.echo(f"{len(waits)} throws shown of {thrown}: {spread(waits)}")


def share_of_a_core(pictures: Iterator[Picture], *spans: int) -> float:
    """Over the last span of seconds, at 30 frames a second: all that follows decoding."""
    cv2.setNumThreads(1)
    loop, table, share = CameraLoop(), Table(Autosave(None)), 0.0
    loop.follow(Orders(ChosenSource(SourceKind.BROWSER), run=1, began=time.time()))
    table.start(Game.of(read_sheet((DEMO / "game.txt").read_bytes()).start))
    for seconds in spans:
        start, cpu = time.monotonic(), time.process_time()
        for number in range(seconds * 30):
            threading.Event().wait(start + number / 30 - time.monotonic())
            loop.put(BrowserFrame(next(pictures), start + number / 30, time.time()))
            if (report := loop.advance()) and report.time is not None:
                report = pickle.loads(pickle.dumps(report))  # as between the two processes
                with table.playing() as play:
                    play.see(report.time, [from_values(line) for line in report.evidence])
        share = (time.process_time() - cpu) / seconds
    return share


@main.command()
def still() -> None:
    """Six dice at rest, under a noisy camera."""
    frame, noise = enlarged(demo_frames()[4 * RATE]), np.random.default_rng(0)
    noisy = [(frame + noise.normal(0, 3, frame.shape)).clip(0, 255) for _ in range(7)]
    pictures = itertools.cycle([each.astype(np.uint8) for each in noisy])
    click.echo(f"A still table costs {share_of_a_core(pictures, 3, 20):.1%} of one core")


@main.command()
def busy() -> None:
    """The demo's game at twice its pace, so that something is moving nearly all the time."""
    pictures = [enlarged(frame) for frame in lively(demo_frames())]
    share = share_of_a_core(iter(pictures), len(pictures) // 30)
    click.echo(f"Busy play costs {share:.1%} of one core")


@main.command()
@click.option("--games", default=10, help=f"Of {USUAL_GAME} throws.")
def memory(games: int) -> None:
    """One long game, from the demo's film over and over, as fast as it can be read. Linux only."""
    frames = demo_frames()
    busy, clock = lively(frames), itertools.count(0, 1 / RATE)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), "none", 0)
        server.table.start(read_sheet("rules: farkle\nplayers: A, B, C, D\ntarget: 100000"))
        ticket = server.watcher.cameras.claim("browser")
        for game in range(1, games + 1):
            for frame in busy * round(USUAL_GAME / THROWS_A_SHOWING):
                server.watcher.feed(ticket, frame, next(clock))
            child = server.watcher.supervisor.process and server.watcher.supervisor.process.pid
            sizes = (Path(f"/proc/{each}/statm").read_text().split()[1] for each in ("self", child))
            pages = sum(map(int, sizes))
            megabytes = (pages * os.sysconf("SC_PAGE_SIZE") - sum(f.nbytes for f in frames)) / 2**20
            saved = server.table.now.saved
            moves = len(saved.game.moves) if saved else 0
            click.echo(f"After {game} games' worth, {moves} moves: {megabytes:.0f} MB")
        server.stop()


if __name__ == "__main__":
    main()
