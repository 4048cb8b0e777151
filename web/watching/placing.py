"""While the camera is being placed, dice are shown but not scored. A good test throw ends that."""

import time

from scorekeeper.rules.words import count_dice
from web.camera.messages import Report, Snapshot
from web.camera.status import Status
from web.table.state import TestThrow

# In seconds.
LAPSES = 5.0  # the page says so again and again, in case it is closed meanwhile
RESTLESS = 5.0  # of movement, which is longer than a throw takes

MOVING = "The picture keeps moving. Prop the camera up, and take your hands away."
NO_DICE = (
    "It sees no dice. Throw them inside the picture. "
    "If they are in it, move the camera closer, and more nearly overhead."
)
TOO_FEW = "It sees {} of the {}. Throw them all again, inside the picture."
UNSURE = "A die is hard to read. Move the camera closer or more nearly overhead, and throw again."
NOT_THROWN = "It sees {}. Now throw them all, as a test."
COULD_BE_BETTER = "It read them all. Follow the note and throw again, or tap Done."


class Placing:
    def __init__(self) -> None:
        self.trial = False  # dice have come meanwhile, so nothing in this run may be scored
        self.hint = ""  # what stands between the picture and a good test throw
        self.passed = TestThrow()
        self._until = 0.0
        self._came, self._thrown = set[int](), set[int]()  # rests, since it began
        self._began: float | None = None  # by the evidence's clock, like the next
        self._still = 0.0

    @property
    def on(self) -> bool:
        return time.monotonic() < self._until

    def turn(self, on: bool) -> None:
        self._until = time.monotonic() + LAPSES * on

    def see(self, report: Report, dice: int) -> None:
        """Updates the hint from a report. `dice` is how many the game has."""
        if not self.on:
            self.hint, self._began, self._came, self._thrown = "", None, set(), set()
        elif report.time is not None:
            if self._began is None:
                self._began = self._still = report.time
            for line in report.evidence:
                if line["kind"] == "rest" and line["came"]:
                    self.trial = True
                    if line["began"] >= self._began:
                        self._came.add(line["id"])
                elif line["kind"] == "visit":
                    self._thrown |= self._came.intersection(line["versions"][0].get("tumbled", ()))
            if report.status != Status.MOVING:
                self._still = report.time
                if report.snapshot:
                    self._judge(report.snapshot, dice, bool(report.advice))
            elif report.time - self._still > RESTLESS:
                self.hint = MOVING

    def _judge(self, snapshot: Snapshot, dice: int, advised: bool) -> None:
        seen = snapshot.reading.dice
        hints = (
            (not seen, NO_DICE),
            (len(seen) < dice, TOO_FEW.format(len(seen), count_dice(dice))),
            (any(die.doubt for die in seen), UNSURE),
            # Half will do, since the way that a die came is less sure than its face.
            (
                2 * len(self._thrown & snapshot.dice.keys()) < dice,
                NOT_THROWN.format(count_dice(len(seen))),
            ),
            (advised, COULD_BE_BETTER),
        )
        self.hint = next((hint for applies, hint in hints if applies), "")
        if not self.hint:
            self.passed = TestThrow(self.passed.number + 1, tuple(sorted(e.value for e in seen)))
            self.turn(False)
