"""Short ways to write games in tests."""

import msgspec

from scorekeeper import read_sheet
from scorekeeper.edits.taps import Tap
from scorekeeper.game.moves import Throw
from scorekeeper.game.turn import Ending
from scorekeeper.referee.decoding.requests import PhotoDie
from scorekeeper.referee.referee import Referee


def faces(text):
    return tuple(int(mark) for mark in text.replace(" ", ""))


def played(moves="", rules="greed", players="Ann, Bob"):
    """A game from scoresheet lines, with semicolons between them."""
    return read_sheet(f"rules: {rules}\nplayers: {players}\n" + moves.replace(";", "\n"))


def tap_called(do, **given):
    """As the page would send it."""
    return msgspec.convert({"do": do, **given}, Tap)


def tap(game, do, **given):
    return Referee(game).tried(tap_called(do, **given))


def photos(game, *each):
    referee = Referee(game)
    for dice in each:
        referee.read_photo([PhotoDie(face) for face in faces(dice)])
    return referee.game


def typed(game, *throws):
    for throw in throws:
        game = tap(game, "throw", faces=faces(throw))
    return game


def scores(game):
    return list(game.result["scores"].values())


def throw_id(game, place=-1):
    return [move.id for move in game.moves if isinstance(move.action, Throw)][place]


def story(game):
    """Who threw and kept what, and what came of it."""
    return [
        (
            game.setup.name(turn.player),
            [(sorted(each.throw.faces), each.keep.faces) for each in turn.throws],
            turn.sprung,
            turn.points,
            turn.ending,
        )
        for turn in game.turns
        if turn.begun and turn.ending != Ending.REMOVED
    ]
