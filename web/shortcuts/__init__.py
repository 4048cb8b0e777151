"""The icon that starts farklecam, in each system's own form.

Each runs it in a terminal's window, so that there is something to close.
"""

import sys
from pathlib import Path

# -P keeps our own modules, beside that file, from being taken for a library's.
COMMAND = (sys.executable, "-P", str(Path(__file__).parents[1] / "__main__.py"))


def make_shortcut(folder: Path) -> Path:
    """Makes the icon in this folder, over any earlier one, and gives its path. Raises OSError."""
    if sys.platform == "win32":
        from web.shortcuts.windows import make
    elif sys.platform == "darwin":
        from web.shortcuts.macos import make
    else:
        from web.shortcuts.linux import make
    folder.mkdir(parents=True, exist_ok=True)
    return make(folder, COMMAND)
