"""The game: rules, moves, the scoresheet, the referee and the store. It sees no pictures."""

from scorekeeper.errors import Refused
from scorekeeper.sheet_reader import read_sheet
from scorekeeper.sheet_writer import write_sheet

__all__ = ["Refused", "read_sheet", "write_sheet"]
