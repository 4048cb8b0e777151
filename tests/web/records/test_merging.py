"""The laws of merging, over random histories on two computers."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from scorekeeper.edits import taps
from scorekeeper.errors import Refused
from scorekeeper.formats.sheet_reader import read_whole_sheet
from scorekeeper.rules.rule_sets import GREED
from scorekeeper.storage.records import Note, counted
from scorekeeper.storage.twins import Kinship, Likeness, kinship, likeness
from tests.scorekeeper.games import played, tap_called
from web.records import past_games
from web.records.importing import import_sheet
from web.saving.autosave import Autosave
from web.saving.backup import read_backup, write_backup
from web.saving.settings_merging import unnumbered
from web.settings import MOST_RULE_SETS
from web.table.table import Table

NAMES = "Ann", "Bob", "Sam", "Sammy", "Kit"
SHEETS = "score 500; score 650; score 9500", "score 800; score 550; farkle; score 700"
NOTHING_NEW = "Nothing in it was new."


def backup(table):
    return read_backup(write_backup(table.autosave.backup(), table.now.settings))


def tap(table, do, **given):
    table.tap(table.now.saved.id, table.now.saved.revision, tap_called(do, **given))


def live(table, chance):
    """One thing that a family does."""
    games, notes = past_games.history(table), table.autosave.store.notes()
    name, other = chance.sample(NAMES, 2)
    match chance.choice(["start", "open", *["play"] * 4, "undo", "rename", "delete", "import",
                         "note", "edit", "rules", "profile", "merge"]):  # fmt: skip
        case "start":
            table.start(played("target: 2000", players=f"{name}, {other}"))
        case "open" if games:
            past_games.reopen(table, chance.choice(games).id)
        case "play" if table.now.saved:
            tap(table, "total", points=chance.choice([500, 600, 1500]))
        case "undo" if table.now.saved:
            tap(table, "undo")
        case "rename" if table.now.saved:
            tap(table, "rename", player=1, name=name)
        case "delete" if games:
            game = chance.choice(games)
            past_games.mark_deleted(table, game.id, not game.deleted)
        case "import":
            top = "rules: greed;players: Ann, Bob;" + chance.choice(["", "date: 2026-12-22;"])
            sheet = (top + chance.choice(SHEETS)).replace(";", "\n")
            import_sheet(table, read_whole_sheet(sheet, print), None, list)
        case "note":
            table.update_people(lambda people: people.adding(name))
            person = table.now.settings.people.id_of(name)
            table.autosave.save_note(Note(str(chance.random()), str(chance.random()), None, person))
        case "edit" if notes:
            note = chance.choice(notes)
            change = chance.choice([{"text": str(chance.random())}, {"removed": not note.removed}])
            table.autosave.save_note(structs.replace(note, edits=note.edits + 1, **change))
        case "rules":
            called = chance.choice(["Ours", "Ours", "Ours 2", "Gran's"])
            rules = replace(GREED, name=called, meld=chance.choice([0, 50, 100]))
            table.update_settings(lambda e: {"rule_sets": e.rule_sets | {called: rules}})
        case "profile":
            choice = chance.choice([{"head_start": chance.choice([0, 500])}, {"coached": True}])
            table.update_people(lambda people: people.changing(name, **choice))
        case "merge":
            met = [[each.person for each in game.summary.results] for game in games]
            into = chance.choice([name, other, other])
            table.update_people(lambda people: people.merging(name, into).parting(met))


def held(table):
    records, now = table.autosave.backup().records, table.now.settings
    games = {e.id: structs.replace(e, mark=e.mark._replace(made=0)) for e in records.games}
    return games, records.notes, now.people, now.rule_sets


def assert_nothing_is_lost(before, table):
    games, notes, people, rule_sets = held(table)
    for old in before[0].values():
        kept = old.opened().game
        assert any(
            new.includes(old)
            or likeness(new.opened().game, kept) in (Likeness.SAME, Likeness.LATER)
            for new in games.values()
        )
    assert all(any(old.text in new.text for new in notes) for old in before[1])
    assert before[2].known.keys() <= people.known.keys()
    assert set(map(unnumbered, before[3].values())) <= set(map(unnumbered, rule_sets.values()))


def load(table, file):
    before, theirs = held(table), Table(Autosave(None))
    past_games.merge(theirs, file)
    said = past_games.merge(table, file)
    assert (said == NOTHING_NEW) == (held(table) == before), said
    for side in before, held(theirs):
        assert_nothing_is_lost(side, table)
    sheets = [e for e in backup(table).records.games if e.source != "table" and not e.mark.made]
    for one, other in product(sheets, sheets):
        if one.id in before[0] and other.id not in before[0]:
            assert kinship(one.opened(), other.opened()) != Kinship.SAME
    after = held(table)
    assert (past_games.merge(table, file), held(table)) == (NOTHING_NEW, after)


@pytest.mark.slow
@settings(deadline=None)
@given(st.integers(0, 10**6).map(Random))
def test_nothing_is_lost_or_doubled_and_an_exchange_leaves_both_the_same(chance):
    here, there = tables = Table(Autosave(None)), Table(Autosave(None))
    for _ in range(3):
        for _ in range(chance.randint(5, 25)):
            with suppress(Refused):
                live(chance.choice(tables), chance)
        load(there, backup(here))
        if chance.random() < 0.7:
            load(here, backup(there))
            assert held(here) == held(there)
    people = there.now.settings.people
    games = [there.saved(each.id) for each in counted(past_games.history(there))]
    for game in games:
        own = [people.known[each.person].name for each in game.summary.results]
        assert len(set(map(people.key, own))) == len(set(own))


def test_of_two_ways_the_finished_one_counts_and_the_message_says_so():
    here, there = Table(Autosave(None)), Table(Autosave(None))
    here.start(played("target: 2000; score 500"))
    past_games.merge(there, backup(here))
    past_games.reopen(there, here.now.saved.id)
    tap(there, "total", points=2000)
    tap(here, "total", points=600)
    stale = here.now.saved.revision
    assert "1 game had gone two ways" in past_games.merge(here, backup(there))
    assert [(e.deleted, e.summary.winner) for e in past_games.history(here)] == [
        (True, None),
        (False, "Bob"),
    ]
    with pytest.raises(Refused, match="moved on"):
        here.tap(here.now.saved.id, stale, taps.Undo())


def test_two_sets_of_one_name_stay_two_and_the_limit_holds():
    here, there = tables = Table(Autosave(None)), Table(Autosave(None))
    for table, meld in zip(tables, (0, 100), strict=True):
        table.remember(rule_sets={"Ours": replace(GREED, name="Ours", meld=meld)})
    assert "Its rules Ours are called Ours 2 here." in past_games.merge(here, backup(there))
    assert "Your rules Ours are now called Ours 2." in past_games.merge(there, backup(here))
    assert [past_games.merge(e, backup(f)) for e, f in (tables, tables[::-1])] == [NOTHING_NEW] * 2
    many = [
        replace(GREED, name=f"Set {chr(65 + n)}{n}", meld=50 * n) for n in range(MOST_RULE_SETS)
    ]
    there.remember(rule_sets={each.name: each for each in many})
    assert "2 rule sets did not fit" in past_games.merge(here, backup(there))
    assert len(here.now.settings.rule_sets) == MOST_RULE_SETS
