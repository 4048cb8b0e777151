"""The chances of winning: how fast they are solved, and how good the estimate is.

`python -m benchmarks.chances --help` lists the parts. Times are CPU time, on one core.
"""

import resource
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import click
import numpy as np

from benchmarks.timing import spread
from scorekeeper.formats.header import read_setup
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Strength
from scorekeeper.game.standing import Standing
from scorekeeper.rules.points import POINT_UNIT
from scorekeeper.rules.rule_sets import RULE_SETS, Rules
from solver import computer
from solver.chances import ByPlayer, TurnChances, win_chances
from solver.coach import advise
from solver.duel import solve
from solver.forecast import Solutions, none_solved
from solver.review.weighing import weigh
from solver.turns import NUDGE, Floats, turn_solver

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
house_option = click.option("--house", multiple=True, help="Players are called 1, 2, 3...")
games_option = click.option("--games", default=40)
players_option = click.option("--players", default=3)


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
        for game in playing(start, [Strength.HARD] * 2, seed, solutions):
            exact, estimate = (win_chances(game, each) for each in (solutions, none_solved))
            if exact and estimate:
                errors.append(estimate.of[game.turn.player] - exact.of[game.turn.player])
    report_errors(np.array(errors))
    answers(start, solutions)


@main.command()
@rules_argument
@click.option("--target", default=1500)
def three(key: str, target: int) -> None:
    """Holds the estimate against a small game for three that is solved exactly."""
    plain = {"meld": "0", "springboard": "no", "ending": "at once", "target": str(target)}
    start = new_game(key, 3, [f"{name}: {value}" for name, value in plain.items()])
    exact = solve_three(start.rules)
    cases = np.random.default_rng(0).integers(len(exact), size=(1000, 3))
    errors = [chances_at(start, e * POINT_UNIT, none_solved) - exact[tuple(e)] for e in cases]
    report_errors(np.array(errors))


@main.command()
@rules_argument
@players_option
@games_option
@house_option
@click.option("--first-seed", default=0)
def calibration(
    key: str, players: int, games: int, house: tuple[str, ...], first_seed: int
) -> None:
    """Whether those who are given a chance win so often, when all play to win by the estimate."""
    start, rows = new_game(key, players, house), []
    for seed in range(games):
        game, turns = weighed(start, [Strength.HARD] * players, first_seed + seed)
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


@main.command()
@rules_argument
@players_option
@games_option
@click.option("--strength", type=click.Choice(Strength, case_sensitive=False), default="hard")
def edge(key: str, players: int, games: int, strength: Strength) -> None:
    """How often one computer wins, from each seat in turn, among others who play for points."""
    start, wins, adjusted = new_game(key, players), 0, []
    for seed in range(games):
        strengths, own = [Strength.MEDIUM] * players, start.setup.players[seed % players].id
        strengths[seed % players] = strength
        game, turns = weighed(start, strengths, seed)
        wins += own in game.standing.winners
        # The seats' own advantages cancel over a whole number of rounds.
        adjusted.append(less_luck(game, turns, own)[0] - turns[0].start[own] + 1 / players)
    error = 1.96 * statistics.stdev(adjusted) / games**0.5
    click.echo(f"A fair share is {1 / players:.1%}. It won {wins} of {games} games;")
    click.echo(f"with luck taken out, {statistics.fmean(adjusted):.1%} ± {100 * error:.1f}")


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


def playing(
    game: Game, strengths: Sequence[Strength], seed: int, solutions: Solutions
) -> Iterator[Game]:
    """The game after each turn."""
    while not game.standing.over:
        game = computer.step(game, strengths[game.turn.player - 1], f"game {seed}", solutions)
        if game.turns[-1].ending:
            yield game


def weighed(game: Game, strengths: Sequence[Strength], seed: int) -> tuple[Game, list[Lucky]]:
    """Each turn is weighed as it ends, while its forecast is still at hand."""
    turns = []
    for game in playing(game, strengths, seed, none_solved):  # noqa: B020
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


def solve_three(rules: Rules) -> Floats:
    """By the totals from the mover's on, and the player. For no meld, springboard or last round."""
    solver, target = turn_solver(rules), rules.target // POINT_UNIT
    starts = np.zeros((target, target, 2 * target + 1, 3))
    starts[:, :, :target], starts[:, :, target:, 2] = 1 / 3, 1
    cases, stakes = np.array(list(product(range(target), repeat=3))), np.arange(target + 1)[:, None]
    mix = np.array([[1, 1], [0, NUDGE], [0, 0]])
    for level in reversed(range(3 * target - 2)):
        a, b, c = cases[cases.sum(1) == level].T
        bank = (np.roll(starts[b, c, a + stakes], 1, -1) @ mix).reshape(len(stakes), 1, -1)
        for _ in range(30):
            farkle = (np.roll(starts[b, c, a], 1, -1) @ mix).ravel()
            own, nudged = solver.solve(bank, farkle)[0, solver.fresh].reshape(-1, 2).T
            second, was = (nudged - own) / NUDGE, starts[a, b, c]
            starts[a, b, c] = np.column_stack([own, second, 1 - own - second])
            if abs(starts[a, b, c] - was).max() < 1e-3:
                break
    return starts[:, :, :target]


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
