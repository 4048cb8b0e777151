"""Plays the computer players' turns, a step at a time, at a pace that can be followed."""

import logging
import threading
import time
from contextlib import suppress

from scorekeeper.errors import Refused
from scorekeeper.game.moves import Strength
from scorekeeper.storage.saved_game import SavedGame
from solver import computer
from web.background_solver import BackgroundSolver
from web.camera.status import Status
from web.table.state import TableState
from web.table.table import Table

# In seconds.
BETWEEN_STEPS = 2.5  # long enough to read a throw, and for the caller to say it
BEFORE_A_TURN = 4.0  # the caller first says how the last one ended
AFTER_UNDO = 8.0  # whoever pressed it may want to go further back
IDLE = 60.0

STUMPED = "The computer could not work out its best play, so it is playing simply"


def play_computers(table: Table, solver: BackgroundSolver) -> None:
    """Follows the table until it closes."""
    threading.Thread(target=_follow, args=(table, solver), name="computers", daemon=True).start()


def _follow(table: Table, solver: BackgroundSolver) -> None:
    now, saved, due = table.now, None, 0.0
    while not table.closed:
        paused = now.watching.status == Status.PAUSED
        if now.saved is not saved or paused:
            saved, due = now.saved, time.monotonic() + _wait(now)
        game = saved.game if saved and not saved.game.standing.over else None
        strength = game and game.setup.strength(game.turn.player)
        if saved and strength and not paused and time.monotonic() >= due:
            due = time.monotonic() + IDLE
            for its, remark in (strength, ""), (Strength.EASY, STUMPED):  # which needs no solver
                try:
                    _step(table, solver, saved, its, remark)
                    break
                except Exception:
                    logging.getLogger(__name__).exception("A computer could not play %s.", its)
        left = due - time.monotonic() if strength and not paused else IDLE
        now = table.wait(now.version, left)


def _step(
    table: Table, solver: BackgroundSolver, saved: SavedGame, strength: Strength, remark: str
) -> None:
    # It thinks outside the table's lock, so the game may have changed meanwhile.
    after = computer.step(saved.game, strength, saved.id, solver.wanted)
    with suppress(Refused), table.playing() as play:
        if play.saved is saved and not table.closed:
            play.enter_for_computer(after, remark)


def _wait(now: TableState) -> float:
    if now.step.cause == "undo":
        return AFTER_UNDO
    return BETWEEN_STEPS if now.saved and now.saved.game.turn.begun else BEFORE_A_TURN
