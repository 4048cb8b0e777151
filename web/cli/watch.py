"""`farklecam watch`: referees a recorded game."""

from __future__ import annotations

import zipfile
from collections.abc import Iterable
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
    chosen_rules,
    house_lines,
    house_option,
    plain_errors,
    with_progress,
    wrong_call,
)

if TYPE_CHECKING:
    from scorekeeper.referee.evidence import Evidence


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

    from scorekeeper.referee.evidence import to_line
    from scorekeeper.referee.replay import replay

    with plain_errors(f"cannot read {click.format_filename(film)}"):
        own, seen = _evidence(film, pictures)
        evidence, start = list(seen), setup or own
        assert start
        sheet = write_sheet(*replay(Game.of(start), evidence))
    click.echo(sheet.encode(), nl=False)
    if save_evidence:
        try:
            with save_evidence.open("xb") as file:
                file.writelines(map(to_line, evidence))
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


def _evidence(path: Path, pictures: bool) -> tuple[Setup | None, Iterable[Evidence]]:
    """With the set-up, if the file has one."""
    from scorekeeper.referee.evidence import from_lines
    from vision import Unreadable
    from vision.sources.video import Video
    from vision.tracking.tracker import Tracker
    from web.live.misread_report import MOST_BYTES, read_report
    from web.live.pipeline import evidence_in

    try:
        if _is_report(path) and path.is_file():
            report = read_report(path)
            seen = (
                evidence_in(report.frames(), Tracker()) if pictures else from_lines(report.evidence)
            )
            return read_sheet(report.sheet).start, seen
        if path.suffix.lower() == ".jsonl" and path.is_file():
            if path.stat().st_size > MOST_BYTES:
                raise Refused(f"it is over {MOST_BYTES // 10**6} MB, which no game's evidence is.")
            return None, from_lines(path.read_bytes())
        video, tracker = Video(path), Tracker()
    except (Unreadable, OSError) as why:
        raise Refused(str(why)) from None
    whole = list(evidence_in(with_progress(video.frames(), video.length, "Watching"), tracker))
    if video.cut_short:
        click.echo(f"Warning: {click.format_filename(path)}: {video.cut_short}", err=True)
    return None, whole
