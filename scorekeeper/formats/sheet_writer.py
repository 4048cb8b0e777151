"""Writes a game as a scoresheet that reads back to the same scores."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.formats.parsing import quoted
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Bank, Farkle, Join, Leave, Springboard, Throw, Total
from scorekeeper.game.setup import Setup
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.house_rules import house_rules
from scorekeeper.rules.words import spell

Remarks = Mapping[MoveId, Sequence[str]]  # by move


def write_sheet(game: Game, remarks: Remarks | None = None) -> str:
    setup = game.setup
    names = ", ".join(quoted(setup.name(each.id)) for each in game.start.players)
    lines = [f"rules: {game.rules.key}", f"players: {names}"]
    lines += [f"{name}: {quoted(wording)}" for name, wording in house_rules(game.rules).items()]
    due, summed = game.start.players[0].id, False
    for turn, before in zip(game.turns, game.befores, strict=True):
        lines.append("")
        if turn.player != due and turn.ending != Ending.TOO_LATE:
            lines.append(f"turn {quoted(setup.name(turn.player))}")
        # Illegal moves cannot be read back, so such a turn is written as what it came to.
        odd = bool(turn.faults) or turn.ending in (Ending.UNFINISHED, Ending.TOO_LATE)
        summed = odd or (summed and turn.sprung is not None) or (summed and not turn.begun)
        moves = list(_moves(turn, setup, remarks or {}))
        if summed:
            stand = ("#",) if turn.ending == Ending.TOO_LATE else ("#", "join ", "leave ")
            moves = [line if line.startswith(stand) else f"# {line}" for line in moves]
            if turn.ending not in (None, Ending.TOO_LATE, Ending.LEFT):
                moves.append("farkle" if turn.ending == Ending.FARKLE else f"score {turn.recorded}")
        lines += moves
        # On a sheet a total offers no springboard, so one taken from a corrected total is summed.
        summed = summed or (turn.leaves_offer is not None and not turn.throws)
        due = before.after(turn).due if turn.ending else turn.player
    return "\n".join(lines) + "\n"


def _moves(turn: Turn, setup: Setup, remarks: Remarks) -> Iterator[str]:
    scored = {each.move.id: each for each in turn.throws}
    # A last throw that scores nothing ends the turn when it is read back, doubtful or not.
    lost = bool(turn.throws) and not turn.throws[-1].keeps
    for move in turn.moves:
        yield from (f"# {remark}" for remark in remarks.get(move.id, ()))
        match move.action:
            case Throw(faces) if move.id not in scored:
                yield f"# not counted: {spell(faces)}"
            case Throw(faces, kept, likely_keeps=likely_keeps):
                yield f"roll {spell(faces)}"
                keep = scored[move.id].keep.faces
                if keep and (kept is not None or keep in likely_keeps):
                    yield f"keep {spell(keep)}"
            case Bank() if not lost:
                yield "bank"
            case Farkle() if not lost:
                yield "farkle"
            case Springboard():
                yield "springboard"
            case Total(points):
                yield f"score {points}"
            case Join(player):
                yield f"join {quoted(setup.name(player))}"
            case Leave(player):
                yield f"leave {quoted(setup.name(player))}"
