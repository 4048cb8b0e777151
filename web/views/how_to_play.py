"""The rules for a newcomer: the scoring as dice, and one example turn that the engine scores."""

from msgspec import Struct

from scorekeeper.edits import typed
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup, set_up
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.rules_card import rules_card
from scorekeeper.rules.scoring import Faces
from scorekeeper.rules.words import count_dice
from web.views.shapes import ThrowView
from web.views.turns import throw_view

EXAMPLE = (4, 2, 4, 6, 4, 3), (1, 3, 6)


class ExampleThrow(Struct):
    throw: ThrowView
    words: str


class HowToPlay(Struct):
    name: str
    scores: list[tuple[str, Faces, str]]
    example: list[ExampleThrow]
    play: list[str]


def how_to_play(setup: Setup) -> HowToPlay:
    scores, play = rules_card(setup.rules)
    play += [f"{setup.side_name(team[0])} share one total and one meld." for team in setup.teams]
    play += [f"{setup.name(each)} gets on the board with {its:,}." for each, its in setup.melds]
    return HowToPlay(setup.rules.name, [*scores], _example(setup.rules), play)


def _example(rules: Rules) -> list[ExampleThrow]:
    game = Game.of(set_up(rules, ["Ann"]))
    for faces in EXAMPLE:
        game = typed.roll_again(game, faces[: game.turn.dice_counts[0]], None)
    turn = game.turn
    (first, start), (second, stake) = turn.stakes
    others, rest = count_dice(len(second.throw.faces)), count_dice(turn.dice_counts[0])
    choice = (
        f"She needs {turn.least_bank:,} before she may bank, so she must throw again."
        if turn.short_by
        else f"She banks it, since a farkle with the last {rest} would lose it all."
    )
    words = {
        first: f"Ann keeps the three 4s for {start:,}, and throws the other {others}.",
        second: f"She keeps the 1, which makes {stake:,}. {choice}",
    }
    return [ExampleThrow(throw_view(game, turn, e.move), its) for e, its in words.items()]
