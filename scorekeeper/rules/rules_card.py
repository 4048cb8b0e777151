"""The rules in force, in plain words."""

from typing import NamedTuple

from scorekeeper.rules.house_rules import SCORES
from scorekeeper.rules.rule_sets import GameEnd, Rules


class Card(NamedTuple):
    scores: list[tuple[str, str]]
    play: list[str]


def rules_card(rules: Rules) -> Card:
    scores = [("Each 1", "100"), ("Each 5", "50"), ("Three 2s to 6s", "200 to 600")]
    for option in SCORES:
        if worth := getattr(rules, option.attribute):
            words = f"{worth[:-1]} times the triple" if isinstance(worth, str) else f"{worth:,}"
            scores.append((option.label, words))
    keep = "every scoring die" if rules.must_keep_all else "at least one scoring die"
    hot = (
        "you must throw them all again"
        if rules.must_roll_hot_dice
        else "you may throw them all again"
    )
    carried = "last throw's" if rules.springboard_from_last_throw else "whole turn's"
    floor = "" if rules.below_zero else " No total falls below 0."
    once = f"Once someone has {rules.target:,}"
    ending = {
        GameEnd.AT_ONCE: f"The first to bank a total of {rules.target:,} wins.",
        GameEnd.LAST_ROUND: f"{once}, everyone else gets one turn to beat it.",
        GameEnd.EQUAL_TURNS: f"{once}, finish the round. The highest wins.",
    }
    play = (
        f"Throw {rules.dice} dice. Keep {keep}, then bank or throw the rest.",
        "A throw that scores nothing is a farkle: the turn's points are lost.",
        f"Hot dice: when all {rules.dice} have scored, {hot}.",
        rules.meld and f"To get on the board, bank at least {rules.meld:,} in one turn.",
        rules.least_bank and f"Every bank must be at least {rules.least_bank:,}.",
        rules.springboard
        and "Springboard: after a bank, the next player, if on the board, may throw the dice that "
        f"were left, starting from that {carried} points.",
        rules.third_farkle and f"A third farkle in a row costs {rules.third_farkle:,}.{floor}",
        ending[rules.ending],
    )
    return Card(scores, [str(line) for line in play if line])
