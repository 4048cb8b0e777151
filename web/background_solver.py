"""Exact solutions for the table. A missing one is made by a child process, at low priority."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from solver.duel import Duel, Solution, solve
from solver.library import Library
from web.children import Child, Died

MOST_IN_MEMORY = 2  # Greed's takes 50 MB
NICENESS, IDLE_PRIORITY_CLASS = 19, 0x40  # the lowest priority on POSIX, and on Windows


class BackgroundSolver:
    def __init__(self, data: Path, solves: bool, solved: Callable[[], None]) -> None:
        """Unless it `solves`, it gives only what is on disk. `solved` is told of each new one."""
        self.count = 0  # of those made, so that what was estimated can be worked out again
        self._library, self._solves, self._solved = Library(data), solves, solved
        self._lock = threading.Lock()
        self._loaded: dict[Duel, Solution] = {}
        self._missing: set[Duel] = set()
        self._tried: set[Duel] = set()  # one that cannot be stored is not tried over and over
        self._child: tuple[Duel, Child] | None = None

    def ready(self, duel: Duel) -> Solution | None:
        """The solution of this duel if it is in memory or on disk, or else None."""
        with self._lock:
            if duel not in self._loaded and duel not in self._missing:
                if solution := self._library.load(duel):
                    self._loaded = dict([*self._loaded.items(), (duel, solution)][-MOST_IN_MEMORY:])
                else:
                    self._missing.add(duel)
            return self._loaded.get(duel)

    def wanted(self, duel: Duel) -> Solution | None:
        """As `ready`, and it begins to solve a missing one, in place of any other."""
        solution = self.ready(duel)
        with self._lock:
            if not solution and self._solves and duel not in self._tried:
                self._stop()
                self._start(duel)
        return solution

    def move_to(self, data: Path) -> None:
        with self._lock:
            self._stop()
            self._library, self._missing, self._tried = Library(data), set(), set()

    def close(self) -> None:
        with self._lock:
            self._solves = False
            self._stop()

    def _start(self, duel: Duel) -> None:
        child = Child("solver", partial(_solve, self._library, duel, NICENESS))
        self._child = duel, child
        self._tried.add(duel)
        threading.Thread(target=self._await, args=self._child, name="solver", daemon=True).start()

    def _stop(self) -> None:
        if self._child:
            duel, child = self._child
            child.stop()
            self._tried.discard(duel)
            self._child = None

    def _await(self, duel: Duel, child: Child) -> None:
        with suppress(Died):
            child.receive(None)  # it says nothing, so this waits for it to end
        child.stop()
        with self._lock:
            if self._child != (duel, child):
                return
            self._child = None
            self._missing.discard(duel)
        if self.ready(duel):
            self._tried.discard(duel)  # its file may give way to newer ones
            self.count += 1
            self._solved()


def _solve(library: Library, duel: Duel, niceness: int, _: Connection) -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), IDLE_PRIORITY_CLASS)  # -1 is this process
    else:
        os.nice(niceness)
    with suppress(OSError, MemoryError):  # the estimate then stays
        library.save(solve(duel))
