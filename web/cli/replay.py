"""`farklecam replay`: scores a scoresheet."""

import json
import unicodedata
from pathlib import Path

import click

from scorekeeper import read_sheet
from scorekeeper.formats.scorepad import rounds
from scorekeeper.formats.sheet_reader import LONGEST_SHEET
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
        game = read_sheet(text)
    click.echo(json.dumps(game.result) if as_json else _scorepad(game))


def _scorepad(game: Game) -> str:
    standing, players = game.standing, game.setup.players
    rows = [["", *(player.name for player in players)]]
    for number, cells in enumerate(rounds(game), 1):
        marks = (cells[player.id].mark if player.id in cells else "" for player in players)
        rows.append([str(number), *marks])
    rows.append(["Total", *(f"{standing.totals[player.id]:,}" for player in players)])
    rows.append(["On the board", *("yes" if p.id in standing.on_board else "no" for p in players)])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            " " * (width - _width(text)) + text for text, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]
    turn = game.turn
    if standing.winner:
        status = f"{game.setup.name(standing.winner)} wins."
    else:
        stake = f", with {turn.points:,} at stake" if turn.begun else ""
        status = f"{game.setup.name(turn.player)} to play{stake}."
    return "\n".join([game.rules.name, *(line.rstrip() for line in lines), status])


def _width(text: str) -> int:
    """In a terminal's columns."""
    printed = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in printed)
