"""Writes a game as a scoresheet that reads back to the same players, scores and turn.

Corrections can leave moves that no sheet allows. So each turn is read back as it is written, and
one that would come out otherwise is written as what it came to.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from scorekeeper.errors import Refused
from scorekeeper.formats.dates import write_date
from scorekeeper.formats.header import house_lines
from scorekeeper.formats.parsing import quoted, write_names
from scorekeeper.formats.sheet_moves import SEATING, Playing, split_move
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import (
    Adjust,
    Bank,
    CrossedOut,
    End,
    Farkle,
    Join,
    Leave,
    Springboard,
    Stake,
    Throw,
    Total,
    with_crossed_out,
)
from scorekeeper.game.setup import Setup
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.house_rules import CALLED
from scorekeeper.rules.words import spell

Remarks = Mapping[MoveId, Sequence[str]]  # by move

SEATS = "join", *SEATING, "leave"


def write_sheet(
    game: Game,
    remarks: Remarks | None = None,
    game_id: str | None = None,
    date: datetime | None = None,
) -> str:
    """The game's scoresheet. It has an identity and a date only if they are given."""
    setup = game.setup
    renamed = (replace(each, name=setup.name(each.id)) for each in game.start.players)
    start = replace(game.start, players=tuple(renamed))
    names = write_names([each.name for each in start.players])
    writer = _Writer(Playing(Game.of(start)), setup)
    writer.lines += f"rules: {game.rules.key}", f"players: {names}"
    for name, wording in house_lines(start).items():
        writer.lines.append(f"{name}: {quoted(wording) if name == CALLED else wording}")
    writer.lines += [f"date: {write_date(date)}"] if date else []
    writer.lines += [f"id: {game_id}"] if game_id else []
    for turn, after in zip(game.turns, (*game.standings_before, game.standing)[1:], strict=True):
        writer.write(turn, list(_moves(turn, setup, remarks or {})), after)
    writer.finish(game)
    return "\n".join(writer.lines) + "\n"


class _Writer:
    """Collects a sheet's lines, and reads each back to check what it comes to."""

    def __init__(self, playing: Playing, setup: Setup) -> None:
        self.lines: list[str] = []
        self._playing, self._setup = playing, setup

    def write(self, turn: Turn, lines: list[str], after: Standing) -> None:
        self.lines.append("")
        if turn.ending == Ending.TOO_LATE:
            self._add(each if _word(each) in SEATS else _remark(each) for each in lines)
            return
        lines = [*self._opening(turn, lines), *_adjustments_first(lines)]
        if not (turn.ending and (turn.faults or turn.ending == Ending.UNFINISHED)):
            before, written = self._playing, len(self.lines)
            self._add(lines)
            if not turn.ending or _gist(self._playing.game.standing) == _gist(after):
                return
            self._playing, self.lines[written:] = before, []
        self._add(self._summed(turn, lines))
        for player, total in after.totals.items():
            if short := total - self._playing.game.standing.totals.get(player, total):
                self._add([f"adjust {quoted(self._setup.name(player))} {short:+}"])

    def finish(self, game: Game) -> None:
        read = self._playing.game
        if game.standing.over and not read.standing.over:
            self._add(["end"])
        elif not game.standing.over and read.turn.player != game.turn.player:
            self._add([f"turn {quoted(self._setup.name(game.turn.player))}"])

    def _opening(self, turn: Turn, lines: list[str]) -> list[str]:
        read = self._playing.game
        last = read.turns[-1] if read.turns else None
        second_farkle = (
            last and last.throws and not last.throws[-1].keeps and _says(lines, "farkle")
        )
        if turn.ending == Ending.REMOVED or (turn.player == read.turn.player and not second_farkle):
            return []
        return [f"turn {quoted(self._setup.name(turn.player))}"]

    def _summed(self, turn: Turn, lines: list[str]) -> Iterator[str]:
        standing = "turn", *SEATS, "adjust"
        yield from (each if _word(each) in standing else _remark(each) for each in lines)
        if turn.ending == Ending.FARKLE:
            yield _farkle(turn)
        elif turn.ending == Ending.ALL_ALIKE:
            yield f"roll {spell(turn.throws[-1].throw.faces)}"
        elif turn.ending not in (Ending.LEFT, Ending.CUT_SHORT, Ending.REMOVED):
            offer = None if turn.must_roll else turn.leaves_offer  # no sheet has such a bank
            yield _score(turn.recorded, offer.dice if offer else None)
        yield from (each for each in lines if each == "end")

    def _add(self, lines: Iterable[str]) -> None:
        """Adds lines. One that cannot be read back is added as a remark."""
        for line in lines:
            if _word(line):
                try:
                    self._playing = self._playing.then(line)
                except Refused:
                    line = _remark(line)
            self.lines.append(line)


def _gist(standing: Standing) -> object:
    farkles = {player for player in standing.farkles.items() if player[1]}
    return standing.totals, standing.melded, standing.left, standing.over, standing.winner, farkles


def _says(lines: list[str], word: str) -> bool:
    """Whether these lines hold just one move, which begins with this word."""
    return list(filter(None, map(_word, lines))) == [word]


def _word(line: str) -> str:
    return split_move(line)[0]


def _remark(line: str) -> str:
    return line if line.startswith("#") else f"# {line}"


def _adjustments_first(lines: list[str]) -> list[str]:
    """Moves a turn's adjustments to its start, since a sheet has them between turns.

    Joins and leaves that came before an adjustment stay before it.
    """
    last = max((i for i, line in enumerate(lines) if _word(line) == "adjust"), default=0)
    asides = *SEATS, "adjust"
    return [*sorted(lines[: last + 1], key=lambda e: _word(e) not in asides), *lines[last + 1 :]]


def _farkle(turn: Turn) -> str:
    """The line for a farkle that has no throw written before it."""
    costly = turn.farkle_costs(first_throw=True) != turn.penalty
    return "farkle later" if costly else "farkle"


def _score(points: int, leaving: int | None) -> str:
    return f"score {points} leaving {leaving}" if leaving else f"score {points}"


def _moves(turn: Turn, setup: Setup, remarks: Remarks) -> Iterator[str]:
    scored = {each.move.id: each for each in turn.throws}
    # A last throw that scores nothing ends the turn when it is read back, doubtful or not.
    lost = bool(turn.throws) and not turn.throws[-1].keeps
    for move in turn.moves:
        yield from (f"# {remark}" for remark in remarks.get(move.id, ()))
        match move.action:
            case Throw(faces) if move.id not in scored:
                yield f"# not counted: {spell(faces)}"
            case Throw(faces) if not (scored[move.id].keeps or turn.ending == Ending.FARKLE):
                yield f"# in question: roll {spell(faces)}"
            case Throw(faces, kept, likely_keeps=likely_keeps):
                yield f"roll {spell(faces)}"
                keep = scored[move.id].keep.faces
                if keep and (kept is not None or keep in likely_keeps):
                    yield f"keep {spell(keep)}"
            case Bank() if not lost:
                yield "bank"
            case Farkle() if not lost:
                yield "farkle" if turn.throws or turn.carried else _farkle(turn)
            case CrossedOut(moves):
                for each in (inner.action for inner in with_crossed_out(moves)):
                    if isinstance(each, Throw):
                        yield f"# crossed out: roll {spell(each.faces)}"
                    elif isinstance(each, Total):
                        yield f"# crossed out: score {each.points}"
            case Springboard():
                yield "springboard"
            case Total(points, offered):
                yield _score(points, offered[1] if offered else None)
            case Stake(points, leaving):
                yield f"stake {points}" + f" leaving {leaving}" * bool(leaving)
            case Join(player, _, after, teammate, meld, computer):
                yield f"join {quoted(setup.name(player))}"
                others = ("follows", after), ("partners", teammate)
                yield from (f"{word} {quoted(setup.name(e))}" for word, e in others if e)
                yield from [f"needs {meld}"] * (meld is not None)
                yield from [f"plays {computer}"] * (computer is not None)
            case Leave(player):
                yield f"leave {quoted(setup.name(player))}"
            case Adjust(player, points):
                yield f"adjust {quoted(setup.name(player))} {points:+}"
            case End():
                yield "end"
