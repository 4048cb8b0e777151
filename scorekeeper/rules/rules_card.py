"""The rules in force, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules.house_rules import PENALTIES, SCORES
from scorekeeper.rules.rule_sets import Alike, GameEnd, Rules, triple
from scorekeeper.rules.scoring import Faces

SHOWN_BY = {
    "three_ones": "111",
    "four_alike": "4444",
    "five_alike": "44444",
    "six_alike": "444444",
    "straight": "123456",
    "low_straight": "12345",
    "high_straight": "23456",
    "three_pairs": "223344",
    "four_and_pair": "222233",
    "two_triples": "222333",
    "full_house": "22233",
    "nothing": "223466",
}


class Score(NamedTuple):
    label: str
    faces: Faces  # an example
    worth: str


class Card(NamedTuple):
    scores: list[Score]
    play: list[str]


def rules_card(rules: Rules) -> Card:
    scores = [Score("Each 1", (1,), "100"), Score("Each 5", (5,), "50")]
    scores += [Score(f"Three {n}s", (n,) * 3, f"{triple(rules, n)}") for n in range(2, 7)]
    for option in SCORES:
        if worth := getattr(rules, option.attribute):
            faces = tuple(map(int, SHOWN_BY[option.attribute][: rules.dice]))
            scores.append(Score(option.label, faces, _worth(worth)))
    lines = (*_turns(rules), *_penalties(rules), *_winning(rules))
    return Card(scores, list(lines))


def _worth(worth: Alike) -> str:
    if isinstance(worth, int):
        return f"{worth:,}"
    times, _, plus = worth.partition("T")
    return f"{times} times the triple" if times else f"The triple plus {int(plus):,}"


def _turns(rules: Rules) -> Iterator[str]:
    keep = "every scoring die" if rules.must_keep_all else "at least one scoring die"
    yield f"Throw {rules.dice} dice. Keep {keep}, then bank or throw the rest."
    yield "A throw that scores nothing is a farkle: the turn's points are lost."
    hot = "must" if rules.must_roll_hot_dice else "may"
    yield f"Hot dice: when all {rules.dice} have scored, you {hot} throw them all again."
    if rules.must_roll_after_a_set:
        yield "After you keep three or more alike, you must throw again and score before you bank."
    if rules.four_twos_farkle:
        yield "A throw with four or more 2s is a farkle, whatever else it holds."
    if rules.add_to_triples:
        yield "Once three alike are kept, a later die of that face raises the set, until hot dice."
    if rules.meld:
        yield f"To get on the board, bank at least {rules.meld:,} in one turn."
    if rules.least_bank:
        yield f"Every bank must be at least {rules.least_bank:,}."
    if rules.springboard:
        carried = "last throw's" if rules.springboard_from_last_throw else "whole turn's"
        yield (
            "Springboard: after a bank, the next player, if on the board, may throw the dice that "
            f"were left, starting from that {carried} points."
        )


def _penalties(rules: Rules) -> Iterator[str]:
    *penalties, _ = PENALTIES
    costs = [f"{e.label} costs {c:,}." for e in penalties if (c := getattr(rules, e.attribute))]
    if costs:
        yield " ".join(costs) + ("" if rules.below_zero else " No total falls below 0.")


def _winning(rules: Rules) -> Iterator[str]:
    target = f"{'exactly ' * rules.finish_exactly}{rules.target:,}"
    once = f"Once someone has {target}"
    if rules.rounds:
        yield f"The highest total wins after round {rules.rounds}."
    else:
        yield {
            GameEnd.AT_ONCE: f"The first to bank a total of {target} wins.",
            GameEnd.LAST_ROUND: f"{once}, everyone else gets one turn to beat it.",
            GameEnd.EQUAL_TURNS: f"{once}, finish the round. The highest wins.",
            GameEnd.UNTIL_UNBEATEN: f"{once}, everyone else gets one turn to beat it, "
            "and one more whenever the lead changes.",
        }[rules.ending]
        if rules.finish_exactly:
            yield f"A bank that would go past {rules.target:,} scores nothing."
        if rules.finish_exactly and rules.least_bank:
            yield f"The bank that lands on {rules.target:,} may be of any size."
    if rules.play_off:
        yield "Those who tie for the lead take one more turn each, until one is ahead."
    elif rules.rounds or rules.ending != GameEnd.AT_ONCE:
        yield "A tie goes to whoever got there first."
    if rules.all_alike_wins:
        yield f"A throw in which all {rules.dice} dice are alike wins at once."
    elif rules.six_ones_win:
        yield "Six 1s in one throw win at once."
