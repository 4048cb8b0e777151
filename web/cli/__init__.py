"""The `farklecam` command. Each part imports what it needs late, so that all start quickly."""

import io
import sys

from web.cli.backup import load, save
from web.cli.doctor import doctor
from web.cli.odds import odds
from web.cli.play import farklecam
from web.cli.read import read
from web.cli.replay import replay
from web.cli.shortcut import shortcut
from web.cli.watch import watch

__all__ = ["main"]

for command in (read, watch, replay, odds, save, load, doctor, shortcut):
    farklecam.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name that the terminal cannot show is no fault
            stream.reconfigure(errors="backslashreplace")
    farklecam(prog_name="farklecam")
