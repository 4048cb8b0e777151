"""A desktop entry. It also goes in the menu, since some desktops show no icons."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import platformdirs

ICON = Path(__file__).parents[1] / "page/icon.svg"
ENTRY = """\
[Desktop Entry]
Type=Application
Name=farklecam
Comment=Keeps score for Greed and Farkle
Exec={command}
Icon={icon}
Terminal=true
Categories=Game;
"""


def make(folder: Path, command: Sequence[str]) -> Path:
    entry = ENTRY.format(command=" ".join(map(_quoted, command)), icon=ICON)
    for place in (folder, platformdirs.user_data_path() / "applications"):
        place.mkdir(parents=True, exist_ok=True)
        (place / "farklecam.desktop").write_bytes(os.fsencode(entry))
        (place / "farklecam.desktop").chmod(0o755)
    return folder / "farklecam.desktop"


def _quoted(word: str) -> str:
    """The format escapes twice: once for the word, and again for the line."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
