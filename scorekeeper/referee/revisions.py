"""What the referee has changed its mind about, and why, in words for the players."""

from collections.abc import Iterator

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Bank
from scorekeeper.game.turn import STOPPED, Scored, Turn
from scorekeeper.rules.scoring import UNSEEN
from scorekeeper.rules.words import spell

RECENT_TURNS = 6  # more than the referee may change


def revisions(earlier: Game, game: Game) -> Iterator[str]:
    """A sentence for each thing that `earlier` showed, and `game` has otherwise."""
    if game.lost:
        return
    start = max(0, len(earlier.turns) - RECENT_TURNS)
    was, now = _throws(earlier, start), _throws(game, start)
    for move in sorted(was.keys() | now.keys()):
        if move not in now:
            yield f"{_faces(was[move][1])} was no throw: the dice were only moved"
        elif move in was:
            yield from _of_throw(game, *was[move], *now[move])
        elif move < max(was, default=0):
            yield f"{_faces(now[move][1])} was a throw after all, as the next one shows"


def unpressed_bank(game: Game) -> Turn | None:
    """The last turn that has ended, if nobody pressed Bank for it."""
    turn = game.last_ended
    return turn if turn and any(move.action == Bank(inferred=True) for move in turn.moves) else None


def bank_seen(game: Game, turn: Turn) -> str:
    """What to say to a press of Bank for a turn that the camera has banked."""
    name = game.setup.name(turn.player)
    return f"The camera saw {name} stop, and has written down {turn.recorded:,}"


def _throws(game: Game, start: int) -> dict[MoveId, tuple[Turn, Scored]]:
    return {each.move.id: (turn, each) for turn in game.turns[start:] for each in turn.throws}


def _of_throw(game: Game, old_turn: Turn, old: Scored, turn: Turn, new: Scored) -> Iterator[str]:
    name, was_last, is_last = (
        game.setup.name(turn.player),
        old is old_turn.throws[-1],
        new is turn.throws[-1],
    )
    stopped = was_last and old_turn.ending in STOPPED
    if sorted(old.throw.faces) != sorted(new.throw.faces):
        yield f"{_faces(old)} is now {_faces(new)}: {_why_other_dice(old, new)}"
    elif old.keep != new.keep and (stopped or not was_last):
        kept = f"{spell(new.keep.faces)}, not {spell(old.keep.faces)}"
        yield f"{name} kept {kept}, going by the dice thrown next"
    if old_turn.player != turn.player:
        yield f"{_faces(new)} was {name}'s throw, going by the arms and the dice since"
    elif stopped and not is_last:
        yield f"{name} had not stopped at {old_turn.points:,}: the next throw was {name}'s too"
    elif stopped and turn.ending not in STOPPED:
        yield f"{name} has not stopped at {old_turn.points:,}: the next turn has not begun"


def _why_other_dice(old: Scored, new: Scored) -> str:
    if len(new.throw.seen) > len(old.throw.seen):
        return "a missing die turned up" if UNSEEN in old.throw.faces else "more dice came to rest"
    if len(new.throw.faces) > len(old.throw.faces):
        return "a die is out of sight"
    if len(new.throw.faces) < len(old.throw.faces):
        return "fewer dice were thrown than it seemed"
    return "a die was thrown again, or seen better"


def _faces(scored: Scored) -> str:
    return spell(scored.throw.faces)
