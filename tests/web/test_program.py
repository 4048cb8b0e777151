"""The command as a process: killed, stopped, doubled, and on a failing disk."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks import kills
from benchmarks.program import COMMAND, running
from scorekeeper.store import FILE_NAME
from tests.waiting import until


def refusal(*flags):
    call = [*COMMAND, "--no-browser", "--camera", "none", *map(str, flags)]
    done = subprocess.run(call, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    return done.stderr


def test_every_acknowledged_move_survives_a_kill(tmp_path):
    assert kills.survived(tmp_path, 10) == 10


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it_with_a_page_open(tmp_path):
    with running(tmp_path) as (process, host), closing(host.stream()) as stream:
        next(stream)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0


def test_a_second_copy_points_to_the_first(tmp_path):
    with running(tmp_path) as (_, host):
        first = f"http://127.0.0.1:{host.port}/"
        assert first in refusal("--data", tmp_path, "--port", 0)
        assert first in refusal("--data", tmp_path / "other", "--port", host.port)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_on_a_full_disk_play_goes_on_with_a_warning_and_is_saved_later(tmp_path):
    import resource

    with running(tmp_path) as (process, host):
        game = host.start()
        usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert "not saved" in host.tap("total", points=650).json["warnings"][0]
        assert b"score 650" in host.ask(f"/api/games/{game['id']}/scoresheet").content
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
        assert host.tap("total", points=700).json["warnings"] == []
    with running(tmp_path) as (_, host):
        assert [player["total"] for player in host.game["players"]] == [650, 700]


def test_with_a_folder_that_cannot_be_written_play_goes_on_with_a_warning(tmp_path):
    (tmp_path / "file").touch()
    with running(tmp_path / "file/data") as (_, host):
        host.start()
        state = host.tap("total", points=650).json
        assert "Nothing is being saved" in state["warnings"][0]
        assert state["game"]["players"][0]["total"] == 650


def test_the_page_says_where_a_damaged_database_was_put(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"damaged" * 999)
    with running(tmp_path) as (_, host):
        assert str(next(tmp_path.glob("damaged-*"))) in host.state["warnings"][0]


def test_with_no_camera_the_page_says_so(tmp_path):
    with running(tmp_path, "--camera", "987") as (_, host):
        until(lambda: "Plug" in host.state["camera"]["problem"])
        assert host.start()["turn"]["name"] == "Ann"


def test_the_demo_reads_its_film_and_stores_nothing(tmp_path):
    with running(tmp_path, "--demo") as (_, host), closing(host.stream()) as stream:
        points = (state["game"]["turn"]["points"] for state in stream)
        assert next(filter(None, points)) == 300
    assert list(tmp_path.iterdir()) == []
