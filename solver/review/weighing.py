"""What the throws and the choices of a turn were worth, to an aim."""

from typing import NamedTuple

from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import UNSEEN
from solver.prospects import Play, Prospect, Prospects
from solver.turns import Floats


class Decision(NamedTuple):
    """A choice between banking and rolling with one keep, or about taking a springboard."""

    made: Prospect
    otherwise: Prospect

    @property
    def cost(self) -> float:
        return max(0, self.otherwise.worth - self.made.worth)


class Weighed(NamedTuple):
    luck: list[Floats]  # of each throw: the best that it allows, less what was expected before it
    decisions: list[Decision]


def is_known(turn: Turn) -> bool:
    """Whether every die that scored in this turn was seen or typed."""
    unseen = (UNSEEN in e.throw.faces and not e.throw.is_partly_typed for e in turn.throws)
    by_dice = turn.throws or turn.ending == Ending.FARKLE
    return bool(turn.played_out and by_dice and not (turn.faults or turn.stake or any(unseen)))


def weigh(turn: Turn, prospects: Prospects) -> Weighed:
    """Follows a turn that `is_known`. A farkle that was entered by its button is a throw too."""
    weighed, stake = Weighed([], []), turn.carried
    made = _chosen(weighed, prospects.openings(), "springboard" if turn.sprung else "fresh")
    for scored in (each for each in turn.throws if each.keeps):
        ways = prospects.after(scored, stake, scored.legal)
        weighed.luck.append(ways[0].worths - made.worths)
        stopped = scored is turn.throws[-1] and turn.ending != Ending.FARKLE
        with_keep = [each for each in ways if each.keep == scored.keep]
        plays = (each.play for each in with_keep if (each.play != "roll") == stopped)
        made = _chosen(weighed, with_keep, next(plays, with_keep[0].play))
        stake += scored.keep.points
    if turn.ending == Ending.FARKLE:
        weighed.luck.append(prospects.farkle(first_throw=not stake) - made.worths)
    return weighed


def _chosen(weighed: Weighed, ways: list[Prospect], play: Play) -> Prospect:
    """Gives the prospect that was played, and notes the decision.

    It is no decision if the only other play was to stop for nothing, and that was no better.
    """
    made = next(each for each in ways if each.play == play)
    for other in (each for each in ways if each is not made):
        if other.play != "stop" or other.worth > made.worth:
            weighed.decisions.append(Decision(made, other))
    return made
