import os
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from scorekeeper.storage import tables
from scorekeeper.storage.copies import FOLDER, KEPT, copies
from scorekeeper.storage.migration import migrate
from scorekeeper.storage.records import Note
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.store import FILE_NAME, Store
from tests.scorekeeper.games import played, tap

PAGE = 4096
FROZEN = Path(__file__).with_name("frozen")


def fill(folder, games):
    with closing(Store(folder)) as store:
        for number in range(games):
            saved = SavedGame.begin(played(f"score {500 + 50 * number}").start)
            for points in (500 + 50 * number, 600, 700):
                saved = saved.edited(tap(saved.game, "total", points=points))
            store.save(saved)
        store.save_note(Note("a", "Counts by fifties. " * 300, None, "ann"))
        store.remember({"coached": ["Ann"]})
        return store.records()


def held(folder):
    with closing(Store(folder)) as store:
        return store.records(), store.notice


def wiped(whole, page):
    return whole[: page * PAGE] + bytes(PAGE) + whole[(page + 1) * PAGE :]


def test_with_a_copy_no_damage_loses_anything_and_the_file_is_kept(tmp_path):
    before, path = fill(tmp_path, 6), tmp_path / FILE_NAME
    held(tmp_path)  # a start makes the copy
    whole = path.read_bytes()
    damages = [wiped(whole, page) for page in range(len(whole) // PAGE)]
    damages += whole[:9000], whole.replace(b'"points":6', b"\xff" * 10), b"not a database" * 99
    for damaged in (*damages, b""):
        path.write_bytes(damaged)
        after, notice = held(tmp_path)
        assert (after, "6 games came back" in notice, "Missing" in notice) == (before, True, False)
    assert sorted(each.read_bytes() for each in tmp_path.glob("damaged-*")) == sorted(damages)
    assert len(copies(tmp_path)) == KEPT


def test_with_no_copy_a_bad_page_loses_only_its_own_games_and_says_so(tmp_path):
    before, path = fill(tmp_path, 24), tmp_path / FILE_NAME
    whole = path.read_bytes()
    for mark in (b'"points":1000', b'"total":1700'):  # in one game's journal, and in its row
        shutil.rmtree(tmp_path / FOLDER, ignore_errors=True)
        path.write_bytes(wiped(whole, whole.rindex(mark) // PAGE))
        after, notice = held(tmp_path)
        assert 12 <= sum(game in before.games for game in after.games) < 24
        assert "issing" in notice and after.notes == before.notes


def test_rows_below_a_bad_page_come_back_with_no_copy(tmp_path):
    before, path = fill(tmp_path, 24), tmp_path / FILE_NAME
    whole = path.read_bytes()
    for page in range(3):  # the file's header, and the tops of the games' table and its index
        shutil.rmtree(tmp_path / FOLDER, ignore_errors=True)
        path.write_bytes(wiped(whole, page))
        assert held(tmp_path)[0] == before


def test_what_is_newer_than_the_copy_comes_from_the_damaged_file(tmp_path):
    first, path = fill(tmp_path, 12).games[0], tmp_path / FILE_NAME
    before, whole = fill(tmp_path, 12), path.read_bytes()
    with closing(tables.connect(path)) as db, db:
        db.execute("UPDATE games SET setup = setup || char(0) WHERE id = ?", (first.id,))
    assert path.read_bytes() != whole
    after, notice = held(tmp_path)
    assert (after, "24 games came back" in notice) == (before, True)


def test_an_empty_file_is_noticed_even_with_no_copy(tmp_path):
    assert held(tmp_path)[1] == ""
    (tmp_path / FILE_NAME).write_bytes(b"")
    assert "was empty. No games came back" in held(tmp_path)[1]


class Killed(BaseException):
    pass


def test_a_stop_before_a_new_file_takes_its_name_loses_nothing(tmp_path, monkeypatch):
    before, path = fill(tmp_path, 3), tmp_path / FILE_NAME
    held(tmp_path)
    path.write_bytes(wiped(path.read_bytes(), 1))

    def kill(*_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", kill)
        Store(tmp_path)
    assert held(tmp_path)[0] == before


def test_a_stop_in_a_migration_leaves_the_old_format_whole(tmp_path, monkeypatch):
    shutil.copy(FROZEN / "version-2.sqlite", tmp_path / FILE_NAME)
    with closing(tables.connect(tmp_path / FILE_NAME)) as db:
        before = list(db.execute("SELECT * FROM games"))
        monkeypatch.setattr(tables, "NOTES", "the last step fails")
        with pytest.raises(Exception, match="syntax"):
            migrate(db)
        assert (list(db.execute("SELECT * FROM games")), tables.version(db)) == (before, 2)


def test_of_two_versions_of_a_game_the_later_counts_and_the_other_is_kept(tmp_path):
    start = SavedGame.begin(played().start).edited(played("score 500"))
    ours, theirs = (start.edited(tap(start.game, "total", points=n)) for n in (600, 700))
    with closing(Store(tmp_path)) as here, closing(Store(None)) as there:
        here.save(ours)
        there.save(replace(theirs, stored=0))
        assert [here.merge(there.records(), {}).games for _ in range(2)] == [1, 0]
        listed = [
            (e.id == start.id, e.deleted, e.summary.results[1].total) for e in here.history().games
        ]
    assert listed == [(True, False, 700), (False, True, 600)]


def test_notes_of_format_2_go_back_to_whom_they_were_written_to():
    settings = {"notes": '{"ann": "Hers\\n\\nMum\'s", "mum": "Mum\'s"}', "merged": '{"mum": "Ann"}'}
    notes = [(each.player, each.text) for each in tables.undated_notes(settings)]
    assert notes == [("ann", "Hers"), ("mum", "Mum's")]
