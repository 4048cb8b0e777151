"""The game: rules, moves, the scoresheet, the referee and the store. It sees no pictures."""

from scorekeeper.errors import Refused
from scorekeeper.formats.sheet_reader import read_sheet
from scorekeeper.formats.sheet_writer import write_sheet

__all__ = ["Refused", "read_sheet", "write_sheet"]
