"""Signs that a turn's score may be wrong, even where no rival hypothesis has survived to say so."""

import math
from typing import NamedTuple

from scorekeeper.game.turn import Ending
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.hypothesis import Hypothesis
from scorekeeper.referee.scene import ONE_LANDING, Scene


class Signs(NamedTuple):
    """Each is 0 for a turn in which all was plain."""

    surprise: float = 0  # how badly the worst of its landings fitted any hypothesis, in nats
    idle: float = 0  # dice seemed to tumble, and were taken for no throw
    knocked: float = 0  # others came to rest with a throw, and were left out of it
    placed: float = 0  # a die that is in a throw did not seem to tumble
    unclear: float = 0  # or could not be read well
    pieced: float = 0  # a throw was put together from more than one landing


def signs(best: Hypothesis, place: int, scene: Scene) -> Signs:
    """From the first throw that bears on this turn's score, until the next turn's first."""
    turns, seen = best.game.turns, {each.move: each for each in best.throws}
    turn = turns[place]
    scored = turn.throws[-1:] if turn.ending == Ending.FARKLE else turn.throws
    own = [seen[each.move.id] for each in scored if each.move.id in seen]
    if not own:
        return Signs()
    later = (seen.get(each.move.id) for turn in turns[place + 1 :] for each in turn.throws)
    after = next(filter(None, later), None)
    end = after.time - ONE_LANDING if after else math.inf
    thrown = [[scene.rests[e] for e in each.rests if e in scene.rests] for each in own]
    dice, used = (
        [e for each in thrown for e in each],
        {e for each in best.throws for e in each.rests},
    )
    others = [
        (any(abs(rest.began - die.began) < ONE_LANDING for die in dice), rest.real * _tumbled(rest))
        for rest in scene.rests.values()
        if rest.id not in used and own[0].time - ONE_LANDING < rest.began < end
    ]
    moves = own[0].move, after.move if after else math.inf
    spans = (max(e.began for e in each) - min(e.began for e in each) for each in thrown if each)
    return Signs(
        max(
            (its for move, its in scene.surprises.items() if moves[0] <= move < moves[1]), default=0
        ),
        max((its for together, its in others if not together), default=0),
        max((its for together, its in others if together), default=0),
        max((1 - _tumbled(die) for die in dice if die.how), default=0),
        max((1 - max(die.faces) * die.real for die in dice), default=0) ** 0.5,
        max(spans, default=0) > ONE_LANDING,
    )


def _tumbled(rest: Rest) -> float:
    return sum(rest.how[:2]) if rest.how else 0
