"""Set-ups, journal entries and summaries as the JSON that is stored.

These are stored by the names of their fields, and a field at its default is left out of a move.
So no name or default may ever change: the frozen database in the tests holds them to that.
"""

import json
from dataclasses import asdict, fields
from typing import Any

from scorekeeper.analysis.records import Result, Summary
from scorekeeper.game import moves
from scorekeeper.game.moves import Action, Move
from scorekeeper.game.setup import Player, Setup
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.storage.journal import Edit, Entry

ACTIONS: dict[str, type[Action]] = {
    "throw": moves.Throw,
    "bank": moves.Bank,
    "springboard": moves.Springboard,
    "total": moves.Total,
    "farkle": moves.Farkle,
    "take turn": moves.TakeTurn,
    "join": moves.Join,
    "leave": moves.Leave,
    "rename": moves.Rename,
}
KINDS = {action: kind for kind, action in ACTIONS.items()}


def dump(value: Setup | Summary) -> str:
    return json.dumps(asdict(value))


def load_setup(text: str) -> Setup:
    record = json.loads(text)
    return Setup(Rules(**record["rules"]), tuple(Player(**each) for each in record["players"]))


def load_summary(text: str) -> Summary:
    record = json.loads(text)
    return Summary(**record | {"results": tuple(Result(**each) for each in record["results"])})


def dump_entry(entry: Entry) -> str:
    if not isinstance(entry, Edit):
        return json.dumps(entry)
    added = [
        _unusual(move) | {"kind": KINDS[type(move.action)], "action": _unusual(move.action)}
        for move in entry.added
    ]
    return json.dumps({"start": entry.start, "removed": entry.removed, "added": added})


def load_entry(text: str) -> Entry:
    record = json.loads(text)
    if record in ("undo", "redo"):
        return "undo" if record == "undo" else "redo"
    return Edit(record["start"], record["removed"], tuple(map(_move, record["added"])))


def _unusual(value: Move | Action) -> dict[str, Any]:
    given = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: its for field, its in given if its != field.default}


def _move(record: dict[str, Any]) -> Move:
    given = {name: _frozen(value) for name, value in record.pop("action").items()}
    return Move(action=ACTIONS[record.pop("kind")](**given), **record)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
