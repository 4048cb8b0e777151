import pytest

from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import WatchedTable


@pytest.fixture
def table():
    return WatchedTable(played("score 500; score 500", "farkle"))
