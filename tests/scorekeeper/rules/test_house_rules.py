import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import Refused, read_sheet, write_sheet
from scorekeeper.analysis import coach
from scorekeeper.game.game import Game
from scorekeeper.game.setup import set_up
from scorekeeper.rules.house_rules import OPTIONS, SCORES, SWITCHES, with_house_rules
from scorekeeper.rules.rule_sets import RULE_SETS
from scorekeeper.rules.rules_card import rules_card
from tests.scorekeeper.games import played, scores, story, tap

FIVE_DICE = "dice: 5; straight: 0;"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("full house: 750; roll 223336; bank", [750, 0]),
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
def test_any_rules_play_to_a_winner_and_survive_a_scoresheet(chance):
    coached = chance.random() < 0.1
    game = Game.of(set_up(random_rules(chance), ["Ann", "Bob", "Cy"][: chance.randint(1, 3)]))
    for _ in range(5000):
        game = random_step(game, chance)
        if game.standing.winner:
            break
        if coached and game.turn.throws:
            assert coach.advise(game).best.keep in game.turn.throws[-1].legal
    again = read_sheet(write_sheet(game))
    assert game.standing.winner
    assert (again.rules, story(again), again.result) == (game.rules, story(game), game.result)
