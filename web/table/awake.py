"""Keeps the computer awake while a game is being played."""

import logging
import threading
import time
from contextlib import ExitStack

from web.table.table import Table

ABANDONED = 30 * 60  # seconds without a move, after which the computer may sleep as usual
BETWEEN_LOOKS = 60

log = logging.getLogger(__name__)


def keep_awake(table: Table) -> None:
    """Follows the table until it closes."""
    threading.Thread(target=_follow, args=(table,), name="awake", daemon=True).start()


def _follow(table: Table) -> None:
    now, saved, moved, holding = table.now, None, 0.0, False
    with ExitStack() as hold:
        while not table.closed:
            if now.saved is not saved:
                saved, moved = now.saved, time.monotonic()
            unfinished = saved is not None and not saved.game.result["winner"]
            playing = unfinished and time.monotonic() - moved < ABANDONED
            if playing != holding:
                holding = playing
                _switch(hold, playing)
            now = table.wait(now.version, BETWEEN_LOOKS)


def _switch(hold: ExitStack, on: bool) -> None:
    from wakepy import keep  # slow to load

    try:
        if on:  # the screen too, since many laptops go to standby when it turns off
            hold.enter_context(keep.presenting(on_fail="pass"))
        else:
            hold.close()
    except (OSError, RuntimeError):
        log.debug("The computer's sleep cannot be controlled.", exc_info=True)
