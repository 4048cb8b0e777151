"""Routes for the new-game form: the rule sets, the family's own, and the names."""

from dataclasses import replace

from flask import Blueprint, Response
from msgspec import Struct

from scorekeeper.errors import Refused, Stale
from scorekeeper.rules.house_rules import oddity, with_house_rules
from scorekeeper.rules.rule_sets import RULE_SETS, Rules, rule_set
from web.live.table import Table
from web.people import Changes
from web.routes.body import body, done, reply
from web.settings import Settings
from web.views.new_game import new_game, rule_set_view, rule_sets

MOST_SAVED = 50


class Saving(Struct):
    rules: str
    house: dict[str, str] | None = None
    overwrite: bool = True


class Named(Struct):
    name: str


def refuse_if_odd(rules: Rules, table: Table) -> None:
    """Unless the family has played or saved these values before."""
    now = table.now
    known = [*now.settings.rule_sets.values(), *([now.saved.game.rules] if now.saved else [])]
    if (odd := oddity(rules)) and rules not in (replace(e, name=rules.name) for e in known):
        raise odd


def rule_set_routes(table: Table) -> Blueprint:
    routes = Blueprint("rule_sets", __name__)

    @routes.get("/api/new-game")
    def form() -> Response:
        now = table.now
        return reply(new_game(now.shown, table.autosave.store.history(), now.settings))

    @routes.get("/api/rule-sets")
    def listed() -> Response:
        return reply(rule_sets(table.autosave.store.history(), table.now.settings))

    @routes.post("/api/rule-sets")
    def save() -> Response:
        wish = body(Saving)
        rules = with_house_rules(rule_set(wish.rules), wish.house or {})
        refuse_if_odd(rules, table)
        table.reconsider(lambda settings: _saving(rules, wish.overwrite, settings))
        return reply(rule_set_view(rules, True))

    @routes.post("/api/host/rule-sets/remove")
    def remove() -> Response:
        name = body(Named).name
        if name not in table.now.settings.rule_sets:
            raise Refused("There is no saved rule set of that name.")
        table.reconsider(lambda settings: {"rule_sets": _without(name, settings)})
        return done()

    return routes


def _saving(rules: Rules, overwrite: bool, settings: Settings) -> Changes:
    if any(rules.name.casefold() == each.name.casefold() for each in RULE_SETS.values()):
        raise Refused(f"There is a game called {rules.name} already. Give yours its own name.")
    others = _without(rules.name, settings)
    if others != settings.rule_sets and rules not in settings.rule_sets.values() and not overwrite:
        raise Stale(f"Other rules are saved as {rules.name}. Replace them, or choose a new name.")
    if len(others) >= MOST_SAVED:
        raise Refused(f"There are {MOST_SAVED} saved rule sets. Remove one first.")
    return {"rule_sets": others | {rules.name: rules}}


def _without(name: str, settings: Settings) -> dict[str, Rules]:
    return {k: its for k, its in settings.rule_sets.items() if k.casefold() != name.casefold()}
