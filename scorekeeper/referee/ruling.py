"""The game as the referee rules it: the settled turns, and the likeliest of the open ones.

It is a function of the evidence and the facts. `Referee` decides when to bring it up to date.
"""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace

from scorekeeper.edits import taps
from scorekeeper.edits.splicing import moves_of
from scorekeeper.edits.taps import Tap
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.game.moves import Aside, Move, Throw
from scorekeeper.referee import facts, onward
from scorekeeper.referee.asking import Asking
from scorekeeper.referee.facts import Added, Fact
from scorekeeper.referee.hypothesis import Hypothesis, Track
from scorekeeper.referee.position import IDS, Position, throw_id
from scorekeeper.referee.priors import Habits
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.referee.window import Said, Window

OPEN_TURNS = 2  # the turn in play, and the one before it
MOST_OPEN_TURNS = 5  # while a question about the first of them is unanswered
STILL_LANDING = 2.5  # seconds in which dice may yet prove to be a throw
ROUNDS_OF_ARMS = 6


class Ruling:
    def __init__(self, game: Game, scene: Scene, habits: Habits) -> None:
        self.game, self.scene, self.asking = game, scene, Asking(scene)
        self.settled = _first_open(game)  # how many turns are
        self.shown = Hypothesis.of(game.since(self.settled), habits)  # what the open turns show
        self.window = Window(self.shown, scene, game.next_id)
        self._latest: Said | None = None

    @property
    def open(self) -> Game:
        return self.game.since(self.settled)

    @property
    def unshown(self) -> int:
        """The place of the first landing that the scorepad does not take in yet.

        A tap is about what was shown, so it goes before such landings.
        """
        last = max((each.move for each in self.shown.throws), default=NO_MOVE)
        thrown = {each.move for each in self.window.beam[0].throws}
        steps, now = self.window.steps, self.scene.now
        said = max((i for i, e in enumerate(steps) if isinstance(e, Said) and e.closes), default=-1)
        for place, step in enumerate(steps):
            if (
                place > said
                and isinstance(step, Landing)
                and (move := throw_id(step.first_id)) > last
            ):
                if move in thrown or now - step.ended < STILL_LANDING:
                    return place
        return len(steps)

    def copy(self) -> "Ruling":
        """One to try a tap on."""
        other = copy(self)
        other.scene = self.scene.copy()
        other.window, other.asking = self.window.on(other.scene), copy(self.asking)
        return other

    def show(
        self,
        gaps: Iterable[tuple[MoveId, Query]] = (),
        hurry: bool = False,
        then: Callable[[Game], Game] = lambda game: game,
    ) -> None:
        """Makes the game the likeliest one, `then` adds to it, and asks what is in doubt."""
        beam = self.window.beam
        turns = self.asking.marked(then(beam[0].game), self.open, beam, gaps, hurry)
        if turns.turns != self.game.turns[self.settled :]:
            self.game = self.game.continued(
                self.settled, replace(turns, next_id=self.window.next_id)
            )
        self.shown = beam[0]

    def settle(self) -> list[MoveId]:
        """Settles the turns that are old and not in question. Gives their moves."""
        turns = self.open.turns
        begun = [
            place for place, turn in enumerate(turns) if (turn.begun and turn.throws) or turn.ending
        ]
        asked = (e for e in begun[-MOST_OPEN_TURNS:] if self._is_in_question(turns[e].moves))
        count = min([*begun[-OPEN_TURNS:], *asked], default=0)
        self.window.settle(count)
        self.settled, self.shown = self.settled + count, self.window.beam[0]
        if count:
            self._learn_arms()
        landings = (step.began for step in self.window.steps if isinstance(step, Landing))
        self.scene.forget(next(landings, self.scene.now))
        return [move.id for move in moves_of(turns[:count])]

    def tap(self, tap: Tap, follows: Callable[[Game], bool]) -> bool:
        """Takes a tap as a fact. True if the play since was decoded again, and is to be shown."""
        game = replace(self.game, next_id=max(self.game.next_id, self.window.next_id))
        if answer := facts.answer_in(tap, game):
            is_open = any(move.id == tap.move for move in self.open.moves)
            if is_open and self._say(answer):
                self._close(answer)
                return True
        if confirmed := facts.confirmed(tap, game):
            self.take(confirmed, follows(confirmed))
            return False
        if (cut := onward.cut(game, tap)) and self._decode_since(cut):
            return True
        edited = taps.apply(game, tap)
        self.take(edited, follows(edited))
        return False

    def take(self, game: Game, follows: bool = True) -> None:
        """Takes a game that the players have made. Unless it `follows`, no dice are waiting."""
        was, settled, window = self.game, self.settled, self.window
        window.next_id = max(window.next_id, game.next_id)
        kept = len(game.turns) - len(was.turns) + settled
        if _same(game, was, slice(settled)) and _first_open(game) >= settled:
            if not self._take_open(game.since(settled), follows):
                self.restart(game, follows)
        elif settled and kept > 0 and moves_of(game.turns[kept:]) == self.open.moves:
            self.settled = kept
            window.go_on_from(game.befores[kept])
            self.shown = replace(
                self.shown, position=Position(self.shown.game.from_standing(game.befores[kept]))
            )
        else:
            self.restart(game, follows)
        self.game = game
        self._learn_arms()

    def confirm(self) -> None:
        """Takes as a fact any bank that is shown, and that no throw has implied yet."""
        known = {move.id for move in self.shown.game.moves}
        banks = [move for move in self.open.moves if move.inferred and move.id not in known]
        if banks:
            self._say(Added(tuple(banks)))

    def restart(self, game: Game, follows: bool = True) -> None:
        """Goes on from a game that no hypothesis leads to. Its questions stay as they are stored."""
        steps = self.window.steps[self.unshown :] if follows else []
        waiting = [each for each in steps if isinstance(each, Landing)]
        self.game, self.settled, self._latest = game, _first_open(game), None
        self.asking = Asking(self.scene)
        position, lying = Position(game.since(self.settled)), self._lying(waiting)
        self.shown = replace(
            self.shown.with_position(position, lying, self.scene.now), weight=1, throws=()
        )
        self.window = Window(self.shown, self.scene, max(game.next_id, self.window.next_id))
        for landing in waiting:
            self.window.begin(replace(landing))
        self._learn_arms()

    def _take_open(self, game: Game, follows: bool) -> bool:
        window, latest, moves = self.window, self._latest, game.moves
        if latest in window.steps and latest and moves == latest.before:  # Undo unsays it
            window.drop(lambda step: step is latest)
            self._latest, self.shown = None, window.before(self.unshown)[0]
            return True
        fact = self._between(self.open, game)
        if isinstance(fact, Added) and not fact.moves:
            return True
        aside = isinstance(fact, Added) and fact.is_aside
        place = len(window.steps) if aside and follows else self.unshown
        if not follows or (isinstance(fact, Added) and fact.tells_the_dice):
            window.drop(lambda step: isinstance(step, Landing), place)
        window.overrule(game)
        shown = fact.after(self.shown.game)
        if not (shown and self._say(fact, min(place, self.unshown if not aside else place))):
            return False
        self.shown = self.shown.with_position(Position(shown), (), self.scene.now)
        return True

    def _between(self, was: Game, game: Game) -> Fact:
        """The fact that an edit states. What is only shown, and in no hypothesis, is left out."""
        known = {move.id for move in self.shown.game.moves}
        only_shown = [move for move in was.moves if move.id not in known]
        played = [move for move in game.moves if not isinstance(move.action, Aside)]
        unchanged = [e for e in only_shown if isinstance(e.action, Throw) or [e] == played[-1:]]
        old = [move for move in was.moves if move not in only_shown]
        return facts.between(old, [move for move in game.moves if move not in unchanged])

    def _decode_since(self, cut: onward.Cut) -> bool:
        head, edited, later = cut
        plays = [e for e in later if not (e.inferred or isinstance(e.action, Aside))]
        place = self.window.place(plays[0].id) if plays else self.unshown
        if place is not None and _same(edited, self.game, slice(self.settled)):
            self.window.next_id = max(self.window.next_id, edited.next_id)
            self.window.overrule(edited.since(self.settled))
            fact = self._between(head.since(self.settled), edited.since(self.settled))
            if self._say(fact, place):
                self.game = _with_marks_of(edited, self.game)
                return True
        if not plays:
            self.take(edited)
            return True
        # There is no evidence for the play since, so its moves are facts like any typed ones.
        self.restart(edited, follows=False)
        while later:
            end = next((i for i, move in enumerate(later, 1) if not move.inferred), len(later))
            self._say(Added(tuple(later[:end])))
            later = later[end:]
        return True

    def _say(self, fact: Fact, place: int | None = None) -> bool:
        steps = self.window.steps[place:] if place is not None else []
        lying = self._lying([each for each in steps if isinstance(each, Landing)])
        said = Said(fact, self.scene.now, lying, self.window.reserve_ids(IDS), self.open.moves)
        if taken := self.window.take(said, place):
            self._latest = said
        return taken

    def _close(self, answer: facts.Answer) -> None:
        """Takes the mark of an answered question off the game, which is about to be shown anew."""
        if isinstance(answer, facts.Threw) and (throw := self.game.throw(answer.move)):
            self.game = self.game.change(
                answer.move, replace(throw, doubts=replace(throw.doubts, throwers=()))
            )

    def _lying(self, later: list[Landing]) -> list[Track]:
        """The dice in sight, less those that these landings will bring."""
        rests = {rest for landing in later for rest in landing.rests}
        return [
            Track(e.face, e.id) for e in self.scene.in_sight if e.real > 0.5 and e.id not in rests
        ]

    def _is_in_question(self, moves: Iterable[Move]) -> bool:
        throws = ((e.id, e.action) for e in moves if isinstance(e.action, Throw))
        return any(throw.doubts or move in self.asking.waiting for move, throw in throws)

    def _learn_arms(self) -> None:
        turns = self.game.turns[: self.settled][-ROUNDS_OF_ARMS * len(self.game.setup.players) :]
        self.scene.throwers = {e.move.id: turn.player for turn in turns for e in turn.throws}


def _first_open(game: Game) -> int:
    """The place of the last turn that has ended, from which the next may take a springboard."""
    return game.place(ended) if (ended := game.last_ended) else 0


def _same(one: Game, other: Game, places: slice) -> bool:
    return [e.moves for e in one.turns[places]] == [e.moves for e in other.turns[places]]


def _with_marks_of(edited: Game, game: Game) -> Game:
    """The game, with the throws of its edited head: the edit may have answered their questions."""
    throws = {move.id: move.action for move in edited.moves if isinstance(move.action, Throw)}
    moves = (replace(e, action=throws[e.id]) if e.id in throws else e for e in game.moves)
    return game.with_moves(moves)
