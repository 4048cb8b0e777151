"""A table as the tracker would report it, with the referee watching. Dice are their rests' ids."""

import math
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from scorekeeper.referee.asking.questions import questions
from scorekeeper.referee.evidence import Arm, Gap, Rest, Traits, Version, Visit
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.revisions import revisions
from scorekeeper.referee.ruling import MOST_OPEN_TURNS, OPEN_TURNS
from tests.scorekeeper.games import story, tap_called
from vision.tracking.versions import MOST_COUNTED, versions

TICK = 0.25
CARRIED = 6.0  # seconds within which a die that has gone may be the source of another


class Came(NamedTuple):
    """The weights that the net might give a die's coming."""

    tumbled: float
    put_down: float
    moved: float  # from each die that a hand has taken, if it shows the same face
    knocked: float  # from each that has gone with no hand near


ROLLED, KNOCKED = Came(1, 1e-4, 1e-3, 0.02), Came(1, 1e-4, 1e-3, 60)
UNDER_A_HAND = Came(1, 0.002, 0.01, 0.01)
SET_DOWN = SLID = Came(0.003, 0.03, 1, 0.05)
# The chances that dice which tumble begin a throw, belong to the last one, and are idle.
THROW, MORE, IDLE = (0.97, 0.025, 0.005), (0.1, 0.85, 0.05), (0.03, 0.02, 0.95)


def odds(face, sure=0.997, other=None):
    rest = [(1 - sure) / 5] * 6
    if other:
        rest = [0.002] * 6
        rest[other - 1] = 1 - sure - 0.008
    return tuple(sure if each == face else rest[each - 1] for each in range(1, 7))


class WatchedTable:
    def __init__(self, game, seed=0):
        self.referee, self.chance = Referee(game), Random(seed)
        self.rests, self.time, self._ids = {}, 0.0, count(1)
        self._came, self._went_on, self._arm = {}, set(), None
        self.seat = None  # the bearing of whoever reaches in, if arms can be seen
        self.ever_asked, self.heard, self.said = {}, [], []
        self.referee.take(game, settles=True)

    @property
    def game(self):
        return self.referee.game

    @property
    def questions(self):
        return questions(self.game, self.referee.outlook.waiting)

    @property
    def asked(self):
        return [question.text for question in self.questions]

    @property
    def answers(self):
        return [answer.label for answer in self.questions[0].answers]

    @property
    def lying(self):
        return [each for each, rest in self.rests.items() if rest.seen is None]

    def wait(self, seconds):
        for _ in range(math.ceil(seconds / TICK)):
            self.time += TICK
            self.report()

    def land(self, *rests, kinds=THROW):
        """Reports new rests, and the visit that brought those which were seen to come."""
        new = [each for each in rests if each.came]
        self.report(*rests, *([self._visit(new, kinds)] if new else ()))

    def report(self, *lines):
        """In every test, no evidence may change any but the last two turns, or one in question."""
        self.rests |= {line.id: line for line in lines if isinstance(line, Rest)}
        self.heard += lines
        earlier = self.game
        self.referee.see(self.time, lines)
        if self.game is not earlier:
            self.said += revisions(earlier, self.game)
            open_turns = MOST_OPEN_TURNS if questions(earlier) else OPEN_TURNS
            settled = [each for each in story(earlier) if each[1]][:-open_turns]
            assert [each for each in story(self.game) if each[1]][: len(settled)] == settled
        if lines or int(self.time / TICK) % 4 == 0:
            self.ever_asked |= {each.move: each.text for each in self.questions}

    def rest(self, face, place=None, came=ROLLED, **how):
        """A new rest, not yet reported."""
        how = {"faces": odds(int(face)), "came": bool(came), "real": 1} | how
        rest = Rest(self.time, next(self._ids), self.time, place or self._free_place(), **how)
        self.rests[rest.id], self._came[rest.id] = rest, came
        return rest

    def throw(self, faces, after=2.5, then=2.5, came=ROLLED, doubts=None, knock=None, **visit):
        """`doubts` are by place, and `knock` is a die, how far it goes and the face it ends on."""
        self.wait(after)
        self.reach()
        self.wait(0.5)
        lines = []
        if knock:
            was = self.rests[knock[0]]
            self.change([was.id], seen=self.time - 0.3, ending="knocked")
            lines.append(self.rest(knock[2], (was.place[0], was.place[1] + knock[1]), KNOCKED))
        new = [
            self.rest(face, **{"came": came} | (doubts or {}).get(place, {}))
            for place, face in enumerate(faces)
        ]
        self.land(*lines, *new, **visit)
        self.wait(then)
        return [rest.id for rest in new]

    def put(self, faces, then=1, kinds=MORE, **how):
        """Dice that come with no throw."""
        new = [self.rest(face, **how) for face in faces]
        self.land(*new, kinds=kinds)
        self.wait(then)
        return [rest.id for rest in new]

    def reach(self):
        self._arm = None
        if self.seat is not None:
            self._arm = Traits(self.seat + self.chance.gauss(0, 5), (), (0.2,), 0.005)
            self.report(Arm(self.time, self.time - TICK, (10, 5), self._arm))

    def change(self, ids, **how):
        self.report(*(replace(self.rests[each], time=self.time, **how) for each in ids))

    def hide(self, ids):
        self.change(ids, seen=self.time, ending="hidden")
        self.reach()

    def take(self, ids, then=1):
        self.hide(ids)
        self.wait(0.5)
        self.change(ids, ending="lifted")
        self.wait(then - 0.5)

    def clear(self):
        self.take(self.lying)

    def set_aside(self, ids):
        """Into a row at the side, one by one."""
        moved = []
        for each in ids:
            self.take([each], then=0.5)
            places = ((22, 1 + 1.3 * i) for i in count())
            place = next(p for p in places if all(self.rests[e].place != p for e in self.lying))
            moved += self.put([self.rests[each].face], 0.5, place=place, came=SET_DOWN)
        return moved

    def gap(self, seconds, cause="stall", now=None):
        """`now` are the faces that lie there afterwards, if the table has changed."""
        began = self.time
        self.time += seconds
        lines = [Gap(self.time, began, cause)]
        if now is not None:
            gone = (self.rests[each] for each in self.lying)
            lines += [replace(each, time=self.time, seen=began, ending="knocked") for each in gone]
            lines += [self.rest(face, came=None) for face in now]
        self.report(*lines)
        self.wait(2)

    def tap(self, do, **given):
        self.referee.tap(tap_called(do, **given))

    def answer(self, label):
        self.referee.tap(next(e.tap for e in self.questions[0].answers if e.label == label))

    def _visit(self, new, kinds):
        gone = [
            rest
            for rest in self.rests.values()
            if self.time - CARRIED < rest.until <= self.time and rest.id not in self._went_on
        ]
        alone, moves = np.zeros((len(new), 3)), np.zeros((len(new), len(gone), 3))
        for i, rest in enumerate(new):
            came = self._came[rest.id]
            alone[i] = came.tumbled, came.put_down, (1.0001 - rest.real) / rest.real
            for j, was in enumerate(gone):
                struck, same = was.ending == "knocked", np.dot(rest.faces, was.faces)
                moves[i, j, int(struck)] = (
                    came.knocked * (same + 0.3) if struck else came.moved * (same + 0.01)
                )
        found = [
            Version(
                each.chance,
                tuple(new[i].id for i in each.tumbled),
                tuple((new[i].id, gone[j].id, move) for i, j, move in each.moves),
                tuple(new[i].id for i in each.put_down),
            )
            for each in versions(alone, moves, np.ones(MOST_COUNTED + 1))
        ]
        self._went_on |= {was for _, was, _ in found[0].moves}
        ids = tuple(rest.id for rest in new)
        rolled = 0.1 + 0.85 * sum(self._came[each] in (ROLLED, KNOCKED) for each in ids) / len(ids)
        return Visit(self.time, ids[0], ids, tuple(found), kinds, rolled, self._arm)

    def _free_place(self):
        while True:
            place = self.chance.uniform(5, 16), self.chance.uniform(2, 10)
            if all(math.dist(place, self.rests[each].place) > 1.7 for each in self.lying):
                return place


def at_stake(table):
    return table.game.result["to_play"], table.game.turn.points


def thrown(table):
    turns = table.game.turns
    return ["".join(sorted(map(str, e.throw.faces))) for turn in turns for e in turn.throws]


def throw_and_clear(table, faces, **how):
    table.throw(faces, **how)
    table.clear()
