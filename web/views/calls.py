"""What the caller says, and what sounds, after one step."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import KeptBy
from scorekeeper.game.turn import Ending, Turn
from web.views.news import outcome, result, stands
from web.views.shapes import Banner, Sound
from web.views.standings import leaders

SILENT = "undo", "rename", "join", "leave"
NEAR_THE_END = 1000  # points, which one good turn brings


class Change(NamedTuple):
    """One step of the game."""

    earlier: Game
    game: Game
    cause: str
    doubted: Container[MoveId] = ()  # the moves that are in question
    held: Container[MoveId] = ()  # those whose doubt has kept their turn from being called

    @property
    def ended(self) -> Turn | None:
        """The turn whose end is to be announced. None is called twice, or while it is in doubt."""
        turn = self.game.last_ended
        if not (turn and stands(turn, self.doubted)):
            return None
        return None if self.earlier.has_ended(turn) and stands(turn, self.held) else turn


def call(step: Change, changes: Sequence[str], questions: int, counting: bool, faces: bool) -> str:
    """What the caller says after a step, with or without the `faces` of a new throw.

    After an edit, its `changes` stand in for the end of a turn.
    """
    earlier, game, cause, *_ = step
    if cause in SILENT:
        return ""
    turn, said, last = game.turn, list(changes), game.last_throw
    dice = [", ".join(map(str, last.throw.seen))] if faces and last and _has_new_dice(step) else []
    if game.standing.over:
        same = earlier.standing.over and earlier.standing.winner == game.standing.winner
        doubt = " But a question is still open." * bool(questions)
        return _sentences([*dice, *changes, *([] if same else [result(game) + doubt])])
    if changes and turn.player != earlier.turn.player:
        said += _next_up(game)
    elif not changes and (ended := step.ended):
        said += _ending(game, ended), *_next_up(game)
    said = [*said, *dice] if turn.throws else [*dice, *said]
    if _newly_thrown(earlier, game) and not turn.throws[-1].throw.doubts.about_faces:
        said.append(
            f"{game.setup.name(turn.player)}, count your dice" if counting else _stake(turn)
        )
    return _sentences(said)


def sound(step: Change) -> Sound | None:
    earlier, game, cause, *_ = step
    if cause in SILENT:
        return None
    if game.standing.over:
        return "win" if game.standing.winner and not earlier.standing.winner else None
    if game.turn.hot_dice and _newly_thrown(earlier, game):
        return "hot dice"
    if ended := step.ended:
        return "bank" if ended.recorded else "farkle"
    return "throw" if _newly_thrown(earlier, game) else None


def highlights(step: Change) -> Iterator[Banner]:
    """A farkle, a meld, hot dice or a change of lead that this step brought."""
    earlier, game, cause, *_ = step
    if cause in SILENT or game.standing.over:
        return
    name, ended = game.setup.name, step.ended
    if ended and ended.ending == Ending.FARKLE:
        yield Banner("farkle", outcome(game, ended))
    elif ended and ended.recorded and not ended.on_board:
        yield Banner("meld", f"{name(ended.player)} is on the board!")
    in_doubt = game.last_ended and not stands(game.last_ended, step.doubted)
    if (ahead := leaders(game)) and ahead[0] not in leaders(earlier) and not in_doubt:
        yield Banner(
            "lead", f"{game.setup.side_name(ahead[0])} take{'s' * (not ahead[1:])} the lead!"
        )
    if game.turn.hot_dice and _newly_thrown(earlier, game):
        yield Banner("hot-dice", f"Hot dice for {name(game.turn.player)}!")


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(each if each.endswith((".", "!")) else f"{each}." for each in parts)


def _ending(game: Game, turn: Turn) -> str:
    if turn.ending != Ending.FARKLE:
        return outcome(game, turn)
    pays = f", and pays {turn.penalty:,}" if turn.penalty else ""
    return f"{game.setup.name(turn.player)} farkles{pays}"


def _stake(turn: Turn) -> str:
    """While the player may still keep other dice, the best keep is only a guess."""
    last, points = turn.throws[-1], f"{turn.points:,}"
    if turn.must_roll:
        return f"{points} and rolling"
    known = len(last.legal) == 1 or last.throw.kept_by != KeptBy.ASSUMED
    return "Hot dice! " * turn.hot_dice + (f"{points} at stake" if known else f"Up to {points}")


def _next_up(game: Game) -> Iterator[str]:
    turn, standing, rules = game.turn, game.standing, game.rules
    name, to_go = game.setup.name(turn.player), rules.target - turn.terms.total
    yield f"{name}'s turn"
    near = not (standing.leader or rules.rounds) and turn.on_board and to_go <= NEAR_THE_END
    if needs := to_go if near else standing.to_beat_leader(turn.player):
        yield f"{name} needs {needs:,}"


def _has_new_dice(step: Change) -> bool:
    now, was = step.game.last_throw, step.earlier.last_throw
    return not (now and was and (now.move.id, now.throw.faces) == (was.move.id, was.throw.faces))


def _newly_thrown(earlier: Game, game: Game) -> bool:
    return bool(game.turn.throws) and _gist(game.turn) != _gist(earlier.turn)


def _gist(turn: Turn) -> object:
    last = turn.throws[-1] if turn.throws else None
    throw = last and (last.move.id, last.keep, last.throw.doubts.about_faces)
    return turn.moves and turn.moves[0].turn, turn.player, turn.points, turn.ending, throw
