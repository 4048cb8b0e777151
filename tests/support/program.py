"""The real command, in a process of its own."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.client import Client

COMMAND = (sys.executable, "-m", "web")


class Running(NamedTuple):
    process: subprocess.Popen[str]
    host: Client


@contextmanager
def running(
    data: Path, *flags: str, command: Sequence[str] = COMMAND, within: Path | None = None
) -> Iterator[Running]:
    """With no camera, unless there are other flags."""
    usual = ["--no-browser", "--port", "0", "--data", str(data)]
    call = [*command, *usual, *(flags or ("--camera", "none"))]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=within) as process:
        try:
            assert process.stdout
            found = (re.search(r"is at http://127.0.0.1:(\d+)", line) for line in process.stdout)
            yield Running(process, Client(int(next(filter(None, found))[1])))
        finally:
            process.kill()
