"""Routes for the new-game form: the rule sets, the family's own, and the names."""

from dataclasses import replace

from flask import Blueprint, Response
from msgspec import Struct

from scorekeeper.errors import Refused, Stale
from scorekeeper.game.setup import Setup
from scorekeeper.rules.house_rules import oddity, with_house_rules
from scorekeeper.rules.rule_sets import RULE_SETS, Rules, rule_set
from scorekeeper.storage.records import Listed
from web.network import access
from web.network.access import Rank, open_to
from web.records import past_games
from web.routes.body import body, done, reply
from web.settings import MOST_RULE_SETS, Changes, Settings
from web.table.table import NO_GAME, Table
from web.views.how_to_play import how_to_play
from web.views.new_game import new_game, rule_set_view, rule_sets


class RuleSetRequest(Struct):
    rules: str
    house: dict[str, str] | None = None
    overwrite: bool = True


class NameRequest(Struct):
    name: str


def refuse_if_odd(rules: Rules, table: Table) -> None:
    """Refuses rules with an `oddity`, unless they are saved or on the table already."""
    now = table.now
    known = [*now.settings.rule_sets.values(), *([now.saved.game.rules] if now.saved else [])]
    if (odd := oddity(rules)) and rules not in (replace(e, name=rules.name) for e in known):
        raise odd


def rule_set_routes(table: Table) -> Blueprint:
    routes = Blueprint("rule_sets", __name__)

    @routes.get("/api/new-game")
    @open_to(Rank.GUEST)
    def form() -> Response:
        now = table.now
        return reply(new_game(now.shown, _history(table), now.settings))

    @routes.get("/api/how-to-play")
    @open_to(Rank.GUEST)
    def for_this_game() -> Response:
        if not (game := table.now.shown):
            raise Refused(NO_GAME)
        return reply(how_to_play(game.setup))

    @routes.post("/api/how-to-play")
    @open_to(Rank.GUEST)
    def for_these_rules() -> Response:
        sent = body(RuleSetRequest)
        rules = with_house_rules(rule_set(sent.rules), sent.house or {})
        return reply(how_to_play(Setup(rules, ())))

    @routes.get("/api/rule-sets")
    @open_to(Rank.GUEST)
    def listed() -> Response:
        return reply(rule_sets(_history(table), table.now.settings))

    @routes.post("/api/rule-sets")
    @open_to(Rank.FAMILY)
    def save() -> Response:
        sent = body(RuleSetRequest)
        rules = with_house_rules(rule_set(sent.rules), sent.house or {})
        refuse_if_odd(rules, table)
        table.update_settings(lambda settings: _saving(rules, sent.overwrite, settings))
        return reply(rule_set_view(rules, True))

    @routes.post("/api/host/rule-sets/remove")
    def remove() -> Response:
        name = body(NameRequest).name
        if name not in table.now.settings.rule_sets:
            raise Refused("There is no saved rule set of that name.")
        table.update_settings(lambda settings: _replacing(name, None, settings))
        return done()

    @routes.post("/api/host/rule-sets/restore")
    def restore() -> Response:
        name = body(NameRequest).name
        if not (rules := table.now.settings.removed_rule_sets.get(name)):
            raise Refused("There is no removed rule set of that name.")
        table.update_settings(lambda settings: _replacing(name, rules, settings))
        return reply(rule_set_view(rules, True))

    return routes


def _saving(rules: Rules, overwrite: bool, settings: Settings) -> Changes:
    if any(rules.name.casefold() == each.name.casefold() for each in RULE_SETS.values()):
        raise Refused(f"There is a game called {rules.name} already. Give yours its own name.")
    if _named(rules.name, settings) not in (None, rules):
        if not overwrite:
            raise Stale(
                f"Other rules are saved as {rules.name}. "
                "Choose a new name, or replace them on the computer."
            )
        access.need(Rank.HOST)
    return _replacing(rules.name, rules, settings)


def _replacing(name: str, new: Rules | None, settings: Settings) -> Changes:
    """Saves or removes the rule set of this name. Any old one is kept, to be brought back."""
    old = _named(name, settings)
    saved = {each: its for each, its in settings.rule_sets.items() if its != old}
    if new and len(saved) >= MOST_RULE_SETS:
        raise Refused(f"There are {MOST_RULE_SETS} saved rule sets. Remove one first.")
    removed = [*settings.removed_rule_sets.values(), *([old] if old else [])]
    return {
        "rule_sets": saved | ({new.name: new} if new else {}),
        "removed_rule_sets": {e.name: e for e in removed[-MOST_RULE_SETS:] if e != new},
    }


def _named(name: str, settings: Settings) -> Rules | None:
    return next(
        (e for e in settings.rule_sets.values() if e.name.casefold() == name.casefold()), None
    )


def _history(table: Table) -> list[Listed]:
    """The past games, or none for a guest, who is offered no names from them."""
    return past_games.history(table) if access.rank() >= Rank.FAMILY else []
