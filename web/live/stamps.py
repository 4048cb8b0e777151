"""A tap means what its player saw. It is taken only if what it is about has not changed since."""

from collections import OrderedDict

from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Throw
from scorekeeper.game.turn import Ending, Turn

REMEMBERED = 300
MOVED_ON = "The game has moved on since. Look at it again first."
SEATING = "join", "leave", "rename"


class Stamps:
    """The game as it has lately been shown, by the stamp that was sent with it."""

    def __init__(self) -> None:
        self._shown: OrderedDict[str, Game] = OrderedDict()

    def note(self, stamp: str, game: Game) -> None:
        self._shown[stamp] = game
        if len(self._shown) > REMEMBERED:
            self._shown.popitem(last=False)

    def is_done_already(self, stamp: str, tap: Tap, now: Game) -> bool:
        """Raises `Stale` if the tap can no longer mean what it did."""
        seen = self._shown.get(stamp)
        if seen is None or tap.do in ("undo", "redo"):
            raise Stale(MOVED_ON)
        if tap.do in SEATING or _subject(seen, tap) == _subject(now, tap):
            return False
        if tap.move is not None or tap.do == "adjust":
            raise Stale("That has been changed since. Look at it again first.")
        if tap.do == "bank" and seen.turn.throws and _is_banked(seen.turn, now):
            return True
        if (ended := now.last_ended) and ended.player == seen.turn.player != now.turn.player:
            name = now.setup.name(ended.player)
            raise Stale(f"{name}'s turn is on the scorepad already, at {ended.recorded:,}.")
        raise Stale(MOVED_ON)


def _subject(game: Game, tap: Tap) -> object:
    if tap.do == "adjust":
        return tap.player and game.standing.totals.get(tap.player)
    if tap.move is None:
        return sum(bool(turn.ending) for turn in game.turns), _play(game.turn)
    try:
        turn, move = game.find(tap.move)
    except Refused:
        return None
    if tap.do in ("total", "farkle"):
        return _play(turn)
    action = move.action
    return move.player, (action.faces, action.stray) if isinstance(action, Throw) else action


def _play(turn: Turn) -> object:
    return turn.player, turn.points, turn.ending, [each.throw.faces for each in turn.throws]


def _is_banked(seen: Turn, now: Game) -> bool:
    stopped = (e for e in now.turns if e.ending in (Ending.BANKED, Ending.SHORT, Ending.OVER))
    return any(e.throws and e.throws[-1].move.id == seen.throws[-1].move.id for e in stopped)
