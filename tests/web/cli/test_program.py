"""The command as a process: killed, stopped, doubled, and on a failing disk."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from benchmarks import kills
from scorekeeper.storage.store import FILE_NAME
from tests.support.program import COMMAND, running
from web.cli import farklecam
from web.home import AlreadyRunning, FolderLock


def refusal(*flags):
    call = [*COMMAND, "--no-browser", "--camera", "none", *map(str, flags)]
    done = subprocess.run(call, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    return done.stderr


def test_every_acknowledged_move_survives_a_kill(tmp_path):
    assert kills.survived(tmp_path, 3) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it_with_a_page_open(tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job run with & passes on deafness
    with running(tmp_path) as (process, host), closing(host.stream()) as stream:
        next(stream)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0


def test_a_second_copy_points_to_the_first(tmp_path):
    with running(tmp_path) as (_, host):
        first = f"http://127.0.0.1:{host.port}/"
        assert first in refusal("--data", tmp_path, "--port", 0)
        assert first in refusal("--data", tmp_path / "other", "--port", host.port)


def test_starting_twice_opens_the_page_again(tmp_path, monkeypatch):
    pages = []
    monkeypatch.setattr("webbrowser.open", pages.append)
    with running(tmp_path) as (_, host):
        done = CliRunner().invoke(farklecam, ["--data", str(tmp_path)])
        assert (done.exit_code, pages) == (0, [f"http://127.0.0.1:{host.port}/"])


def test_a_second_copy_waits_for_the_address_of_one_that_is_starting(tmp_path, monkeypatch):
    (tmp_path / "running.txt").write_text("yesterday's")
    first = FolderLock(tmp_path)
    monkeypatch.setattr(
        "web.home.time", Mock(wraps=time, sleep=lambda _: first.announce("today's"))
    )
    with pytest.raises(AlreadyRunning, match="today's"):
        FolderLock(tmp_path)
    first.close()


@pytest.mark.parametrize("flags", [["--demo"], ["--camera", "file:///no-stream"]])
def test_without_ffmpeg_a_film_or_a_stream_is_refused_in_plain_words(flags):
    done = subprocess.run(
        [*COMMAND, "--no-browser", *flags],
        env=os.environ | {"OPENCV_VIDEOIO_PRIORITY_FFMPEG": "0"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr.count("\n"), "without FFmpeg" in done.stderr) == (
        1,
        1,
        True,
    )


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


def test_the_demo_reads_its_film_and_stores_nothing(tmp_path):
    with running(tmp_path, "--demo") as (_, host), closing(host.stream()) as stream:
        points = (state["game"]["turn"]["points"] for state in stream)
        assert next(filter(None, points)) == 400
    assert list(tmp_path.iterdir()) == []
