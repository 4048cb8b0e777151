"""What the form for a new game offers, and how it begins."""

from msgspec import Struct

from scorekeeper.analysis.records import goes_by
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Strength
from scorekeeper.game.setup import MOST_PLAYERS
from scorekeeper.rules import house_rules
from scorekeeper.rules.rule_sets import GREED, MOST_DICE, RULE_SETS, Rules
from scorekeeper.storage.records import Listed, counted
from web.settings import Settings
from web.views.profiles import ProfileView, profile_view

MOST_REMEMBERED = 24
MOST_TRAITS = 3  # in the line under a game's name


class RuleSet(Struct):
    key: str
    name: str
    saved: bool
    about: str  # a line that says what kind of game it is
    readings: dict[str, str]


class OptionView(Struct):
    name: str
    label: str
    group: str
    readings: list[str]
    needs_six: bool
    takes_times: bool


class SwitchView(Struct):
    game: str
    name: str
    reading: str
    label: str


class RuleSets(Struct):
    sets: list[RuleSet]
    scores: list[OptionView]
    play: list[OptionView]
    switches: list[SwitchView]
    removed: list[str]  # the names of those that can be brought back
    names: list[str]  # of past players, the latest first


class SeatView(Struct):
    name: str
    computer: Strength | None


class NewGame(Struct):
    remembered: list[ProfileView]
    seats: list[SeatView]
    most_players: int
    rules: RuleSet  # as in the last game


def rule_sets(history: list[Listed], settings: Settings) -> RuleSets:
    scores, *play = (
        [
            OptionView(e.name, e.label, title, list(e.wordings), e.needs_six, e.takes_times)
            for e in group
        ]
        for title, group in house_rules.GROUPS.items()
    )
    return RuleSets(
        sets=[rule_set_view(rules, False) for rules in RULE_SETS.values()]
        + [rule_set_view(rules, True) for rules in settings.rule_sets.values()],
        scores=scores,
        play=[option for group in play for option in group],
        switches=[SwitchView(*switch) for switch in house_rules.SWITCHES],
        removed=list(settings.removed_rule_sets),
        names=_names(history, settings),
    )


def new_game(last: Game | None, history: list[Listed], settings: Settings) -> NewGame:
    names = _names(history, settings)
    remembered = [profile_view(name, settings) for name in names]
    rules = rule_set_view(last.rules if last else GREED, False)
    return NewGame(remembered, _seats(last, settings) if last else [], MOST_PLAYERS, rules)


def rule_set_view(rules: Rules, saved: bool) -> RuleSet:
    readings = {name: option.wording(rules) for name, option in house_rules.OPTIONS.items()}
    return RuleSet(rules.key, rules.name, saved, _about(rules), readings)


def _about(rules: Rules) -> str:
    traits = (
        rules.dice < MOST_DICE and f"{rules.dice} dice",
        f"{rules.meld:,} to get on the board" if rules.meld else "every bank counts at once",
        rules.springboard and "build on the last player's bank",
        rules.least_bank and f"bank at least {rules.least_bank:,}",
        rules.third_farkle and f"three farkles cost {rules.third_farkle:,}",
        rules.must_roll_hot_dice and "hot dice must be rolled",
        rules.must_roll_after_a_set and "three alike must be followed by a throw",
        rules.low_straight and "short straights score",
        rules.three_pairs and f"three pairs score {rules.three_pairs:,}",
        not (rules.straight or rules.four_alike) and "only 1s, 5s and triples score",
    )
    said = ", ".join([each for each in traits if isinstance(each, str)][:MOST_TRAITS])
    return f"{said[0].upper()}{said[1:]}."


def _seats(game: Game, settings: Settings) -> list[SeatView]:
    setup = game.setup
    return [
        SeatView(settings.people.goes_by(each.name), setup.strength(each.id))
        for each in setup.players
        if each.id in game.standing.playing
    ]


def _names(history: list[Listed], settings: Settings) -> list[str]:
    return list(known_names(history, settings).values())[:MOST_REMEMBERED]


def known_names(history: list[Listed], settings: Settings) -> dict[str, str]:
    """The name that each past player goes by, under its key, the latest first."""
    names: dict[str, str] = {}
    for result in (result for each in counted(history) for result in each.summary.results):
        if not result.computer:
            name = goes_by(result, settings.people.names)
            names.setdefault(name.casefold(), name)
    return names
