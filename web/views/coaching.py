"""The turn in play as the coach shows it: with its advice, or left for a child to count first."""

from typing import TypeVar

from msgspec import structs

from scorekeeper.game.turn import Turn
from solver.coach import Advice
from solver.throws import farkle_chance, hand_after
from web.views.shapes import AdviceView, TurnInPlay, TurnView
from web.views.turns import banking, kept_flags

View = TypeVar("View", bound=TurnView)

RISKS = (
    (0.1, "A farkle is unlikely"),
    (0.35, "A farkle could happen"),
    (1.0, "A farkle is quite likely"),
)
COUNT = "Which dice score, and how much? Count them."


def advised(view: TurnInPlay, turn: Turn, given: Advice, no_numbers: bool) -> TurnInPlay:
    """The view with the coach's advice, its keep marked, and the farkle risk after that keep."""
    best, advice = given.best, AdviceView(given.headline, given.reason)
    if no_numbers:
        advice = AdviceView(_in_plain_words(given), given.plain_reason, _in_plain_words(given))
    if not (best.keep and turn.throws):
        return structs.replace(view, advice=advice, odds="" if no_numbers else view.odds)
    last = turn.throws[-1]
    risk = farkle_chance(turn.rules, hand_after(turn, last, best.keep))
    in_words = next(words for most, words in RISKS if risk <= most)
    odds = in_words if no_numbers else f"Farkle risk {risk:.0%}"
    thrown = next(each for each in view.throws if each.move == last.move.id)
    for die, marked in zip(thrown.dice, kept_flags(last.throw.faces, best.keep.faces), strict=True):
        die.advised = marked
    for keep in thrown.keeps:
        keep.advised = keep.faces == best.keep.faces
    if best.play == "bank" and best.keep in last.keeps:  # unless the player has chosen another
        view = banking(view, turn, best.keep)
    return structs.replace(
        view, advice=advice, odds=odds + " if you roll on" * (best.play != "roll")
    )


def uncounted(view: View, turn: Turn) -> View:
    """The view without anything that gives away what the last throw scores."""
    last = turn.throws[-1]
    thrown = next(each for each in view.throws if each.move == last.move.id)
    thrown.worth, thrown.keeps = "+?", []
    for die in thrown.dice:
        die.kept = False
    return structs.replace(view, points=turn.points - last.keep.points, outcome="Counting…")


def to_count(view: TurnInPlay, turn: Turn) -> TurnInPlay:
    return structs.replace(
        uncounted(view, turn),
        odds="",
        goal="",
        bank_label="Bank",
        bank_scores=False,
        bank_keeps=None,
        advice=AdviceView(COUNT, ""),
        to_check=turn.throws[-1].move.id,
    )


def _in_plain_words(advice: Advice) -> str:
    best = advice.best
    if best.keep is None:
        return advice.headline
    starred = "die" if len(best.keep.faces) == 1 else "dice"
    return f"Keep the starred {starred}, and {'roll again' if best.play == 'roll' else best.play}."
