"""A .lnk file, written by the shell's own COM object."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

import comtypes
from comtypes.persist import IPersistFile
from comtypes.shelllink import IShellLinkW, ShellLink

ICON = Path(__file__).with_name("icon.ico")


def make(folder: Path, command: Sequence[str]) -> Path:
    path = folder / "farklecam.lnk"
    try:
        comtypes.CoInitialize()  # each thread must, and the page's request may come on any
        link = comtypes.CoCreateInstance(ShellLink._reg_clsid_, IShellLinkW)
        link.SetPath(command[0])
        link.SetArguments(subprocess.list2cmdline(command[1:]))
        link.SetIconLocation(str(ICON), 0)
        link.QueryInterface(IPersistFile).Save(str(path), True)
    except comtypes.COMError as error:
        raise OSError(error.hresult, error.text) from error
    return path
