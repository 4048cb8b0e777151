"""Reads a scoresheet, as written by the program or typed by a person."""

import codecs
import csv
import re
from dataclasses import replace

from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.game import Game
from scorekeeper.moves import Action, Bank, Farkle, Move, Springboard, TakeTurn, Throw, Total
from scorekeeper.rules import DICE, rule_set, switched
from scorekeeper.scoring import UNSEEN, Faces
from scorekeeper.setup import Setup, set_up, tidy_name

LONGEST_SHEET = 1_000_000  # bytes; a long game takes 10,000
LONGEST_LINE = 2000
WORDS: dict[str, Action] = {"bank": Bank(), "farkle": Farkle(), "springboard": Springboard()}
HEADER = re.compile(r"([a-z][a-z\s]*?)\s*:\s*(.*)", re.IGNORECASE)
MOVE = re.compile(r"([a-z]*)[\s:]*(.*)", re.IGNORECASE)
UNCOMMENTED = re.compile(r'(?:[^#"]|"[^"]*"|")*')
MOVES = ("roll", "keep", "score", "turn", *WORDS)


def read_sheet(sheet: str | bytes) -> Game:
    """The game on a scoresheet. Anything illegal raises `Refused`, naming its line."""
    if len(sheet) > LONGEST_SHEET:
        raise Refused(f"A scoresheet is at most {LONGEST_SHEET:,} bytes, and this is longer.")
    reader = _Reader()
    text = sheet if isinstance(sheet, str) else _decode(sheet)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.lstrip("\ufeff")), 1):
        try:
            reader.read(line)
        except Refused as refusal:
            raise type(refusal)(f"line {number}: {refusal}") from None
    return reader.whole_game()


def read_names(text: str) -> list[str]:
    """Names with commas between them, quoted as in CSV."""
    try:
        return next(csv.reader([text.strip()], skipinitialspace=True))
    except csv.Error:
        raise Refused("Write the names on one line, with commas between them.") from None


def read_faces(text: str) -> Faces:
    marks = re.sub(r"[\s,;]", "", text)
    if wrong := re.search(r"[^1-6?]", marks):
        raise Refused(f"{wrong[0]!r} is not a face of a die. Use 1 to 6, as in: 4 2 1 2 3 2")
    if not 1 <= len(marks) <= DICE:
        raise Refused(f"Give 1 to {DICE} dice, not {len(marks)}.")
    return tuple(UNSEEN if mark == "?" else int(mark) for mark in marks)


def read_points(text: str) -> int:
    # Points are whole fifties, so a mark before three digits can only part the thousands.
    if not re.fullmatch(r"[0-9]{1,7}|[0-9]{1,3}[,.'\s][0-9]{3}", text.strip()):
        raise Refused(f"{text!r} is not a number of points. Write it like 650 or 1,000.")
    return int(re.sub(r"\D", "", text))


def _decode(sheet: bytes) -> str:
    if sheet.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return sheet.decode("utf-16", "replace")
    if b"\0" in sheet:
        raise Refused("This is not a scoresheet. Save it as plain text (UTF-8).")
    try:
        return sheet.decode()
    except UnicodeDecodeError:
        return sheet.decode("cp1252", "replace")


class _Reader:
    def __init__(self) -> None:
        self.header: dict[str, str] = {}
        self.game: Game | None = None  # holds the last turn only, so a line costs the same anywhere
        self.earlier: list[Move] = []
        self.before_roll: tuple[Game, Throw] | None = None

    def read(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Refused(f"The line is over {LONGEST_LINE:,} characters long.")
        line = _matched(UNCOMMENTED, line)[0].strip()
        word, rest = _matched(MOVE, line).groups()
        header = HEADER.fullmatch(line)
        name = " ".join(header[1].lower().split()) if header else ""
        if header and (name not in MOVES or (name == "keep" and not self.game)):
            self._read_header(name, header[2])
        elif line:
            self._read_move(word.lower(), rest, line)

    def whole_game(self) -> Game:
        game = self.game or Game.of(self._setup())
        return game.with_moves([*self.earlier, *game.moves])

    def _read_header(self, name: str, value: str) -> None:
        if self.game:
            raise Refused(f"'{name}:' belongs at the top, before the first move.")
        if name in self.header:
            raise Refused(f"'{name}:' is given twice. Take one out.")
        if name != "players":
            value = " ".join(value.lower().replace(",", "").split())
        self.header[name] = value
        self._setup(rules="greed", players="Ann")  # so that a fault is found on its own line

    def _setup(self, **stand_ins: str) -> Setup:
        header = stand_ins | self.header
        if not {"rules", "players"} <= header.keys():
            raise Refused("A scoresheet begins with lines like 'rules: greed', 'players: Ann, Bob'.")
        rules, names = rule_set(header.pop("rules")), read_names(header.pop("players"))
        for name, reading in header.items():
            rules = switched(rules, name, reading)
        return set_up(rules, names)

    def _read_move(self, word: str, rest: str, line: str) -> None:
        game = self.game or Game.of(self._setup())
        before_roll, self.before_roll = self.before_roll, None
        if word == "keep":
            if before_roll is None:
                raise IllegalMove("'keep' must come straight after a 'roll'.")
            game, throw = before_roll
            self.game = game.play(replace(throw, kept=read_faces(rest), kept_by="chosen"))
            return
        self.earlier += [move for turn in game.turns[:-1] for move in turn.moves]
        game = replace(game, turns=game.turns[-1:])
        if word == "roll":
            self.before_roll = game, Throw(read_faces(rest))
            self.game = game.play(self.before_roll[1])
        elif word == "score":
            self.game = game.play(Total(read_points(rest)))
        elif word == "turn":
            self.game = _take_turn(game, rest)
        elif word in WORDS and not rest:
            self.game = game.play(WORDS[word])
        elif word in WORDS:
            raise Refused(f"'{word}' stands alone on its line. Put a # before a remark.")
        else:
            raise Refused(f"{line[:40]!r} is not a move. The moves are: {', '.join(MOVES)}.")


def _take_turn(game: Game, text: str) -> Game:
    names = [tidy_name(name).casefold() for name in read_names(text)]
    player = next((each for each in game.setup.players if [each.name.casefold()] == names), None)
    if player is None:
        raise Refused(f"Nobody in this game is called {text!r}.")
    if game.turn.begun:
        raise IllegalMove("'turn' stands between turns. End this one with 'bank' or 'farkle'.")
    game.play(TakeTurn())  # refused if the game is over
    return game.add(TakeTurn(), opener=player.id)


def _matched(pattern: re.Pattern[str], line: str) -> re.Match[str]:
    match = pattern.match(line)
    assert match, "these patterns match any line"
    return match
