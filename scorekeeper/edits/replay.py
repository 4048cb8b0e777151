"""Goes back to a move, and plays what followed it again."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.edits import inference
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Action, Bank, Move, Springboard, TakeTurn, Throw, Total


def redo_from(game: Game, move_id: MoveId, throw: Throw) -> Game:
    """Puts another throw in this one's place, and works out again what followed from it."""
    earlier, later = split(game, move_id)
    return play_again(earlier, [replace(later[0], action=throw), *later[1:]])


def before(game: Game, move_id: MoveId) -> Game:
    return split(game, move_id)[0]


def with_stray(game: Game, stray: Throw, move_id: MoveId) -> Game:
    """The game with a throw that is not scored, before whatever moves came after it."""
    if game.throw(move_id) or game.standing.over:
        return game
    moves = game.moves
    later = next((i for i, move in enumerate(moves) if move.id > move_id), len(moves))
    added = replace(game.with_moves(moves[:later]), next_id=move_id).add(stray, move_id).moves[-1]
    if later < len(moves):
        added = replace(added, turn=moves[later].turn, player=moves[later].player)
    return game.with_moves([*moves[:later], added, *moves[later:]])


def split(game: Game, move_id: MoveId) -> tuple[Game, list[Move]]:
    """The game before a move and whatever was inferred from it; and the moves from that one on."""
    moves = game.moves
    index = start = moves.index(game.find(move_id)[1])
    while start and moves[start - 1].inferred and isinstance(moves[index].action, Throw):
        start -= 1
    earlier = game.with_moves(moves[:start])
    if any(move.action == Springboard(inferred=True) for move in moves[start:index]):
        earlier = inference.without_springboards_keep(earlier)
    return earlier, moves[index:]


def play_again(game: Game, moves: Iterable[Move]) -> Game:
    """Plays moves again as they were made, inferring banks, springboards and owners anew."""
    for move in moves:
        if not move.inferred:
            game = _again(game, move.action, move)
    return game


def _again(game: Game, action: Action, move: Move) -> Game:
    if isinstance(action, Throw) and not game.standing.over:
        if action.doubts.query == Query.COUNT:
            return inference.enter(
                game, replace(action, faces=action.seen, stray=False).queried(Query.NONE), move.id
            )
        if not action.stray:
            return inference.enter(game, action, move.id)
    if isinstance(action, Bank) and not game.turn.throws:
        return game
    if isinstance(action, Total | TakeTurn) and not game.turn.why_not_bank:
        game = game.add(Bank(inferred=True))
    return game.add(action, move.id, move.player if isinstance(action, TakeTurn) else None)
