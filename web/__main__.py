"""The `farklecam` command, as `python -m web` or by this file's own path."""

import sys
from pathlib import Path

if __name__ == "__main__":  # and not in a child process, which imports this again
    # An editable install's .pth file is not enough: Python skips one in iCloud's folders.
    sys.path.append(str(Path(__file__).parents[1]))

    from web.cli import main

    main()
