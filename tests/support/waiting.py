import time

PATIENCE = 30  # seconds; only a failing test waits this long


def until(check):
    """What `check` gives, as soon as that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
