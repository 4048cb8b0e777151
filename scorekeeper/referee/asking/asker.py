"""Which doubts are worth a question, and when to ask it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import Throw
from scorekeeper.game.turn import Scored, Turn
from scorekeeper.referee.asking import doubts, marks
from scorekeeper.referee.asking.doubts import Doubt
from scorekeeper.referee.asking.hints import Hints
from scorekeeper.referee.asking.marks import Mark
from scorekeeper.referee.asking.questions import Question, questions
from scorekeeper.referee.decoding.beam import Beam
from scorekeeper.referee.decoding.scene import Scene

# The chance of a wrong score at which a question is worth a tap. It falls at a table whose
# players have had to mend scores, and rises where their answers only confirm them.
FIRST_ASKS, LEAST, MOST = 0.18, 0.08, 0.25
MENDED, CONFIRMED = 0.6, 1.06
ON_REQUEST = 0.03  # the rivals' share, where no later sight of the table can settle it
# In seconds. The next throw often answers a question, so it waits for that, but only so long.
PATIENCE = 8.0
THROWN_AGAIN = 10.0  # for a die that is missing, or not lying flat


class Asker:
    def __init__(self, scene: Scene) -> None:
        self.waiting = frozenset[MoveId]()  # moves whose questions are held back
        self.due = math.inf  # when the first of them is to be asked
        self.hints = Hints(scene)
        self._scene, self._asks_from = scene, FIRST_ASKS
        self._since: dict[MoveId, float] = {}  # when each move came into question

    def learn(self, mended: bool) -> None:
        """Notes whether an answer or an edit has changed what the camera had entered."""
        self._asks_from = min(MOST, max(LEAST, self._asks_from * (MENDED if mended else CONFIRMED)))

    def stop_waiting(self) -> None:
        self.waiting, self.due, self._since = frozenset(), math.inf, {}

    def marked(
        self, game: Game, shown: Game, beam: Beam, gaps: Iterable[tuple[MoveId, Query]], hurry: bool
    ) -> Game:
        """The likeliest open turns with their questions, which include those already `shown`.

        In a `hurry`, no question waits.
        """
        found = {each.turn: each for each in doubts.doubts(beam, self._scene)}
        game = marks.marked(game, marks.standing(game, shown, beam, found))
        game = marks.marked(game, _after_gaps(game, gaps))
        asked = questions(game)
        causes = [(mark, e) for e in found.values() for mark in self._wanted(game, beam, e, asked)]
        wanted = [mark for mark, _ in causes]
        # A die that may be no farkle holds up its turn, so it is marked before it is asked about.
        game = marks.marked(game, (each for each in wanted if each[1].doubts.unsure))
        waits = dict(_following_from_moves(game, beam))
        waits |= {move: _patience(game, move, e) for move, e in wanted if not e.doubts.unsure}
        now = self._scene.now
        self._since = {move: -math.inf if hurry else self._since.get(move, now) for move in waits}
        due = {move: since + waits[move] for move, since in self._since.items()}
        self.waiting = frozenset(move for move, time in due.items() if time > now)
        self.due = min((due[move] for move in self.waiting), default=math.inf)
        for (move, _), doubt in causes:
            if move not in self.waiting:
                self.hints.note(move, doubt, beam[0])
        return marks.marked(game, (each for each in wanted if each[0] not in self.waiting))

    def _wanted(
        self, game: Game, beam: Beam, doubt: Doubt, standing: list[Question]
    ) -> Iterator[Mark]:
        """The one question that this doubt is worth, if its turn has none yet."""
        turn = game.turns[doubt.turn] if doubt.turn < len(game.turns) else None
        asked = [each for each in standing if turn and _is_about(each, turn)]
        if any(_is_offered(game, each) for each in asked):
            return
        last = turn.throws[-1] if turn and turn.throws else None
        requested = last is not None and last.move.id in self._scene.requested
        worth = doubt.chance_wrong >= self._asks_from or (requested and doubt.share >= ON_REQUEST)
        if worth and doubt.share >= doubt.chance_wrong / 2 and (move := doubt.throw):
            throw = game.throw(move) or _stray(doubt, move)
            throwers = throw.doubts.throwers or doubts.throwers(move, beam)
            yield move, replace(throw, doubts=replace(throw.doubts, throwers=throwers))
        elif not (turn and last) or marks.is_answered(turn):
            return
        elif doubt.unsure and last is game.last_throw and (requested or not last.keeps):
            yield last.move.id, last.throw.unsure_of(doubt.unsure)
        elif turn.ending and (worth or doubt.is_idle or any(e.about == "score" for e in asked)):
            marked = next((e for e in turn.throws if e.throw.doubts.query), _parting(turn, doubt))
            query, scores = marked.throw.doubts.query or Query.TURN, doubts.scores(game, turn, beam)
            own = replace(marked.throw.doubts, query=query, scores=scores)
            yield marked.move.id, replace(marked.throw, doubts=own)


def _patience(game: Game, move: MoveId, marked: Throw) -> float:
    """None is left once the next throw has come, or for a score the next turn."""
    newest = game.last_throw.move.id if game.last_throw else move
    own = game.find(move)[0].throws[-1].move.id if marked.doubts.scores else move
    return 0 if newest > own else PATIENCE


def _following_from_moves(game: Game, beam: Beam) -> Iterator[tuple[MoveId, float]]:
    """How long each question waits that the camera's moves raise by themselves."""
    seen = {each.move for each in beam[0].throws}
    for question in questions(game):
        turn, throw = game.find(question.move)[0], game.throw(question.move)
        if not any(move.id in seen for move in turn.moves):
            continue
        if throw and question.die is not None:
            cocked = dict(throw.doubts.unsure).get(question.die) == "cocked"
            yield question.move, THROWN_AGAIN * (cocked or not throw.faces[question.die])
        elif not _is_offered(game, question):
            yield question.move, PATIENCE


def _parting(turn: Turn, doubt: Doubt) -> Scored:
    """The throw nearest to the doubt that will stay, whichever version proves right."""
    rival, shared = doubt.rivals[0].hypothesis if doubt.rivals else None, turn.throws[0]
    for each in turn.throws:
        theirs = rival.game.throw(each.move.id) if rival else each.throw
        shared = each if theirs else shared
        if not theirs or theirs.faces != each.throw.faces:
            break
    return shared


def _is_about(question: Question, turn: Turn) -> bool:
    return question.player == turn.player and any(e.id == question.move for e in turn.moves)


def _is_offered(game: Game, question: Question) -> bool:
    """Whether the referee has put this question, or it only follows from the moves."""
    throw = game.throw(question.move)
    return bool(throw and (throw.doubts.scores or throw.doubts.throwers or throw.doubts.unsure))


def _after_gaps(game: Game, gaps: Iterable[tuple[MoveId, Query]]) -> Iterator[Mark]:
    for move, query in gaps:
        throw = game.throw(move)
        if throw and not (throw.doubts.query or marks.is_answered(game.find(move)[0])):
            yield move, replace(throw, doubts=replace(throw.doubts, query=query))


def _stray(doubt: Doubt, move: MoveId) -> Throw:
    """A throw that only a rival has, to be shown with its question but not scored."""
    theirs = next(filter(None, (each.hypothesis.game.throw(move) for each in doubt.rivals)))
    return Throw(theirs.seen, stray=True).queried(Query.PUT_DOWN)
