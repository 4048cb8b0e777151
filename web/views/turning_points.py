"""A game's turning points, in words."""

from msgspec import Struct

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.words import DICE, all_alike
from solver.chances import percents
from solver.coach import DOING
from solver.prospects import Prospect
from solver.review.turning_points import Swing
from web.looks import Look


class TurningPointView(Struct):
    move: int  # the first of its turn
    place: int  # on the chart of the chances
    look: Look
    round: int | None
    text: str


def in_words(game: Game, swing: Swing) -> str:
    turn, decision = swing.turn, swing.slip
    name = game.setup.name(turn.player)
    if decision:
        made, other = decision
        better, worse = percents(other.worth, made.worth)
        odds = (
            f"{DOING[other.play].capitalize()} was {better} to win, and {DOING[made.play]} {worse}"
        )
        return f"{name} {_choice(made, other)}. {odds}."
    was, now = percents(swing.start[turn.player], swing.end.get(turn.player, 0))
    return f"{name} {_ending(turn)}, and went from {was} to win to {now}."


def _choice(made: Prospect, other: Prospect) -> str:
    if made.play == "fresh":
        return f"passed up a springboard of {other.stake:,} with {DICE[other.dice]}"
    stake, dice = f"{made.stake:,}", DICE[made.dice]
    return {
        "roll": f"rolled on with {stake} and {dice}",
        "bank": f"banked {stake} with {dice} to throw",
        "stop": f"stopped at {stake} for no score",
        "springboard": f"took a springboard of {stake} with {dice}",
    }[made.play]


def _ending(turn: Turn) -> str:
    if turn.ending == Ending.ALL_ALIKE:
        return f"threw {all_alike(turn.throws[-1].throw.faces)}"
    if turn.ending == Ending.FARKLE:
        return f"farkled with {turn.points:,} at stake" if turn.points else "farkled"
    if not turn.recorded:
        return f"stopped at {turn.points:,} for no score"
    return f"banked {turn.points:,}" + " from a springboard" * bool(turn.sprung)
