"""The scorepad as CSV."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime

from scorekeeper.formats.dates import write_date
from scorekeeper.formats.scorepad import round_of, rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId


def write_csv(
    game: Game, questions: Iterable[tuple[MoveId, str]] = (), date: datetime | None = None
) -> str:
    """The scorepad as CSV, with a column for each player and then each team.

    Under the totals come the date and any open questions, each given with its move.
    """
    setup, pad, text = game.setup, rows(game), io.StringIO()
    columns = [*((each.id,) for each in setup.players), *setup.teams]
    sheet, totals = csv.writer(text), [0] * len(columns)
    sheet.writerow(["Round", *(_as_text(" + ".join(map(setup.name, e))) for e in columns)])
    for number, cells in pad:
        scored = [[cells[each].points for each in column if each in cells] for column in columns]
        totals = [total + sum(points) for total, points in zip(totals, scored, strict=True)]
        sheet.writerow([number or "Adjusted", *(sum(each) if each else "" for each in scored)])
    sheet.writerow(["Total", *totals])
    if date:
        sheet.writerow(["Date", write_date(date)])
    for move, question in questions:
        number, name = round_of(pad, move), setup.name(game.find(move)[0].player)
        when = f"Round {number}" if number else "Not scored"
        sheet.writerow(["Open question", _unsplit(f"{when}, {name}: {question}")])
    return text.getvalue()


def _as_text(name: str) -> str:
    """The name, with a ' before it if a spreadsheet could take it for a formula, number or date."""
    plain = name[0].isalpha() and not re.search(r"[\d;]|^(true|false)$", name, re.IGNORECASE)
    return name if plain else f"'{_unsplit(name)}"


def _unsplit(text: str) -> str:
    """The text with a ' after each semicolon that could begin a formula or a number.

    Where the comma is the decimal mark, a spreadsheet begins a new cell at each semicolon.
    """
    return re.sub(r""";(?=[\s"]*[-=+@\d])""", ";'", text)
