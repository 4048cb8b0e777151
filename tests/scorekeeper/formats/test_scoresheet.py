import csv
import io
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.formats.dates import read_date, write_date
from scorekeeper.formats.spreadsheet import write_csv
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.rule_sets import GREED
from tests.scorekeeper.games import played, scores, story, tap, throw_id
from tests.support.robots import playing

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
        ("players: Ann, \u200b\u3164", "no visible letter"),
    ],
    ids=range(8),
)
def test_what_is_no_scoresheet_is_refused(sheet, why):
    with pytest.raises(Refused, match=why):
        read_sheet(sheet)


def test_names_survive_as_typed():
    names = ["<b>Zoë</b>", "O'Neil, Jr.", 'The "Kid"', "#1", "李雷", "نور", "a: b", "A; B", "X + Y"]
    names += "A / B", "and Cy"
    game = tap(Game.of(set_up(GREED, names)), "give turn", player=4)
    assert read_sheet(write_sheet(game)).result == game.result
    assert list(game.result["scores"]) == names


def test_a_turn_that_no_longer_adds_up_is_written_as_its_total():
    game = played("roll 111234; roll 156; bank; score 500")
    game = tap(game, "correct", move=throw_id(game, 0), die=0, face=6)
    assert game.turns[0].faults
    assert scores(read_sheet(write_sheet(game))) == scores(game)


PARTS = re.split(r"(\W)", SHEET)
SCRAPS = [*PARTS, "?", "\0", "٣", "²", "9" * 5000, "leave Cy\n", "\ud800", "\u201c", ";", "+"]


@pytest.mark.slow
@given(st.dictionaries(st.integers(0, len(PARTS) - 1), st.sampled_from(SCRAPS), max_size=3))
@settings(max_examples=600)
def test_a_mangled_sheet_is_read_or_refused_and_never_crashes(swaps):
    try:
        game = read_sheet("".join(swaps.get(place, part) for place, part in enumerate(PARTS)))
    except Refused:
        return
    assert story(read_sheet(write_sheet(game))) == story(game)


@pytest.mark.parametrize(
    "players",
    [
        'Ann; "Lee, Jr."',
        'Ann / "Lee, Jr."',
        'Ann, and "Lee, Jr."',
        'Ann\t"Lee, Jr."',
        'Ann\uff0c"Lee, Jr."',
        "Ann, \u201cLee, Jr.\u201d",
        "\u201eAnn\u201c ; \u201eLee, Jr.\u201c",
    ],
)
def test_names_read_the_same_with_any_separator_or_quotes(players):
    warnings = []
    game = read_sheet(f"Friday's game\nrules: Dice 10,000\nplayers: {players}", warnings.append)
    assert (list(game.result["scores"]), warnings) == (["Ann", "Lee, Jr."], [])


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("players: Ann and Bob", "line 2: 'Ann and Bob' is read as one player"),
        ("players: Ann Bob Cy", "line 2: 'Ann Bob Cy' is read as one player"),
        ("players: Ann/Bob", "line 2: 'Ann/Bob' is read as one player"),
        ("players: Ann; Bob, Cy", "line 2: 'Ann; Bob' is read as one player"),
        ("players: Player #1, Bob", "line 2: a # begins a remark"),
        ("players: A, B\nroll 223346\nfarkle", "line 4: the throw before was a farkle already"),
        ("players: A\nfour alike: 500", "line 3: Four of a kind would score less than three 6s"),
    ],
)
def test_what_may_be_misread_is_warned_of_but_not_in_its_export(lines, warning):
    first, again = [], []
    read_sheet(write_sheet(read_sheet(f"rules: greed\n{lines}", first.append)), again.append)
    assert [each[: len(warning)] for each in first] == [warning]
    assert len(again) == ("alike" in lines)


def test_a_sheet_of_too_many_moves_is_refused_before_any_is_played():
    with pytest.raises(Refused, match="at most 10 moves"):
        read_sheet("rules: greed\nplayers: A\n" + "bank\n" * 11, most_moves=10)


def test_names_stay_text_in_a_spreadsheet():
    game = played("score 500; farkle", players="=1+1, Zoë, @sum, 007")
    assert list(csv.reader(io.StringIO(write_csv(game)))) == [
        ["Round", "'=1+1", "Zoë", "'@sum", "'007"],
        ["1", "500", "0", "", ""],
        ["Total", "500", "0", "0", "0"],
    ]


def test_a_name_is_no_date_and_no_formula_where_semicolons_part_cells():
    text = write_csv(played(players='Jan 5, "A;=1+1"'))
    assert text.splitlines()[0] == "Round,'Jan 5,'A;'=1+1"


@pytest.mark.parametrize("seed", range(3))
def test_a_team_games_columns_are_named_and_add_up(seed):
    start = played("teams: A + C, B + D; third farkle: 500; adjust C +300", players="A, B, C, D")
    *_, game = playing(start, Random(seed))
    names, *rounds, totals = csv.reader(io.StringIO(write_csv(game)))
    assert names[1:] == [*"ABCD", "A + C", "B + D"]
    assert [sum(int(row[i] or 0) for row in rounds) for i in range(1, 7)] == list(
        map(int, totals[1:])
    )
    assert list(map(int, totals[5:])) == scores(game)[:2]


@pytest.mark.parametrize(
    "title",
    [
        "Game night: Friday",
        "Dice night",
        "Rules of the house\nAt Gran's: 7pm",
        "End of term",
        "Farkle",
    ],
)
def test_a_title_is_passed_over(title):
    assert read_sheet(f"{title}\n{SHEET}").result == read_sheet(SHEET).result


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("rules greed\nplayers: A, B", "line 1: A colon is missing. Write 'rules: greed'"),
        ("Friday\nrules: greed\nplayers A, B", "line 3: A colon"),
        ("target 5000\nrules: greed\nplayers: A, B", "line 1: A colon"),
        ("targit: 5000\nrules: greed\nplayers: A, B", "line 1: There is no house rule"),
        ("rules: greed\nplayers: A\ndate: 1/2/2026", "line 3: .*2026-01-02.*2026-02-01"),
        ("rules: greed\nplayers: A\ndate: 2026-02-30", "line 3: .*is not a date"),
    ],
)
def test_a_slip_in_the_header_is_blamed_on_its_own_line(sheet, why):
    with pytest.raises(Refused, match=why):
        read_sheet(sheet)


@pytest.mark.parametrize(
    "typed", ["2026-12-22", "2026-12-22T12:00", "22.12.2026", "Tuesday, Dec 22nd, 2026 at 12pm"]
)
def test_a_date_is_read_however_it_is_written(typed):
    assert write_date(read_date(typed)) == "2026-12-22 12:00"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
def test_an_encoding_is_named_if_it_was_assumed(encoding):
    warnings, names = [], ["Søren", "Émile", "Niccolò"]
    sheet = f"rules: greed\nplayers: {', '.join(names)}\n".encode(encoding)
    assert list(read_sheet(sheet, warnings.append).result["scores"]) == names
    assert ["Windows-1252" in each for each in warnings] == [True] * (encoding == "cp1252")
