"""Keeps a camera process running, and passes it orders and frames."""

import threading
import time

from web.camera.messages import BrowserFrame, Orders, Report
from web.camera.process import serve
from web.children import Child, Died

STARTING, HUNG = 60.0, 10.0  # seconds with no report, before the first and after it


class Supervisor:
    """Starts, feeds and stops the camera's process. Safe from any thread."""

    def __init__(self) -> None:
        self.process: Child | None = None
        self._due = 0.0  # when the next report must have come
        self._changed = threading.Condition()
        self._orders: Orders | None = None  # that the process has
        self._used: float | None = None  # the browser's time of the last frame that was used

    def send(self, orders: Orders) -> None:
        """Sends orders that have changed, and starts a process if none is running."""
        with self._changed:
            if self.process is None:
                self.process, self._orders = Child("camera", serve), None
                self._due = time.monotonic() + STARTING
            if orders != self._orders:
                self._orders = orders
                self.process.send(orders)

    def receive(self, timeout: float) -> Report | None:
        """The next report, or None. A crash or hang raises `Died`; `send` then starts anew."""
        process = self.process
        try:
            report: Report | None = process.receive(timeout) if process else None
            if report:
                self._due = time.monotonic() + HUNG
            elif process and time.monotonic() > self._due:
                raise Died
            return report
        except Died:
            if process is not self.process:  # it was stopped on purpose
                return None
            self.stop()
            raise

    def feed(self, frame: BrowserFrame) -> None:
        """Sends a browser's frame and waits until it is used, so that the browser keeps pace."""
        with self._changed:
            if process := self.process:
                self._used = None
                process.send(frame)
                self._changed.wait_for(
                    lambda: self._used == frame.taken or self.process is not process, HUNG
                )

    def used(self, taken: float) -> None:
        with self._changed:
            self._used = taken
            self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            if process := self.process:
                self.process = None
                process.stop()
                self._changed.notify_all()
