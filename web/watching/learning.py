"""Learns the family's dice from the throws that are scored, and from the players' corrections."""

import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from vision.reading.family import Family, Lesson
from web.camera.messages import Thrown
from web.camera.snapshots import WHOLE_THROWS, Places, Snapshots
from web.table.table import Table

MOST_THROWN = 180  # dice, or about forty throws, so that the templates follow the light


class Correction(NamedTuple):
    move: MoveId
    rest: int
    throw: Throw  # as the correction left it
    lesson: Lesson
    face: int

    def stands_in(self, game: Game) -> bool:
        now = game.throw(self.move)
        return now is not None and (now.faces, now.doubts) == (self.throw.faces, self.throw.doubts)


class Learning:
    def __init__(self, table: Table, snapshots: Snapshots) -> None:
        self._table, self._snapshots = table, snapshots
        self._corrections: deque[Correction] = deque(maxlen=WHOLE_THROWS)
        self.dice_thrown: Thrown = {}  # replaced whole, so that any thread may read it
        self._lock = threading.Lock()

    def thrown(self, places: Places) -> None:
        seen = [each for each in places if each]
        self._note(lambda thrown: {**thrown, **{rest: thrown.get(rest) for _, rest in seen}})
        sure = [s.lessons[r] for s, r in seen if r in s.lessons and not s.dice[r].doubt]
        self._change(lambda family: family.seen(sure))

    def tapped(self, tap: Tap, was: Game, now: Game) -> None:
        if isinstance(tap, taps.Undo | taps.Redo):
            changed = [e for e in list(self._corrections) if e.stands_in(was) != e.stands_in(now)]
            for each in sorted(changed, key=lambda each: each.stands_in(now)):
                (self._teach if each.stands_in(now) else self._unteach)(each)
        elif isinstance(tap, taps.Correct):
            self._corrected(tap.move, tap.die, tap.face, was, now)

    def forget(self) -> None:
        self._corrections.clear()
        self._note(lambda _: {})
        self._change(lambda _: Family())

    def _corrected(self, move: MoveId, die: int, face: int | None, was: Game, now: Game) -> None:
        before, after = was.throw(move), now.throw(move)
        if not (before and after):
            return
        place = [*self._snapshots.places(move, before.faces), None][die]
        self._snapshots.correct(move, before.faces, after.faces, None if face else die)
        if place and (lesson := place[0].lessons.get(place[1])):
            correction = Correction(move, place[1], after, lesson, face or 0)
            if face:
                self._corrections.append(correction)
                self._teach(correction)
            else:  # it was no die
                self._unteach(correction)
                self._note(lambda thrown: {r: e for r, e in thrown.items() if r != correction.rest})

    def _teach(self, correction: Correction) -> None:
        self._note(lambda thrown: {**thrown, correction.rest: correction.face})
        self._change(lambda family: family.told(correction.lesson, correction.face))

    def _unteach(self, correction: Correction) -> None:
        self._note(lambda thrown: {**thrown, correction.rest: None})
        self._change(lambda family: family.without(correction.lesson.pattern))

    def _note(self, change: Callable[[Thrown], Thrown]) -> None:
        with self._lock:
            self.dice_thrown = dict(list(change(self.dice_thrown).items())[-MOST_THROWN:])

    def _change(self, change: Callable[[Family], Family]) -> None:
        self._table.update_settings(
            lambda settings: (
                {"dice": new} if (new := change(settings.dice)) != settings.dice else {}
            )
        )
