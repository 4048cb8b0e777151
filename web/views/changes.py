"""What a correction, an Undo or a Redo has changed."""

from collections.abc import Iterator

from scorekeeper.game import moves
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Move
from scorekeeper.rules.words import spell

MOST_NAMED = 3  # moves: a throw, with the bank and the springboard that it implied


def changes(earlier: Game, game: Game, cause: str) -> Iterator[str]:
    if cause == "undo":
        yield f"Undone: {_step(game, earlier)}"
    elif cause == "redo":
        yield f"Redone: {_step(earlier, game)}"
    was, now = earlier.standing, game.standing
    for first, *others in dict.fromkeys(game.setup.side(each.id) for each in game.setup.players):
        name, before, after = (
            game.setup.side_name(first),
            was.totals.get(first, 0),
            now.totals[first],
        )
        if before != after:
            yield f"{name}: {before:,} is now {after:,}"
        if first in was.on_board - now.on_board:
            yield f"{name} {'are' if others else 'is'} no longer on the board"
    if was.over and not now.over:
        yield "The game goes on"


def _step(without: Game, with_it: Game) -> str:
    old, new = set(without.moves), set(with_it.moves)
    added = [move for move in with_it.moves if move not in old]
    dropped = [move for move in without.moves if move not in new]
    crossing = any(isinstance(move.action, moves.CrossedOut) for move in (*added, *dropped))
    if added and dropped and (crossing or added[-1].id in {move.id for move in dropped}):
        return f"a correction to {with_it.setup.name(added[0].player)}'s turn"
    if not added:
        return f"taking out {_move(without, dropped[0])}" if dropped else "nothing"
    return " and ".join(_move(with_it, move) for move in added[-MOST_NAMED:])


def _move(game: Game, move: Move) -> str:
    name, action = game.setup.name, move.action
    whose = f"{name(move.player)}'s"
    match action:
        case moves.Throw(faces):
            return f"{whose} throw of {spell(faces)}"
        case moves.Bank():
            return f"{whose} bank of {game.find(move.id)[0].points:,}"
        case moves.Total(points):
            return f"{whose} total of {points:,}"
        case moves.Stake(points):
            return f"{whose} stake of {points:,}"
        case moves.Farkle():
            return f"{whose} farkle"
        case moves.Springboard():
            return f"{whose} springboard"
        case moves.CrossedOut():
            return f"crossing out {whose} turn"
        case moves.TakeTurn():
            return f"giving {name(move.player)} the turn"
        case moves.Join(player):
            return f"{name(player)} joining"
        case moves.Leave(player):
            return f"{name(player)} leaving"
        case moves.Rename(_, new):
            return f"the name {new}"
        case moves.Adjust(player, points):
            return f"{points:+,} for {name(player)}"
    return "ending the game"
