"""Solutions on disk: a file for each duel, in a folder that holds the few used most lately."""

import hashlib
import io
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from solver.duel import Duel, Solution

FORMAT = 3  # raise it whenever a solution's values or layout change
MOST_FILES = 6  # Greed's is 25 MB
DIGEST = 32  # bytes of SHA-256, with which a file begins


class Library:
    def __init__(self, data: Path) -> None:
        self.folder = data / "solutions"

    def load(self, duel: Duel) -> Solution | None:
        """The stored solution of a duel, or None if its file is missing, damaged or too large."""
        path = self._path(duel)
        try:
            content = memoryview(path.read_bytes())
            if hashlib.sha256(content[DIGEST:]).digest() != content[:DIGEST]:
                return None
            with np.load(io.BytesIO(content[DIGEST:])) as stored:
                solution = Solution(duel, stored["starts"], stored["offers"])
        except (OSError, MemoryError):
            return None
        with suppress(OSError):
            path.touch()
        return solution

    def save(self, solution: Solution) -> None:
        """Stores a solution, under another name first so that a kill never leaves half a file."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self._path(solution.duel)
        draft = path.with_suffix(f".{os.getpid()}.npz")
        content = io.BytesIO()
        np.savez_compressed(content, starts=solution.starts, offers=solution.offers)
        try:
            draft.write_bytes(hashlib.sha256(content.getbuffer()).digest() + content.getbuffer())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        files = sorted(self.folder.glob("*.npz"), key=lambda each: each.stat().st_mtime)
        for old in files[:-MOST_FILES]:
            old.unlink(missing_ok=True)

    def _path(self, duel: Duel) -> Path:
        name = hashlib.sha256(repr((FORMAT, duel)).encode()).hexdigest()[:16]
        return self.folder / f"{name}.npz"
