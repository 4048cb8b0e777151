"""Games weighed in chances of winning, each once for all the screens that ask."""

import threading
from functools import lru_cache

from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import Listed
from solver.review import Form
from solver.weighing import WeighedTurn, weigh
from web.live.solving import Solving
from web.live.table import Table

MOST_FORMS = 2000  # a dozen players' pages, at 150 games each


class Reviews:
    """Weighs games and caches them. It uses an exact solution if there is one, and starts none."""

    def __init__(self, table: Table, solving: Solving) -> None:
        self._table, self._solving, self._lock = table, solving, threading.Lock()
        self._last: tuple[object, list[WeighedTurn]] = None, []
        self.form = lru_cache(maxsize=MOST_FORMS)(self._form)

    def turns(self, saved: SavedGame) -> list[WeighedTurn]:
        key = saved.game, self._solving.count
        with self._lock:
            if self._last[0] != key:
                self._last = key, list(weigh(saved.game, self._solving.ready))
            return self._last[1]

    def _form(self, listed: Listed, seat: int) -> Form:
        """The `Form` of the player at this index in a stored game's results."""
        game = self._table.game(listed.id)
        return Form.of(weigh(game, self._solving.ready, {game.setup.players[seat].id}))
