"""A script that Finder opens in Terminal, which can be allowed to use the camera."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path


def make(folder: Path, command: Sequence[str]) -> Path:
    script = folder / "farklecam.command"
    script.write_bytes(os.fsencode(f"#!/bin/sh\nexec {shlex.join(command)}\n"))
    script.chmod(0o755)
    return script
