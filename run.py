"""Runs farklecam from a checkout, or with `test` its tests. All it needs goes into .venv.

The files that are double-clicked ask each Python whether it `suits`, and then say `double-click`.
Pythons back to 3.6 must get as far as being told that they are too old.
"""

# With this, `uv run run.py` fetches a Python that will do.
# /// script
# requires-python = ">=3.11"
# ///

import importlib.util
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

NEWEST_PYTHON = (3, 15)  # that every dependency is known to have a wheel for
OLDEST_MACOS = {"arm64": 13, "x86_64": 14}  # that OpenCV 5 has a wheel for
OLDEST_GLIBC = (2, 28)
PROCESSORS = ("x86_64", "amd64", "aarch64", "arm64")


def unsupported() -> str:
    """Why there are no wheels for this computer, or nothing."""
    system, processor = platform.system(), platform.machine().lower()
    if sys.version_info < (3, 11):  # noqa: UP036
        return (
            f"needs Python 3.11 or newer, and this is {platform.python_version()}. "
            "Get one from python.org, or see the README for a way without."
        )
    if sys.maxsize < 2**32 or processor not in PROCESSORS:
        return "needs a 64-bit system and a 64-bit Python, on an Intel, AMD or ARM processor."
    if system == "Darwin":
        # Darwin's own number, since macOS gives some Pythons a false one.
        darwin = int(platform.release().split(".")[0])
        if darwin - 9 < OLDEST_MACOS[processor]:
            return (
                f"needs macOS {OLDEST_MACOS[processor]} or newer on this Mac. "
                "Update it, or use another computer."
            )
    elif system == "Linux":
        library, version = platform.libc_ver()
        if library != "glibc" or tuple(map(int, version.split(".")[:2])) < OLDEST_GLIBC:
            return "needs a Linux with glibc 2.28 or newer, such as Debian 10 or Ubuntu 20.04."
    elif system != "Windows":
        return "runs on Windows, macOS and Linux only."
    return ""


def check_system() -> None:
    why = unsupported()
    if why:
        sys.exit(f"farklecam {why}")


def suits() -> bool:
    """Whether this Python can install farklecam. Debian's cannot, without python3-venv."""
    has_pip = importlib.util.find_spec("ensurepip") is not None
    return (3, 11) <= sys.version_info[:2] <= NEWEST_PYTHON and sys.maxsize > 2**32 and has_pip


def environment_starts() -> bool:
    """It does not once the Python that made it has gone."""
    try:
        return subprocess.call([str(PYTHON), "-c", ""], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def install(extras: str, quiet: bool = True) -> None:
    """Only the first time, and when the dependencies may have changed or the folder has moved."""
    wanted = b"# " + os.fsencode(PROJECT) + b"\n" + (PROJECT / "pyproject.toml").read_bytes()
    # An install with more extras will do.
    stamps = ENVIRONMENT.glob("*".join(filter(None, ("installed", extras, ".toml"))))
    starts = environment_starts()
    if starts and any(stamp.read_bytes() == wanted for stamp in stamps):
        return
    print("Installing into .venv. This takes a minute, once.", file=sys.stderr)
    try:
        if not (starts and any(PYTHON.parent.glob("pip*"))):
            # Linked, since a copy of the interpreter often cannot find its libraries.
            venv.create(ENVIRONMENT, clear=not starts, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"{ENVIRONMENT} cannot be made. Move farklecam to a folder of your own. "
            "On Debian or Ubuntu, also run: sudo apt install python3-venv"
        )
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *["--quiet"] * quiet]
    listed = f"[{extras}]" if extras else ""
    if subprocess.call([*pip, "--only-binary", ":all:", "--editable", f".{listed}"], cwd=PROJECT):
        sys.exit(
            "Installing failed. Check that this computer is on the internet, and start again. "
            f"If that does not help, delete {ENVIRONMENT}, and use a Python from 3.11 to "
            f"3.{NEWEST_PYTHON[1]}."
        )
    point_at_project()
    (ENVIRONMENT / f"installed{listed}.toml").write_bytes(wanted)


def point_at_project() -> None:
    """Gives the install's .pth file a relative path, which has no accent to misread.

    On Windows, Python 3.11 misreads one under C:\\Users\\José, and some keep it from starting.
    """
    for pointer in ENVIRONMENT.glob("**/site-packages/*farklecam*.pth"):
        pointer.write_text(os.path.relpath(PROJECT, pointer.parent) + "\n", "utf-8")


def main(arguments: "list[str]") -> None:
    if arguments == ["suits"]:
        sys.exit(0 if suits() else 1)
    check_system()
    testing, clicked = arguments[:1] == ["test"], arguments[:1] == ["double-click"]
    install("test" if testing else "", quiet=not clicked)
    if clicked:
        print("Leave this window open while you play. Closing it stops farklecam.", flush=True)
    if testing:
        os.chdir(PROJECT)
    start = ["-m", "pytest"] if testing else ["-P", str(PROJECT / "web/__main__.py")]
    command = [str(PYTHON), *start, *arguments[testing or clicked :]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    main(sys.argv[1:])
