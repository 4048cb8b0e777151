"""Names and dice, as people type them."""

import csv
import re

from scorekeeper.errors import Refused
from scorekeeper.rules.rule_sets import MOST_DICE
from scorekeeper.rules.scoring import UNSEEN, Faces


def read_names(text: str) -> list[str]:
    """Names with commas between them, quoted as in CSV."""
    try:
        return next(csv.reader([" ".join(text.split())], skipinitialspace=True))
    except csv.Error:
        raise Refused("Write the names on one line, with commas between them.") from None


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if set(name) & set(',#"') else name


def read_faces(text: str) -> Faces:
    marks = re.sub(r"[\s,;]", "", text)
    if wrong := re.search(r"[^1-6?]", marks):
        raise Refused(f"{wrong[0]!r} is not a face of a die. Use 1 to 6, as in: 4 2 1 2 3 2")
    if not 1 <= len(marks) <= MOST_DICE:
        raise Refused(f"Give 1 to {MOST_DICE} dice, not {len(marks)}.")
    return tuple(UNSEEN if mark == "?" else int(mark) for mark in marks)
