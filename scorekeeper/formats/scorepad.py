"""The scorepad: a column a player, a row a round."""

import csv
import io
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending, Turn

MARKS = {Ending.FARKLE: "farkle", Ending.SHORT: "short", None: ""}


class Cell(NamedTuple):
    turn: Turn
    points: int  # below 0 for a penalty
    total: int  # the player's, after this turn

    @property
    def mark(self) -> str:
        return f"{self.points:,}" if self.points else MARKS.get(self.turn.ending, "0")


def rounds(game: Game) -> list[dict[PlayerId, Cell]]:
    """The turns that have ended, by player. A round ends when play comes back round the table."""
    seats = {player.id: seat for seat, player in enumerate(game.setup.players)}
    rows: list[dict[PlayerId, Cell]] = []
    last_seat = len(seats)
    afters = (*game.befores, game.standing)[1:]
    for turn, before, after in zip(game.turns, game.befores, afters, strict=True):
        if turn.ending not in (None, Ending.TOO_LATE) and (
            turn.ending != Ending.LEFT or turn.throws
        ):
            if seats[turn.player] <= last_seat:
                rows.append({})
            last_seat, total = seats[turn.player], after.totals[turn.player]
            rows[-1][turn.player] = Cell(turn, total - before.totals[turn.player], total)
    return rows


def write_csv(game: Game) -> str:
    players, text = game.setup.players, io.StringIO()
    sheet = csv.writer(text)
    # A spreadsheet would take some names for formulas, numbers or dates.
    names = (each.name if _stays_text(each.name) else f"'{each.name}" for each in players)
    sheet.writerow(["Round", *names])
    for number, cells in enumerate(rounds(game), 1):
        sheet.writerow([number, *(cells[p.id].points if p.id in cells else "" for p in players)])
    sheet.writerow(["Total", *(game.standing.totals[each.id] for each in players)])
    return text.getvalue()


def _stays_text(name: str) -> bool:
    return name[0].isalpha() and name.upper() not in ("TRUE", "FALSE")
