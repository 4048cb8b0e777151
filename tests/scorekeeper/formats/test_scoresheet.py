import csv
import io
import re
from contextlib import suppress
from random import Random

import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.formats.scorepad import write_csv
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import GREED
from tests.scorekeeper.games import played, scores, story, tap, throw_id

SHEET = """rules: greed
players: Zoë, "O'Neil, Jr."
three pairs: 750

roll 4 2 1 2 3 2
keep 2 2 2 1  # a remark
roll 1 5
roll 1 2 3 4 6 6
bank
score 1000
join Cy
turn Zoë
farkle
"""


@pytest.mark.parametrize(
    "typed",
    [
        SHEET.replace("roll", "ROLL").replace("rules: greed", "Rules : Greed"),
        SHEET.replace("4 2 1 2 3 2", "421232").replace("1 5", "1, 5"),
        SHEET.replace("1000", "1,000"),
        SHEET.replace(" ", "\t"),
        SHEET.replace("\n", "  \n\n"),
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace("\n", "\r").encode(),
        SHEET.encode("utf-8-sig"),
        SHEET.encode("utf-16"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_typed_or_saved(typed):
    assert read_sheet(typed).result["scores"] == {"Zoë": 550, "O'Neil, Jr.": 1000, "Cy": 0}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("roll 1 2 3 4 5 7", "not a face"),
        ("roll", "Give 1 to 6 dice"),
        ("score 1,00", "not a number"),
        ("keep 1", "straight after"),
        ("bank 500", "stands alone"),
        ("rool 123456", "not a move"),
        ("turn Di", "Nobody"),
        ("players: Cy", "given twice"),
        ("x" * 3000, "characters long"),
    ],
)
def test_a_fault_names_its_line(line, why):
    with pytest.raises(Refused, match=f"line 3: .*{why}"):
        played(line)


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("", "begins with"),
        (b"\x89PNG\0\0", "not a scoresheet"),
        ("#" * 1_000_001, "at most"),
        ("rules: poker", "no game called"),
        ("players: Ann, ann", "Two players"),
        ("players: " + ",".join("abcdefghijklm"), "1 to 12"),
        ("players: " + "a" * 41, "over 40"),
    ],
    ids=range(7),
)
def test_what_is_no_scoresheet_is_refused(sheet, why):
    with pytest.raises(Refused, match=why):
        read_sheet(sheet)


def test_names_survive_as_typed():
    names = ["<b>Zoë</b>", "O'Neil, Jr.", 'The "Kid"', "#1", "李雷", "نور", "a: b"]
    game = tap(Game.of(set_up(GREED, names)), "give turn", player=4)
    assert read_sheet(write_sheet(game)).result == game.result
    assert list(game.result["scores"]) == names


def test_a_turn_that_no_longer_adds_up_is_written_as_its_total():
    game = played("roll 111234; roll 156; bank; score 500")
    game = tap(game, "correct", move=throw_id(game, 0), die=0, face=6)
    assert game.turns[0].faults
    assert scores(read_sheet(write_sheet(game))) == scores(game)


def test_a_mangled_sheet_is_read_or_refused_and_never_crashes():
    chance, read = Random(1), 0
    scraps = [*re.split(r"(\W)", SHEET), "?", "\0", "٣", "²", "9" * 5000, "leave Cy\n", "\ud800"]
    for _ in range(3000):
        parts = re.split(r"(\W)", SHEET)
        for _ in range(chance.randint(1, 3)):
            parts[chance.randrange(len(parts))] = chance.choice(scraps)
        game = None
        with suppress(Refused):
            game = read_sheet("".join(parts))
        if game:
            read += 1
            assert story(read_sheet(write_sheet(game))) == story(game)
    assert read > 100


def test_names_stay_text_in_a_spreadsheet():
    game = played("score 500; farkle", players="=1+1, Zoë, @sum, 007")
    assert list(csv.reader(io.StringIO(write_csv(game)))) == [
        ["Round", "'=1+1", "Zoë", "'@sum", "'007"],
        ["1", "500", "0", "", ""],
        ["Total", "500", "0", "0", "0"],
    ]
