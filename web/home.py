"""The user's data folder, and the claim that keeps a second copy out of it."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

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


class Claim:
    """SQLite's lock is used because it works on every system, and ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._address = folder / "running.txt"
        self._db: sqlite3.Connection | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(folder / "running.lock", timeout=1, check_same_thread=False)
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            self.release()
            # In a folder that cannot be written to, two copies can do each other no harm.
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise AlreadyRunning(self._whereabouts()) from None
        self.announce("")  # the last run's address is no longer true

    def announce(self, url: str) -> None:
        with suppress(OSError):
            self._address.write_text(url, "utf-8")

    def release(self) -> None:
        if self._db:
            self._db.close()

    def _whereabouts(self) -> str:
        """A double-click too many starts this copy while the first is still loading."""
        deadline = time.monotonic() + STARTING
        while time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                if url := self._address.read_text("utf-8"):
                    return url
            time.sleep(0.1)
        return ""
