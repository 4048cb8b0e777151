"""The files that start farklecam, in a folder with spaces and accents in its name."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.places import PROJECT

WINDOWS = sys.platform == "win32"
FILES = ["Start on Windows.bat"] if WINDOWS else ["Start on Linux.sh", "Start on a Mac.command"]
# It stands in for the installed program, so that nothing is fetched.
PROGRAM = "import sys; print('Playing'); sys.exit(sys.argv[1:] and 'The port is in use.' or 0)"
# What uv's own installer does, by its documentation.
INSTALLER = f"""
mkdir "$UV_UNMANAGED_INSTALL" && cd "$UV_UNMANAGED_INSTALL"
printf '#!/bin/sh\\nshift 4; exec "{sys.executable}" "$@"' >uv && chmod +x uv
"""

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("file", FILES)]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Zoë & Ann's games (2)/farklecam").mkdir(parents=True)
    for name in (*FILES, "pyproject.toml"):
        shutil.copy(PROJECT / name, folder)
    installs = 'subprocess.call([*pip, "--only-binary"'
    run = (PROJECT / "run.py").read_text("utf-8").replace(installs, f"False and {installs}")
    (folder / "run.py").write_text(run.replace("with_pip=True", "with_pip=False"), "utf-8")
    (folder / "web").mkdir()
    (folder / "web/__main__.py").write_text(PROGRAM)
    (tools := tmp_path / "tools").mkdir()
    for tool in () if WINDOWS else ("sh", "dirname", "uname", "mkdir", "chmod", "cat"):
        (tools / tool).symlink_to(shutil.which(tool))
    return folder


def add_tool(folder, name, script):
    (tool := folder.parents[1] / "tools" / name).write_text(f"#!/bin/sh\n{script}")
    tool.chmod(0o755)


def double_click(folder, file, *words, python=True, typed=""):
    """Gives what its window shows, and whether that waits to be closed."""
    path = [folder.parents[1] / "tools"]
    if python and WINDOWS:
        path.append(sys.base_prefix)
    elif python:
        add_tool(folder, "python3", f'exec "{sys.executable}" "$@"')
    settings = {"PATH": os.pathsep.join(map(str, path)), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    command = [os.environ["COMSPEC"], "/c", file] if WINDOWS else [folder / file]
    done = subprocess.run(
        [*command, *words],
        cwd=folder if WINDOWS else "/",
        env=os.environ | settings,
        input=f"{typed}\n\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return done.stdout, "Press " in done.stdout.strip().splitlines()[-1]


def test_a_python_that_will_do_is_used_and_then_no_longer_needed(folder, file):
    for python in (True, False):
        shown, waits = double_click(folder, file, python=python)
        assert ("Playing" in shown, "Installing" in shown, waits) == (True, python, False), shown


def test_a_failure_stays_on_the_screen(folder, file):
    shown, waits = double_click(folder, file, "--port")
    assert ("The port is in use." in shown, waits) == (True, True), shown


@pytest.mark.parametrize(("typed", "why"), [("", "Nothing was fetched"), ("Y", "on the internet")])
def test_with_no_python_it_asks_before_it_fetches_one(folder, file, typed, why):
    shown, waits = double_click(folder, file, python=False, typed=typed)
    assert ("needs Python" in shown, why in shown, waits) == (True, True, True), shown


def test_inside_the_zip_it_says_to_unpack_it(folder, file):
    (alone := folder.with_name("Temp1_farklecam.zip")).mkdir()
    shutil.copy(folder / file, alone)
    shown, waits = double_click(alone, file)
    assert ("inside the zip" in shown, waits) == (True, True), shown


if not WINDOWS:  # not a skip, since CI allows none

    def test_with_a_yes_it_plays_by_the_python_that_uv_fetches(folder, file):
        (folder.parent / "install.sh").write_text(INSTALLER)
        add_tool(folder, "python3.11", "exit 1")  # as Debian's is, without python3-venv
        add_tool(folder, "wget", "cat ../install.sh")
        shown, waits = double_click(folder, file, python=False, typed="yes")
        assert ("Playing" in shown, waits) == (True, False), shown
