"""Games weighed in chances of winning, each once for all the screens that ask."""

import threading
from functools import lru_cache

from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import Listed
from solver.review import Form
from solver.weighing import WeighedTurn, weigh
from web.live.solving import Solving
from web.live.table import Table


class Reviews:
    """They use an exact solution that is there, and begin none."""

    def __init__(self, table: Table, solving: Solving) -> None:
        self._table, self._solving, self._lock = table, solving, threading.Lock()
        self._last: tuple[object, list[WeighedTurn]] = None, []
        self.form = lru_cache(maxsize=2000)(self._form)

    def turns(self, saved: SavedGame) -> list[WeighedTurn]:
        key = saved.game, self._solving.count
        with self._lock:
            if self._last[0] != key:
                self._last = key, list(weigh(saved.game, self._solving.ready))
            return self._last[1]

    def _form(self, listed: Listed, seat: int) -> Form:
        """Of the player at this place in a stored game's results."""
        game = self._table.game(listed.id)
        return Form.of(weigh(game, self._solving.ready, {game.setup.players[seat].id}))
