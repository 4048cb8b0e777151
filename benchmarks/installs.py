"""Installs from a wheel and from git, with pip and with uv, and runs what was installed."""

import itertools
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import click

from tests.support.program import running

PROJECT = Path(__file__).parents[1]
WAYS = [" ".join(way) for way in itertools.product(("pip", "uv"), ("wheel", "git"))]


def call(*words: str | Path, within: Path) -> str:
    done = subprocess.run(words, cwd=within, check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout


def install(tool: str, source: str, folder: Path) -> Path:
    pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
    python = folder / "env/bin/python"
    venv.create(folder / "env")
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", PROJECT, within=folder)
    wanted = next(folder.glob("*.whl")) if source == "wheel" else f"git+{PROJECT.as_uri()}"
    if tool == "uv":
        call(*pip, "install", "--target", "tools", "uv", within=folder)
        uv = folder / "tools/bin/uv"
        call(uv, "pip", "install", "--quiet", "--python", python, wanted, within=folder)
    else:
        call(*pip, "--python", python, "install", wanted, within=folder)
    return python.with_name("farklecam")


def works(command: Path, folder: Path) -> bool:
    shutil.copy(PROJECT / "sample_images/white-on-wood.jpg", folder / "throw.jpg")
    read = call(command, "read", "throw.jpg", within=folder).split()[1:]
    call(command, "doctor", "--data", "data", within=folder)
    with running(folder / "data", "--demo", command=[str(command)], within=folder) as (_, host):
        served = all(host.ask(path).status == 200 for path in ("/", "/page/main.js"))
        turns = (state["game"]["turn"] for state in itertools.islice(host.stream(), 50))
        scored = any(turn["points"] == 400 for turn in turns)
    return sorted(read) == list("122234") and served and scored


@click.command()
@click.argument("ways", nargs=-1, type=click.Choice(WAYS))
def main(ways: tuple[str, ...]) -> None:
    """Every way, unless some are named."""
    for way in ways or WAYS:
        tool, source = way.split()
        with tempfile.TemporaryDirectory() as folder:
            if not works(install(tool, source, Path(folder)), Path(folder)):
                raise click.ClickException(f"installed by {way}, it does not work")
        click.echo(f"{way}: the page, the demo, read and doctor work")


if __name__ == "__main__":
    main()
