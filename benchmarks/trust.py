"""Counts how far the evidence can be trusted, on simulated games. See docs/following.md."""

import json
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby, pairwise, permutations, product
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec
import numpy as np

from benchmarks.alignment import paired_turns, turns_of
from benchmarks.films import true_game
from scorekeeper.game.game import Game
from scorekeeper.referee import likelihoods, seats
from scorekeeper.referee.association import SET_ASIDE
from scorekeeper.referee.doubts import Doubt, doubts
from scorekeeper.referee.evidence import Arm, Exit, How, Rest, from_lines
from scorekeeper.referee.likelihoods import HOWS, Trust, logit
from scorekeeper.referee.meanings import ROLLING
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.scene import LONGEST_LANDING, ONE_LANDING
from training.motion import tracked

STORED = Path(likelihoods.__file__).with_name("trust.json")
LATE_BY_HABIT = "two_handfuls", "left_behind", "cocked", "stacked"  # these are for the priors
NO_RIVAL = 0.04  # a share so small that a wrong turn was none of the hypotheses
HABIT_SPAN = 10.0  # seconds

Label = dict[str, Any]
Judged = tuple[float, float, float, bool]  # of a turn: rivals' share, surprise, chance, and truth


class Labelled(NamedTuple):
    """One film."""

    rests: list[tuple[Rest, Label | None]]  # as each was last reported; None if it is no die
    arms: list[Arm]
    exits: list[float]
    throws: list[Label]
    mishaps: list[Label]
    labels: list[Label]  # of every true rest

    @classmethod
    def of(cls, film: Path) -> "Labelled":
        lines = list(from_lines(film.with_suffix(".jsonl").read_bytes()))
        last, truth = {e.id: e for e in lines if isinstance(e, Rest)}, tracked(film).truth
        log = json.loads(film.with_suffix(".json").read_text())
        return cls(
            [(rest, truth.get(rest.id)) for rest in last.values()],
            [line for line in lines if isinstance(line, Arm)],
            [line.time for line in lines if isinstance(line, Exit)],
            log["throws"],
            log["mishaps"],
            log["rests"],
        )

    def moves(self) -> Iterator[tuple[Rest, Rest, How]]:
        """Each two rests of one die that follow each other, and how the second came."""
        by_die = defaultdict(list)
        for rest, label in self.rests:
            if label:
                by_die[label["die"]].append((rest, label["how"]))
        for own in by_die.values():
            for (was, _), (rest, how) in pairwise(own):
                # Turning dice over on purpose is a habit, and no fault of the evidence.
                fiddled = (
                    e["kind"] == "fiddle" and 0 < rest.began - e["time"] < HABIT_SPAN
                    for e in self.mishaps
                )
                if not any(fiddled):
                    yield was, rest, how

    def landings(self) -> Iterator[tuple[Label, list[Rest]]]:
        """Each throw, with the first rest of each of its dice that was seen."""
        for number, throw in enumerate(self.throws):
            stopped = {
                e["die"]: e["time"]
                for e in self.labels
                if (e["role"], e["throw"]) == ("counts", number)
            }
            until = self.throws[number + 1]["released"] if self.throws[number + 1 :] else math.inf
            own = (
                (label["die"], rest)
                for rest, label in reversed(self.rests)
                if label and stopped.get(label["die"], math.inf) - 0.5 < rest.began < until
            )
            if rests := sorted(dict(own).values(), key=lambda rest: rest.began):
                yield throw, rests


def share(outcomes: Iterable[object]) -> float:
    """Laplace's rule, so that nothing is certain."""
    counted = Counter(map(bool, outcomes))
    return (counted[True] + 1) / (counted.total() + 2)


def two_distances(distances: Sequence[float]) -> tuple[tuple[float, float], ...]:
    """The mixture of a near and a far mean under which these are likeliest."""
    far = np.maximum(0.05, distances)

    def fit(parts: tuple[tuple[float, float], ...]) -> float:
        return float(np.log(sum(s * np.exp(-2 * far / m) / m**2 for s, m in parts) + 1e-6).sum())

    grid = product(np.linspace(0.1, 0.9, 9), np.geomspace(0.3, 3, 8), np.geomspace(1, 12, 10))
    return max((((float(s), float(a)), (1 - float(s), float(b))) for s, a, b in grid), key=fit)


def logistic_fit(given: Sequence[Sequence[float]], outcomes: Sequence[bool]) -> list[float]:
    """Weights, and last an offset, by Newton's method with a little shrinkage."""
    x = np.column_stack([given, np.ones(len(given))])
    weights = np.zeros(x.shape[1])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (np.array(outcomes) - chance) - 0.1 * weights
        weights += np.linalg.solve(
            (x.T * chance * (1 - chance)) @ x + 0.1 * np.eye(len(slope)), slope
        )
    return list(weights.tolist())


def counted(films: Sequence[Labelled]) -> dict[str, Any]:
    rests = [each for film in films for each in film.rests]
    dice = [(rest, label) for rest, label in rests if label]
    moves = [each for film in films for each in film.moves()]
    moved = {how: [(was, rest) for was, rest, its in moves if its == how] for how in HOWS[2:]}
    # One that is uncovered far from its last rest has had another between, which nobody saw.
    moved["uncovered"] = [(a, b) for a, b in moved["uncovered"] if math.dist(a.place, b.place) < 1]
    throws = [landed for film in films for _, landed in film.landings()]
    return {
        "how": {how: share(label["how"] == how for _, label in dice) for how in HOWS},
        **_net_errors(throws),
        "turns_over": {how: _turning_over(own, how == "knocked") for how, own in moved.items()},
        "distances": {
            how: two_distances([math.dist(a.place, b.place) for a, b in own])
            for how, own in moved.items()
        },
        "knocked": {
            ending: share(how == "knocked" for was, _, how in moves if was.ending == ending)
            for ending in ("hidden", "lifted", "knocked")
        },
        "real": logistic_fit([[logit(e.real)] for e, _ in rests], [bool(e) for _, e in rests]),
        "lies_badly": {
            doubt: share(
                label["lie"] != "flat"
                for rest, label in dice
                if rest.doubt == doubt and label["role"]
            )
            for doubt in ("cocked", "cut off", "half hidden", "pips disagree", "unclear")
        },
        **_missing(films),
        **_seats(films),
    }


def _turning_over(moves: Sequence[tuple[Rest, Rest]], by_distance: bool) -> list[float]:
    """Near its place, and far off. A die in a hand turns over no oftener for going further."""
    turned = [(math.dist(a.place, b.place) > SET_ASIDE, a.face != b.face) for a, b in moves]
    return [share(e for its, e in turned if its == far or not by_distance) for far in (False, True)]


def _net_errors(throws: Sequence[Sequence[Rest]]) -> dict[str, float]:
    errors = [
        max(([math.log(likelihoods.motion(e)[how]) for e in rests] for how in HOWS[:2]), key=sum)
        for rests in throws
    ]
    pairs = [pair for own in errors for pair in permutations(own, 2)]
    correlation = statistics.correlation(*zip(*pairs, strict=True))
    return {"correlation": correlation}


def _missing(films: Sequence[Labelled]) -> dict[str, float]:
    throws = []  # dice missing from the first landing, and for good; and whether one was seen to go
    for film in films:
        for throw, rests in film.landings():
            during = (e for e in film.mishaps if -HABIT_SPAN < e["time"] - throw["stopped"] < 1)
            if any(each["kind"] in LATE_BY_HABIT for each in during):
                continue
            gaps = (
                i for i, (a, b) in enumerate(pairwise(rests), 1) if b.began - a.began > ONE_LANDING
            )
            first = [
                e for e in rests[: next(gaps, None)] if e.began < rests[0].began + LONGEST_LANDING
            ]
            left = any(-ROLLING < each - rests[0].began < 1 for each in film.exits)
            throws.append(
                (len(throw["faces"]) - len(first), len(throw["faces"]) - len(rests), left)
            )
    return {
        "missing": share(late for late, _, left in throws if not left),
        "missing_after_exit": share(late for late, _, left in throws if left),
        "each_more_missing": share(
            more < late - 1 for late, _, _ in throws for more in range(late)
        ),
        "never_found": share(never for late, never, _ in throws if late),
    }


def _seats(films: Sequence[Labelled]) -> dict[str, object]:
    turns: tuple[list[float], list[float]] = [], []  # between two throws by one arm
    for film in films:
        by_thrower, since = defaultdict(list), -math.inf
        for throw, rests in film.landings():
            by_thrower[throw["thrower"]].append(seats.arm_behind(film.arms, since, rests[0].began))
            since = rests[-1].began + 0.5
        for pair in (pair for own in by_thrower.values() for pair in pairwise(own)):
            for found, a, b in zip(turns, pair[0][:2], pair[1][:2], strict=True):
                found += [abs((a - b + 180) % 360 - 180)] if a is not None and b is not None else []
    spreads = [statistics.median(each) / statistics.NormalDist().inv_cdf(0.75) for each in turns]
    return {"seat_spread": spreads, "seat_misleads": share(e > 3 * spreads[0] for e in turns[0])}


def turn_doubts(film: Path) -> list[Judged]:
    """For each turn, what the referee last had against its score, and whether that was wrong.

    Only the first of a run of wrong turns counts, since the others follow from it.
    """
    true = true_game(film)
    referee, last = Referee(Game.of(true.start)), dict[int, Doubt]()
    lines = from_lines(film.with_suffix(".jsonl").read_bytes())
    for time, together in groupby(lines, lambda line: line.time):
        was = referee.game
        referee.see(time, list(together))
        if referee.game is not was:
            turns = referee.beam[0].game.turns
            found = (e for e in doubts(referee.beam, referee.scene) if e.turn < len(turns))
            last |= {turns[e.turn].throws[0].move.id: e for e in found if turns[e.turn].throws}
    pairs = paired_turns(turns_of(referee.game), turns_of(true))
    wrong = [not (own and its and own.score == its.score) for own, its in pairs]
    return [
        (doubt.share, doubt.surprise, doubt.chance_wrong, is_wrong)
        for (own, _), is_wrong, follows in zip(pairs, wrong, [False, *wrong], strict=False)
        if own and own.throws and not follows and (doubt := last.get(own.throws[0].move.id))
    ]


def calibration(judged: Sequence[Judged]) -> Iterator[str]:
    """A line for each band of the chance of being wrong."""
    chances = [(chance, wrong) for *_, chance, wrong in judged]
    for low, high in pairwise((0, 0.02, 0.1, 0.2, 0.5, 1)):
        band = [each for each in chances if low <= each[0] < high]
        expected, wrong = (sum(each[i] for each in band) for i in (0, 1))
        yield f"{low:.0%} to {high:.0%}: {wrong} of {len(band)} wrong, {expected:.1f} expected"


def _store(counts: dict[str, Any]) -> None:
    trust = json.loads(STORED.read_text()) | _rounded(counts)
    msgspec.convert(trust, Trust)
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(its)}" for name, its in trust.items())
    STORED.write_text(f"{{\n{lines}\n}}\n")


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _rounded(each) for name, each in value.items()}
    return float(f"{value:.3g}") if isinstance(value, float) else list(map(_rounded, value))


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--check", is_flag=True, help="Change nothing. Show how the fit holds on these films."
)
def main(folders: Sequence[Path], check: bool) -> None:
    """Writes the referee's trust.json, from FOLDERS that `python -m training.motion` has read.

    To check it, FOLDERS need only the evidence that `benchmarks.films --evidence` keeps.
    """
    films = [path.with_suffix(".mp4") for each in folders for path in sorted(each.glob("*.jsonl"))]
    if not check:
        _store(counted([Labelled.of(film) for film in films]))
    # Fresh processes, which read what has just been stored.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        judged = [each for found in pool.map(turn_doubts, films) for each in found]
    if not check:
        unrivalled = [each for each in judged if each[0] < NO_RIVAL]
        _store(
            {"none_fits": logistic_fit([e[1:2] for e in unrivalled], [e[3] for e in unrivalled])}
        )
    click.echo("\n".join(calibration(judged)) if check else STORED.read_text())


if __name__ == "__main__":
    main()
