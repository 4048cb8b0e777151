"""A table as the tracker would report it, with the referee watching. Dice are their rests' ids."""

import math
from itertools import count
from random import Random

from msgspec.structs import replace

from scorekeeper.edits.taps import Tap
from scorekeeper.referee.evidence import Arm, Exit, Gap, Rest
from scorekeeper.referee.questions import questions
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.revisions import revisions
from scorekeeper.referee.ruling import MOST_OPEN_TURNS, OPEN_TURNS
from tests.scorekeeper.games import story

TICK = 0.25
# What the net makes of a die's coming: rolled, let fall, set down, slid, knocked, uncovered.
ROLLED, KNOCKED = (0.95, 0.03, 0.002, 0.002, 0.015, 0.001), (0.55, 0.05, 0.01, 0.02, 0.36, 0.01)
UNDER_A_HAND, SET_DOWN = (0.1, 0.65, 0.1, 0.1, 0.02, 0.03), (0.01, 0.09, 0.5, 0.36, 0.02, 0.02)
SLID = (0.01, 0.02, 0.04, 0.8, 0.12, 0.01)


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
        how = {"faces": odds(int(face)), "how": came, "real": 1} | how
        rest = Rest(self.time, next(self._ids), self.time, place or self._free_place(), **how)
        self.rests[rest.id] = rest
        return rest

    def throw(self, faces, after=2.5, then=2.5, came=ROLLED, rolled_out=0, doubts=None, knock=None):
        """`doubts` are by place, and `knock` is a die, how far it goes and the face it ends on."""
        self.wait(after)
        self.reach()
        self.wait(0.5)
        lines = [Exit(self.time)] * rolled_out
        if knock:
            was = self.rests[knock[0]]
            lines.append(replace(was, time=self.time, seen=self.time - 0.3, ending="knocked"))
            lines.append(self.rest(knock[2], (was.place[0], was.place[1] + knock[1]), KNOCKED))
        new = [
            self.rest(face, **{"came": came} | (doubts or {}).get(place, {}))
            for place, face in enumerate(faces)
        ]
        self.report(*lines, *new)
        self.wait(then)
        return [rest.id for rest in new]

    def put(self, faces, then=1, **how):
        """Dice that come with no throw."""
        new = [self.rest(face, **how) for face in faces]
        self.report(*new)
        self.wait(then)
        return [rest.id for rest in new]

    def reach(self, covered=()):
        if self.seat is not None:
            bearing = self.seat + self.chance.gauss(0, 8)
            self.report(Arm(self.time, self.time - TICK, self.time, bearing, 20, covered=covered))

    def change(self, ids, **how):
        self.report(*(replace(self.rests[each], time=self.time, **how) for each in ids))

    def hide(self, ids):
        self.change(ids, seen=self.time, ending="hidden")
        self.reach(tuple(ids))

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
        self.referee.tap(Tap(do, **given))

    def answer(self, label):
        self.referee.tap(next(e.tap for e in self.questions[0].answers if e.label == label))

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
