"""Routes for the new-game form: the rule sets, the family's own, and the names."""

from flask import Blueprint

from scorekeeper.analysis.records import player_records
from scorekeeper.errors import Refused
from scorekeeper.rules import house_rules
from scorekeeper.rules.rule_sets import RULE_SETS, Rules, rule_set
from web.live.table import Table
from web.routes.body import Body
from web.views.turns import Json

MOST_SAVED = 50
RECENT_GAMES = 30


def rules_in(body: Body) -> Rules:
    house = body.get("house", dict) or {}
    if not all(isinstance(wording, str) for wording in house.values()):
        raise Refused("Each house rule's value must be text, as in a scoresheet.")
    return house_rules.with_house_rules(rule_set(body.need("rules", str)), house)


def rule_set_routes(table: Table) -> Blueprint:
    routes = Blueprint("rule_sets", __name__)

    @routes.get("/api/rule-sets")
    def listed() -> Json:
        saved = table.now.settings.rule_sets.values()
        recent = [(e.started, e.summary) for e in table.autosave.store.history().counted]
        return {
            "sets": [_rule_set(rules, False) for rules in RULE_SETS.values()]
            + [_rule_set(rules, True) for rules in saved],
            "scores": [_option(option) for option in house_rules.SCORES],
            "play": [
                _option(option)
                for option in (*house_rules.PLAY, *house_rules.PENALTIES, *house_rules.WINNING)
            ],
            "switches": [
                switch._asdict() | {"reading": switch.wording} for switch in house_rules.SWITCHES
            ],
            "names": [record.name for record in player_records(recent[:RECENT_GAMES], {})],
        }

    @routes.post("/api/rule-sets")
    def save() -> Json:
        rules, saved = rules_in(Body()), table.now.settings.rule_sets
        if any(rules.name.casefold() == each.name.casefold() for each in RULE_SETS.values()):
            raise Refused(f"There is a game called {rules.name} already. Give yours its own name.")
        if rules.name not in saved and len(saved) >= MOST_SAVED:
            raise Refused(f"There are {MOST_SAVED} saved rule sets. Remove one first.")
        table.remember(rule_sets=saved | {rules.name: rules})
        return _rule_set(rules, True)

    @routes.post("/api/host/rule-sets/remove")
    def remove() -> Json:
        name, saved = Body().need("name", str), table.now.settings.rule_sets
        if name not in saved:
            raise Refused("There is no saved rule set of that name.")
        table.remember(rule_sets={key: each for key, each in saved.items() if key != name})
        return {}

    return routes


def _rule_set(rules: Rules, saved: bool) -> Json:
    return {
        "key": rules.key,
        "name": rules.name,
        "saved": saved,
        "readings": {name: option.wording(rules) for name, option in house_rules.OPTIONS.items()},
    }


def _option(option: house_rules.Option) -> Json:
    return {
        "name": option.name,
        "label": option.label,
        "readings": list(option.wordings),
        "needs_six": option.needs_six,
        "takes_times": option.takes_times,
    }
