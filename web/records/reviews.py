"""What games say of their players, worked out once for all the screens that ask."""

import threading
from functools import lru_cache

from scorekeeper.storage.records import Listed
from scorekeeper.storage.saved_game import SavedGame
from solver.review.form import Forms
from solver.review.turning_points import Swing, swings
from web.background_solver import BackgroundSolver
from web.table.table import Table

MOST_FORMS = 2000  # a dozen players' pages, at 150 games each


class Reviews:
    """It uses an exact solution if there is one, and starts none."""

    def __init__(self, table: Table, solver: BackgroundSolver) -> None:
        self._table, self._solver, self._lock = table, solver, threading.Lock()
        self._last: tuple[object, list[Swing]] = None, []
        self.forms = lru_cache(maxsize=MOST_FORMS)(self._forms)

    def turns(self, saved: SavedGame) -> list[Swing]:
        key = saved.game, self._solver.count
        with self._lock:
            if self._last[0] != key:
                self._last = key, list(swings(saved.game, self._solver.ready))
            return self._last[1]

    def _forms(self, listed: Listed, seat: int) -> Forms:
        """Those of the player at this index in a stored game's results."""
        game = self._table.game(listed.id)
        return Forms.of(game, game.setup.players[seat].id)
