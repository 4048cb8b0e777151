"""The hypotheses of recent play. The latest landings are weighed again as more is seen."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.game.turn import Turn
from scorekeeper.referee import seats
from scorekeeper.referee.beam import Beam, advance, merged
from scorekeeper.referee.continuations import IDS, throw_id
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.hypothesis import Hypothesis, Track
from scorekeeper.referee.priors import Habits
from scorekeeper.referee.scene import Landing, Scene

OPEN = 8.0  # seconds for which a landing may be weighed again
BRIEF = 1.5  # a rest that ends this soon, or this near a landing, changes its weighing
REWEIGHED_FOR = 5.0
OPEN_TURNS = 2  # the turn in play, and the one before it
MOST_ARMS = 400


class Window:
    def __init__(self, game: Game, scene: Scene, habits: Habits | None) -> None:
        self.landings: list[Landing] = []
        self._scene, self._next_id = scene, game.next_id
        self._reweigh_at, self._settled = -math.inf, NO_MOVE
        # Before each landing, as far as they have been worked out.
        self._beams: list[Beam] = [[Hypothesis.of(game, habits)]]

    @property
    def beam(self) -> Beam:
        for landing in self.landings[len(self._beams) - 1 :]:
            before = self._beams[-1]
            since = before[0].landed + 0.5
            move = throw_id(landing.first_id)
            self._scene.throwers[move] = seats.arm_behind(self._scene.arms, since, landing.began)
            after, self._scene.surprises[move] = advance(before, landing, self._scene)
            self._beams.append(after)
        return self._beams[-1]

    def note(self, rest: Rest, was: Rest | None) -> bool:
        """Takes in a new rest, or news of one. Says whether anything must be weighed again."""
        if was is None:
            if not (self.landings and self._scene.joins(rest, self.landings[-1])):
                self.begin(Landing(rest.began, rest.began, NO_MOVE, self._scene.gap_before(rest)))
            landing, self._reweigh_at = self.landings[-1], self._scene.now + 1
            landing.rests.append(rest.id)
            landing.began, landing.ended = (
                min(landing.began, rest.began),
                max(landing.ended, rest.began),
            )
            return self._reopen(lambda each: each is landing)
        reread = (rest.faces, rest.real) != (was.faces, was.real)
        brief = min(rest.until, was.until) - rest.began < BRIEF
        changed = min(rest.until, was.until) - 0.2

        def bears_on(landing: Landing) -> bool:
            return (reread or brief) if rest.id in landing.rests else landing.ended > changed

        return self._reopen(bears_on)

    def reweigh(self) -> bool:
        """Reopens the last landing each second, since dice left lying become likelier a throw."""
        now = self._scene.now
        if (
            not self.landings
            or now < self._reweigh_at
            or now - self.landings[-1].began > REWEIGHED_FOR
        ):
            return False
        self._reweigh_at = now + 1
        return self._reopen(lambda each: each is self.landings[-1])

    def begin(self, landing: Landing) -> None:
        landing.first_id, self._next_id = self._next_id, MoveId(self._next_id + IDS)
        self.landings.append(landing)

    def withdraw(self) -> None:
        """Forgets the last landing."""
        self.landings.pop()
        del self._beams[len(self.landings) + 1 :]

    def settle(self, now: float) -> MoveId:
        """Lets all but the last two turns stand as the likeliest has them.

        Gives the first throw that is still weighed, or `NO_MOVE` if nothing more was settled.
        """
        turns = self.beam[0].game.turns
        thrown = [i for i, turn in enumerate(turns) if turn.throws][-OPEN_TURNS:]
        first = turns[thrown[0]].throws[0].move.id if len(thrown) == OPEN_TURNS else NO_MOVE
        while self.landings and (
            self.landings[0].first_id <= first
            or (len(self.landings) > 1 and now - self.landings[0].ended > OPEN)
        ):
            del self.landings[0], self._beams[0]
        for move in list(self._scene.throwers)[:-MOST_ARMS]:
            del self._scene.throwers[move], self._scene.surprises[move]
        if first <= self._settled:
            return NO_MOVE
        self._settled, count = first, thrown[0]

        def agrees(other: Hypothesis) -> bool:
            own = other.game.turns
            opens = len(own) > count and own[count].throws and own[count].player
            return opens == turns[count].player and _signature(own[:count]) == _signature(
                turns[:count]
            )

        def still_open(other: Hypothesis) -> Hypothesis:
            return replace(other, throws=tuple(each for each in other.throws if each.move >= first))

        self._beams = [merged([still_open(e) for e in beam if agrees(e)]) for beam in self._beams]
        return first

    def restart_from(self, game: Game, shown: Hypothesis | None, unshown: float) -> None:
        """Starts again from a game made by hand, but for the landings since `unshown`."""
        self.beam  # noqa: B018
        stay = next(
            (i for i, e in enumerate(self.landings) if e.began > unshown), len(self.landings)
        )
        beam, throws = self._beams[stay], _throws(game)
        wanted = [each for each in beam if _throws(each.game) == throws]
        wanted = wanted or [each for each in beam if shown and each.throws == shown.throws]
        time, rests = self._scene.now, self._scene.in_sight
        lying = [Track(r.face, r.id) for r in rests if r.real > 0.5 and r.began <= unshown]
        self._beams = [merged([each.with_game(game, lying, time) for each in wanted or beam[:1]])]
        waiting, self.landings = self.landings[stay:], []
        self._next_id, self._settled = max(self._next_id, game.next_id), NO_MOVE
        for landing in waiting:
            self.begin(landing)

    def _reopen(self, affected: Callable[[Landing], bool]) -> bool:
        first = next((i for i, each in enumerate(self.landings) if affected(each)), None)
        if first is not None:
            del self._beams[first + 1 :]
        return first is not None


def _signature(turns: Sequence[Turn]) -> object:
    """What the last few turns come to, for comparing hypotheses."""
    return [
        (turn.player, turn.ending, turn.points, [sorted(each.throw.faces) for each in turn.throws])
        for turn in turns[-2 * OPEN_TURNS :]
    ]


def _throws(game: Game) -> list[object]:
    return [sorted(each.throw.faces) for turn in game.turns[-3:] for each in turn.throws]
