"""Notices when one habit causes most of a table's questions, so that it can be said once."""

from collections import Counter
from typing import Literal

from scorekeeper.game.ids import MoveId
from scorekeeper.game.turn import Turn
from scorekeeper.referee.asking.doubts import Doubt
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.scene import Scene
from scorekeeper.rules.scoring import UNSEEN

Hint = Literal["knocks", "hides", "drops"]

ENOUGH = 3  # questions
SHOWN_FOR = 25.0  # seconds


class Hints:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._causes = scene, dict[MoveId, Hint | None]()
        self._told: tuple[Hint, float] | None = None

    @property
    def showing(self) -> Hint | None:
        return self._told[0] if self._told and self._scene.now < self._told[1] else None

    def note(self, question: MoveId, doubt: Doubt, best: Hypothesis) -> None:
        """Takes in a question that has been put."""
        if self._told or question in self._causes:
            return
        turns = best.game.turns[doubt.turn : doubt.turn + 1]
        self._causes[question] = self._cause(doubt, turns[0], best) if turns else None
        hint, count = Counter(self._causes.values()).most_common(1)[0]
        if hint and count >= ENOUGH and 2 * count > len(self._causes):
            self._told = hint, self._scene.now + SHOWN_FOR

    def _cause(self, doubt: Doubt, turn: Turn, best: Hypothesis) -> Hint | None:
        if any(UNSEEN in each.throw.faces for each in turn.throws):
            return "hides"
        if doubt.throw or not doubt.rivals:
            return None
        if doubt.rivals[0].hypothesis.signs.idle != best.signs.idle:
            return "drops"
        moves = {each.move.id for each in turn.throws}
        rests = {rest for each in best.throws if each.move in moves for rest in each.rests}
        visits = (each for each in self._scene.visits.values() if rests.intersection(each.rests))
        struck = any(move == "knocked" for each in visits for *_, move in each.versions[0].moves)
        return "knocks" if struck else None
