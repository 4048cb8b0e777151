"""What each throw and each choice of a game did to the chances of winning."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorekeeper.analysis.coach import Play, PlayOption
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.scoring import UNSEEN
from solver.chances import Prospect, TurnChances, is_a_contest
from solver.forecast import Solutions

MOST_TURNS = 500  # each takes some milliseconds, and a family's longest game has about 200

ByPlayer = dict[PlayerId, float]


class Decision(NamedTuple):
    """A choice between banking and rolling with one keep, or about taking a springboard."""

    made: PlayOption
    otherwise: PlayOption

    @property
    def cost(self) -> float:
        return max(0, self.otherwise.worth - self.made.worth)


@dataclass
class WeighedTurn:
    turn: Turn
    start: ByPlayer
    exact: bool
    sides: int
    whole: bool = False  # every throw of it is known, so the rest is filled in
    luck: ByPlayer = field(default_factory=dict)  # what its throws gave each player
    choices: ByPlayer = field(default_factory=dict)  # and what its player's choices did
    throws: list[float] = field(default_factory=list)  # what each gave its player
    decisions: list[Decision] = field(default_factory=list)

    @property
    def ahead(self) -> bool:
        """Whether its player began it with more than an even chance."""
        return self.start[self.turn.player] * self.sides > 1


def weigh(
    game: Game, solutions: Solutions, only: Container[PlayerId] | None = None
) -> Iterator[WeighedTurn]:
    """Yields each turn that was played against a rival, or `only` those of some players."""
    if len(game.turns) > MOST_TURNS:
        return
    # Their farkles alone would make bad luck of it.
    banks = (turn for turn in game.turns if turn.recorded)
    by_totals = {e.player for e in banks if all(each.throw.is_partly_typed for each in e.throws)}
    for turn, before in zip(game.turns, game.befores, strict=True):
        standing = before.after_asides(turn.moves)
        played = turn.played_out or turn.ending == Ending.SIX_ONES
        if not (played and is_a_contest(standing) and turn.player in standing.playing):
            continue
        if only is None or turn.player in only:
            chances = TurnChances(standing, turn, solutions)
            start = chances.by_player(chances.openings()[0].chances)
            weighed = WeighedTurn(turn, start, chances.exact, len(chances.sides))
            pressed = turn.ending == Ending.FARKLE and turn.player not in by_totals
            unseen = turn.faults or turn.stake or any(UNSEEN in e.throw.faces for e in turn.throws)
            if (turn.throws or pressed) and not unseen:
                _follow(weighed, chances)
            yield weighed


def _follow(weighed: WeighedTurn, chances: TurnChances) -> None:
    """Fills in what each throw and choice of a turn did to the chances.

    A throw's luck is the best chance that it allows, less the chance before it.
    """
    turn, ways = weighed.turn, chances.openings()
    made = _chosen(weighed, ways, "springboard" if turn.sprung else "fresh")
    start, choices = ways[0].chances, made.chances - ways[0].chances
    now, stake = made.chances, turn.carried
    for scored in turn.throws:
        if not scored.keeps or (turn.ending == Ending.SIX_ONES and scored is turn.throws[-1]):
            break
        ways = chances.after(scored, stake, scored.legal)
        weighed.throws.append(float(ways[0].chances[0] - now[0]))
        stopped = scored is turn.throws[-1] and turn.ending != Ending.FARKLE
        with_keep = [each for each in ways if each.option.keep == scored.keep]
        plays = (e.option.play for e in with_keep if (e.option.play != "roll") == stopped)
        made = _chosen(weighed, with_keep, next(plays, with_keep[0].option.play))
        choices = choices + made.chances - ways[0].chances
        now, stake = made.chances, stake + scored.keep.points
    if turn.ending in (Ending.FARKLE, Ending.SIX_ONES):
        won = np.eye(len(now))[0]
        end = chances.farkle(first_throw=not stake) if turn.ending == Ending.FARKLE else won
        weighed.throws.append(float(end[0] - now[0]))
        now = end
    weighed.whole = True
    weighed.luck = chances.by_player(now - start - choices)
    weighed.choices = chances.by_player(choices)


def _chosen(weighed: WeighedTurn, ways: list[Prospect], play: Play) -> Prospect:
    """Gives the prospect that was played, and notes the decision.

    It is no decision if the only other play was to stop for nothing, and that was no better.
    """
    made = next(each for each in ways if each.option.play == play)
    for other in (each.option for each in ways if each is not made):
        if other.play != "stop" or other.worth > made.option.worth:
            weighed.decisions.append(Decision(made.option, other))
    return made
