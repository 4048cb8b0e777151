import os
import re
import subprocess
import sys
import sysconfig

import pytest
from click.testing import CliRunner

from tests.support.program import running
from tests.support.waiting import until
from web.cli import farklecam
from web.shortcuts import linux, macos

AWKWARD = ["Ann's games", '50% "$HOME" `x` \\ é']


@pytest.fixture(autouse=True)
def menu(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share/applications"


def command_of(icon):
    if icon.suffix == ".command":
        return [icon]
    # As the Desktop Entry Specification reads a line: its escapes, its quoting, its field codes.
    line = re.search("^Exec=(.*)", icon.read_text("utf-8"), re.M)[1].replace("\\\\", "\\")
    words = re.findall(r'"((?:\\.|[^"\\`$])*)"', line)
    return [re.sub(r"\\(.)", r"\1", word).replace("%%", "%") for word in words]


def made_in(folder):
    assert CliRunner().invoke(farklecam, ["shortcut", str(folder)]).exit_code == 0
    (icon,) = folder.iterdir()
    return icon


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="opens a desktop entry")
def test_the_icon_starts_the_table_from_anywhere_with_no_pth_file(tmp_path, menu, monkeypatch):
    icon = made_in(tmp_path / "Desktop")
    assert (menu / icon.name).read_text("utf-8") == icon.read_text("utf-8")
    (tmp_path / "web").mkdir()
    (tmp_path / "web/__init__.py").write_text("raise SystemExit('somebody else')")
    python, *rest = command_of(icon)
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))  # with -S, no .pth is read
    command, flags = [python, "-S", *rest], ["--camera", "987"]
    with running(tmp_path / "data", *flags, command=command, within=tmp_path) as (_, host):
        until(lambda: "Plug" in host.state["camera"]["problem"])  # as the camera's process says
        assert host.start()["turn"]["name"] == "Ann"


if sys.platform == "win32":  # not a skip, since CI allows none

    def test_windows_opens_the_icon(tmp_path):
        from web.shortcuts import windows

        proof = tmp_path / "Zoë's proof"
        touch = "import pathlib, sys; pathlib.Path(sys.argv[1]).touch()"
        assert made_in(tmp_path / "Desktop").name == "farklecam.lnk"
        os.startfile(windows.make(tmp_path, [sys.executable, "-c", touch, str(proof)]))
        until(proof.exists)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("system", [linux, macos])
def test_awkward_paths_reach_the_program_whole(tmp_path, system):
    icon = system.make(tmp_path, ["printf", "%s|", *AWKWARD])
    assert subprocess.check_output(command_of(icon), text=True).split("|")[:-1] == AWKWARD


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    done = CliRunner().invoke(farklecam, ["shortcut", str(tmp_path / "file/Desktop")])
    assert (done.exit_code, "Name another folder" in done.stderr) == (1, True)
