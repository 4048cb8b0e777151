"""Names and dice, as people type them."""

import csv
import re
from collections.abc import Iterator, Sequence

from scorekeeper.errors import Refused
from scorekeeper.rules.rule_sets import MOST_DICE
from scorekeeper.rules.scoring import UNSEEN, Faces

IN_QUOTES = r'"[^"]*"'
# A semicolon, a tab, and the commas and semicolons of Chinese, Japanese and Arabic.
OTHER_SEPARATORS = ";\t\uff0c\uff1b\u3001\u060c"
CURLY = "\u201c\u201d\u201e"
CURLY_NAME = re.compile(
    rf"{IN_QUOTES}|((?:^|[,+{OTHER_SEPARATORS}])\s*)[{CURLY}]([^{CURLY}\"]*)[{CURLY}\"]"
    rf"(?=\s*(?:$|[,+{OTHER_SEPARATORS}]))"
)
AND = re.compile(r"\S\s+(?:and|&)\s+\S", re.IGNORECASE)
SLASH = r"\s+[/|]\s*|[/|]\s+"  # with no space beside it, it may be part of a name
LAST_AND = r",\s*(?:and|And|AND|&)\s+(?=[^,]*$|\"[^\"]*\"$)"
NEEDS_QUOTES = re.compile(
    rf'[,#"+:/|{OTHER_SEPARATORS}{CURLY}]|{AND.pattern}|^(?:and|&)\s', re.IGNORECASE
)


def read_names(text: str) -> list[str]:
    """Splits a list of names, quoted as in CSV. Other separators count only if it has no comma."""
    return _fields(_with_commas(text), ",")


def read_name(text: str) -> str:
    names = _fields(_straightened(text), ",")
    if len(names) != 1:
        raise Refused("Give one name, in double quotes if it holds a comma.")
    return names[0]


def read_teams(text: str) -> list[list[str]]:
    teams = _replaced(",", "\n", _with_commas(text)).split("\n")
    return [_fields(team, "+") for team in teams if team.strip()]


def doubts_about_names(text: str) -> Iterator[str]:
    """Yields a warning for each name that `read_names` takes for one, but that may be two."""
    bare = re.sub(IN_QUOTES, "", _with_commas(text))
    for name in (" ".join(each.split()) for each in bare.split(",")):
        if _may_be_two(name) or ("," not in bare and re.search(r"\S[ /|+&]\S", name)):
            yield (
                f"{name!r} is read as one player. Put a comma between two names, "
                "or double quotes around one."
            )


def write_names(names: Sequence[str]) -> str:
    """Joins names, quoted so that `read_names` reads them back with no warning."""
    return ", ".join(quoted(name, len(names) == 1 and not name.isalnum()) for name in names)


def quoted(name: str, always: bool = False) -> str:
    return '"{}"'.format(name.replace('"', '""')) if always or NEEDS_QUOTES.search(name) else name


def read_faces(text: str) -> Faces:
    marks = re.sub(rf"[\s,{OTHER_SEPARATORS}]", "", text)
    if wrong := re.search(r"[^1-6?]", marks):
        raise Refused(f"{wrong[0]!r} is not a face of a die. Use 1 to 6, as in: 4 2 1 2 3 2")
    if not 1 <= len(marks) <= MOST_DICE:
        raise Refused(f"Give 1 to {MOST_DICE} dice, not {len(marks)}.")
    return tuple(UNSEEN if mark == "?" else int(mark) for mark in marks)


def _may_be_two(name: str) -> bool:
    return bool(AND.search(name) or re.search(SLASH, name) or set(name) & set(OTHER_SEPARATORS))


def _with_commas(text: str) -> str:
    text = _straightened(text)
    if "," not in re.sub(IN_QUOTES, "", text):
        text = _replaced(r"\s*\+\s*", " + ", text) if "\t" in text else text
        text = _replaced(rf"\s*[{OTHER_SEPARATORS}]\s*|{SLASH}", ",", text)
    return _straightened(_replaced(LAST_AND, ",", text))


def _straightened(text: str) -> str:
    return CURLY_NAME.sub(lambda m: m[0] if m[2] is None else f'{m[1]}"{m[2]}"', text.strip())


def _replaced(pattern: str, by: str, text: str) -> str:
    """The text with each match of `pattern` that lies outside double quotes replaced."""
    return re.sub(f"({IN_QUOTES})|{pattern}", lambda found: found[1] or by, text)


def _fields(text: str, between: str) -> list[str]:
    try:
        return next(csv.reader([" ".join(text.split())], delimiter=between, skipinitialspace=True))
    except csv.Error:
        raise Refused("Write the names on one line, with commas between them.") from None
