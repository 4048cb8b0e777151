"""`farklecam watch`: referees a recorded game."""

from __future__ import annotations

import sys
import zipfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper import read_sheet, write_sheet
from scorekeeper.errors import Refused
from scorekeeper.formats.header import read_setup
from scorekeeper.formats.parsing import doubts_about_names, read_names
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup, set_up
from scorekeeper.rules.rule_sets import RULE_SETS
from web.cli.common import (
    NO_THROW,
    chosen_rules,
    house_lines,
    house_option,
    plain_errors,
    warn,
    wrong_call,
)

if TYPE_CHECKING:
    from web.table.table import Table


@click.command()
@click.argument("film", metavar="VIDEO", type=click.Path(path_type=Path))
@click.option("--rules", metavar="KEY", help=f"{', '.join(RULE_SETS)}.")
@house_option
@click.option("--players", metavar="A,B", help="The names, in playing order.")
@click.option("--pictures", is_flag=True, help="Track a report's pictures again.")
@click.option(
    "--save-evidence",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write what was seen, as JSON lines.",
)
def watch(
    film: Path,
    rules: str | None,
    house: tuple[str, ...],
    players: str | None,
    pictures: bool,
    save_evidence: Path | None,
) -> None:
    """Referee a recorded game, and print its scoresheet.

    VIDEO may also be saved evidence (.jsonl), or the zip from "Report a misread", which knows its
    own rules and players.
    """
    setup = (
        _setup(rules, house, players) if rules or players or house or not _is_report(film) else None
    )
    if pictures and not _is_report(film):
        raise click.UsageError("--pictures is for the zip from 'Report a misread'.")

    from scorekeeper.referee.asking.asked import Asked
    from web.saving.autosave import Autosave
    from web.table.evidence_log import as_json_lines
    from web.table.table import Table
    from web.watching.playback import unattended

    table, asked = Table(Autosave(None)), Asked()
    with plain_errors(f"cannot read {click.format_filename(film)}"):
        deque(unattended(table, _played(table, setup, film, pictures), asked), maxlen=0)
    with table.playing() as play:
        game, evidence = play.saved.game, play.evidence
    click.echo(write_sheet(game, asked.remarks(game)).encode(), nl=False)
    if save_evidence:
        try:
            with save_evidence.open("xb") as file:
                file.write(as_json_lines(evidence))
        except OSError as error:
            advice = "Give --save-evidence another name."
            raise click.ClickException(
                f"cannot save {save_evidence}: {error.strerror}. {advice}"
            ) from None


def _setup(rules: str | None, house: tuple[str, ...], players: str | None) -> Setup:
    if rules is None or players is None:
        raise click.UsageError(f"Missing option '--{'rules' if rules is None else 'players'}'.")
    chosen = chosen_rules(rules, house)
    with wrong_call("--players"):
        names = [each.name for each in set_up(chosen, read_names(players)).players]
    for doubt in doubts_about_names(players):
        click.echo(f"Warning: {doubt}", err=True)
    with wrong_call("--house"):
        return read_setup(chosen, names, house_lines(house))


def _is_report(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)


def _played(table: Table, setup: Setup | None, path: Path, pictures: bool) -> Iterator[float]:
    """Starts a game on the table, and plays the file into it. Yields as its time passes."""
    from scorekeeper.referee.evidence import from_lines
    from vision import Unreadable
    from web.camera.misread_report import MOST_BYTES, read_report
    from web.watching.playback import play_evidence, play_pictures

    report = read_report(path) if _is_report(path) and path.is_file() else None
    if start := setup or (report and read_sheet(report.sheet).start):
        table.start(Game.of(start))
    try:
        if report and pictures:
            yield from play_pictures(table, report)
        elif report:
            yield from play_evidence(table, from_lines(report.evidence))
        elif path.suffix.lower() == ".jsonl" and path.is_file():
            if path.stat().st_size > MOST_BYTES:
                raise Refused(f"it is over {MOST_BYTES // 10**6} MB, which no game's evidence is.")
            yield from play_evidence(table, from_lines(path.read_bytes()))
        else:
            yield from _watched(table, path)
    except (Unreadable, OSError) as why:
        raise Refused(str(why)) from None


def _watched(table: Table, path: Path) -> Iterator[float]:
    from scorekeeper.referee.evidence import Rest
    from vision.sources.tiny_dice import too_small
    from vision.sources.video import Video
    from web.camera.messages import Film
    from web.watching.playback import play_film

    seconds, hidden = round(Video(path).seconds), not sys.stderr.isatty()
    with click.progressbar(length=seconds, label="Watching", hidden=hidden, file=sys.stderr) as bar:
        for time in play_film(table, Film(path), partial(warn, path)):
            bar.update(int(time) - bar.pos)
            yield time
    with table.playing() as play:
        read = any(isinstance(line, Rest) and not line.doubt for line in play.evidence)
        thrown = any(turn.throws for turn in play.saved.game.turns)
    if not read and (complaint := too_small(path)):
        raise Refused(complaint)
    if not thrown:
        warn(path, NO_THROW)
