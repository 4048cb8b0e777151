"""The icon that starts farklecam, in each system's own form.

Each runs it in a terminal's window, so that there is something to close.
"""

import sys
from pathlib import Path

# -P keeps our own modules, beside that file, from being taken for a library's.
COMMAND = (sys.executable, "-P", str(Path(__file__).parents[1] / "__main__.py"))


def make_shortcut(folder: Path) -> Path:
    """Replaces any that was made before. Raises OSError."""
    if sys.platform == "win32":
        from web.shortcuts.windows import make
    elif sys.platform == "darwin":
        from web.shortcuts.macos import make
    else:
        from web.shortcuts.linux import make
    return make(folder, COMMAND)
