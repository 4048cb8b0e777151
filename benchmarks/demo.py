"""Watches the demo through the real server, to its winner."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import click

from tests.support.program import running

PATIENCE = 300  # seconds


@click.command()
def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), "--demo") as (_, host):
        with closing(host.stream()) as stream:
            next(stream)  # the film waits for a first screen
        deadline = time.monotonic() + PATIENCE
        while not (game := host.game)["winner"] and time.monotonic() < deadline:
            time.sleep(0.5)
    totals = {player["name"]: player["total"] for player in game["players"]}
    if not game["winner"] or totals != {"Ann": 2300, "Bob": 600}:
        raise click.ClickException(f"the demo stopped at {totals}")
    click.echo("The demo ends as it should: Ann wins with 2,300")


if __name__ == "__main__":
    main()
