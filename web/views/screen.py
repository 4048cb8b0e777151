"""The whole state that a stream sends."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from scorekeeper.analysis.coach import Advice, advise
from scorekeeper.game.game import Game
from web import people
from web.live.camera_status import SourceKind
from web.live.moment import Moment
from web.settings import Phone
from web.views.play import game_view
from web.views.shapes import CameraView, GameView, State

UNSAVED = "The latest moves are not saved. Play goes on, and the computer's page says what to do."
FOR_ADVICE = 0.01  # seconds; new rules take longer to solve, and their advice follows


class Screens:
    """Works out the game's view once for all screens, and outside the table's lock."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh, self._run = refresh, secrets.token_hex(4)
        self._lock, self._solver = threading.Lock(), ThreadPoolExecutor(1, "coach")
        self._key: object = None
        self._game: GameView | None = None
        self._advice: tuple[Game, Future[Advice | None]] | None = None

    def state(self, moment: Moment, phone: Phone | None) -> State:
        """What a phone is sent; or with none, the host."""
        host = phone is None
        saved, settings, camera = moment.saved, moment.settings, moment.watching
        with self._lock:
            advice = self._advise(moment)
            key = saved and (saved.id, saved.journal.revision, moment.outlook, settings, advice)
            if key != self._key:
                self._game, self._key = game_view(moment, saved, advice) if saved else None, key
            game = self._game
        # The host's own warnings name the data folder.
        warnings = (moment.unsaved, moment.notice) if host else (moment.unsaved and UNSAVED,)
        return State(
            run=self._run,
            version=moment.version,
            host=host,
            family=not phone or phone.family,
            phone=phone.name if phone else None,
            may_play=not phone or phone.plays,
            demo=moment.demo,
            guide=host and not settings.guide_seen and camera.source == SourceKind.CAMERA,
            warnings=[each for each in warnings if each],
            camera=CameraView(
                camera.status,
                camera.problem,
                camera.advice,
                camera.source,
                settings.area,
                camera.hint,
                *camera.test_throw,
                bool(settings.dice.lessons),
                bool(settings.forgotten_dice.lessons),
            ),
            game=game,
        )

    def _advise(self, moment: Moment) -> Advice | None:
        game = moment.shown
        if not (game and people.is_coached(game.setup.name(game.turn.player), moment.settings)):
            return None
        if not (self._advice and self._advice[0].turns == game.turns):
            self._advice = game, self._solver.submit(advise, game)
            if not wait(self._advice[1:], FOR_ADVICE).done:
                self._advice[1].add_done_callback(lambda _: self._refresh())
        return self._advice[1].result() if self._advice[1].done() else None
