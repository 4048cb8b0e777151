"""A game's set-up as names and values: a scoresheet's header, `--house`, and the page's form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from scorekeeper.errors import Refused
from scorekeeper.formats.parsing import quoted, read_name, read_teams
from scorekeeper.game.setup import MOST_PLAYERS, Setup, read_strength, set_up
from scorekeeper.rules.house_rules import OPTIONS, RuleConflict, house_rules, with_house_rules
from scorekeeper.rules.rule_sets import Rules

TEAMS, FOR_PLACE = "teams", "for place"
NAMING = OWN_MELD, COMPUTER = "meld for ", "computer plays "  # a name follows
LINE = re.compile(
    r"((?:meld\s+for|computer\s+plays)\s.+|[a-z][a-z\s]*?)\s*[:\uff1a]\s*(.*)", re.IGNORECASE
)


def split_line(line: str) -> tuple[str, str] | None:
    """Splits "name: value", or gives None. The name is made lower case, but for a player's name."""
    if not (found := LINE.fullmatch(line.strip())):
        return None
    name = " ".join(found[1].split())
    start = next((each for each in NAMING if name.lower().startswith(each)), None)
    return start + name[len(start) :] if start else name.lower(), found[2]


def is_about_players(name: str) -> bool:
    return name in (TEAMS, FOR_PLACE) or name.startswith(NAMING)


def read_setup(rules: Rules, names: Iterable[str], house: Mapping[str, str]) -> Setup:
    """The set-up for these rules, players and house-rule lines.

    It raises `RuleConflict`, which names the lines that are to blame.
    """
    plain = {name: value for name, value in house.items() if not is_about_players(name)}
    setup = set_up(with_house_rules(rules, plain), names)
    for name, value in house.items():
        with _blaming(name):
            if name == TEAMS:
                setup = setup.with_teams(read_teams(value))
            elif name == FOR_PLACE:
                if value not in map(str, range(1, MOST_PLAYERS + 1)):
                    raise Refused(f"'{FOR_PLACE}' is a number from 1 to {MOST_PLAYERS}.")
                setup = replace(setup, for_place=int(value))
            elif name.startswith(OWN_MELD):
                whose = read_name(name.removeprefix(OWN_MELD))
                setup = setup.with_meld(whose, OPTIONS["meld"].value(value))
            elif name.startswith(COMPUTER):
                whose = read_name(name.removeprefix(COMPUTER))
                setup = setup.with_computer(whose, read_strength(value))
    return setup


def house_lines(setup: Setup) -> dict[str, str]:
    """The house-rule lines from which `read_setup` would give this set-up."""
    teams = (" + ".join(quoted(setup.name(each)) for each in team) for team in setup.teams)
    melds = {OWN_MELD + quoted(setup.name(each)): str(points) for each, points in setup.melds}
    sides = {TEAMS: ", ".join(teams)} if setup.teams else {}
    place = {FOR_PLACE: str(setup.for_place)} if setup.for_place > 1 else {}
    computers = {COMPUTER + quoted(setup.name(each)): str(its) for each, its in setup.computers}
    return house_rules(setup.rules) | sides | melds | computers | place


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise RuleConflict(str(refusal), name) from None
