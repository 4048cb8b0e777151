"""Whether play may have gone unseen, and which throws that puts in question."""

import math
from collections.abc import Container, Iterator

from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.referee.decoding.hypothesis import Hypothesis, SeenThrow
from scorekeeper.referee.decoding.scene import SAME_FRAME, Scene
from scorekeeper.referee.evidence import Gap
from scorekeeper.rules.scoring import UNSEEN, Faces, without

# In seconds.
FOUND_AGAIN = 1.0  # after a gap, for the dice to be found again
A_THROW = 2.0  # the least in which one is made and picked up
A_FIRST_TURN = 5.0  # and the least for a game to begin and leave no die lying
FOLLOWED_BY_HAND = 15.0  # a tap this near a gap's end shows that the players kept the score


class Gaps:
    def __init__(self, scene: Scene) -> None:
        self.in_doubt = False  # play may have been missed, and nobody has said where it stands
        self.unmarked: list[
            float
        ] = []  # the ends of such gaps, until a throw after each is settled
        self._scene = scene
        self._answered = -math.inf  # when the players last said where the game stands
        self._ended: tuple[Gap, Faces, bool] | None = None  # with what lay in sight as it began

    def note(self, gap: Gap, in_play: Container[int]) -> None:
        """Notes what lay in sight as a gap began. `in_play` are the rests of the turn's dice."""
        if gap.cause == "slow":
            return
        if self._ended:  # one gap straight after another is part of it
            first, before, dice_in_play = self._ended
            self._ended = Gap(gap.time, first.began, first.cause), before, dice_in_play
        else:
            lying = [rest for rest in self._scene.in_sight if rest.real > 0.5]
            # A spare die lies still whatever is played, so by itself it shows nothing.
            dice_in_play = any(rest.id in in_play for rest in lying)
            self._ended = gap, tuple(rest.face for rest in lying), dice_in_play

    def answered(self) -> None:
        self._answered, self._ended = self._scene.now, None
        self.in_doubt, self.unmarked = False, []

    def check(self, game: Game, now: float) -> bool:
        """Compares the table with what it was before a gap. Says if play may have been missed."""
        if self._ended is None or now < self._ended[0].time + FOUND_AGAIN:
            return False
        (gap, before, dice_in_play), self._ended = self._ended, None
        rests = (rest for rest in self._scene.rests.values() if rest.real > 0.5)
        after = tuple(r.face for r in rests if r.began <= gap.time + SAME_FRAME < r.until)
        by_hand = self._answered >= gap.began and gap.time - self._answered < FOLLOWED_BY_HAND
        if by_hand or not _may_hide_play(gap, game, before, after, dice_in_play):
            return False
        self.in_doubt = True
        self.unmarked.append(gap.time)
        return True

    def marks(self, best: Hypothesis) -> Iterator[tuple[MoveId, Query]]:
        for throw in filter(None, (_first(best, time) for time in self.unmarked)):
            yield throw.move, Query.GAP
        for throw in best.throws:
            slow = (g for g in self._scene.gaps if g.cause == "slow")
            lost = sum(g.time - g.began for g in slow if abs(g.time - throw.time) < A_THROW)
            if throw.move in best.position.throwers and lost > A_THROW:
                yield throw.move, Query.SLOW

    def forget(self, best: Hypothesis, settled: Container[MoveId]) -> None:
        """Forgets the gaps whose questions are now stored for good, on these throws."""
        firsts = ((time, _first(best, time)) for time in self.unmarked)
        self.unmarked = [time for time, throw in firsts if not (throw and throw.move in settled)]


def _may_hide_play(gap: Gap, game: Game, before: Faces, after: Faces, dice_in_play: bool) -> bool:
    earlier = any(turn.begun for turn in game.turns)
    if gap.cause == "start" and earlier:  # only the scorepad says how the table was left
        dice = Hypothesis.of(game)
        thrown, kept = ([die.face for die in each] for each in (dice.thrown, dice.kept))
        return not game.turn.throws or bool(without(thrown, after) or without(after, thrown + kept))
    if gap.cause == "pause" and not earlier:
        return False
    changed = sorted(before) != sorted(after)
    least = A_THROW if changed or earlier else A_FIRST_TURN
    return gap.time - gap.began > least and (changed or not dice_in_play)


def _first(best: Hypothesis, time: float) -> SeenThrow | None:
    throws = (each for turn in best.game.turns for each in turn.throws)
    whole = {each.move.id for each in throws if UNSEEN not in each.throw.faces}
    return next((e for e in best.throws if e.move in whole and e.time > time - SAME_FRAME), None)
