import pytest

from tests.support.client import Client
from web.server import Server


@pytest.fixture
def elsewhere(tmp_path):
    other = Server(tmp_path / "other", "none", 0)
    yield Client(other.port)
    other.stop()
