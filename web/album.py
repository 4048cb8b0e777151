"""The few pictures that the page may ask for. They are held in memory, and never stored."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from scorekeeper.game import Game
from scorekeeper.moves import Throw
from scorekeeper.referee import Referee
from vision import Reading, overlay
from vision.layout import Picture
from vision.tracker import Report

LIVE_SIDE = 800
MOST_CLOSE_UPS = 120


class Shot(NamedTuple):
    picture: Picture
    reading: Reading


class Album:
    def __init__(self) -> None:
        self.live: Shot | None = None
        self.last_throw: Shot | None = None
        self._lock = threading.Lock()
        self._drawn: tuple[Shot, bytes] | None = None
        self._close_ups: OrderedDict[tuple[int, int], Picture] = OrderedDict()

    def live_jpeg(self) -> bytes | None:
        """Drawn only when a screen asks, and once for all of them."""
        shot, drawn = self.live, self._drawn
        if shot and (not drawn or drawn[0] is not shot):
            drawn = self._drawn = shot, overlay.jpeg(overlay.annotate(*shot, LIVE_SIDE), 72)
        return drawn[1] if shot and drawn else None

    def close_up(self, move: int, die: int) -> bytes | None:
        with self._lock:
            picture = self._close_ups.get((move, die))
        return None if picture is None else overlay.jpeg(picture, 90)

    def keep_throw(self, game: Game, referee: Referee, picture: Picture, report: Report) -> None:
        """Cuts out the dice of the throw just entered, in case one is asked about."""
        move = game.turns[-1].moves[-1]
        dice = {each.id: each.die for each in report.dice if not each.hidden}
        self.last_throw = Shot(picture, report.reading)
        for place in range(len(move.action.faces)) if isinstance(move.action, Throw) else ():
            if die := dice.get(referee.die_id(move.id, place) or 0):
                with self._lock:
                    self._close_ups[move.id, place] = overlay.close_up(picture, die)
                    if len(self._close_ups) > MOST_CLOSE_UPS:
                        self._close_ups.popitem(last=False)

    def clear(self) -> None:
        with self._lock:
            self._close_ups.clear()
        self.last_throw = None
