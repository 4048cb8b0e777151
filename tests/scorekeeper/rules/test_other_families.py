import pytest

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.formats.scorepad import rows, verdict
from scorekeeper.rules.house_rules import OPTIONS, with_house_rules
from scorekeeper.rules.rule_sets import RULE_SETS
from scorekeeper.rules.rules_card import rules_card
from tests.scorekeeper.games import played, scores, tap, throw_id, typed

THREE, FOUR = "Ann, Bob, Cy", "Ann, Bob, Cy, Di"
ADDING = "add to triples: yes;"


@pytest.mark.parametrize(
    ("rules", "moves", "totals", "winner"),
    [
        ("basic", "finish: exactly; score 9800; score 50; score 250", [9800, 50], None),
        ("basic", "finish: exactly; score 9800; farkle; score 200", [10000, 0], "Ann"),
        ("basic", "finish: exactly; adjust Ann +9950; roll 123466; bank", [9950, 0], None),
        ("basic", "rounds: 1; score 20000", [20000, 0], None),
        ("basic", "rounds: 2; score 50; score 300; score 250; farkle", [300, 300], "Bob"),
        ("basic", "rounds: 1; tie: play off; score 50; score 50; farkle", [50, 50], None),
        ("basic", "rounds: 1; tie: play off; farkle; farkle; farkle; score 50", [0, 50], "Bob"),
        ("tavern", ADDING + "roll 333246; roll 332; bank", [1200, 0], None),
        ("tavern", ADDING + "roll 333246; roll 124; roll 34; roll 3; bank", [1300, 0], None),
        ("tavern", ADDING + "roll 333156; roll 3; roll 322446", [0, 0], None),
        ("tavern", ADDING + "roll 113466; roll 1234; bank", [300, 0], None),
        ("farkle", ADDING + "roll 111234; roll 124; bank", [1000, 0], None),
        (
            "dice-10000",
            ADDING + "meld: 0; roll 666234; bank; springboard; roll 623; bank",
            [600, 1200],
            None,
        ),
        ("basic", "five alike: t + 1,500; roll 333332; bank", [1800, 0], None),
        ("farkle", "six ones: wins; score 9000; roll 111111", [9000, 0], "Bob"),
        ("basic", "first throw farkle: 300; score 200; score 900; roll 223346", [0, 900], None),
        ("basic", "first throw farkle: 300; score 500; farkle; farkle", [200, 0], None),
        ("basic", "first throw farkle: 300; adjust Ann +500; stake 200; roll 23", [500, 0], None),
        ("basic", "first throw farkle: 300; score 500; farkle; farkle later", [500, 0], None),
        (
            "greed",
            "springboard farkle: 200; score 500; score 500 leaving 1; springboard; roll 2",
            [300, 500],
            None,
        ),
        ("greed", "meld for bob: 100; score 100; score 100", [0, 100], None),
        ("greed", "score 500; score 600; roll 111234; end", [500, 600], "Bob"),
        ("boxed", "score 10000; adjust Bob +11000; farkle", [10000, 11000], "Bob"),
    ],
)
def test_each_rule_scores_and_survives_a_scoresheet(rules, moves, totals, winner):
    game = played(moves, rules)
    assert (scores(game), game.result["winner"]) == (totals, winner)
    again = read_sheet(write_sheet(game))
    assert (again.result, again.start, again.moves) == (game.result, game.start, game.moves)


def test_until_unbeaten_gives_the_old_leader_another_turn():
    game = played("ending: until unbeaten; score 10000; score 10050; farkle", "basic", THREE)
    assert (game.result["to_play"], game.standing.to_beat_leader(1)) == ("Ann", 100)
    assert tap(game, "farkle").result["winner"] == "Bob"


def test_a_team_has_one_total_and_one_meld():
    game = played("teams: Ann + Cy, Bob + Di; score 500; score 50; score 50", players=FOUR)
    assert (scores(game), game.result["to_play"]) == ([550, 0, 550, 0], "Di")
    assert verdict(tap(game, "end")) == "Ann + Cy win"


def test_a_late_joiner_gets_only_the_rounds_that_are_left():
    game = played("rounds: 2; score 50; score 100; join Cy; farkle; farkle; score 150", "basic")
    assert game.result["winner"] == "Cy"


def test_a_tie_says_that_it_is_one():
    game = played("score 500; score 500; end")
    assert verdict(game) == "A tie with Bob: Ann got there first, and wins"


def test_an_adjustment_has_its_own_row_and_can_be_taken_out():
    game = typed(played("score 500"), "111234")
    game = tap(tap(game, "adjust", player=1, points=-700), "bank")
    marks = [(number, [cell.mark for cell in cells.values()]) for number, cells in rows(game)]
    assert marks == [(1, ["500", "1,000"]), (None, ["-500"])]
    assert scores(read_sheet(write_sheet(game))) == [0, 1000]
    assert scores(tap(game, "discard", move=throw_id(game) + 1)) == [500, 1000]


@pytest.mark.parametrize(
    ("rules", "moves", "why"),
    [
        ("greed", ADDING, "line 3: Adding to triples needs"),
        ("farkle", "springboard farkle: 50; meld: 0", "line 3: .*no springboard"),
        ("greed", "meld: 0; rounds: many", "line 4: 'rounds' is a number"),
        ("greed", "teams: Ann + Bob, Bob", "line 3: Bob is in the teams twice"),
        ("greed", "meld for Kit: 200", "line 3: Nobody"),
        ("greed", "score 500 leaving 0", "Hot dice leave all 6"),
        ("farkle", "score 500 leaving 2", "no springboard"),
        ("greed", "adjust Ann 500", "a sign"),
        ("greed", "adjust Ann +25", "multiple of 50"),
        ("greed", "roll 123466; adjust Ann +50", "between turns"),
        ("greed", "end; score 500", "game is over"),
    ],
)
def test_what_makes_no_sense_is_refused_on_its_line(rules, moves, why):
    with pytest.raises(Refused, match=why):
        played(moves, rules)


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_every_rule_shows_on_the_card(option):
    others = {"straight": "0", "three pairs": "0", "third farkle": "100"}
    usual = with_house_rules(RULE_SETS["dice-10000"], others | {"six alike": "0"})
    if option.name == "add to triples":
        usual = RULE_SETS["tavern"]
    wordings = option.wordings or {"rounds": ["9"]}.get(option.name, ["2000"])
    if option.name in ("four alike", "five alike"):
        wordings = ["3T"]
    changed = {with_house_rules(usual, {option.name: wording}) for wording in wordings} | {usual}
    assert len({str(rules_card(rules)) for rules in changed}) == len(changed) > 1
