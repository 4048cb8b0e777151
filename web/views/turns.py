"""One turn, with its throws and the taps that mend them."""

from dataclasses import asdict
from typing import Any

from scorekeeper.edits import corrections
from scorekeeper.edits.taps import Tap
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank, Move, Throw
from scorekeeper.game.turn import Turn
from scorekeeper.rules.scoring import Faces

Json = dict[str, Any]


def button(label: str, tap: Tap) -> Json:
    return {"label": label, "tap": {k: v for k, v in asdict(tap).items() if v is not None}}


def turn_view(game: Game, turn: Turn) -> Json:
    name = game.setup.name(turn.player)
    banks = [move for move in turn.moves if isinstance(move.action, Bank)]
    just_banked = banks and turn is game.last_ended
    # Undo takes back an inferred bank along with the throw that showed it.
    latest = turn in game.turns[-1:] or any(move.inferred for move in banks)
    return {
        "player": turn.player,
        "name": name,
        "move": turn.moves[0].id if turn.moves else None,
        "points": turn.points,
        "ending": turn.ending,
        "sprung": turn.sprung.points if turn.sprung else None,
        "throws": [
            _throw_view(game, turn, move, move.action)
            for move in turn.moves
            if isinstance(move.action, Throw)
        ],
        "latest": latest,
        "faults": [fault.reason for fault in turn.faults],
        "mends": [button(f"{name} carried on", Tap("carry on", banks[0].id))]
        if just_banked
        else [],
    }


def _throw_view(game: Game, turn: Turn, move: Move, throw: Throw) -> Json:
    scored = next((each for each in turn.throws if each.move.id == move.id), None)
    kept, unsure = (
        _marked(throw.faces, scored.keep.faces if scored else ()),
        dict(throw.doubts.unsure),
    )
    keeps = scored.legal if scored else ()
    if scored and scored is not turn.throws[-1]:  # the next throw has fixed how many were kept
        keeps = tuple(keep for keep in keeps if scored.leaves(keep) == scored.leaves(scored.keep))
    heir = corrections.heir(game, move.id) if scored else None
    return {
        "move": move.id,
        "dice": [
            {"face": face, "kept": kept[i], "unsure": i in unsure}
            for i, face in enumerate(throw.faces)
        ],
        "counts": scored is not None,
        "points": scored.keep.points if scored else 0,
        "keeps": [
            {"faces": keep.faces, "points": keep.points, "chosen": keep == scored.keep}
            for keep in keeps
            if scored
        ],
        "can_add": len(throw.faces) < game.rules.dice,
        "hand_over": heir
        and button(f"That was {game.setup.name(heir)}'s throw", Tap("hand over", move.id)),
    }


def _marked(faces: Faces, kept: Faces) -> list[bool]:
    return [faces[:i].count(face) < kept.count(face) for i, face in enumerate(faces)]
