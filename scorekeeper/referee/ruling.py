"""The game as the referee rules it: the settled turns, and the likeliest of the open ones.

It is a function of the evidence and the facts. `Referee` decides when to bring it up to date.
"""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace

from scorekeeper.edits.splicing import moves_of
from scorekeeper.game.doubts import Query
from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.game.moves import Move, Throw
from scorekeeper.referee.asking.asker import Asker
from scorekeeper.referee.decoding.facts import Fact
from scorekeeper.referee.decoding.hypothesis import Hypothesis, Track
from scorekeeper.referee.decoding.position import IDS, Position, throw_id
from scorekeeper.referee.decoding.priors import Habits
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.decoding.window import Said, Window

OPEN_TURNS = 2  # the turn in play, and the one before it
MOST_OPEN_TURNS = 5  # while a question about the first of them is unanswered
STILL_LANDING = 2.5  # seconds in which dice may yet prove to be a throw
ROUNDS_OF_ARMS = 5


class Ruling:
    def __init__(self, game: Game, scene: Scene, habits: Habits) -> None:
        self.game, self.scene, self.asker = game, scene, Asker(scene)
        self.settled = first_open(game)  # how many turns are
        self.shown = Hypothesis.of(game.since(self.settled), habits)  # what the open turns show
        self.window = Window(self.shown, scene, game.next_id)
        self.latest: Said | None = None  # the fact that Undo would unsay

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
        later = ((throw_id(each.first_id), each) for each in self.window.open_landings())
        unshown = [
            landing
            for move, landing in later
            if move > last and (move in thrown or self.scene.now - landing.ended < STILL_LANDING)
        ]
        return self.window.steps.index(unshown[-1]) if unshown else len(self.window.steps)

    def copy(self) -> "Ruling":
        """One to try a tap on."""
        other = copy(self)
        other.scene = self.scene.copy()
        other.window, other.asker = self.window.on(other.scene), copy(self.asker)
        return other

    def show(
        self,
        gaps: Iterable[tuple[MoveId, Query]] = (),
        hurry: bool = False,
        then: Callable[[Game], Game] = lambda game: game,
    ) -> None:
        """Makes the game the likeliest one, `then` adds to it, and asks what is in doubt."""
        beam = self.window.beam
        turns = self.asker.marked(then(beam[0].game), self.open, beam, gaps, hurry)
        if turns.turns != self.game.turns[self.settled :]:
            self.game = self.game.continued(
                self.settled, replace(turns, next_id=self.window.next_id)
            )
        self.shown = beam[0]

    def settle(self) -> list[MoveId]:
        """Settles the turns that are old and not in question. Gives their moves."""
        turns = self.open.turns
        begun = [place for place, turn in enumerate(turns) if turn.throws or turn.ending]
        asked = (e for e in begun[-MOST_OPEN_TURNS:] if self._is_in_question(turns[e].moves))
        count = min([*begun[-OPEN_TURNS:], *asked], default=0)
        self.window.settle(count)
        self.settled, self.shown = self.settled + count, self.window.beam[0]
        if count:
            self._learn_arms()
        landings = (step.began for step in self.window.steps if isinstance(step, Landing))
        self.scene.forget(next(landings, self.scene.now))
        return [move.id for move in moves_of(turns[:count])]

    def restart(self, game: Game, follows: bool = True) -> None:
        """Goes on from a game that no hypothesis leads to. Its questions stay as stored."""
        steps = self.window.steps[self.unshown :] if follows else []
        waiting = [each for each in steps if isinstance(each, Landing)]
        self.game, self.settled, self.latest = game, first_open(game), None
        self.asker.stop_waiting()
        position, lying = Position(game.since(self.settled)), self._lying(waiting)
        self.shown = replace(
            self.shown.with_position(position, lying, self.scene.now), weight=1, throws=()
        )
        self.window = Window(self.shown, self.scene, max(game.next_id, self.window.next_id))
        for landing in waiting:
            self.window.begin(replace(landing))
        self._learn_arms()

    def rebase(self, game: Game, settled: int) -> None:
        """Goes on from a game in which only the settled turns have changed."""
        standing, self.game, self.settled = game.standings_before[settled], game, settled
        self.window.go_on_from(standing)
        self.shown = self.shown.since(Position(self.shown.game.from_standing(standing)))
        self._learn_arms()

    def say(self, fact: Fact, place: int | None = None) -> bool:
        """Puts a fact among the steps, or else last. False if no hypothesis can bear it."""
        steps = self.window.steps[place:] if place is not None else []
        lying = self._lying([each for each in steps if isinstance(each, Landing)])
        said = Said(fact, self.scene.now, lying, self.window.reserve_ids(IDS), self.open.moves)
        if taken := self.window.take(said, place):
            self.latest = said
        return taken

    def _lying(self, later: list[Landing]) -> list[Track]:
        """The dice in sight, less those that these landings will bring."""
        rests = {rest for landing in later for rest in landing.rests}
        return [
            Track(e.face, e.id) for e in self.scene.in_sight if e.real > 0.5 and e.id not in rests
        ]

    def _is_in_question(self, moves: Iterable[Move]) -> bool:
        throws = ((e.id, e.action) for e in moves if isinstance(e.action, Throw))
        return any(throw.doubts or move in self.asker.waiting for move, throw in throws)

    def _learn_arms(self) -> None:
        turns = self.game.turns[: self.settled][-ROUNDS_OF_ARMS * len(self.game.setup.players) :]
        self.scene.throwers = {e.move.id: turn.player for turn in turns for e in turn.throws}


def first_open(game: Game) -> int:
    """The place of the last turn that has ended, from which the next may take a springboard."""
    return game.place(ended) if (ended := game.last_ended) else 0
