from contextlib import contextmanager

import pytest

from tests.support.waiting import until


@pytest.fixture(autouse=True)
def holds(monkeypatch):
    """wakepy's own hold is taken too, whether or not this computer has a way to grant it."""
    from wakepy import keep

    holds, presenting = [], keep.presenting

    @contextmanager
    def noting(**how):
        with presenting(**how) as hold:
            holds.append(hold)
            yield
            holds.remove(hold)

    monkeypatch.setattr(keep, "presenting", noting)
    return holds


def test_the_computer_is_kept_awake_from_the_start_of_a_game_to_its_end(host, holds):
    host.start("farkle", ending="at once")
    until(lambda: holds)
    assert host.tap("total", points=10_000).json["game"]["winner"]
    until(lambda: not holds)


def test_it_may_sleep_over_an_abandoned_game_until_the_next_move(host, holds, monkeypatch):
    host.start()
    until(lambda: holds)
    with monkeypatch.context() as later:
        later.setattr("web.table.awake.ABANDONED", 0)
        host.ask("/api/host/phones", {"watch_only": True})  # any change, so that it looks
        until(lambda: not holds)
    host.tap("total", points=500)
    until(lambda: holds)


def test_it_may_sleep_once_farklecam_stops(server, host, holds):
    host.start()
    until(lambda: holds)
    server.stop()
    until(lambda: not holds)
