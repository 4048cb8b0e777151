"""Child processes, for work that may crash, hang or take much memory, and must not end the game."""

import multiprocessing
import queue
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")

EXIT_TIMEOUT = 2.0  # seconds, for a killed process to go, and so let go of its camera


class Died(Exception):
    """The process has ended, crashed or hung."""


class Stopped(Died):
    """It was ended on purpose."""


class Child:
    """A process that runs `serve` with its end of a pipe. Safe from any thread."""

    def __init__(self, name: str, serve: Callable[[Connection], None]) -> None:
        # Forking is unsafe beside threads, and the other systems have only this way.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, theirs), name=name, daemon=True)
        self._process.start()
        theirs.close()
        self.pid, self._stopped = self._process.pid, False
        # A pipe to a process that hangs fills up, so only this thread ever waits on it.
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._post, name=f"{name} outbox", daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float | None) -> Any:
        """Its next message, or None if none comes in time. Raises `Died` once it has gone."""
        try:
            return self._pipe.recv() if self._pipe.poll(timeout) else None
        except (EOFError, OSError):
            raise (Stopped if self._stopped else Died) from None

    def stop(self) -> None:
        """Once this returns, whatever it had open is free."""
        self._stopped = True
        self._outbox.put(None)
        self._process.kill()
        self._process.join(EXIT_TIMEOUT)

    def _post(self) -> None:
        with suppress(OSError):
            while (message := self._outbox.get()) is not None:
                self._pipe.send(message)


class Worker:
    """Calls functions one at a time, in a child that starts when it is first needed."""

    def __init__(self, name: str) -> None:
        self._name, self._one_at_a_time = name, threading.Lock()
        self._child: Child | None = None

    def call(self, function: Callable[[], T], timeout: float) -> T:
        """Gives what the function gives. Raises `Died` if it raises, crashes or takes too long."""
        with self._one_at_a_time:
            child = self._child = self._child or Child(self._name, _answer)
            child.send(function)
            try:
                if (answer := child.receive(timeout)) is None:
                    raise Died
            except Died:
                self.stop()
                raise
            result: T = answer[0]
            return result

    def stop_if_idle(self) -> None:
        if self._one_at_a_time.acquire(blocking=False):
            self.stop()
            self._one_at_a_time.release()

    def stop(self) -> None:
        """A call that is under way raises `Stopped`."""
        child, self._child = self._child, None
        if child:
            child.stop()


def _run(serve: Callable[[Connection], None], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    serve(pipe)


def _answer(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            pipe.send([pipe.recv()()])
