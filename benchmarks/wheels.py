"""Resolves the install for each supported system and Python, and looks for anything to compile."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import click

PROJECT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# For each: uv's name for it, and the version of macOS. Each is the oldest that run.py lets in.
SYSTEMS = {
    "Windows": ("x86_64-pc-windows-msvc", ""),
    "Windows on ARM": ("aarch64-pc-windows-msvc", ""),
    "macOS 13, Apple silicon": ("aarch64-apple-darwin", "13.0"),
    "macOS 14, Intel": ("x86_64-apple-darwin", "14.0"),
    "Linux": ("x86_64-manylinux_2_28", ""),
    "Raspberry Pi OS": ("aarch64-manylinux_2_28", ""),
}


def resolved(system: str, python: str, *flags: str) -> set[str]:
    """Each package with its version; or nothing, if they cannot be had."""
    platform, macos = SYSTEMS[system]
    call = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet", *flags]
    call += ["--no-header", "--no-annotate", "--python-platform", platform]
    done = subprocess.run(
        [*call, "--python-version", python],
        cwd=PROJECT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos},
        stdout=subprocess.PIPE,
        text=True,
    )
    return set(done.stdout.split())


def fault(system: str, python: str) -> str:
    wheels = resolved(system, python, "--only-binary", ":all:")
    if not wheels:
        return "has no wheels"
    # run.py insists on wheels. pipx and uv do not, so they must come to the same by themselves.
    compiled = resolved(system, python) - wheels
    return f"would compile {', '.join(sorted(compiled))}" if compiled else ""


@click.command()
def main() -> None:
    faults = 0
    for system, python in product(SYSTEMS, PYTHONS):
        why = fault(system, python)
        faults += bool(why)
        click.echo(f"{system}, Python {python}: {why or 'wheels only'}")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
