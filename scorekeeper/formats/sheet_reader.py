"""Reads a scoresheet, as written by the program or typed by a person."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.formats.sheet_header import header_line, read_header, split_sheet
from scorekeeper.formats.sheet_lines import Warn, on_line, read_lines
from scorekeeper.formats.sheet_moves import Playing, split_move
from scorekeeper.game.by_hand import why_no_adjustment
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Adjust, Move
from scorekeeper.game.turn import Ending
from scorekeeper.rules.rule_sets import Rules


class ParsedSheet(NamedTuple):
    game: Game
    id: str | None = None
    date: datetime | None = None  # when it was last played


def read_sheet(
    sheet: str | bytes, warn: Warn = lambda _: None, most_moves: int | None = None
) -> Game:
    """The game on a scoresheet. Anything illegal raises `Refused`, naming its line.

    `warn` is told of lines that read, but perhaps not as they were meant.
    """
    return read_whole_sheet(sheet, warn, most_moves).game


def read_whole_sheet(
    sheet: str | bytes, warn: Warn, most_moves: int | None = None, saved: Collection[Rules] = ()
) -> ParsedSheet:
    """As `read_sheet`, with the game's identity and date if the sheet gives them.

    Its `rules:` may also name one of the family's `saved` sets.
    """
    top, lines = split_sheet(list(read_lines(sheet, warn)), warn)
    if most_moves and sum(each.text[:4].lower() != "keep" for each in lines) > most_moves:
        raise Refused(f"A game holds at most {most_moves:,} moves, and that sheet has more.")
    setup, game_id, date = read_header(top, lines[0].number if lines else None, warn, saved)
    playing, moves, last_word = Playing(Game.of(setup)), dict[MoveId, Move](), ""
    for line in lines:
        with on_line(line.number):
            if named := header_line(line, at_top=False):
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
    return ParsedSheet(Game.of(setup, moves.values()), game_id, date)
