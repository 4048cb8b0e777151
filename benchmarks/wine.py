"""Runs the Windows wheels under Wine: the tests that need no browser, the demo, and kills.

It needs Debian's wine and wine64, and micromamba to fetch a Python for Windows.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click

PROJECT = Path(__file__).parents[1]
PYTHON = "3.12"
# Wine's own C library lacks functions that NumPy needs. Nothing needs .NET or a browser.
LIBRARIES = "ucrtbase=n,b;mscoree,mshtml="
# Recent Rust needs bcryptprimitives.dll, which Windows has and Wine 8 has not. That rules out
# import-linter, and later releases of cryptography.
CRYPTOGRAPHY = "cryptography==42.0.5"
LEFT_OUT = ["--ignore", "tests/web/page", "-k", "not test_the_packages_import_in_one_direction"]
PARTS = {
    "tests": ["pytest", "-q", "-p", "no:cacheprovider", "--numprocesses", "0", *LEFT_OUT],
    "demo": ["benchmarks.demo"],
    "kills": ["benchmarks.kills", "--kills", "10"],
}


def wine(folder: Path, *words: str | Path) -> bool:
    """Through pipes, since Python under Wine cannot use this terminal."""
    settings = {"WINEPREFIX": f"{folder}/wine", "WINEDEBUG": "-all", "WINEDLLOVERRIDES": LIBRARIES}
    with subprocess.Popen(
        ["wine", *words],
        cwd=PROJECT,
        env=os.environ | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        for line in process.stdout:
            click.echo(line.decode(errors="replace").rstrip())
    return process.returncode == 0


def install(folder: Path) -> Path:
    """Returns python.exe, which finds the checkout as an editable install would."""
    home, packages = folder / "python", folder / "python/Lib/site-packages"
    if not (home / "python.exe").exists():
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(home)]
        wanted = ["--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON}"]
        subprocess.run([*create, *wanted], check=True)
    (home / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine cannot run it
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", str(packages)]
    system = ["--python-platform", "windows", "--python-version", PYTHON]
    tools = project["optional-dependencies"]["test"]
    subprocess.run([*uv, *system, "--editable", PROJECT, *tools], check=True)
    subprocess.run([*uv, *system, CRYPTOGRAPHY], cwd=folder, check=True)
    wine(folder, "winecfg", "-v", "win10")
    return home / "python.exe"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(folder: Path, parts: tuple[str, ...]) -> None:
    """Every part, unless some are named. FOLDER keeps Wine and its Python for the next time."""
    if missing := [tool for tool in ("wine", "micromamba") if not shutil.which(tool)]:
        raise click.ClickException(f"install {' and '.join(missing)} first")
    try:
        python = install(folder)
    except subprocess.CalledProcessError:
        raise click.ClickException("installing failed; this needs the 'benchmarks' extra") from None
    failed = [part for part in parts or PARTS if not wine(folder, python, "-m", *PARTS[part])]
    if failed:
        raise click.ClickException(f"under Wine, these failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
