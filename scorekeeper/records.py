"""Set-ups and journal entries as the JSON that is stored. Its names must never change."""

import json
from dataclasses import asdict
from typing import Any

from scorekeeper.journal import Edit, Entry
from scorekeeper.moves import Action, Bank, Farkle, Move, Springboard, TakeTurn, Throw, Total
from scorekeeper.rules import Rules
from scorekeeper.setup import Player, Setup

ACTIONS: dict[str, type[Action]] = {
    "throw": Throw,
    "bank": Bank,
    "springboard": Springboard,
    "total": Total,
    "farkle": Farkle,
    "take turn": TakeTurn,
}
KINDS = {action: kind for kind, action in ACTIONS.items()}


def dump_setup(setup: Setup) -> str:
    return json.dumps(asdict(setup))


def load_setup(text: str) -> Setup:
    record = json.loads(text)
    return Setup(Rules(**record["rules"]), tuple(Player(**each) for each in record["players"]))


def dump_entry(entry: Entry) -> str:
    if not isinstance(entry, Edit):
        return json.dumps(entry)
    added = [asdict(move) | {"kind": KINDS[type(move.action)]} for move in entry.added]
    return json.dumps({"start": entry.start, "removed": entry.removed, "added": added})


def load_entry(text: str) -> Entry:
    record = json.loads(text)
    if isinstance(record, str):
        return "undo" if record == "undo" else "redo"
    return Edit(record["start"], record["removed"], tuple(map(_move, record["added"])))


def _move(record: dict[str, Any]) -> Move:
    fields = {name: _frozen(value) for name, value in record.pop("action").items()}
    return Move(action=ACTIONS[record.pop("kind")](**fields), **record)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
