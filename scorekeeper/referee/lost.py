"""Tells when the referee has lost the game: nothing explains two throws running."""

from scorekeeper.edits.splicing import deeds
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Throw
from scorekeeper.rules.scoring import UNSEEN

PATIENCE = 2.5  # seconds, for a hand to uncover the second throw's other dice
MOST_MISSING = 1  # one die that rolled away or cannot be read is no mystery


def of(game: Game) -> Game | None:
    """The game marked as lost, with neither throw scored. None while it can still be followed."""
    moves = [move for turn in game.turns[-2:] for move in turn.moves]
    last = deeds(moves)[-2:]
    illegal = {fault.move.id for turn in game.turns[-2:] for fault in turn.faults}
    throws = [
        move.action
        for move in last
        if isinstance(move.action, Throw) and (move.id in illegal or _is_unexplained(move.action))
    ]
    if len(throws) < 2 or not _is_unexplained(throws[0]):
        return None
    first, second = (Throw(each.seen, stray=True) for each in throws)
    kept = game.with_moves(game.moves[: game.moves.index(last[0])])
    return kept.add(first, last[0].id).add(second.queried(Query.LOST), last[1].id)


def _is_unexplained(throw: Throw) -> bool:
    asked = throw.doubts.query in (Query.COUNT, Query.ROLLED_OUT)
    return asked and (throw.stray or throw.faces.count(UNSEEN) > MOST_MISSING)
