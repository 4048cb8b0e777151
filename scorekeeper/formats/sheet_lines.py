"""A scoresheet's bytes or text, as numbered lines."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats.parsing import CURLY

LONGEST_SHEET = 1_000_000  # bytes; a long game takes 10,000
LONGEST_LINE = 2000
OPEN_QUESTION = "open question:"  # begins a remark that an export writes
UNCOMMENTED = re.compile(rf'((?:"[^"]*"|[{CURLY}][^{CURLY}]*[{CURLY}]|[^#])*)(.*)', re.DOTALL)
# A few names are too little to tell code pages apart: with Windows-1250 on offer, Søren is misread.
ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"

Warn = Callable[[str], object]


class SheetLine(NamedTuple):
    number: int
    text: str
    remark: str


def read_lines(sheet: str | bytes, warn: Warn) -> Iterator[SheetLine]:
    """Decodes a sheet, and yields each line that holds more than a remark."""
    if len(sheet) > LONGEST_SHEET:
        raise Refused(f"A scoresheet is at most {LONGEST_SHEET:,} bytes, and this is longer.")
    text = sheet if isinstance(sheet, str) else _decoded(sheet, warn)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.lstrip("\ufeff")), 1):
        if len(line) > LONGEST_LINE:
            raise Refused(f"line {number}: The line is over {LONGEST_LINE:,} characters long.")
        if line.startswith(f"# {OPEN_QUESTION}"):
            warn(f"line {number}: {line[2:]} It is scored as written.")
        if (parts := UNCOMMENTED.match(line)) and parts[1].strip():
            yield SheetLine(number, parts[1].strip(), parts[2])


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Puts the line's number before any refusal."""
    try:
        yield
    except Refused as refusal:
        raise type(refusal)(f"line {number}: {refusal}" if number else str(refusal)) from None


def _decoded(sheet: bytes, warn: Warn) -> str:
    import chardet  # slow to load, and most commands read no sheet

    found = chardet.detect(sheet, max_bytes=LONGEST_SHEET, include_encodings=ENCODINGS)
    try:
        text = sheet.decode(encoding := found["encoding"] or "")
    except (LookupError, UnicodeError):
        raise Refused("This is not a scoresheet. Save it as plain text (UTF-8).") from None
    if not encoding.lower().startswith(("utf", "ascii")):
        warn(
            f"The sheet is not Unicode, and was read as {encoding}. "
            "If a name looks wrong, save the sheet as UTF-8."
        )
    return text
