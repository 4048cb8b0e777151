"""The chances of winning: how fast they are solved, and how good the estimate is.

`python -m benchmarks.chances --help` lists the parts. Times are CPU time, on one core.
"""

import resource
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import click
import numpy as np

from benchmarks.timing import spread
from scorekeeper.formats.header import read_setup
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Strength
from scorekeeper.game.standing import Standing
from scorekeeper.rules.rule_sets import RULE_SETS
from solver import computer
from solver.chances import ByPlayer, TurnChances, win_chances
from solver.coach import advise
from solver.duel import solve
from solver.forecast import Solutions, none_solved
from solver.review.weighing import weigh
from solver.turns import Floats

# From a solver in C that shares nothing with this one.
TOTALS = (0, 0), (0, 2000), (5000, 5000), (6000, 8000), (9000, 9500)
KNOWN = {
    "basic": (0.536953, 0.220077, 0.551416, 0.099213, 0.391743),
    "greed": (0.539656, 0.217627, 0.547736, 0.101984, 0.401428),
    "farkle": (0.528705, 0.310878, 0.539958, 0.214129, 0.431723),
}
BINS = 0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001

main = click.Group(help=__doc__)
rules_argument = click.argument("key", type=click.Choice(list(RULE_SETS)))
games_option = click.option("--games", default=40)


@main.command()
@rules_argument
@games_option
def duel(key: str, games: int) -> None:
    """Solves a rule set for two, and holds the estimate against it in seeded games."""
    start, solutions, began = new_game(key, 2), cache(solve), time.process_time()
    first = chances_at(start, (0, 0), solutions)[0]
    seconds, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    click.echo(
        f"Solved in {seconds:.1f} s and {peak / 1024:.0f} MB. The first seat has {first:.6f}"
    )
    if key in KNOWN:
        found = [chances_at(start, each, solutions)[0] for each in TOTALS]
        click.echo(f"From the known figures by {abs(np.subtract(found, KNOWN[key])).max():.6f}")
    errors = []
    for seed in range(games):
        for game in playing(start, seed, solutions):
            exact, estimate = (win_chances(game, each) for each in (solutions, none_solved))
            if exact and estimate:
                errors.append(estimate.of[game.turn.player] - exact.of[game.turn.player])
    report_errors(np.array(errors))
    answers(start, solutions)


@main.command()
@rules_argument
@click.option("--players", default=3)
@games_option
@click.option("--house", multiple=True, help="Players are called 1, 2, 3...")
@click.option("--first-seed", default=0)
def calibration(
    key: str, players: int, games: int, house: tuple[str, ...], first_seed: int
) -> None:
    """Whether those who are given a chance win so often, when all play to win by the estimate."""
    start, rows = new_game(key, players, house), []
    for seed in range(games):
        game, turns = weighed(start, first_seed + seed)
        for side in dict.fromkeys(map(game.setup.side, game.standing.totals)):
            results = less_luck(game, turns, side[0])
            rows += [(seed, e.start[side[0]], its) for e, its in zip(turns, results, strict=True)]
    seeds, given, won = np.array(rows).T
    for low, high in pairwise(BINS):
        inside = (low <= given) & (given < high)
        gaps, counts = (
            np.bincount(seeds[inside].astype(int), e) for e in ((won - given)[inside], None)
        )
        gap = gaps.sum() / counts.sum()
        error = np.sqrt(((gaps - gap * counts) ** 2).sum()) / counts.sum()  # games are the samples
        mean = given[inside].mean()
        click.echo(f"Given {mean:6.1%}: won {100 * gap:+.1f} ± {196 * error:.1f} points more")
    answers(start, none_solved)


class Lucky(NamedTuple):
    """The chances as a turn began, and what its throws added."""

    start: ByPlayer
    luck: ByPlayer


def new_game(key: str, players: int, house: Sequence[str] = ()) -> Game:
    lines = {name: value for name, _, value in (each.partition(": ") for each in house)}
    return Game.of(read_setup(RULE_SETS[key], map(str, range(1, players + 1)), lines))


def chances_at(game: Game, totals: Sequence[int], solutions: Solutions) -> Floats:
    by_player = {e: int(its) for e, its in zip(game.standing.totals, totals, strict=True)}
    melded = frozenset(each for each, total in by_player.items() if total)
    standing: Standing = replace(game.standing, totals=by_player, melded=melded)
    return TurnChances(standing, standing.open_turn(standing.due), solutions).now()


def playing(game: Game, seed: int, solutions: Solutions) -> Iterator[Game]:
    """The game after each turn, when everyone plays to win."""
    while not game.standing.over:
        game = computer.step(game, Strength.HARD, f"game {seed}", solutions)
        if game.turns[-1].ending:
            yield game


def weighed(game: Game, seed: int) -> tuple[Game, list[Lucky]]:
    """Each turn is weighed as it ends, while its forecast is still at hand."""
    turns = []
    for game in playing(game, seed, none_solved):  # noqa: B020
        turn, chances = (
            game.turns[-1],
            TurnChances(game.standings_before[-1], game.turns[-1], none_solved),
        )
        start, luck = chances.openings()[0].worths, np.sum(weigh(turn, chances).luck, 0)
        turns.append(Lucky(chances.by_player(start), chances.by_player(luck)))
    return game, turns


def less_luck(game: Game, turns: Sequence[Lucky], player: PlayerId) -> Floats:
    """From each turn on: the result, less the luck still to come.

    A throw's luck averages nothing whatever the estimate's errors, since it is measured from the
    mean over all throws. So this has the mean of the result, with far less noise.
    """
    luck = np.array([each.luck[player] for each in turns])
    results: Floats = (player in game.standing.winners) - luck[::-1].cumsum()[::-1]
    return results


def report_errors(errors: Floats) -> None:
    mean, most = 100 * abs(errors).mean(), 100 * abs(errors).max()
    usual = 100 * np.quantile(abs(errors), 0.95)
    click.echo(f"Of {errors.size:,} estimates: out by {mean:.1f} points on average,")
    click.echo(f"by under {usual:.1f} in 95%, and by {most:.1f} at most")


def answers(game: Game, solutions: Solutions) -> None:
    """The chances and the coach together, after each move of a game."""
    times = []
    while not game.standing.over:
        game, began = computer.step(game, Strength.MEDIUM, "timed", solutions), time.process_time()
        win_chances(game, solutions)
        advise(game, solutions)
        times.append(time.process_time() - began)
    click.echo(f"An answer: {spread(times)}")


if __name__ == "__main__":
    main()
