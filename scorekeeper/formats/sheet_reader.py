"""Reads a scoresheet, as written by the program or typed by a person."""

import codecs
import re
from dataclasses import replace

from scorekeeper.errors import IllegalMove, Refused
from scorekeeper.formats.parsing import read_faces, read_names
from scorekeeper.game import seating
from scorekeeper.game.game import Game
from scorekeeper.game.moves import (
    Action,
    Bank,
    Farkle,
    KeptBy,
    Move,
    Springboard,
    TakeTurn,
    Throw,
    Total,
)
from scorekeeper.game.setup import Player, Setup, set_up
from scorekeeper.rules.house_rules import CALLED, with_house_rule, with_house_rules
from scorekeeper.rules.points import read_points
from scorekeeper.rules.rule_sets import GREED, rule_set

LONGEST_SHEET = 1_000_000  # bytes; a long game takes 10,000
LONGEST_LINE = 2000
WORDS: dict[str, Action] = {"bank": Bank(), "farkle": Farkle(), "springboard": Springboard()}
HEADER = re.compile(r"([a-z][a-z\s]*?)\s*:\s*(.*)", re.IGNORECASE)
MOVE = re.compile(r"([a-z]*)[\s:]*(.*)", re.IGNORECASE)
UNCOMMENTED = re.compile(r'(?:[^#"]|"[^"]*"|")*')
MOVES = ("roll", "keep", "score", "turn", "join", "leave", *WORDS)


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
        if header and (name not in MOVES or (name in ("keep", "springboard") and not self.game)):
            self._read_header(name, header[2])
        elif line:
            self._read_move(word.lower(), rest, line)

    def whole_game(self) -> Game:
        game = self.game or Game.of(self._setup())
        return Game.of(game.start, [*self.earlier, *game.moves])

    def _read_header(self, name: str, value: str) -> None:
        if self.game:
            raise Refused(f"'{name}:' belongs at the top, before the first move.")
        if name in self.header:
            raise Refused(f"'{name}:' is given twice. Take one out.")
        # Each is tried at once, so that a fault is found on its own line.
        if name == "players":
            set_up(GREED, read_names(value))
        elif name == "rules":
            rule_set(value)
        else:
            value = _one_name(value) if name == CALLED else value
            with_house_rule(GREED, name, value)
        self.header[name] = value

    def _setup(self) -> Setup:
        header = dict(self.header)
        if not {"rules", "players"} <= header.keys():
            raise Refused(
                "A scoresheet begins with lines like 'rules: greed', 'players: Ann, Bob'."
            )
        rules, names = rule_set(header.pop("rules")), read_names(header.pop("players"))
        return set_up(with_house_rules(rules, header), names)

    def _read_move(self, word: str, rest: str, line: str) -> None:
        game = self.game or Game.of(self._setup())
        before_roll, self.before_roll = self.before_roll, None
        if word == "keep":
            if before_roll is None:
                raise IllegalMove("'keep' must come straight after a 'roll'.")
            game, throw = before_roll
            self.game = game.play(replace(throw, kept=read_faces(rest), kept_by=KeptBy.CHOSEN))
            return
        self.earlier += [move for turn in game.turns[:-1] for move in turn.moves]
        game = replace(game, turns=game.turns[-1:], befores=game.befores[-1:])
        if word == "roll":
            self.before_roll = game, Throw(read_faces(rest))
            self.game = game.play(self.before_roll[1])
        elif word == "score":
            self.game = game.play(Total(read_points(rest)))
        elif word == "turn":
            self.game = _take_turn(game, _player(game, rest))
        elif word == "join":
            self.game = seating.join(game, _one_name(rest))
        elif word == "leave":
            self.game = seating.leave(game, _player(game, rest).id)
        elif word in WORDS and not rest:
            self.game = game.play(WORDS[word])
        elif word in WORDS:
            raise Refused(f"'{word}' stands alone on its line. Put a # before a remark.")
        else:
            raise Refused(f"{line[:40]!r} is not a move. The moves are: {', '.join(MOVES)}.")


def _take_turn(game: Game, player: Player) -> Game:
    if game.turn.begun:
        raise IllegalMove("'turn' stands between turns. End this one with 'bank' or 'farkle'.")
    if player.id in game.standing.left:
        raise IllegalMove(f"{player.name} has left the game. Write 'join {player.name}' first.")
    game.refuse_if_won()
    return game.add(TakeTurn(), opener=player.id)


def _player(game: Game, text: str) -> Player:
    player = game.setup.called(_one_name(text))
    if player is None:
        raise Refused(f"Nobody in this game is called {text[:40]!r}.")
    return player


def _one_name(text: str) -> str:
    names = read_names(text)
    if len(names) != 1:
        raise Refused("Give one name, in double quotes if it holds a comma.")
    return names[0]


def _matched(pattern: re.Pattern[str], line: str) -> re.Match[str]:
    match = pattern.match(line)
    assert match, "these patterns match any line"
    return match
