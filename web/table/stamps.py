"""A tap means what its player saw. It is taken only if what it is about has not changed since."""

from collections import OrderedDict

from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.errors import Refused, Stale
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.moves import Throw
from scorekeeper.game.turn import STOPPED, Ending, Turn

REMEMBERED = 300  # stamps; a tap with an older one is stale
MOVED_ON = "The game has moved on since. Look at it again first."
OnATurn = taps.Total | taps.Farkle | taps.AddThrow | taps.RemoveTurn | taps.RestoreTurn
# These reach into the play after their turn, so they go stale when another turn ends.
OnTwoTurns = taps.CarryOn | taps.JoinTurns | taps.HandOver | taps.GiveTurn | taps.AddTurn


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
        if seen is None or isinstance(tap, taps.Undo | taps.Redo):
            raise Stale(MOVED_ON)
        if isinstance(tap, taps.Seating) or _subject(seen, tap) == _subject(now, tap):
            return False
        if taps.move_of(tap) is not None or isinstance(tap, taps.Adjust):
            raise Stale("That has been changed since. Look at it again first.")
        if isinstance(tap, taps.Bank) and seen.turn.throws and _is_banked(seen.turn, now):
            return True
        if (ended := now.last_ended) and ended.player == seen.turn.player != now.turn.player:
            name = now.setup.name(ended.player)
            raise Stale(f"{name}'s turn is on the scorepad already, at {ended.recorded:,}.")
        raise Stale(MOVED_ON)


def _subject(game: Game, tap: Tap) -> object:
    if isinstance(tap, taps.Adjust):
        return game.standing.totals.get(tap.player)
    if (named := taps.move_of(tap)) is None:
        return _ended(game), _play(game.turn)
    try:
        turn, move = game.find(named)
    except Refused:
        return None
    if isinstance(tap, OnATurn):
        return _play(turn)
    action = move.action
    own = (action.faces, action.stray) if isinstance(action, Throw) else action
    return turn.player, own, move in turn.moves, isinstance(tap, OnTwoTurns) and _ended(game)


def _ended(game: Game) -> list[PlayerId]:
    return [turn.player for turn in game.turns if turn.ending not in (None, Ending.REMOVED)]


def _play(turn: Turn) -> object:
    return turn.player, turn.points, turn.ending, [each.throw.faces for each in turn.throws]


def _is_banked(seen: Turn, now: Game) -> bool:
    stopped = (e for e in now.turns if e.ending in STOPPED)
    return any(e.throws and e.throws[-1].move.id == seen.throws[-1].move.id for e in stopped)
