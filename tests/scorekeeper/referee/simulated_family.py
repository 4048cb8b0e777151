"""A family that plays a true game with every habit and mishap, under a camera that errs."""

from dataclasses import replace

from scorekeeper.game.moves import Bank, Springboard, Stake, Throw
from tests.scorekeeper.games import played
from tests.scorekeeper.referee.watched_table import IDLE, UNDER_A_HAND, WatchedTable, odds

HABITS = ("away", "aside", "stay")
SEATS = 90, -150, -30


class Family:
    def __init__(self, seed, rules, house="target: 3000", calm=False, seats=SEATS):
        self.calm, self.seats = calm, dict(enumerate(seats, 1))
        self.states = [(0, 0, 1, Stake(0))]  # from a time on: a turn's number, player and stake
        self.true = played(house, rules, "Ann, Bob, Cy")
        self.table = WatchedTable(self.true, seed)
        self.chance, self.throws, self.mishaps = self.table.chance, 0, 0
        self.habits = {player: self.chance.choice(HABITS) for player in self.seats}
        self.spare = self.table.put("1", place=(1, 1), came=None) if self.odds(0.3) else []
        self.kept, self.loose = [], []

    def odds(self, share):
        return self.chance.random() < share

    def mishap(self, share):
        self.mishaps += (happens := not self.calm and self.odds(share))
        return happens

    def play_turn(self):
        """Nobody presses Bank."""
        turn, table = self.true.turn, self.table
        table.seat = self.seats[turn.player]
        if turn.offer and (turn.offer.dice == 6 or self.odds(0.4)):
            self.true = self.true.play(Springboard())
        while True:
            self._gather()
            before, faces = self.true, self._throw()
            self.true = before.play(Throw(faces))
            turn = self.true.turn
            if not turn.throws:
                self._note(self.true)
                return
            last = turn.throws[-1]
            stops = turn.points > self.chance.uniform(250, 600) and self.odds(0.8)
            if stops and not (turn.why_not_bank or turn.short_by):
                self._note(self.true)
                self._keep(last.keep.faces, "stay")
                self.true = self.true.play(Bank())
                return
            keep = last.keep if self.odds(0.7) else self.chance.choice(last.legal)
            self._keep(keep.faces, self.chance.choice([self.habits[turn.player]] * 5 + [*HABITS]))
            self.true = before.play(replace(last.throw, kept=keep.faces))
            self._note(self.true)

    def _note(self, game):
        number = sum(bool(turn.ending) for turn in game.turns)
        self.states.append(
            (
                self.landed,
                number,
                game.turn.player,
                Stake(game.turn.points, game.turn.dice_counts[0]),
            )
        )

    def _gather(self):
        table = self.table
        if self.true.turn.dice_counts[0] == 6:
            self.kept, self.loose = [], [each for each in table.lying if each not in self.spare]
        cut = self.chance.randint(0, len(self.loose))
        table.take(self.loose[:cut], then=0.5)
        table.take(self.loose[cut:])
        if self.mishap(0.03):  # a die slips from the fingers
            table.take(table.put([self.chance.randint(1, 6)], 0.75, IDLE, came=UNDER_A_HAND))

    def _throw(self):
        table, chance = self.table, self.chance
        faces = chance.choices(range(1, 7), k=self.true.turn.dice_counts[0])
        self.throws += 1
        doubts = {i: {"came": UNDER_A_HAND} for i in range(len(faces)) if self.odds(0.3)}
        if self.mishap(0.05):  # one is read with doubt, and now and then wrongly
            pair = [faces[0], chance.choice([face for face in range(1, 7) if face != faces[0]])]
            read, other = pair[::-1] if self.odds(0.2) else pair
            doubts[0] = {"faces": odds(read, 0.7, other), "doubt": "unclear"}
        late = len(faces) > 2 and self.mishap(0.04)
        knock = None
        if self.kept and self.mishap(0.04):
            die = self.kept.pop()
            knock = die, chance.uniform(0.5, 1.2), table.rests[die].face
        seat, table.seat = table.seat, table.seat + 180 * self.mishap(0.01)
        first, known = faces[: len(faces) - late], set(table.lying)
        self.loose = table.throw(first, chance.uniform(0.5, 3), 0, doubts=doubts, knock=knock)
        self.landed = table.time
        self.kept += set(table.lying) - known - set(self.loose)
        table.seat = seat
        table.wait(chance.uniform(1 + 1.1 * self.calm, 4))
        if late:
            self.loose += table.put(faces[-1:], then=2)
        if self.mishap(0.05):  # a knuckle looks like a die
            table.take(table.put("1", then=0.25, came=UNDER_A_HAND, real=0.3, doubt="unclear"))
        if self.odds(0.2):  # a hand hovers
            covered = [each for each in table.lying if self.odds(0.5)]
            table.hide(covered)
            table.wait(1)
            table.change(covered, seen=None, ending="")
        self.faces = dict(zip(self.loose, faces, strict=True))
        return tuple(faces)

    def _keep(self, faces, habit):
        kept = []
        for face in faces:
            kept.append(next(e for e in self.loose if self.faces[e] == face and e not in kept))
        self.loose = [each for each in self.loose if each not in kept]
        if habit == "away":
            self.table.take(kept, then=self.chance.uniform(1, 2))
        else:
            self.kept += self.table.set_aside(kept) if habit == "aside" else kept
