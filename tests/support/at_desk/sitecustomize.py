"""Python runs this as it starts, so each process that a test starts finds that test's webcams."""

import os
import sys
import time
from pathlib import Path

if "resource_tracker" not in str(sys.orig_argv):
    from tests.support.desk import Desk

    desk = Desk(Path(os.environ["DESK"]))
    desk.install(setattr)
    if "--multiprocessing-fork" in sys.orig_argv:
        for clock in (time.time, time.monotonic):
            setattr(time, clock.__name__, lambda clock=clock: clock() + desk.seconds_skipped)
