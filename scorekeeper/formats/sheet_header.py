"""Reads the top of a scoresheet: any title, the set-up, and which game it is."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime
from difflib import get_close_matches
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats import header
from scorekeeper.formats.dates import read_date
from scorekeeper.formats.parsing import doubts_about_names, read_name, read_names
from scorekeeper.formats.sheet_lines import SheetLine, Warn, on_line
from scorekeeper.formats.sheet_moves import MOVES, NAMING, split_move
from scorekeeper.game.setup import Setup, set_up
from scorekeeper.rules.house_rules import CALLED, OPTIONS, RuleConflict, oddity, with_house_rule
from scorekeeper.rules.rule_sets import GREED, Rules, rule_set

NEEDED = "rules", "players"
NAMES = (*NEEDED, "date", "id", CALLED, header.TEAMS, *OPTIONS)
MOST_TITLES = 10  # lines
GAME_ID = re.compile(r"[0-9a-z-]{1,40}")
ANY_NAME = "|".join(
    [r"meld for \S+(?= \d)", r"computer plays \S+", *sorted(NAMES, key=len, reverse=True)]
)
NO_COLON = re.compile(rf"({ANY_NAME})(?:\s*=\s*|\s+)(.+)", re.IGNORECASE)
TYPO_LIKENESS = 0.8  # a name so like a header's is taken for a slip, and not for a title


class Header(NamedTuple):
    setup: Setup
    id: str | None
    date: datetime | None


def header_line(line: SheetLine, at_top: bool = True) -> tuple[str, str] | None:
    """A header line's name and value, or None if the line is a move or has no colon."""
    named = header.split_line(line.text)
    if not named or named[0].split()[0] in NAMING:
        return None
    both = at_top and named[0] in ("keep", "springboard")
    return named if both or named[0] not in MOVES else None


def split_sheet(lines: list[SheetLine], warn: Warn) -> tuple[list[SheetLine], list[SheetLine]]:
    """Splits a sheet into its header's lines and its moves' lines, and drops any title."""
    given = {named[0] for line in lines if (named := header_line(line))}
    first = enumerate(lines[: MOST_TITLES + 1])
    # Only the very first may begin with a move's word, as "Farkle" does.
    start = next((i for i, e in first if (i and _is_move(e)) or not _is_title(e, given)), 0)
    for line in lines[:start]:
        if (named := header_line(line)) and re.fullmatch(r"[\d,]+|yes|no", named[1].lower()):
            warn(f"line {line.number}: '{named[0]}' is no house rule, so this is read as a title.")
    rest = (i for i in range(start, len(lines)) if not header_line(lines[i]))
    top = next(rest, len(lines))
    for line in lines[top : top + 1]:
        if not _is_move(line) and (found := NO_COLON.fullmatch(line.text)):
            meant = f"{found[1]}: {found[2][:40]}"
            raise Refused(f"line {line.number}: A colon is missing. Write '{meant}'.")
    return lines[start:top], lines[top:]


def read_header(
    lines: list[SheetLine], first_move: int | None, warn: Warn, saved: Collection[Rules]
) -> Header:
    values, numbers = dict[str, str](), dict[str, int]()
    for line in lines:
        name, value = header_line(line) or ("", "")
        with on_line(line.number):
            if name.casefold() in map(str.casefold, values):
                raise Refused(f"'{name}:' is given twice. Take one out.")
            values[name], numbers[name] = _checked(name, value, saved), line.number
        if name == "players":
            for doubt in (*doubts_about_names(value), *_names_lost_to(line.remark)):
                warn(f"line {line.number}: {doubt}")
    if not set(NEEDED) <= values.keys():
        with on_line(first_move):
            raise Refused(
                "A scoresheet begins with lines like 'rules: greed', 'players: Ann, Bob'."
            )

    def located(conflict: RuleConflict) -> str:
        blamed = (numbers[name] for name in conflict.names if name in numbers)
        return f"line {max(blamed, default=numbers['rules'])}: {conflict}"

    rules, names = rule_set(values.pop("rules"), saved), read_names(values.pop("players"))
    game_id, date = values.pop("id", None), values.pop("date", None)
    try:
        setup = header.read_setup(rules, names, values)
    except RuleConflict as conflict:
        raise Refused(located(conflict)) from None
    if odd := oddity(setup.rules):
        warn(located(odd))
    return Header(setup, game_id, read_date(date) if date else None)


def _is_title(line: SheetLine, given: set[str]) -> bool:
    """Whether a line above the header is a title, and not a mistyped header line."""
    if named := header_line(line):
        mistyped = get_close_matches(named[0], NAMES, 1, TYPO_LIKENESS)
        return not (header.is_about_players(named[0]) or mistyped)
    if not (found := NO_COLON.fullmatch(line.text)):
        return True
    name, value = found[1].lower(), found[2]
    if name in (*NEEDED, *given):
        return name in given
    try:
        _checked(name, value)
    except Refused:
        return True  # such as "Dice night"
    return name == header.TEAMS and "+" not in value


def _is_move(line: SheetLine) -> bool:
    return split_move(line.text)[0] in MOVES


def _checked(name: str, value: str, saved: Collection[Rules] = ()) -> str:
    """The value of one header line, checked alone so that an error names the right line."""
    if name == "players":
        set_up(GREED, read_names(value))
    elif name == "rules":
        rule_set(value, saved)
    elif name == "date":
        read_date(value)
    elif name == "id":
        if not GAME_ID.fullmatch(value := value.lower()):
            raise Refused(
                "An 'id' is up to 40 letters and digits. Leave it as saved, or take it out."
            )
    elif not header.is_about_players(name):
        value = read_name(value) if name == CALLED else value
        with_house_rule(GREED, name, value)
    return value


def _names_lost_to(remark: str) -> Iterator[str]:
    if re.match(r"#[^\s#]", remark):
        yield (
            f"a # begins a remark, so {remark[:40]!r} is left out. "
            "Put double quotes around a name with a # in it."
        )
