"""Reads a scoresheet, as written by the program or typed by a person."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats import header
from scorekeeper.formats.parsing import CURLY, doubts_about_names, read_name, read_names
from scorekeeper.formats.sheet_moves import MOVES, NAMING, Playing, split_move
from scorekeeper.game.by_hand import why_no_adjustment
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Adjust, Move
from scorekeeper.game.setup import Setup, set_up
from scorekeeper.game.turn import Ending
from scorekeeper.rules.house_rules import CALLED, Nonsense, oddity, with_house_rule
from scorekeeper.rules.rule_sets import GREED, rule_set

LONGEST_SHEET = 1_000_000  # bytes; a long game takes 10,000
LONGEST_LINE = 2000
OPEN_QUESTION = "open question:"  # begins a remark that an export writes
UNCOMMENTED = re.compile(rf'((?:"[^"]*"|[{CURLY}][^{CURLY}]*[{CURLY}]|[^#])*)(.*)', re.DOTALL)

Warn = Callable[[str], object]


class Line(NamedTuple):
    number: int
    text: str
    remark: str


def read_sheet(
    sheet: str | bytes, warn: Warn = lambda _: None, most_moves: int | None = None
) -> Game:
    """The game on a scoresheet. Anything illegal raises `Refused`, naming its line.

    `warn` is told of lines that read, but perhaps not as they were meant.
    """
    lines = list(_lines(sheet, warn))
    if lines[1:] and _header_line(lines[1], True) and not _header_line(lines[0], True):
        del lines[0]  # a title
    top = next((i for i, line in enumerate(lines) if not _header_line(line, True)), len(lines))
    if most_moves and sum(e.text[:4].lower() != "keep" for e in lines[top:]) > most_moves:
        raise Refused(f"A game holds at most {most_moves:,} moves, and that sheet has more.")
    setup = _read_header(lines[:top], lines[top].number if lines[top:] else None, warn)
    playing, moves, last_word = Playing(Game.of(setup)), dict[MoveId, Move](), ""
    for line in lines[top:]:
        with _on(line.number):
            if named := _header_line(line, False):
                raise Refused(f"'{named[0]}:' belongs at the top, before the first move.")
            word, was = split_move(line.text)[0], playing.game
            playing = playing.then(line.text)
        if (last_word, word) == ("roll", "farkle") and was.turns[-1].ending == Ending.FARKLE:
            name = was.setup.name(was.turn.player)
            warn(
                f"line {line.number}: the throw before was a farkle already, so this one takes "
                f"{name}'s turn. Take it out, or write 'turn {name}' above it."
            )
        move, last_word = playing.game.turns[-1].moves[-1], word
        if isinstance(move.action, Adjust) and (why := why_no_adjustment(was, move.action)):
            warn(f"line {line.number}: this records nothing. {why}")
        moves[move.id] = move
    return Game.of(setup, moves.values())


def _lines(sheet: str | bytes, warn: Warn) -> Iterator[Line]:
    if len(sheet) > LONGEST_SHEET:
        raise Refused(f"A scoresheet is at most {LONGEST_SHEET:,} bytes, and this is longer.")
    text = sheet if isinstance(sheet, str) else _decoded(sheet)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.lstrip("\ufeff")), 1):
        if len(line) > LONGEST_LINE:
            raise Refused(f"line {number}: The line is over {LONGEST_LINE:,} characters long.")
        if line.startswith(f"# {OPEN_QUESTION}"):
            warn(f"line {number}: {line[2:]} It is scored as written.")
        if (parts := UNCOMMENTED.match(line)) and parts[1].strip():
            yield Line(number, parts[1].strip(), parts[2])


def _decoded(sheet: bytes) -> str:
    if "\ufffd" not in (plain := sheet.decode(errors="replace")) and "\0" not in plain:
        return plain

    from bs4.dammit import UnicodeDammit  # slow to load, and plain UTF-8 does not need it

    text = UnicodeDammit(sheet, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Refused("This is not a scoresheet. Save it as plain text (UTF-8).")
    return text


def _header_line(line: Line, at_top: bool) -> tuple[str, str] | None:
    named = header.split_line(line.text)
    if not named or named[0].split()[0] in NAMING:
        return None
    both = at_top and named[0] in ("keep", "springboard")
    return named if both or named[0] not in MOVES else None


def _read_header(lines: list[Line], first_move: int | None, warn: Warn) -> Setup:
    values, numbers = dict[str, str](), dict[str, int]()
    for line in lines:
        name, value = _header_line(line, True) or ("", "")
        with _on(line.number):
            if name.casefold() in map(str.casefold, values):
                raise Refused(f"'{name}:' is given twice. Take one out.")
            values[name], numbers[name] = _checked(name, value), line.number
        if name == "players":
            for doubt in (*doubts_about_names(value), *_names_lost_to(line.remark)):
                warn(f"line {line.number}: {doubt}")
    if not {"rules", "players"} <= values.keys():
        with _on(first_move):
            raise Refused(
                "A scoresheet begins with lines like 'rules: greed', 'players: Ann, Bob'."
            )

    def located(nonsense: Nonsense) -> str:
        blamed = (numbers[name] for name in nonsense.names if name in numbers)
        return f"line {max(blamed, default=numbers['rules'])}: {nonsense}"

    rules, names = rule_set(values.pop("rules")), read_names(values.pop("players"))
    try:
        setup = header.read_setup(rules, names, values)
    except Nonsense as nonsense:
        raise Refused(located(nonsense)) from None
    if odd := oddity(setup.rules):
        warn(located(odd))
    return setup


def _checked(name: str, value: str) -> str:
    """Each line is tried alone, so that a fault is found on its own line."""
    if name == "players":
        set_up(GREED, read_names(value))
    elif name == "rules":
        rule_set(value)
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


@contextmanager
def _on(number: int | None) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise type(refusal)(f"line {number}: {refusal}" if number else str(refusal)) from None
