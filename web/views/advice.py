"""The live chances and the coach's advice, which take too long to work out for each screen."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from scorekeeper.game.game import Game
from solver.chances import Chances, percent, win_chances
from solver.coach import Advice, advise
from web import seats
from web.background_solver import BackgroundSolver
from web.table.state import TableState
from web.views.shapes import ChancesView

PATIENCE = 0.02  # seconds; new rules take longer, and their answer follows


class ChancesAndAdvice(NamedTuple):
    chances: Chances | None = None
    advice: Advice | None = None


class Adviser:
    def __init__(self, solver: BackgroundSolver, refresh: Callable[[], None]) -> None:
        self._solver, self._refresh = solver, refresh
        self._worker = ThreadPoolExecutor(1, "coach")
        self._asked: tuple[object, Future[ChancesAndAdvice]] | None = None
        self._latest: tuple[str, Chances | None] = "", None  # with its game's id

    def of(self, now: TableState) -> ChancesAndAdvice:
        """The chances and advice for this state.

        While they are being worked out, there is no advice, and the chances stay as they were.
        """
        game, saved, shows = now.shown, now.saved, now.settings.show_chances
        if not (game and saved) or game.standing.over:
            return ChancesAndAdvice()
        coached = seats.is_coached_in(game, now.settings.people)
        if not (shows or coached):
            return ChancesAndAdvice()
        key = game.start, game.turns, shows, coached, self._solver.count
        if not self._asked or self._asked[0] != key:
            if self._asked:
                self._asked[1].cancel()
            self._asked = key, self._worker.submit(self._work, game, shows, coached)
            if not wait(self._asked[1:], PATIENCE).done:
                self._asked[1].add_done_callback(lambda _: self._refresh())
        if not self._asked[1].done():
            return ChancesAndAdvice(
                self._latest[1] if shows and self._latest[0] == saved.id else None
            )
        advised = self._asked[1].result()
        self._latest = saved.id, advised.chances
        return advised

    def _work(self, game: Game, shows: bool, coached: bool) -> ChancesAndAdvice:
        solutions = self._solver.wanted
        return ChancesAndAdvice(
            win_chances(game, solutions) if shows else None,
            advise(game, solutions) if coached else None,
        )


def chances_view(chances: Chances) -> ChancesView:
    return ChancesView(
        title="Chance of winning" if chances.exact else "Estimated chance of winning",
        exact=chances.exact,
        shares={player: round(its, 4) for player, its in chances.of.items()},
        labels={
            player: percent(its).replace("under ", "<").replace("over ", ">")
            for player, its in chances.of.items()
        },
    )
