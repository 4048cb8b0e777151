"""The icon that starts farklecam, in each system's own form.

Each runs it in a terminal's window, so that there is something to close.
"""

import sys
from pathlib import Path

# -P keeps a folder named "web", wherever the icon starts it, from being taken for ours.
COMMAND = (sys.executable, "-P", "-m", "web")


def make_shortcut(folder: Path) -> Path:
    """Replaces any that was made before. Raises OSError."""
    if sys.platform == "win32":
        from web.shortcuts.windows import make
    elif sys.platform == "darwin":
        from web.shortcuts.macos import make
    else:
        from web.shortcuts.linux import make
    return make(folder, COMMAND)
