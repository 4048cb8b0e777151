"""The server and the game: starting, many screens, a long history, the odds, and long sheets."""

import queue
import subprocess
import tempfile
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from http.client import HTTPException
from pathlib import Path
from random import Random
from signal import SIGINT

import click

from benchmarks.kills import next_step
from benchmarks.timing import seconds, spread
from scorekeeper import read_sheet
from scorekeeper.rules.rule_sets import GREED, RULE_SETS
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import Store
from solver.coach import best_plays
from solver.points import for_points, mean_points
from tests.support import robots
from tests.support.client import Client
from tests.support.program import running

SCREENS = 12
MOVES = 200
STORED_GAMES = 2000
PAGE = Path(__file__).parents[1] / "web/page"


def screens(folder: Path) -> None:
    started = time.perf_counter()
    with running(folder) as (process, host):
        host.ask("/")
        click.echo(f"The page answers {time.perf_counter() - started:.2f} s after the command")
        game, chance, times = host.start(target="100000"), Random(1), []
        arrivals: queue.Queue[int] = queue.Queue()
        for _ in range(SCREENS):
            threading.Thread(target=_screen, args=(host, arrivals), daemon=True).start()
        for _ in range(MOVES + 1):
            for _ in range(SCREENS):
                while arrivals.get(timeout=10) != game["revision"]:
                    pass
            times.append(time.perf_counter() - started)
            started, game = time.perf_counter(), next_step(host, game, chance)
        click.echo(f"A move reaches {SCREENS} screens: {spread(times[1:])}")
        process.send_signal(SIGINT)
        with suppress(subprocess.TimeoutExpired):
            click.echo(f"Ctrl-C stops it in {seconds(partial(process.wait, 10)):.2f} s")
    sent = (file for file in PAGE.rglob("*.*") if file.suffix != ".ts")
    click.echo(f"The page is {sum(file.stat().st_size for file in sent) / 1000:.0f} kB")


def _screen(host: Client, arrivals: queue.Queue[int]) -> None:
    with suppress(OSError, HTTPException):
        for state in host.stream():
            arrivals.put(state["game"]["revision"])


def history(folder: Path) -> None:
    games = [robots.whole_game(seed) for seed in range(10)]
    for stored in (0, STORED_GAMES):
        with closing(Store(folder)) as store:
            for game in games * (stored // len(games)):
                store.save(SavedGame.begin(game.start).edited(game))
        with running(folder) as (_, host):
            opening = [seconds(partial(host.ask, "/api/games")) for _ in range(20)]
            nights = [seconds(partial(host.ask, "/api/nights?period=all")) for _ in range(20)]
            shown, chance, moves = host.start(target="100000"), Random(1), []
            for _ in range(MOVES):
                started, shown = time.perf_counter(), next_step(host, shown, chance)
                moves.append(time.perf_counter() - started)
        click.echo(f"With {stored} games, the history: {spread(opening)}; a move: {spread(moves)}")
        click.echo(f"With {stored} games, the records: {spread(nights)}")


def solving() -> None:
    unsolved = (replace(rules, name="New") for rules in RULE_SETS.values())
    slowest = max(seconds(partial(mean_points, rules, rules.meld)) for rules in unsolved)
    adding = replace(RULE_SETS["farkle"], add_to_triples=True)
    added = seconds(partial(mean_points, adding, adding.meld))
    click.echo(f"A new rule set is solved in {slowest:.2f} s at most; added triples {added:.2f} s")
    states = list(robots.playing(robots.new_game(RULE_SETS["farkle"]), Random(1)))
    for _ in range(2):  # the first pass solves the tables
        times = [seconds(partial(best_plays, game, for_points)) for game in states]
    click.echo(f"Advice: {spread(times)}")


def replaying() -> None:
    for turns in (1000, 10_000):
        sheet = f"rules: {GREED.key}\nplayers: A, B\n" + "roll 123466\nroll 23466\n" * turns
        best = min(seconds(partial(read_sheet, sheet)) for _ in range(3))
        click.echo(f"Replaying {turns * 2:,} moves: {best:.2f} s")


if __name__ == "__main__":
    for measure in (screens, history):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch))
    solving()
    replaying()
