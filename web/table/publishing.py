"""One lock covers making a change to the table and publishing it to the screens."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from web.table.state import TableState


class Publisher(ABC):
    def __init__(self, now: TableState) -> None:
        self.now, self.closed = now, False
        self._changed = threading.Condition()

    def wait(self, version: int, timeout: float) -> TableState:
        """Gives the newest state, once its version is not this one or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self.closed, timeout)
            return self.now

    def refresh(self) -> None:
        """Has every screen sent the state again."""
        with self._changed:
            self._publish(self.now)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    @abstractmethod
    def _current(self) -> TableState:
        """`now`, brought up to date."""

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Holds the lock for a change, and then publishes it unless it raised."""
        with self._changed:
            before = self.now
            yield
            if (after := self._current()) != before:
                self._publish(after)

    def _publish(self, state: TableState) -> None:
        self.now = replace(state, version=self.now.version + 1)
        self._changed.notify_all()
