"""Another version of some recent play, offered as the answer to a question."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from scorekeeper.edits import replay
from scorekeeper.errors import Refused
from scorekeeper.game.doubts import Doubts
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.game.moves import Move, Rival, Throw
from scorekeeper.rules.scoring import Faces

RECENT_TURNS = 3  # within so many of the end, the turns since may change hands with the answer


def between(game: Game, other: Game) -> Rival:
    """The `Rival` that turns `game` into `other`."""
    ours, theirs = game.moves, other.moves
    pairs = zip(ours, theirs, strict=False)
    start = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    pairs = zip(ours[start:][::-1], theirs[start:][::-1], strict=False)
    same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    replaced, after = ours[start : len(ours) - same], ours[start - 1].id if start else NO_MOVE
    until = replaced[-1].id if replaced else after
    return Rival(after, until, _faces(replaced), tuple(theirs[start : len(theirs) - same]))


def take(game: Game, move_id: MoveId, choice: int) -> Game:
    """The game with one of this move's rivals in place of what was entered."""
    rivals = game.find(move_id)[1].rivals
    if not 0 <= choice < len(rivals):
        raise Refused("That throw has no such question. Open its turn, and mend it there.")
    rival = rivals[choice]
    moves = [_answered(move) if move.id == move_id else move for move in game.moves]
    ids = [NO_MOVE, *(move.id for move in moves)]
    start, end = (ids.index(e) if e in ids else None for e in (rival.after, rival.until))
    if start is None or end is None or _faces(moves[start:end]) != rival.faces:
        raise Refused("That turn has been changed since. Open it, and mend it there.")
    own = {move.id for move in rival.moves}
    head = game.with_moves([*(e for e in moves[:start] if e.id not in own), *rival.moves])
    later = [move for move in moves[end:] if move.id not in own]
    spliced = head.with_moves([*head.moves, *later])
    if _flaws(spliced) <= _flaws(game):
        return spliced
    # The play since was entered on the strength of the guess.
    recent = len({move.turn for move in later}) <= RECENT_TURNS
    again = later if recent else [move for move in later if move.turn == moves[end - 1].turn]
    entered = replay.play_again(head, again)
    return entered.with_moves([*entered.moves, *later[len(again) :]])


def _answered(move: Move) -> Move:
    action = move.action
    sure = replace(action, doubts=Doubts()) if isinstance(action, Throw) else action
    return replace(move, action=sure, rivals=())


def _faces(moves: Sequence[Move]) -> tuple[Faces, ...]:
    throws = (move.action for move in moves if isinstance(move.action, Throw))
    return tuple(throw.faces for throw in throws if not throw.stray)


def _flaws(game: Game) -> int:
    """Counts the game's own flaws, and the turns taken by a player who was not due."""
    turns = zip(game.turns, game.befores, strict=True)
    return game.flaws + sum(turn.player != before.due for turn, before in turns)
