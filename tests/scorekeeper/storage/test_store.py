import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import structs

from scorekeeper import read_sheet, write_sheet
from scorekeeper.formats.sheet_reader import read_whole_sheet
from scorekeeper.referee.asking.questions import questions
from scorekeeper.referee.referee import Referee
from scorekeeper.storage.saved_game import SavedGame
from scorekeeper.storage.soundness import TooNew
from scorekeeper.storage.store import FILE_NAME, Store, StoreError
from scorekeeper.storage.tables import FORMAT
from tests.scorekeeper.games import played, scores, story, tap, typed
from web.settings import load_settings

FROZEN = Path(__file__).with_name("frozen")
FROZEN_SCORES = {"Zoë": 2200, "O'Neil, Jr.": 1600, "Cyrus": 0}


def save(folder, *games):
    with closing(Store(folder)) as store:
        for game in games:
            store.save(SavedGame.begin(game.start).edited(game))


def test_a_game_comes_back_with_its_undo_and_redo(tmp_path):
    saved = SavedGame.begin(played("three pairs: 750").start)
    for throw in ("223344", "111234", "523466"):
        saved = saved.edited(typed(saved.game, throw))
    with closing(Store(tmp_path)) as store:
        store.save(saved.undone())
    with closing(Store(tmp_path)) as store:
        again = store.load(saved.id)
    assert again.game.turn.points == 1750
    assert story(again.redone().game) == story(saved.game)


def test_a_version_1_database_opens_whole(tmp_path):
    shutil.copy(FROZEN / "version-1.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        deleted, listed = store.history()
        saved, (settings, damaged) = store.load(listed.id), load_settings(store.settings())
    assert (deleted.deleted, deleted.summary.winner) == (True, "Ann")
    assert saved.game.result["scores"] == FROZEN_SCORES
    sheet = read_sheet((FROZEN / "version-1.txt").read_bytes())
    assert story(read_sheet(write_sheet(saved.game))) == story(sheet)
    assert [question.die for question in questions(saved.game)] == [2]
    assert len(saved.redone().game.moves) > len(saved.game.moves)
    assert (settings.game, list(settings.rule_sets), damaged) == (listed.id, ["Ours"], [])
    assert deleted.summary.results[0].won and deleted.summary.results[0].banked > 0


def test_a_version_1_scoresheet_opens_whole():
    game = read_sheet((FROZEN / "version-1.txt").read_bytes())
    assert (game.result["scores"], game.rules.name) == (FROZEN_SCORES, "Ours")


def test_a_newer_format_is_refused_untouched(tmp_path):
    save(tmp_path, played())
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(TooNew, match="Upgrade"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_version_2_database_and_scoresheet_open_whole(tmp_path):
    shutil.copy(FROZEN / "version-2.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        stored = store.load(store.history()[0].id).game
    sheet = (FROZEN / "version-2.txt").read_text("utf-8")
    later = sheet.replace("\nfarkle\n", "\nfarkle later\n")
    for game in (stored, read_sheet(write_sheet(stored)), read_sheet(later)):
        assert game.result["scores"] == {"Ann": 1600, "Bob": 600, "Cy": 1600, "Kit": 600}
        assert (game.result["winner"], game.rules.rounds) == ("Ann + Cy", 5)
    assert read_sheet(sheet).result["scores"]["Bob"] == 500  # its bare farkle now pays


def test_version_2_games_keep_their_totals_unless_their_ending_was_wrong(tmp_path):
    shutil.copy(FROZEN / "version-2-endings.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        listed = store.history()[::-1]
        games = [store.load(each.id).game for each in listed]
    assert [
        (e.summary.over, e.summary.winner, [r.total for r in e.summary.results]) for e in listed
    ] == [
        (True, "Ann", [10500, 500]),  # Bob had won with 10,000
        (True, None, [0, 0]),  # Ann had won
        (False, None, [500, 600]),  # with a bare farkle, which paid no penalty
        (False, None, [1000, 600]),  # with a throw that did not count
    ]
    assert [read_sheet(write_sheet(game)).result for game in games] == [e.result for e in games]
    assert tap(games[0], "discard", move=3).result["scores"] == {"Ann": 9000, "Bob": 10000}
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_a_version_3_database_and_scoresheet_open_whole(tmp_path):
    shutil.copy(FROZEN / "version-3.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        listed, notes = store.history()[0], store.notes()
        stored = store.load(listed.id).game
    sheet = read_whole_sheet((FROZEN / "version-3.txt").read_bytes(), print)
    assert (sheet.id, sheet.date.year, listed.played.year) == (listed.id, 2026, 2026)
    ann = listed.summary.results[0].person
    assert {(each.person, each.game) for each in notes} == {(ann, None), (None, listed.id)}
    for game in (stored, read_sheet((FROZEN / "version-3.txt").read_bytes())):
        assert game.result["scores"] == {"Ann": 1300, ":D": 1200}
    back = tap(tap(stored, "restore turn", move=1), "restore turn", move=12)
    assert tap(back, "correct", move=6, die=1, face=5).result["scores"]["Ann"] == 1200


def test_the_questions_in_a_version_3_database_can_be_answered(tmp_path):
    shutil.copy(FROZEN / "version-3-questions.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        games = [store.load(each.id).game for each in store.history()]
    asked = {questions(game)[0].text: (game, *questions(game)) for game in games}
    game, who = asked["Who threw this?"]
    assert [each.label for each in who.answers] == ["Ann", "Bob"]
    answered = Referee(game).tried(who.answers[1].tap)
    assert (scores(answered), answered.turn.points, questions(answered)) == (
        [1500, 500, 500],
        1500,
        [],
    )
    game, score = asked["What did Ann score?"]
    answered = Referee(game).tried(structs.replace(score.typed, points=150))
    assert (scores(game), scores(answered), questions(answered)) == ([700, 500], [650, 500], [])


def test_a_version_3_database_keeps_its_computers(tmp_path):
    shutil.copy(FROZEN / "version-3-computers.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        (listed,) = store.history()
        assert store.load(listed.id).game.setup.computers == ((2, "hard"), (3, "easy"))
    assert [each.computer for each in listed.summary.results] == [False, True, True]


def test_the_id_of_an_undone_move_is_not_used_again_after_a_restart(tmp_path):
    saved = SavedGame.begin(played().start).edited(played("roll 152336"))
    banked = saved.edited(tap(saved.game, "bank"))
    saved = banked.undone()
    with closing(Store(tmp_path)) as store:
        store.save(saved.edited(tap(saved.game, "keep", move=1, faces=(1,))))
        again = store.load(saved.id).game
    assert tap(again, "farkle").moves[-1].id > banked.game.moves[-1].id


def test_a_deleted_game_stays_deleted_where_it_is_merged():
    saved = SavedGame.begin(played().start).edited(played("score 500"))
    with closing(Store(None)) as here, closing(Store(None)) as there:
        here.save(saved)
        here.mark_deleted(saved.id, True)
        there.merge(here.records())
        assert there.is_deleted(saved.id)


def test_nothing_is_written_over_what_another_program_has_put_there(tmp_path):
    save(tmp_path / "theirs", *(played(f"score {points}") for points in range(500, 2500, 50)))
    theirs = (tmp_path / "theirs" / FILE_NAME).read_bytes()
    with closing(Store(tmp_path)) as store:
        (tmp_path / FILE_NAME).write_bytes(theirs)
        with pytest.raises(StoreError, match="another program"):
            store.save(SavedGame.begin(played().start))
    assert (tmp_path / FILE_NAME).read_bytes() == theirs
