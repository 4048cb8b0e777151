"""A .lnk file, written by the shell's own COM object."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

ICON = Path(__file__).with_name("icon.ico")
SHELL_LINK = UUID("00021401-0000-0000-C000-000000000046").bytes_le
I_SHELL_LINK = UUID("000214F9-0000-0000-C000-000000000046").bytes_le
I_PERSIST_FILE = UUID("0000010B-0000-0000-C000-000000000046").bytes_le
IN_PROCESS = 1
# Each method's place in its interface.
QUERY_INTERFACE, RELEASE, SAVE, SET_ARGUMENTS, SET_ICON_LOCATION, SET_PATH = 0, 2, 6, 11, 17, 20


def make(folder: Path, command: Sequence[str]) -> Path:
    path, ole = folder / "farklecam.lnk", ctypes.OleDLL("ole32")
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    ole.CoInitialize(None)
    try:
        ole.CoCreateInstance(SHELL_LINK, None, IN_PROCESS, I_SHELL_LINK, ctypes.byref(link))
        _call(link, SET_PATH, command[0])
        _call(link, SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        _call(link, SET_ICON_LOCATION, str(ICON), 0)
        _call(link, QUERY_INTERFACE, I_PERSIST_FILE, ctypes.byref(file))
        _call(file, SAVE, str(path), 1)
    finally:
        for interface in filter(None, (file, link)):
            _call(interface, RELEASE)
        ctypes.WinDLL("ole32").CoUninitialize()
    return path


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    """Raises OSError if the method fails."""
    methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    kinds = [ctypes.c_void_p] * (1 + len(arguments))  # takes text, bytes, numbers and references
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(methods[method])(interface, *arguments)
