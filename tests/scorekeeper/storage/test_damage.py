import os
import shutil
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from scorekeeper.storage import tables
from scorekeeper.storage.copies import FOLDER, KEPT, copies
from scorekeeper.storage.migration import OldRows
from scorekeeper.storage.records import Note
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.soundness import sound_format
from scorekeeper.storage.store import FILE_NAME, Store
from tests.scorekeeper.games import played, scores, tap
from web.settings import load_settings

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
        store.remember({"camera": "phone"})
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

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", Mock(side_effect=Killed))
        Store(tmp_path)
    assert held(tmp_path)[0] == before


def test_a_stop_in_a_migration_leaves_the_old_format_whole(tmp_path, monkeypatch):
    old = shutil.copy(FROZEN / "version-3-people.sqlite", tmp_path / FILE_NAME).read_bytes()
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", Mock(side_effect=Killed))
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == old
    records, notice = held(tmp_path)
    assert (len(records.games), len(records.notes), notice) == (3, 3, "")
    assert (tmp_path / FOLDER / "format-3.sqlite").read_bytes() == old


def test_an_older_file_that_is_damaged_is_mended_from_an_older_copy(tmp_path):
    whole = (FROZEN / "version-3-people.sqlite").read_bytes()
    for folder, content in (tmp_path / "sound", whole), (tmp_path, wiped(whole, 3)):
        (folder / FOLDER).mkdir(parents=True)
        (folder / FOLDER / "games-000001.sqlite").write_bytes(whole)
        (folder / FILE_NAME).write_bytes(content)
    assert held(tmp_path)[0] == held(tmp_path / "sound")[0]


def test_notes_of_format_2_go_back_to_whom_they_were_written_to():
    old = OldRows()
    old.take(("notes", '{"ann": "Hers\\n\\nMum\'s", "mum": "Mum\'s"}'))
    old.take(("merged", '{"mum": "Ann"}'))
    names = load_settings(old.records.settings)[0].people.known
    notes = [(names[each.person].name, each.text) for each in old.records.notes]
    assert notes == [("ann", "Hers"), ("mum", "Mum's")]


def flipped(whole, bit):
    return whole[: bit // 8] + bytes([whole[bit // 8] ^ 1 << bit % 8]) + whole[bit // 8 + 1 :]


@pytest.mark.slow
def test_no_flipped_bit_changes_a_record_or_gets_into_a_copy(tmp_path):
    """300 bits among the bytes that hold something, and one of each byte of the header."""
    before, path, chance = fill(tmp_path, 6), tmp_path / FILE_NAME, Random(1)
    held(tmp_path)
    whole = path.read_bytes()
    places = chance.sample([at for at, byte in enumerate(whole) if byte], 300)
    for at in (*places, *range(60), *range(64, 100)):  # those between give the format
        path.write_bytes(flipped(whole, 8 * at + chance.randrange(8)))
        with closing(Store(tmp_path)) as store:
            assert store.records() == before, at
            store.remember({"camera": "phone"})
        assert sound_format(copies(tmp_path)[0]) == tables.FORMAT


@pytest.mark.parametrize("spoil", [b"\xff", b"\x05"])
def test_with_a_bad_header_even_what_is_newer_than_any_copy_comes_back(tmp_path, spoil):
    before, path = fill(tmp_path, 3), tmp_path / FILE_NAME
    whole = path.read_bytes()
    for at in (18, 47, whole.index(b"revision INTEGER")):
        shutil.rmtree(tmp_path / FOLDER, ignore_errors=True)
        path.write_bytes(whole[:at] + spoil + whole[at + 1 :])
        after, notice = held(tmp_path)
        assert (after, "3 games came back" in notice) == (before, True)


def test_a_changed_digit_with_no_copy_is_left_out_and_named(tmp_path):
    fill(tmp_path, 1)
    path = tmp_path / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b'"points":600', b'"points":900'))
    records, notice = held(tmp_path)
    assert scores(records.games[0].opened().game) == [500, 0]
    assert "Moves are missing from 1 game: Ann, Bob on" in notice
