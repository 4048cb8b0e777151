"""Fits the weights of the referee's evidence together, so that the true game is likeliest."""

import json
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from benchmarks.alignment import paired_turns, turns_of
from benchmarks.films import (
    Entry,
    entries,
    evidence_option,
    films_in,
    played,
    rest_times,
    true_game,
)
from scorekeeper.referee.asking.asked import Asked
from scorekeeper.referee.asking.doubts import Doubt, doubts
from scorekeeper.referee.decoding import likelihoods
from scorekeeper.referee.decoding.likelihoods import WEIGHTS, Signs
from scorekeeper.rules.scoring import UNSEEN, without
from web.saving.autosave import Autosave
from web.table.table import Table
from web.watching.playback import unattended

Floats = NDArray[np.float64]

STORED = Path(likelihoods.__file__).with_name("trust.json")
AFTER_A_THROW = 0.8  # seconds, at which the beam is looked at
NO_RIVAL = 0.04  # a share so small that a wrong turn was none of the hypotheses
CHANCES = Signs._fields.index("throws")  # so many of the signs are those
SHRINKAGE = 4.0  # towards taking each chance at its word, and adding nothing to the priors


class Choice(NamedTuple):
    """Rivals, of which one or more is true."""

    odds: Floats  # their logarithms, as things stand
    signs: Floats
    true: NDArray[np.bool_]


class Judged(NamedTuple):
    """What the referee last had against one turn's score."""

    share: float
    chance: float
    wrong: bool


def followed(evidence: Path | None, film: Path) -> tuple[list[Choice], list[Judged]]:
    """Plays a film with no taps. Gives the beam after each throw, and the doubt about each turn."""
    true, table, game = true_game(film), Table(Autosave(None)), None
    throws, times = list(entries(true).values()), rest_times(film)
    choices, last, passed = list[Choice](), dict[int, Doubt](), 0
    for shown in unattended(table, played(table, film, evidence), Asked()):
        assert table.play
        referee = table.play.referee
        if passed < len(times) and referee.now > times[passed] + AFTER_A_THROW:
            passed, beam = passed + 1, referee.beam
            own = [list(entries(each.game).values()) for each in beam]
            right = np.array([each == throws[:passed][-len(each) :] for each in own])
            if not right.any():
                right = np.array([_agree(each, throws[:passed]) for each in own])
            if 0 < right.sum() < len(beam):
                signs = np.array([each.signs for each in beam])
                choices.append(Choice(np.log([e.weight for e in beam]), signs - signs[0], right))
        if shown is not game:
            game, turns = shown, referee.beam[0].game.turns
            found = (e for e in doubts(referee.beam, referee.scene) if e.turn < len(turns))
            last |= {turns[e.turn].throws[0].move.id: e for e in found if turns[e.turn].throws}
    pairs = paired_turns(turns_of(game or true), turns_of(true))
    wrong = [not (own and its and own.score == its.score) for own, its in pairs]
    # Only the first of a run of wrong turns counts, since the others follow from it.
    return choices, [
        Judged(doubt.share, doubt.chance_wrong, is_wrong)
        for (own, _), is_wrong, follows in zip(pairs, wrong, [False, *wrong], strict=False)
        if own and own.throws and not follows and (doubt := last.get(own.throws[0].move.id))
    ]


def _agree(own: Sequence[Entry], true: Sequence[Entry]) -> bool:
    """Whether the open throws are the last true ones. A die that is unseen may show any face."""
    return 0 < len(own) <= len(true) and all(
        (a[0], len(a[1]), a[2]) == (b[0], len(b[1]), b[2]) and set(without(a[1], b[1])) <= {UNSEEN}
        for a, b in zip(own, true[-len(own) :], strict=True)
    )


def fitted(choices: Sequence[Choice]) -> Floats:
    """What to add to each sign's weight to make the true rivals likeliest, by Newton's method."""
    change = np.zeros(len(WEIGHTS))
    # No evidence may count for more than it claims, since real tables are less like the renders.
    is_chance = np.arange(len(WEIGHTS)) < CHANCES
    plain = is_chance - np.array(WEIGHTS)
    room = np.where(is_chance, plain, np.inf)
    for _ in range(40):
        slope, bend = SHRINKAGE * (plain - change), SHRINKAGE * np.eye(len(change))
        for odds, signs, true in choices:
            chances = np.exp((odds := odds + signs @ change) - odds.max())
            centred = signs - chances @ signs / chances.sum()
            slope += chances[true] @ centred[true] / chances[true].sum()
            bend += (centred.T * chances) @ centred / chances.sum()
        free = (change < room) | (slope < 0)
        change[free] += np.linalg.solve(bend[free][:, free], slope[free]).clip(-1, 1) / 2
        change = np.minimum(change, room)
    return change


def calibration(judged: Sequence[Judged]) -> Iterator[str]:
    """A line for each band of the chance of being wrong."""
    for low, high in pairwise((0, 0.02, 0.1, 0.2, 0.5, 1)):
        band = [each for each in judged if low <= each.chance < high]
        expected, wrong = sum(each.chance for each in band), sum(each.wrong for each in band)
        yield f"{low:.0%} to {high:.0%}: {wrong} of {len(band)} wrong, {expected:.1f} expected"


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@evidence_option
@click.option(
    "--check", is_flag=True, help="Change nothing. Show how the fit holds on these films."
)
def main(folder: Path, evidence: Path | None, check: bool) -> None:
    """Writes the referee's trust.json, from a FOLDER of films that the nets never saw."""
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        films = list(pool.map(partial(followed, evidence), films_in(folder)))
    choices = [each for own, _ in films for each in own]
    judged = [each for _, own in films for each in own]
    click.echo("\n".join(calibration(judged)))
    if not check:
        weights = (np.array(WEIGHTS) + fitted(choices)).round(2).tolist()
        lone = round(statistics.fmean(each.wrong for each in judged if each.share < NO_RIVAL), 3)
        trust = {"weights": Signs(*weights)._asdict(), "none_fits": lone}
        STORED.write_text(json.dumps(trust, indent=2) + "\n")
        click.echo(json.dumps(trust))


if __name__ == "__main__":
    main()
