"""A table under a camera, on which dice roll and a hand moves. Every act yields its frames."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from training import cupboard
from training.chance import Chance, Floats
from training.hands import FINGERTIP, Hand, Place
from training.studio import Studio
from training.tracer import Record

RATE = 15  # frames a second
Frames = Iterator[Floats]


class Stage:
    def __init__(self, chance: Chance, studio: Studio, table: Floats, die: Record) -> None:
        self.chance, self.studio, self.table, self.die = chance, studio, table, die
        self.size = np.array(table.shape[1::-1], float)
        self.width = float(studio.scale(np.zeros(3)))
        self.dice: dict[int, Record] = {}
        self.hand = Hand.random(chance)
        self._palm: Place | None = None
        self._pointing = False
        self._shot: tuple[bytes, Floats] | None = None

    def pixel(self, number: int) -> Place:
        return self.studio.project(self.dice[number]["centre"])

    def free_place(self, left: float, right: float, taken: Sequence[Record] = ()) -> Place:
        """On the table, between these shares of the picture's width, and clear of every die."""
        others = [die["centre"][:2] for die in (*self.dice.values(), *taken)]
        while True:
            shares = self.chance.uniform(left, right), self.chance.uniform(0.18, 0.84)
            place = np.array(self.studio.spot(*(self.size * shares)))
            if all(math.dist(place, other) > 1.45 for other in others):
                return place

    def wait(self, seconds: float) -> Frames:
        for _ in range(round(seconds * RATE)):
            yield self._frame()

    def roll(self, faces: dict[int, int], tipping: bool = False) -> Frames:
        """The hand comes just into the picture, and lets go. With `tipping`, one die pauses."""
        chance, ends = self.chance, dict[int, Record]()
        for number, face in faces.items():
            x, y = self.free_place(0.27, 0.88, list(ends.values()))
            ends[number] = cupboard.lay(self.die, face, x, y, chance.uniform(0, math.tau))
        release = self.size / 2 - self.hand.ahead * self.size * chance.uniform(0.42, 0.7)
        yield from self.reach(release, 0.3)
        start = np.array(self.studio.spot(*(release + self.hand.ahead * self.width * 2)))
        lasts = {number: chance.uniform(0.5, 1.1) for number in ends}
        pausing = next(iter(ends)) if tipping else None
        for step in range(1, math.ceil(max(lasts.values()) * RATE) + 1):
            for number, end in ends.items():
                to_go = max(0, 1 - step / RATE / lasts[number]) ** 2
                self.dice[number] = _rolling(end, start, to_go, number == pausing)
            self._palm = release - self.hand.ahead * self.width * max(0, step - 2) * 1.2
            yield self._frame()
        self._palm = None
        if pausing is not None:
            yield from self.wait(chance.uniform(0.1, 0.5))
            for share in (0.7, 0.3, 0):
                self.dice[pausing] = _rolling(ends[pausing], start, 0, share)
                yield self._frame()

    def reach(self, palm: Place, seconds: float = 0.4, pointing: bool = False) -> Frames:
        start, self._pointing = self._outside() if self._palm is None else self._palm, pointing
        for share in _eased(seconds):
            self._palm = start + (palm - start) * share
            yield self._frame()

    def withdraw(self) -> Frames:
        if self._palm is not None:
            yield from self.reach(self._outside(), 0.35, self._pointing)
        self._palm = None

    def pick_up(self, numbers: Sequence[int]) -> Frames:
        for number in numbers:
            if number in self.dice:
                palm = self.pixel(number)
                yield from self.reach(palm, 0.3)
                for near in numbers:
                    if near in self.dice and math.dist(self.pixel(near), palm) < 1.5 * self.width:
                        del self.dice[near]
        yield from self.withdraw()

    def carry(self, number: int, place: Place) -> Frames:
        """Under the hand all the way, and put down at another angle."""
        yield from self.reach(self.pixel(number))
        die = self.dice.pop(number)
        yield from self.reach(self.studio.project(np.array([*place, 0.5])))
        self.dice[number] = _moved(die, place, (0, 0, self.chance.uniform(-1, 1)))

    def push(self, number: int, place: Place) -> Frames:
        """By a fingertip, in sight all the way."""
        behind = (self.hand.turned(FINGERTIP) + self.hand.ahead * 0.9) * self.width
        yield from self.reach(self.pixel(number) - behind, pointing=True)
        die, twist = self.dice[number], self.chance.uniform(-0.5, 0.5)
        start = die["centre"][:2]
        for share in _eased(0.25 + math.dist(start, place) * 0.06):
            self.dice[number] = _moved(die, start + (place - start) * share, (0, 0, twist * share))
            self._palm = self.pixel(number) - behind
            yield self._frame()

    def _outside(self) -> Place:
        palm = self.size / 2 if self._palm is None else self._palm
        while np.all(np.abs(palm - self.size / 2) < self.size / 2 + 7 * self.width):
            palm = palm - self.hand.ahead * self.width
        return palm

    def _frame(self) -> Floats:
        dice = list(self.dice.values())
        layout = b"".join(die.tobytes() for die in dice)
        if self._shot is None or self._shot[0] != layout:
            picture = self.studio.shoot(self.table, dice)[0]
            self._shot = layout, np.asarray(cv2.GaussianBlur(picture, (3, 3), 0.6))
        if self._palm is None:
            return self._shot[1]
        palm = self._palm + self.chance.arrays.normal(0, 0.02 * self.width, 2)
        return self.hand.draw(self._shot[1], palm, self.width, self._pointing)


def _eased(seconds: float) -> list[float]:
    steps = max(2, round(seconds * RATE))
    return [(1 - math.cos(math.pi * step / steps)) / 2 for step in range(1, steps + 1)]


def _moved(die: Record, place: Place, turn: Sequence[float] | Place) -> Record:
    moved = die.copy()
    moved["axes"] = die["axes"] @ cv2.Rodrigues(np.array(turn, float))[0].T
    height = min(np.abs(moved["axes"][:, 2]).sum(), die["ball"]) * die["half"]
    moved["centre"] = (*place, height)
    return moved


def _rolling(end: Record, start: Place, to_go: float, short_by: float) -> Record:
    """A die with this share of its way still to roll, and `short_by` quarter turns besides."""
    edge = next(axis for axis in end["axes"] if abs(axis[2]) < 0.5)
    last_step = np.array([-edge[1], edge[0]]) * short_by
    end = _moved(end, end["centre"][:2] + last_step, -edge * short_by * math.pi / 2)
    back = (start - end["centre"][:2]) * to_go
    return _moved(end, end["centre"][:2] + back, np.array([-back[1], back[0], to_go]) * 1.3)
