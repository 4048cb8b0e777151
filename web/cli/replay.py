"""`farklecam replay`: scores a scoresheet."""

import json
from pathlib import Path

import click

from scorekeeper import read_sheet
from scorekeeper.formats.scorepad import rows, verdict
from scorekeeper.formats.sheet_lines import LONGEST_SHEET
from scorekeeper.game.game import Game
from web.cli.common import json_option, plain_errors


@click.command()
@click.argument("sheet", type=click.Path(allow_dash=True, readable=False, path_type=Path))
@json_option
def replay(sheet: Path, as_json: bool) -> None:
    """Score a scoresheet, and print the scorepad."""
    name = click.format_filename(sheet)
    try:
        with click.open_file(sheet, "rb") as file:
            text = file.read(LONGEST_SHEET + 1)
    except OSError as error:
        raise click.ClickException(
            f"cannot read {name}: {error.strerror}. Check the name."
        ) from None
    with plain_errors(name):
        game = read_sheet(text, lambda why: click.echo(f"Warning: {name}: {why}", err=True))
    click.echo(json.dumps(game.result) if as_json else _scorepad(game))


def _scorepad(game: Game) -> str:
    from wcwidth import rjust, width

    standing, players = game.standing, game.setup.players
    pad = [["", *(player.name for player in players)]]
    for number, cells in rows(game):
        marks = (cells[player.id].mark if player.id in cells else "" for player in players)
        pad.append([str(number or "Adjusted"), *marks])
    pad.append(["Total", *(f"{standing.totals[player.id]:,}" for player in players)])
    pad.append(["On the board", *("yes" if p.id in standing.on_board else "no" for p in players)])
    widths = [max(map(width, column)) for column in zip(*pad, strict=True)]
    lines = ["  ".join(map(rjust, row, widths)) for row in pad]
    turn = game.turn
    if standing.over:
        status = f"{verdict(game)}."
    else:
        stake = f", with {turn.points:,} at stake" if turn.begun else ""
        status = f"{game.setup.name(turn.player)} to play{stake}."
    return "\n".join([game.rules.name, *(line.rstrip() for line in lines), status])
