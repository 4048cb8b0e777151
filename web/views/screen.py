"""The whole state that a stream sends."""

import secrets
import threading
from collections.abc import Callable

from web.background_solver import BackgroundSolver
from web.camera.status import UNCLEAR, SourceKind
from web.settings import Phone
from web.table.state import TableState
from web.views.advice import Adviser
from web.views.play import game_view
from web.views.shapes import CameraView, GameView, State

UNSAVED = "The latest moves are not saved. Play goes on, and the computer's page says what to do."


class Screens:
    """Works out the game's view once for all screens, and outside the table's lock."""

    def __init__(self, solver: BackgroundSolver, refresh: Callable[[], None]) -> None:
        self._adviser, self._run = Adviser(solver, refresh), secrets.token_hex(4)
        self._lock = threading.Lock()
        self._key: object = None
        self._game: GameView | None = None

    def state(self, now: TableState, phone: Phone | None) -> State:
        """The state to send to this phone, or with None to the host."""
        host = phone is None
        saved, settings, camera = now.saved, now.settings, now.watching
        with self._lock:
            advised = self._adviser.of(now)
            key = saved and (
                saved.id,
                now.stamp,
                now.outlook,
                now.step.remarks,
                now.step.revealed,
                now.checked,
                settings,
                advised,
            )
            if key != self._key:
                self._game, self._key = game_view(now, saved, advised) if saved else None, key
            game = self._game
        # The host's own warnings name the data folder.
        warnings = (now.unsaved, now.notice) if host else (now.unsaved and UNSAVED,)
        return State(
            run=self._run,
            version=now.version,
            host=host,
            family=not phone or phone.family,
            phone=phone.name if phone else None,
            may_play=not phone or phone.plays,
            demo=now.demo,
            loads=now.loads,
            guide=host and not settings.guide_seen and camera.source == SourceKind.CAMERA,
            offers_icon=host and not (settings.icon_offered or now.demo),
            show_chances=settings.show_chances,
            warnings=[each for each in warnings if each],
            camera=CameraView(
                camera.status,
                camera.problem,
                camera.advice,
                UNCLEAR if UNCLEAR in camera.advice else "",
                camera.source,
                settings.area,
                camera.hint,
                *camera.test_throw,
                bool(settings.dice.lessons),
                bool(settings.forgotten_dice.lessons),
            ),
            game=game,
        )
