"""The explanations of recent play. The latest landings are weighed again as more is seen."""

import math
from collections.abc import Callable
from dataclasses import replace

from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.referee import seats
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.explanation import Explanation
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.referee.seats import Approach
from scorekeeper.referee.ways import IDS, throw_id
from scorekeeper.referee.weighing import Beam, Weighing, merged

OPEN = 8.0  # seconds for which a landing may be weighed again
TELLING = 1.5  # a rest that ends this soon, or this near a landing, changes its weighing
TELLING_TIME = 5.0
MOST_CALLS = 8  # about two turns
MOST_APPROACHES = 400


class Deliberation:
    def __init__(self, game: Game, scene: Scene) -> None:
        self.approaches: dict[int, Approach] = {}  # by the move that a landing would be
        self.landings: list[Landing] = []
        self._scene, self._next_id = scene, game.next_id
        self._again = -math.inf
        self._beams: list[Beam] = [[Explanation.of(game)]]  # before each landing, as far as known

    @property
    def beam(self) -> Beam:
        for landing in self.landings[len(self._beams) - 1 :]:
            before = self._beams[-1]
            since = before[0].landed + 0.5
            move = throw_id(landing.first_id)
            self.approaches[move] = seats.approach(self._scene.arms, since, landing.began)
            self._beams.append(Weighing(landing, self._scene, self.approaches).after(before))
        return self._beams[-1]

    def note(self, rest: Rest, was: Rest | None) -> bool:
        """Takes in a new rest, or news of one. Says whether anything must be weighed again."""
        if was is None:
            if not (self.landings and self._scene.joins(rest, self.landings[-1])):
                self.begin(Landing(rest.began, rest.began, NO_MOVE, self._scene.gap_before(rest)))
            landing, self._again = self.landings[-1], self._scene.now + 1
            landing.rests.append(rest.id)
            landing.began, landing.ended = (
                min(landing.began, rest.began),
                max(landing.ended, rest.began),
            )
            return self._reopen(lambda each: each is landing)
        reread = (rest.faces, rest.real) != (was.faces, was.real)
        brief = min(rest.until, was.until) - rest.began < TELLING
        changed = min(rest.until, was.until) - 0.2

        def bears_on(landing: Landing) -> bool:
            return (reread or brief) if rest.id in landing.rests else landing.ended > changed

        return self._reopen(bears_on)

    def think_again(self) -> bool:
        """Dice that are left to lie look more like a throw with each second."""
        now = self._scene.now
        if not self.landings or now < self._again or now - self.landings[-1].began > TELLING_TIME:
            return False
        self._again = now + 1
        return self._reopen(lambda each: each is self.landings[-1])

    def begin(self, landing: Landing) -> None:
        landing.first_id, self._next_id = self._next_id, MoveId(self._next_id + IDS)
        self.landings.append(landing)

    def skip_id(self, next_id: MoveId) -> None:
        """The ids below this one have been used elsewhere."""
        self._next_id = max(self._next_id, next_id)

    def withdraw(self) -> None:
        """Forgets the last landing."""
        self.landings.pop()
        del self._beams[len(self.landings) + 1 :]

    def close(self, now: float) -> int:
        """Lets old throws stand as the likeliest has them. Gives the first move still in doubt."""
        best = self.beam[0]
        while len(self.landings) > 1 and now - self.landings[0].ended > OPEN:
            del self.landings[0], self._beams[0]
        for move in list(self.approaches)[:-MOST_APPROACHES]:
            del self.approaches[move]
        if len(best.calls) <= MOST_CALLS:
            return 0
        first = min([best.calls[-MOST_CALLS].move, *(e.first_id - IDS for e in self.landings[:1])])
        first = min(first, max((call.move for call in self._beams[0][0].calls), default=0))

        def settled(explanation: Explanation) -> list[object]:
            return [each.gist for each in explanation.calls if each.move < first]

        agreed = settled(best)
        beams = [[each for each in beam if settled(each) == agreed] for beam in self._beams]
        if not (agreed and all(beams)):
            return 0
        self._beams = [
            merged([replace(each, calls=each.calls[len(agreed) :]) for each in beam])
            for beam in beams
        ]
        return first

    def obey(self, game: Game, shown: Explanation | None, unshown: float) -> None:
        """Starts again from a game made by hand, but for the landings since `unshown`."""
        self.beam  # noqa: B018
        stay = next(
            (i for i, e in enumerate(self.landings) if e.began > unshown), len(self.landings)
        )
        beam, throws = self._beams[stay], _throws(game)
        wanted = [each for each in beam if _throws(each.game) == throws]
        wanted = wanted or [each for each in beam if shown and each.calls == shown.calls]
        self._beams = [merged([each.obeying(game) for each in wanted or beam[:1]])]
        waiting, self.landings = self.landings[stay:], []
        self.skip_id(game.next_id)
        for landing in waiting:
            self.begin(landing)

    def _reopen(self, affected: Callable[[Landing], bool]) -> bool:
        first = next((i for i, each in enumerate(self.landings) if affected(each)), None)
        if first is not None:
            del self._beams[first + 1 :]
        return first is not None


def _throws(game: Game) -> list[object]:
    return [sorted(each.throw.faces) for turn in game.turns[-3:] for each in turn.throws]
