"""A table as the tracker would report it, with the referee watching."""

from dataclasses import replace
from itertools import count

from scorekeeper import taps
from scorekeeper.questions import questions
from scorekeeper.referee import Referee
from scorekeeper.sighting import SeenDie, Sighting
from tests.scorekeeper.games import tap


class WatchedTable:
    def __init__(self, game):
        self.game, self.referee = game, Referee()
        self.dice, self.time, self._ids = {}, 0.0, count(1)

    @property
    def sighting(self):
        return Sighting(self.time, tuple(self.dice.values()))

    @property
    def asked(self):
        return [question.text for question in questions(self.game)]

    def look(self, after=0.5, unread=0):
        self.time += after
        self.game = self.referee.judge(self.game, replace(self.sighting, unread=unread))

    def throw(self, faces, after=4, unread=0, doubts=None, **how):
        """Returns the ids of the new dice."""
        new = [
            SeenDie(next(self._ids), int(face), doubt=(doubts or {}).get(place, ""), **how)
            for place, face in enumerate(faces)
        ]
        self.dice |= {die.id: die for die in new}
        self.look(after, unread)
        return [die.id for die in new]

    def change(self, ids, **how):
        self.dice |= {each: replace(self.dice[each], **how) for each in ids}
        self.look()

    def take(self, ids):
        self.change(ids, hidden=True)
        self.dice = {each: die for each, die in self.dice.items() if each not in ids}
        self.look()

    def clear(self):
        self.take(list(self.dice))

    def tap(self, do, **given):
        self.game = tap(self.game, do, **given)

    def answer(self, label):
        answers = questions(self.game)[0].answers
        self.game = taps.apply(self.game, next(a.tap for a in answers if a.label == label))
