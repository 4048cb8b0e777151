"""Keeps how each die looked as it landed, until the game says which of them were thrown."""

from collections import deque
from collections.abc import Iterable

from vision.reading.template_fitting import Example, learn
from vision.reading.templates import Templates
from vision.tracking.rests import TrackedRest
from web.camera.messages import Thrown

AWAITED = 200  # rests, of which the game has yet to say anything


class ThrownDice:
    def __init__(self) -> None:
        self._landed: deque[tuple[int, Example]] = deque(maxlen=AWAITED)
        self._thrown: dict[int, Example] = {}

    def note(self, landed: Iterable[TrackedRest]) -> None:
        faces = ((rest.id, rest.readings[-1].face) for rest in landed)
        self._landed += ((rest, Example.of(face)) for rest, face in faces if face.may_have_pips)

    def templates(self, thrown: Thrown) -> list[Templates]:
        """Learnt afresh from these dice, so that whatever has been taken back leaves no trace."""
        known = self._thrown | dict(self._landed)
        self._thrown = {rest: known[rest] for rest in thrown if rest in known}
        return learn(each.told(thrown[rest]) for rest, each in reversed(self._thrown.items()))
