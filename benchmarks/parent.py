"""A parent at a filmed table. She answers truthfully, and mends nothing unasked."""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.alignment import aligned, paired_turns, shared_dice, turns_of
from scorekeeper.edits.taps import AddTurn, Correct, Resume, Tap, Threw
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from scorekeeper.game.turn import Ending, Scored, Turn
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.ruling import MOST_OPEN_TURNS
from scorekeeper.rules.scoring import without
from web.views.shapes import QuestionView, WhereView

SAME_TIME = -6.0, 3.0  # seconds from the last die of a true throw to the dice in a picture
TO_SEE = 1.0  # seconds, for her to take in a throw
RECALLED = 30  # throws, and turns
# Taps: Other and a name; Other, two keys and Save; No, a name, two keys and Save.
TO_NAME, TO_TYPE, TO_SAY_WHERE = 2, 4, 5


class TrueThrow(NamedTuple):
    time: float
    turn: Turn
    scored: Scored
    stake: int


class Reply(NamedTuple):
    tap: Tap | None  # None if no answer is true
    taps: int = 1


class Parent:
    def __init__(self, true: Game, times: Sequence[float]) -> None:
        """`times` are those at which the true game's throws came to rest."""
        throws = ((turn, each, stake) for turn in true.turns for each, stake in turn.stakes)
        self._true = true
        self._throws = [TrueThrow(time, *each) for time, each in zip(times, throws, strict=True)]
        self._landed: dict[MoveId, float] = {}

    def look(self, referee: Referee) -> None:
        """Notes when the dice in each throw's picture landed, by which she knows that throw."""
        for move in referee.game.since(-MOST_OPEN_TURNS).moves:
            if rests := [*filter(None, map(referee.scene.rests.get, referee.rests_of(move.id)))]:
                self._landed[move.id] = max(rest.began for rest in rests)

    def reply(self, question: QuestionView, game: Game, time: float) -> Reply | None:
        """None while the turn that she is asked about is still being played."""
        move, past = MoveId(question.move), self._past(time - TO_SEE)
        if question.about == "score":
            return self._score(question, game, past)
        same = self._same_throw(move, game, past)
        if question.about == "thrower":
            true = Threw(move, same.turn.player if same else None)
            offered = [(e.tap, 1) for e in question.answers] + [
                (e.tap, TO_NAME) for e in question.others
            ]
            return next((Reply(*each) for each in offered if each[0] == true), Reply(None))
        assert question.die is not None
        others = [face for i, face in enumerate(question.faces) if i != question.die and face]
        if same is None:
            if not past or past[-1].time < self._landed.get(move, 0):
                return None  # a die of it is yet to be thrown again
            return Reply(next((e.tap for e in question.answers if isinstance(e.tap, Threw)), None))
        if left := without(same.scored.throw.faces, others):
            face = question.faces[question.die] if question.faces[question.die] in left else left[0]
            return Reply(Correct(move, question.die, face, onward=True))
        return Reply(next((e.tap for e in question.answers if not isinstance(e.tap, Threw)), None))

    def say_where(self, where: WhereView, time: float) -> Reply:
        """Who is in turn and what is at stake, after the last throw so far."""
        player, stake = self._true.start.players[0].id, 0
        for _, turn, scored, points in self._past(time)[-1:]:
            following = self._true.setup.after(turn.player)[0]
            player, stake = (turn.player, points) if scored.keeps else (following, 0)
        if where.yes and (where.yes.player, where.yes.points) == (player, stake):
            return Reply(where.yes)
        return Reply(Resume(player, stake), TO_SAY_WHERE)

    def _past(self, time: float) -> list[TrueThrow]:
        return [each for each in self._throws if each.time <= time][-RECALLED:]

    def _same_throw(self, move: MoveId, game: Game, past: Sequence[TrueThrow]) -> TrueThrow | None:
        def likeness(own: tuple[MoveId, Throw], true: TrueThrow) -> float:
            late = self._landed.get(own[0], math.inf) - true.time
            shared = shared_dice(own[1].seen, true.scored.throw.faces)
            near = shared >= 0.5 and SAME_TIME[0] < late < SAME_TIME[1]
            return near * shared / (1 + min(abs(late), 10) / SAME_TIME[1])

        moves = game.since(-RECALLED).moves
        throws = [(e.id, e.action) for e in moves if isinstance(e.action, Throw)][-RECALLED:]
        pairs = aligned(throws, past, likeness)
        return next((true for own, true in pairs if own and own[0] == move), None)

    def _score(self, question: QuestionView, game: Game, past: Sequence[TrueThrow]) -> Reply | None:
        asked = game.find(MoveId(question.move))[0]
        played = list({id(each.turn): each.turn for each in past}.values())
        pairs = paired_turns(turns_of(game)[-len(played) - 2 :], played)
        place = next((i for i, (own, _) in enumerate(pairs) if own is asked), len(pairs))
        if isinstance(question.typed, AddTurn):  # of a turn that is missing before that one
            missing = takewhile(lambda pair: pair[0] is None, reversed(pairs[:place]))
            true = next((e for _, e in missing if e and e.player == question.typed.player), None)
        else:
            true = pairs[place][1] if place < len(pairs) else None
        if true and true is past[-1].turn and past[-1].scored is not true.throws[-1]:
            return None
        label = (
            "had no turn"
            if true is None
            else "Farkle"
            if true.ending == Ending.FARKLE
            else f"{true.score:,}"
        )
        for taps, choices in ((1, question.answers), (TO_NAME, question.others)):
            for each in choices:
                if each.label == label or (true is None and each.label.endswith(label)):
                    return Reply(each.tap, taps)
        typed = replace(question.typed, points=true.score) if question.typed and true else None
        return Reply(typed, TO_TYPE)
