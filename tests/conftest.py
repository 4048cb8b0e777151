import compileall
import os
from pathlib import Path

import cv2
import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support.client import Client
from tests.support.desk import Desk
from tests.support.places import PROJECT
from vision import Reader
from web.camera.messages import Film
from web.server import Server

# Every test in these needs a browser, a film or the running program.
SLOW = "web/page", "web/cli/test_program.py", "vision/tracking/test_tracker.py"
SLOW += tuple(
    f"web/watching/test_{each}.py" for each in ("learning", "playback", "watching", "webcams")
)

# The tests run side by side, and so do the processes that they start.
os.environ["OPENCV_FOR_THREADS_NUM"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
cv2.setNumThreads(1)

settings.register_profile(
    "usual",
    max_examples=50,
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=HealthCheck,
)
settings.register_profile(
    "long", settings.get_profile("usual"), max_examples=1000, phases=list(Phase)
)
settings.load_profile("usual")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure():
    """Dozens of processes start. Where Python saves no bytecode, each would compile it all."""
    for package in ("scorekeeper", "solver", "vision", "web"):
        compileall.compile_dir(PROJECT / package, quiet=1)


def pytest_ignore_collect(collection_path, config):
    slow = any(collection_path == PROJECT / "tests" / each for each in SLOW)
    return (slow and config.getoption("quick")) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        slow = {item for item in items if item.get_closest_marker("slow")}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NOTHING_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path / "desk").furnish(monkeypatch)


@pytest.fixture
def serve(tmp_path):
    """Starts a real server on this test's data."""
    started = []

    def serve(camera="none", port=0, demo=False, solves=False):
        camera = Film(camera) if isinstance(camera, Path) else camera
        started.append(Server(tmp_path / "data", camera, port, demo, solves))
        return started[-1]

    yield serve
    for server in started:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def host(server):
    return Client(server.port)
