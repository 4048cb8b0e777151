"""The whole state that a stream sends."""

import json
import threading
from dataclasses import asdict

from web.live.camera_status import SourceKind
from web.live.table import Moment
from web.views.play import game_view


class Screens:
    """Works out the game's view once for all screens, and outside the table's lock."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._key: object = None
        self._game = "null"

    def state(self, moment: Moment, host: bool) -> str:
        saved, settings = moment.saved, moment.settings
        key = saved and (saved.id, saved.journal.revision, moment.outlook, settings.coached)
        with self._lock:
            if key != self._key:
                self._game = json.dumps(game_view(moment, saved) if saved else None)
                self._key = key
            game = self._game
        rest = {
            "version": moment.version,
            "host": host,
            "may_play": host or not settings.guests_watch_only,
            "camera": asdict(moment.watching) | {"area": settings.area},
            "guide": host
            and not settings.guide_seen
            and moment.watching.source == SourceKind.CAMERA,
            "warnings": [each for each in (moment.unsaved, host and moment.notice) if each],
        }
        return f'{json.dumps(rest)[:-1]}, "game": {game}}}'
