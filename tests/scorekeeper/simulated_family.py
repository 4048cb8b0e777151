"""A family that plays a true game with every habit, while the referee keeps its own."""

from random import Random

from scorekeeper import mending
from scorekeeper.moves import Bank, Springboard, Throw
from tests.scorekeeper.games import played, tap, throw_id
from tests.scorekeeper.watched_table import WatchedTable

HABITS = ("away first", "away last", "aside", "stay", "all at once")
SLIPS = ("forgotten bank", "stray throw", "missing die", "carried on", "out of turn")


class Family:
    def __init__(self, seed, rules, slip=None):
        self.chance = Random(seed)
        self.true = played("", rules, "Ann, Bob, Cy")
        self.table = WatchedTable(self.true)
        self.slip, self.mend = slip, None
        self.throws = self.questions = self.slips = 0
        if self.odds(0.3):
            self.table.throw("1", arrival="there")  # a spare die
        self.spare = set(self.table.dice)

    def odds(self, share):
        return self.chance.random() < share

    def slips_now(self, kind):
        happens = kind == self.slip and not self.mend and self.odds(0.3)
        self.slips += happens
        return happens

    def play_turn(self):
        """A slip is mended at once, or after another throw."""
        self._begin()
        while True:
            overdue, ids = self.mend, self._throw()
            if overdue or self.odds(0.5):
                self._mend()
            turn = self.true.turn
            if not turn.throws or not (turn.why_not_bank or turn.short_by or self.odds(0.45)):
                break
            self._keep(ids)
        self._mend()
        self.table.take([each for each in self.table.dice if each not in self.spare])
        if self.true.turn.throws:
            hot, self.true = self.true.turn.hot_dice, self.true.play(Bank())
            if hot or self.true.standing.winner or self.odds(0.1):
                self.table.tap("bank")

    def _mend(self):
        if self.mend:
            self.table.tap(**self.mend)
        self.mend = None

    def _begin(self):
        turn, table = self.true.turn, self.table
        unpressed = table.game.turn.begun
        if turn.offer and (turn.offer.dice == 6 or self.odds(0.4)):
            self.true = self.true.play(Springboard())
            if unpressed and self.slips_now("forgotten bank"):
                self.mend = {"do": "hand over", "move": table.game.next_id}
            elif unpressed:
                table.tap("bank")
        elif not (self.true.standing.leader or unpressed) and self.slips_now("out of turn"):
            player = self.true.setup.after(turn.player)[0]
            self.true = mending.give_turn(self.true, player)
            self.mend = {"do": "give turn", "player": player, "move": table.game.next_id}

    def _throw(self):
        table, chance = self.table, self.chance
        if self.slips_now("stray throw"):
            table.take(table.throw(chance.choices(range(1, 7), k=chance.randint(1, 6))))
            self.mend = {"do": "discard", "move": throw_id(table.game)}
        faces = chance.choices(range(1, 7), k=self.true.turn.dice_counts[0])
        self.true = self.true.play(Throw(tuple(faces)))
        pause = chance.choice([3, 4, 8, 300])
        if len(faces) > 2 and self.slips_now("missing die"):
            ids = [*table.throw(faces[:-1], pause), None]
            die = {"die": len(faces) - 1, "face": faces[-1]}
            self.mend = {"do": "correct", "move": throw_id(table.game), **die}
        elif len(faces) > 1 and not self.mend and self.odds(0.1):
            ids = table.throw(faces[:-1], pause) + table.throw(faces[-1:], chance.uniform(0.3, 9))
        elif not self.mend and self.odds(0.1):
            ids = table.throw([chance.randint(1, 6), *faces[1:]], pause)
            table.change(ids[:1], face=faces[0])
        else:
            ids = table.throw(faces, pause)
        if self.odds(0.3):  # a hand hovers, or nudges
            covered = [each for each in table.dice if self.odds(0.5)]
            table.change(covered, hidden=True)
            table.change(covered, hidden=False)
        self.throws += 1
        self.questions += bool(table.asked)
        return ids

    def _keep(self, ids):
        table, last = self.table, self.true.turn.throws[-1]
        habit, keep = self.chance.choice(HABITS), self.chance.choice([last.keep, *last.legal])
        # Two handfuls of one size do not show which was kept.
        alike = habit.startswith("away") and 2 * len(keep.faces) == len(ids)
        if alike or habit == "all at once" or None in ids:
            keep = next(each for each in last.legal if len(each.faces) == len(keep.faces))
        self.true = tap(self.true, "keep", move=last.move.id, faces=keep.faces)
        lying = dict(enumerate(last.throw.faces))
        places = [
            (place := next(i for i in lying if lying[i] == face), lying.pop(place))[0]
            for face in keep.faces
        ]
        kept, rest = ([ids[i] for i in group if ids[i]] for group in (places, lying))
        if not lying:
            handfuls = [[each for each in table.dice if each not in self.spare]]
        else:
            away = {"away first": [kept, rest], "away last": [rest, kept]}
            handfuls = [kept + rest] if habit == "all at once" else away.get(habit, [rest])
        if habit == "aside":
            table.change(kept, hidden=True)
            table.change(kept, hidden=False)
        if lying and not rest:  # the next throw could not be told from the missing die
            self._mend()
        may_bank = not table.game.turn.why_not_bank and not tap(table.game, "bank").standing.winner
        if may_bank and self.slips_now("carried on"):
            table.tap("bank")
            self.mend = {"do": "carry on", "move": table.game.moves[-1].id}
        for handful in handfuls:
            table.take(handful)
