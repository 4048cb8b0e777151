"""Writes a game as a scoresheet that reads back to the same scores."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.game import Game
from scorekeeper.moves import Bank, Farkle, Springboard, Throw, Total
from scorekeeper.rules import RULE_SETS, SWITCHES
from scorekeeper.scoring import spell
from scorekeeper.standing import Standing
from scorekeeper.turn import Turn

Remarks = Mapping[int, Sequence[str]]  # by move


def write_sheet(game: Game, remarks: Remarks | None = None) -> str:
    rules, setup = game.setup.rules, game.setup
    lines = [f"rules: {rules.key}", f"players: {', '.join(_quoted(p.name) for p in setup.players)}"]
    for switch in SWITCHES:
        if switch.reading(rules) != switch.reading(RULE_SETS[rules.key]):
            lines.append(f"{switch.name}: {switch.reading(rules)}")
    standing, due, summed = Standing.start(setup), setup.players[0].id, False
    for turn in game.turns:
        lines.append("")
        if turn.player != due and (turn.begun or turn is game.turns[-1]) and not standing.winner:
            lines.append(f"turn {_quoted(setup.name(turn.player))}")
        moves = list(_moves(turn, remarks or {}))
        # Illegal moves cannot be read back, so such a turn is written as what it came to.
        odd = bool(turn.faults) or turn.ending in ("unfinished", "too late")
        if turn.begun:
            summed = odd or (summed and turn.sprung is not None)
        if summed and turn.begun:
            moves = [line if line.startswith("#") else f"# {line}" for line in moves]
            if turn.ending not in (None, "too late"):
                moves.append(f"score {turn.recorded}" if turn.recorded else "farkle")
        elif odd:
            moves = [line for line in moves if line.startswith("#")]
        lines += moves
        standing = standing.after(turn)
        due = standing.due
    return "\n".join(lines) + "\n"


def _moves(turn: Turn, remarks: Remarks) -> Iterator[str]:
    scored = {each.move.id: each for each in turn.throws}
    lost = False
    for move in turn.moves:
        yield from (f"# {remark}" for remark in remarks.get(move.id, ()))
        match move.action:
            case Throw(faces) if move.id not in scored:
                yield f"# not counted: {spell(faces)}"
            case Throw(faces, kept):
                yield f"roll {spell(faces)}"
                lost = not scored[move.id].keeps
                if kept is not None and not lost:
                    yield f"keep {spell(scored[move.id].keep.faces)}"
            case Bank() if not lost:
                yield "bank"
            case Farkle() if not lost:
                yield "farkle"
            case Springboard():
                yield "springboard"
            case Total(points):
                yield f"score {points}"


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if set(name) & set(',#"') else name
