"""A disk that fails is tried again, and whatever is not saved is said."""

import os
import shutil
import sys
from pathlib import Path
from signal import SIGINT
from unittest.mock import Mock

import pytest

from tests.scorekeeper.storage.test_store import FROZEN
from tests.support.client import Client
from tests.support.program import running
from tests.web.records.records import imported, totals


@pytest.mark.parametrize("refusals", [1, 5])
def test_a_refused_rename_at_the_first_start_is_tried_again(serve, monkeypatch, refusals):
    rename, left = os.replace, [refusals]

    def held_by_a_virus_scanner(*paths):
        left[0] -= 1
        return rename(*paths) if left[0] < 0 else Mock(side_effect=PermissionError(13, "In use"))()

    monkeypatch.setattr(os, "replace", held_by_a_virus_scanner)
    server = serve()
    host = Client(server.port)
    assert bool(host.state["warnings"]) == (refusals > 1)
    host.start()
    for points in (500, 600, 700):
        host.tap("total", points=points)
    assert host.state["warnings"] == []
    server.stop()
    assert totals(Client(serve().port)) == [[1200, 600]]


def test_an_old_store_on_a_full_disk_is_played_on_and_then_upgraded(serve, tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    shutil.copy(FROZEN / "version-3-people.sqlite", tmp_path / "data/games.sqlite")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", Mock(side_effect=OSError(28, "No space left on device")))
        server = serve()
        host = Client(server.port)
        assert "No space left" in host.tap("total", points=500).json["warnings"][0]
    server.table.keep_saving()
    assert host.state["warnings"] == []
    server.stop()
    assert totals(Client(serve().port)) == [[650, 1300, 500], [10000, 600]]


def test_a_backup_of_a_store_that_cannot_be_read_says_so(
    server, host, serve, elsewhere, monkeypatch
):
    imported(host, "score 10000")
    host.ask("/api/chances", {"on": True})
    server.stop()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", Mock(side_effect=OSError(5, "Input/output error")))
        host = Client(serve().port)
        imported(host, "score 700")
        backup = host.ask("/api/host/everything")
    assert "incomplete.zip" in backup.headers["Content-Disposition"]
    assert "was incomplete" in elsewhere.ask("/api/host/everything", backup.content).json["said"]
    assert (totals(host), host.state["show_chances"]) == ([[700, 0], [10000, 0]], True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another's files")
@pytest.mark.parametrize("freed", [True, False])
def test_moves_that_never_reach_a_full_disk_are_named_at_the_stop(tmp_path, capfd, freed):
    import resource

    with running(tmp_path) as (process, host):
        room = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (2000, room[1]))
        host.start()
        assert "not saved" in host.tap("total", points=500).json["warnings"][0]
        if freed:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, room)
        process.send_signal(SIGINT)
        process.wait(20)
    assert ("were never saved" in capfd.readouterr().err) != freed


def test_a_zip_over_the_limit_gets_the_documented_error(host):
    answer = host.ask("/api/host/everything", b"", headers={"Content-Length": "60000000"})
    assert (answer.status, "over 50 MB" in answer.json["error"]) == (413, True)


def test_a_file_that_was_read_only_is_written_to_once_it_is_not(server, host):
    server.table.autosave.store._db.execute("PRAGMA query_only = ON")  # as SQLite then opens it
    host.ask("/api/chances", {"on": True})
    server.table.keep_saving()
    assert (host.state["warnings"], server.table.autosave.store.settings()["show_chances"]) == (
        [],
        "true",
    )
