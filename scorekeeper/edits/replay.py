"""Goes back to a move, and enters what followed it again, as it would be at the table."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace

from scorekeeper.edits import inference
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import (
    Action,
    Bank,
    CrossedOut,
    KeptBy,
    Move,
    Springboard,
    Stake,
    TakeTurn,
    Throw,
    Total,
)
from scorekeeper.game.turn import Turn

SEEN_BANK_TURNS = 4  # enough to hold all that `onward` enters again


def onward(
    game: Game, move_id: MoveId, edit: Callable[[Game], Game], whose_is_known: bool = False
) -> Game:
    """Makes an edit as if this move were the newest, and enters the play since again.

    That can give the turn in play to someone else, so it reaches back only to the turn before. For
    an older move, or one that a stake or a crossed-out turn follows, it makes the edit alone. A
    throw whose size the edit changes is entered again too, unless `whose_is_known`.
    """
    turn, move = game.find(move_id)
    moves = game.moves
    cut = moves.index(move) + 1 if move in turn.moves else 0
    later = moves[cut:]
    written = any(isinstance(each.action, Stake | CrossedOut) for each in later)
    if written or not is_recent(game, turn):
        return edit(game)
    head = game.with_moves(moves[:cut])
    edited = edit(head)
    was, now = head.throw(move_id), edited.throw(move_id)
    if was and now and len(was.faces) != len(now.faces) and not whose_is_known:
        edited, again = split(loosen_keep_before(edited, move_id), move_id)
        later = [*again, *later]
    elif _next_throw_context(edited) == _next_throw_context(head):
        return edit(game)
    return play_again(edited, later, _seen_banks(game))


def is_recent(game: Game, turn: Turn) -> bool:
    """Whether no turn has ended since this one."""
    ended = game.last_ended
    return ended is None or game.place(turn) >= game.place(ended)


def before(game: Game, move_id: MoveId) -> Game:
    """The game as it stood before this move, and before anything inferred from it."""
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
    """Gives the game that `before` gives, and the moves from this one on."""
    moves = game.moves
    index = start = moves.index(game.find(move_id)[1])
    seen = _seen_banks(game)
    while start and isinstance(moves[index].action, Throw):
        if not moves[start - 1].inferred or moves[start - 1].id in seen:
            break
        start -= 1
    earlier = game.with_moves(moves[:start])
    if any(move.action == Springboard(inferred=True) for move in moves[start:index]):
        earlier = inference.without_springboards_keep(earlier)
    return earlier, moves[index:]


def loosen_keep_before(game: Game, move_id: MoveId) -> Game:
    """The game with the keep before this throw made only a likely one, unless it was chosen."""
    turn = before(game, move_id).turn
    last = turn.throws[-1] if turn.throws else None
    if last is None or last.throw.kept is None or last.throw.kept_by == KeptBy.CHOSEN:
        return game
    likely = (last.throw.kept, *last.throw.likely_keeps)
    return game.change(last.move.id, replace(last.throw, kept=None, likely_keeps=likely))


def play_again(game: Game, moves: Iterable[Move], seen_banks: Container[MoveId] = ()) -> Game:
    """Plays moves again as they were made, inferring banks, springboards and owners anew."""
    for move in moves:
        if not move.inferred or move.id in seen_banks:
            game = _again(game, move.action, move)
    return game


def _seen_banks(game: Game) -> set[MoveId]:
    """The ids of recent inferred banks that the camera saw, and that no later throw implied.

    Those are banks on hot dice, and a bank that is the game's last move.
    """
    turns = (e for e in game.turns[-SEEN_BANK_TURNS:] if e.hot_dice or e is game.turns[-1])
    return {move.id for turn in turns for move in turn.moves if move.action == Bank(inferred=True)}


def _next_throw_context(game: Game) -> object:
    """The parts of a game that decide what its next throw means, for comparing two games."""
    return game.standing.over, game.turn.player, game.turn.begun, game.turn.open_counts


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
