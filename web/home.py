"""The user's data folder, and the lock that keeps a second copy of the program out of it."""

import time
from contextlib import suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from scorekeeper.errors import Refused

STARTING = 20  # seconds that another copy may need before it says where its page is


class AlreadyRunning(Refused):
    def __init__(self, url: str) -> None:
        where = f"Open {url}" if url else "Use its page"
        super().__init__(
            f"farklecam is running already with these games. {where}, or use another --data."
        )
        self.url = url


def usual_folder() -> Path:
    return platformdirs.user_data_path("farklecam", appauthor=False)


class FolderLock:
    """Locks a data folder, or raises `AlreadyRunning`. The lock ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._address = folder / "running.txt"
        self._lock = FileLock(folder / "running.lock", timeout=1, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise AlreadyRunning(self._running_url()) from None
        except OSError:
            return  # in a folder that cannot be written to, two copies can do each other no harm
        self.announce("")  # the last run's address is no longer true

    def announce(self, url: str) -> None:
        with suppress(OSError):
            self._address.write_text(url, "utf-8")

    def close(self) -> None:
        self._lock.release()

    def _running_url(self) -> str:
        """The address of the running copy's page, or "". It waits, as that may be starting."""
        deadline = time.monotonic() + STARTING
        while time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                if url := self._address.read_text("utf-8"):
                    return url
            time.sleep(0.1)
        return ""
