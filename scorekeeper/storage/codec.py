"""Set-ups, journal entries and summaries as the JSON that is stored.

These are stored by the names of their fields, and a field at its default is left out of a move.
So no stored name or default may ever change: the frozen databases in the tests hold them to that.
A record of the wrong shape raises `ValueError`.
"""

from dataclasses import fields
from typing import Any, Literal

import msgspec

from scorekeeper.analysis.summary import Summary
from scorekeeper.game import moves
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Action, CrossedOut, Move, Throw
from scorekeeper.game.setup import Setup
from scorekeeper.storage.journal import Edit, Entry

ACTIONS: dict[str, type[Action]] = {
    "throw": moves.Throw,
    "bank": moves.Bank,
    "springboard": moves.Springboard,
    "total": moves.Total,
    "stake": moves.Stake,
    "farkle": moves.Farkle,
    "crossed out": moves.CrossedOut,
    "take turn": moves.TakeTurn,
    "join": moves.Join,
    "leave": moves.Leave,
    "rename": moves.Rename,
    "adjust": moves.Adjust,
    "end": moves.End,
}
KINDS = {action: kind for kind, action in ACTIONS.items()}


class _StoredMove(msgspec.Struct, omit_defaults=True):
    id: MoveId
    turn: MoveId
    player: PlayerId
    kind: str
    action: dict[str, Any]
    accepted: bool = False


class _StoredEdit(msgspec.Struct):
    start: int
    removed: int
    added: list[_StoredMove]


_ENTRIES = msgspec.json.Decoder(_StoredEdit | Literal["undo", "redo", "undo move"])


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load_setup(text: str) -> Setup:
    return msgspec.json.decode(text, type=Setup)


def load_summary(text: str) -> Summary:
    return msgspec.json.decode(text, type=Summary)


def dump_entry(entry: Entry) -> str:
    if not isinstance(entry, Edit):
        return msgspec.json.encode(entry).decode()
    added = list(map(_stored_move, entry.added))
    return msgspec.json.encode(_StoredEdit(entry.start, entry.removed, added)).decode()


def load_entry(text: str) -> Entry:
    stored: _StoredEdit | Literal["undo", "redo", "undo move"] = _ENTRIES.decode(text)
    if not isinstance(stored, _StoredEdit):
        return stored
    return Edit(stored.start, stored.removed, tuple(map(_move, stored.added)))


def _stored_move(move: Move) -> _StoredMove:
    action = _without_defaults(move.action)
    if isinstance(move.action, Throw):  # its doubts are stored beside its faces
        action |= _without_defaults(action.pop("doubts"))
        if likely_keeps := action.pop("likely_keeps", None):
            action["set_aside"] = likely_keeps
    elif isinstance(move.action, CrossedOut):
        action["moves"] = list(map(_stored_move, move.action.moves))
    kind = KINDS[type(move.action)]
    return _StoredMove(move.id, move.turn, move.player, kind, action, move.accepted)


def _move(stored: _StoredMove) -> Move:
    if stored.kind not in ACTIONS:
        raise ValueError(f"there is no kind of move called {stored.kind!r}")
    given = stored.action
    if stored.kind == "throw":
        given = given | {"doubts": given, "likely_keeps": given.get("set_aside", ())}
    action: Action
    if stored.kind == "crossed out":
        action = CrossedOut(
            tuple(map(_move, msgspec.convert(given.get("moves"), list[_StoredMove])))
        )
    else:
        action = msgspec.convert(given, ACTIONS[stored.kind])
    return Move(stored.id, stored.turn, stored.player, action, stored.accepted)


def _without_defaults(value: Any) -> dict[str, Any]:
    given = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: its for field, its in given if its != field.default}
