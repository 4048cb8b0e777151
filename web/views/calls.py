"""What the caller says, and what sounds, after one step."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import Faces
from scorekeeper.rules.words import count_dice
from web.views.news import last_round, outcome, result, stands
from web.views.shapes import Banner, Sound
from web.views.standings import leaders

NUMBERS = ("", "a", "two", "three", "four", "five", "six")
FACES = ("", "one", "two", "three", "four", "five", "six")
SILENT = "undo", "rename", "join", "leave"
MOST_TOTALS = 4  # with more, only the player's own and the leader's are called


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


def call(step: Change, changes: Sequence[str], questions: int, counting: bool) -> str:
    """What the caller says after a step. After an edit, its `changes` stand in for the totals."""
    earlier, game, cause, *_ = step
    if cause in SILENT:
        return ""
    if game.standing.over:
        same = earlier.standing.over and earlier.standing.winner == game.standing.winner
        doubt = " But a question is still open" * bool(questions)
        return ". ".join([*changes, *([] if same else [result(game) + doubt])])
    turn, said = game.turn, list(changes)
    if changes and turn.player != earlier.turn.player:
        said += _next_up(game)
    elif not changes and (ended := step.ended):
        said += "Farkle" if ended.ending == Ending.FARKLE else outcome(game, ended), _totals(game)
        said += _next_up(game)
    if _newly_thrown(earlier, game):
        if turn.throws[-1].throw.doubts.about_faces:
            said.append("Please check that throw")
        elif counting:
            said.append(f"{game.setup.name(turn.player)}, count your dice")
        else:
            rolling = " and rolling" * (turn.hot_dice and turn.rules.must_roll_hot_dice)
            said.append(f"{spoken(turn.throws[-1].keep.faces)}, {turn.points:,}{rolling}")
    return ". ".join(said)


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


def spoken(kept: Faces) -> str:
    counts = sorted(Counter(kept).items(), key=lambda each: (-each[1], each[0]))
    if len(counts) == 6:
        return "A straight"
    parts = [
        f"{NUMBERS[count]} {FACES[face]}{('es' if face == 6 else 's') * (count > 1)}"
        for face, count in counts
    ]
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1]))).capitalize()


def _totals(game: Game) -> str:
    standing, setup, ended = game.standing, game.setup, game.last_ended
    sides = list(dict.fromkeys(setup.side(each.id)[0] for each in setup.players))
    if ended and len(sides) > MOST_TOTALS:
        sides = list(dict.fromkeys(setup.side(e)[0] for e in (ended.player, standing.ahead)))
    return ", ".join(f"{setup.side_name(each)} {standing.totals[each]:,}" for each in sides)


def _next_up(game: Game) -> Iterator[str]:
    turn, name = game.turn, game.setup.name(game.turn.player)
    yield f"{name} to play"
    if game.standing.leader:
        yield last_round(game)
    if turn.offer and not turn.begun:
        points, dice, _ = turn.offer
        yield f"{name} may springboard from {points:,} with {count_dice(dice)}"


def _newly_thrown(earlier: Game, game: Game) -> bool:
    return bool(game.turn.throws) and _gist(game.turn) != _gist(earlier.turn)


def _gist(turn: Turn) -> object:
    last = turn.throws[-1] if turn.throws else None
    throw = last and (last.move.id, last.keep, last.throw.doubts.about_faces)
    return turn.moves and turn.moves[0].turn, turn.player, turn.points, turn.ending, throw
