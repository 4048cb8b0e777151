import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.formats.scorepad import verdict
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.house_rules import OPTIONS, SCORES, SWITCHES, with_house_rules
from scorekeeper.rules.rule_sets import RULE_SETS
from scorekeeper.rules.rules_card import rules_card
from solver.coach import best_plays
from solver.points import for_points
from tests.scorekeeper.games import played, scores, story, tap, throw_id

FIVE_DICE = "dice: 5; straight: 0;"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("full house: 750; roll 223336; bank", [750, 0]),
        ("full house: T+250; roll 666224; bank; roll 111334; bank", [850, 1250]),
        ("four twos: farkle; roll 222215; roll 111222; bank", [0, 1200]),
        ("meld: 0; after a set: must roll; roll 444263; roll 532; bank", [450, 0]),
        ("meld: 0; after a set: must roll; roll 144426; keep 1; bank", [100, 0]),
        ("finish: exactly; least bank: 300; score 9800; farkle; roll 112346; bank", [10000, 0]),
        ("finish: exactly; least bank: 300; score 9800; farkle; roll 123466; bank", [9800, 0]),
        ("four alike: 3T; roll 444423; bank", [1200, 0]),
        (FIVE_DICE + "roll 11155; roll 12346; bank", [1200, 0]),
        ("meld: 0; least bank: 350; score 300; score 350", [0, 350]),
        (
            "meld: 0; springboard from: last throw;"
            "roll 111234; roll 523; bank; springboard; roll 12; bank",
            [1050, 150],
        ),
    ],
)
def test_house_rules_change_the_score(moves, expected):
    assert scores(played(moves)) == expected


@pytest.mark.parametrize(
    ("header", "why"),
    [
        ("dice: 5", "Five dice cannot make these"),
        ("dice: 7", "'6' or '5'"),
        ("three ones: 200", "cannot score less"),
        ("target: 400", "at least the meld"),
        ("meld: 475", "multiple of 50"),
        ("below zero: yes", "without a penalty"),
        ("springboard: no; springboard from: last throw", "no springboard"),
        ("four alike: 2000; five alike: 1000", "less than fewer"),
        ("jokers: wild", "no house rule 'jokers'"),
    ],
)
def test_nonsense_is_refused_with_the_reason(header, why):
    with pytest.raises(Refused, match=why):
        played(header)


def test_three_alike_that_must_be_rolled_after_cannot_be_banked():
    with pytest.raises(Refused, match="line 5: Three or more alike cannot be banked"):
        played("after a set: must roll; roll 111234; bank")


@pytest.mark.parametrize(
    ("house", "faces", "said"),
    [
        ("", "444444", "Bob wins with six 4s"),
        (FIVE_DICE, "33333", "Bob wins with five 3s"),
        ("four twos: farkle;", "222222", "Bob wins with six 2s"),
    ],
)
def test_all_the_dice_alike_win_at_once(house, faces, said):
    game = played(f"all alike: wins; {house} score 600; roll {faces}")
    assert verdict(game) == verdict(read_sheet(write_sheet(game))) == said
    assert not played("all alike: wins; roll 111234; roll 555").standing.over


def test_bank_takes_the_keep_that_fits_an_exact_finish_unless_another_was_chosen():
    game = played("target: 1000; finish: exactly; score 900; farkle; roll 153346")
    assert scores(tap(game, "bank")) == [1000, 0]
    assert scores(tap(tap(game, "keep", move=throw_id(game), faces=(1, 5)), "bank")) == [900, 0]


def test_a_bank_that_an_edit_puts_on_hot_dice_is_exported_with_its_meld():
    game = played("hot dice: must roll; roll 123456; roll 123466; bank; farkle")
    game = tap(game, "discard", move=throw_id(game))
    assert read_sheet(write_sheet(game)).result == game.result


@pytest.mark.parametrize("switch", SWITCHES, ids=lambda switch: switch.name)
def test_each_switch_shows_on_the_rules_card(switch):
    usual = RULE_SETS[switch.game]
    assert rules_card(with_house_rules(usual, {switch.name: switch.wording})) != rules_card(usual)


def random_rules(chance):
    while True:
        house = {"target": "3000"}
        for option in chance.sample(list(OPTIONS.values()), chance.randint(1, 9)):
            points = ["0", "300", "500", "1500"] + ["2T", "4T", "T+900"] * option.takes_times
            points = ["0", "3"] if option.name == "rounds" else points
            house[option.name] = chance.choice(list(option.wordings) or points)
        if house.get("dice") == "5":
            house |= {option.name: "0" for option in SCORES if option.needs_six}
        house.pop("finish", None)  # a total may stick just short of the target
        try:
            return with_house_rules(chance.choice(list(RULE_SETS.values())), house)
        except Refused:
            continue


def random_step(game, chance):
    turn = game.turn
    if turn.offer and not turn.begun and chance.random() < 0.5:
        return tap(game, "springboard")
    if not (turn.why_not_bank or turn.short_by) and chance.random() < 0.6:
        return tap(game, "bank")
    if turn.throws and chance.random() < 0.3:
        last = turn.throws[-1]
        return tap(game, "keep", move=last.move.id, faces=chance.choice(last.legal).faces)
    count = chance.choice(turn.dice_counts)
    return tap(game, "throw", faces=tuple(chance.choices(range(1, 7), k=count)))


@pytest.mark.slow
@given(st.randoms(use_true_random=True))
def test_any_rules_play_to_the_end_and_survive_a_scoresheet(chance):
    coached = chance.random() < 0.1
    game = Game.of(set_up(random_rules(chance), ["Ann", "Bob", "Cy"][: chance.randint(1, 3)]))
    for _ in range(5000):
        game = random_step(game, chance)
        if game.standing.over:
            break
        if coached and game.turn.throws:
            assert best_plays(game, for_points)[0].keep in game.turn.throws[-1].legal
    again = read_sheet(write_sheet(game))
    assert game.standing.over
    assert (again.rules, story(again), again.result) == (game.rules, story(game), game.result)
