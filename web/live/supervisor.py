"""Keeps a camera process running, and passes it orders and frames."""

import threading

from web.live.camera_process import HUNG, CameraProcess, Died
from web.live.messages import BrowserFrame, Orders, Report


class Supervisor:
    """Starts, feeds and stops the camera's process. Safe from any thread."""

    def __init__(self) -> None:
        self.process: CameraProcess | None = None
        self._changed = threading.Condition()
        self._orders: Orders | None = None  # that the process has
        self._used: float | None = None  # the browser's time of the last frame that was used

    def send(self, orders: Orders) -> None:
        """Sends orders that have changed, and starts a process if none is running."""
        with self._changed:
            if self.process is None:
                self.process, self._orders = CameraProcess(), None
            if orders != self._orders:
                self._orders = orders
                self.process.send(orders)

    def receive(self, timeout: float) -> Report | None:
        """The next report, or None. A crash or hang raises `Died`; `send` then starts anew."""
        process = self.process
        try:
            return process.receive(timeout) if process else None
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
