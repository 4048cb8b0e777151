"""The decoder. It takes the open turns through each landing and each fact, in their order."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, partial

from scorekeeper.game.game import Game
from scorekeeper.game.ids import NO_MOVE, MoveId
from scorekeeper.game.moves import Move, TakeTurn
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from scorekeeper.referee.decoding.beam import THOROUGH, USUAL, Beam, advance, merged
from scorekeeper.referee.decoding.facts import Added, Answer, Fact, Scored
from scorekeeper.referee.decoding.hypothesis import Hypothesis, Track
from scorekeeper.referee.decoding.position import IDS, Position, throw_id
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.evidence import Rest, Visit

OPEN = 8.0  # seconds for which new evidence may have a landing weighed again
EXPECTED = 0.01  # the share of the hypotheses that must bear an answer out
MOST_STEPS = 150  # in the open turns, however long the dice are only played with


@dataclass(frozen=True, eq=False)
class Said:
    """A fact, with how things stood when it was said."""

    fact: Fact
    time: float
    lying: Sequence[Track]
    first_id: MoveId  # of any moves that it implies
    before: Sequence[Move]  # the open turns as they were shown, which Undo brings back

    @property
    def is_aside(self) -> bool:
        return isinstance(self.fact, Added) and self.fact.is_aside

    @property
    def closes(self) -> bool:
        """Whether it rests on the landings before it, so that evidence must leave them alone."""
        return not (self.is_aside or isinstance(self.fact, Answer))


Step = Landing | Said


class Window:
    def __init__(self, start: Hypothesis, scene: Scene, next_id: MoveId) -> None:
        self.steps: list[Step] = []
        self.next_id = next_id
        self._scene = scene
        self._beams: list[Beam] = [[start]]  # before each step, as far as they are worked out
        self._earlier: list[Beam] = []  # the same, before new evidence reopened them
        self._standing: Standing | None = None  # before the open turns, if an edit has changed it

    @property
    def beam(self) -> Beam:
        """The hypotheses after all the steps."""
        while not self._decode(USUAL):  # an answer outranks the camera's second thoughts
            reached = len(self._beams)
            self._beams.append(
                self._earlier[reached] if reached < len(self._earlier) else self._beams[-1]
            )
        self._earlier = []
        return self._beams[-1]

    def before(self, place: int) -> Beam:
        self.beam  # noqa: B018
        return self._rebased(self._beams[place])

    def on(self, scene: Scene) -> "Window":
        """A copy to try something on."""
        other = copy(self)
        other.steps, other._beams, other._scene = [*self.steps], [*self._beams], scene
        return other

    def reserve_ids(self, count: int = IDS) -> MoveId:
        first, self.next_id = self.next_id, MoveId(self.next_id + count)
        return first

    def open_landings(self) -> Iterator[Landing]:
        """The landings that evidence may change, the last first."""
        newest = True
        for step in reversed(self.steps):
            if isinstance(step, Said) and not step.closes:
                continue
            if isinstance(step, Said) or step.on_request:
                return
            if not newest and self._scene.now - step.ended > OPEN:
                return
            newest = False
            yield step

    def note_visit(self, visit: Visit, was: Visit | None) -> bool:
        """Takes in a visit, or news of one. Says whether anything must be weighed again."""
        rests = (each for each in visit.rests if not (was and each in was.rests))
        new = list(filter(None, map(self._scene.rests.get, rests)))
        landing = next((each for each in self.open_landings() if each.visit == visit.id), None)
        if new and not landing:
            self.begin(landing := Landing(new[0].began, new[0].began, NO_MOVE, visit=visit.id))
        if not landing:
            return False
        for rest in new:
            landing.add(rest)
        return self._reopen(lambda each: each is landing)

    def note_rest(self, rest: Rest, was: Rest | None) -> bool:
        """The same for a rest. A new one waits for its visit, unless it came unseen."""
        if was:
            reread = rest.faces != was.faces
            changed = min(rest.until, was.until) - 0.2
            return self._reopen(lambda e: reread if rest.id in e.rests else e.ended > changed)
        if rest.came:
            return False
        landing = next(self.open_landings(), None)
        if not (landing and landing.takes_unseen(rest)):
            landing = Landing(rest.began, rest.began, NO_MOVE, self._scene.gap_before(rest))
            self.begin(landing)
        landing.add(rest)
        return self._reopen(lambda each: each is landing)

    def begin(self, landing: Landing) -> None:
        landing.first_id = self.reserve_ids()
        self.steps.append(landing)

    def place(self, move: MoveId) -> int | None:
        """The index of the step that made this move."""

        def made(step: Step) -> bool:
            if isinstance(step, Landing):
                return throw_id(step.first_id) == move
            return isinstance(step.fact, Added) and any(e.id == move for e in step.fact.moves)

        return next((i for i, step in enumerate(self.steps) if made(step)), None)

    def take(self, said: Said, place: int | None = None) -> bool:
        """Puts a fact among the steps, or else last. False if no hypothesis can bear it."""
        self.beam  # noqa: B018
        steps, beams = self.steps, self._beams
        place = len(steps) if place is None else place
        self.steps = [*steps[:place], said, *steps[place:]]
        self._beams = beams[: place + 1]
        found = self._beams if self._decode(USUAL) else None
        if (
            isinstance(said.fact, Answer)
            and _share(said.fact, self._rebased(beams[place])) < EXPECTED
        ):
            # Its best version may have been too unlikely to keep.
            self._beams = beams[: self._first_bearing_on(said.fact) + 1]
            found = self._beams if self._decode(THOROUGH) else found
        if found and isinstance(said.fact, Scored) and _skips(found[-1]) > _skips(beams[-1]):
            found = None  # writing the score in is a smaller change than passing over a player
        self.steps, self._beams = (self.steps, found) if found else (steps, beams)
        return found is not None

    def drop(self, unwanted: Callable[[Step], bool], place: int = 0) -> None:
        """Forgets such steps from this place on, and decodes the rest without them."""
        for i, step in reversed(list(enumerate(self.steps))[place:]):
            if unwanted(step):
                answered = isinstance(step, Said) and isinstance(step.fact, Answer)
                del self.steps[i], self._beams[1 if answered else i + 1 :]

    def overrule(self, game: Game) -> None:
        """Forgets the answers that these open turns do not bear out, as after an edit."""
        self.beam  # noqa: B018
        for i, step in reversed(list(enumerate(self.steps))):
            if (
                isinstance(step, Said)
                and isinstance(step.fact, Answer)
                and not step.fact.holds(game)
            ):
                del self.steps[i], self._beams[i]

    def go_on_from(self, standing: Standing) -> None:
        """Notes that an edit to the settled turns has changed how the open ones begin."""
        self._standing = standing

    def settle(self, count: int) -> None:
        """Lets so many more turns stand as the likeliest has them, and forgets their steps."""
        turns = self.beam[0].game.turns
        outcome = _outcome(turns, count)

        def reached(beam: Beam) -> bool:
            same = ([e.moves for e in h.game.turns[:count]] for h in beam if agrees(h))
            return [turn.moves for turn in turns[:count]] in same

        def agrees(other: Hypothesis) -> bool:
            return _outcome(other.game.turns, count) == outcome

        if count:
            first = next(
                (i + 1 for i in reversed(range(len(self.steps))) if not reached(self._beams[i])), 0
            )
            cut = cache(lambda position: Position(position.game.since(count)))
            self._beams = [
                merged([each.since(cut(each.position)) for each in beam if agrees(each)])
                for beam in self._beams[first:]
            ]
            del self.steps[:first]
            self._standing = self._standing and self._beams[-1][0].game.standings_before[0]
            self.overrule(self._beams[-1][0].game)
        del self.steps[:-MOST_STEPS], self._beams[: -MOST_STEPS - 1]

    def _first_bearing_on(self, answer: Answer) -> int:
        first = answer.follows + 1 if isinstance(answer, Scored) else answer.move
        landings = ((i, e) for i, e in enumerate(self.steps) if isinstance(e, Landing))
        return next((i for i, each in landings if throw_id(each.first_id) >= first), 0)

    def _reopen(self, affected: Callable[[Landing], bool]) -> bool:
        if not (landings := [each for each in self.open_landings() if affected(each)]):
            return False
        self._earlier = self._earlier or [*self._beams]
        del self._beams[self.steps.index(landings[-1]) + 1 :]
        return True

    def _decode(self, least: float) -> bool:
        """Works out the beams that are missing. False if it comes to a step that none can take."""
        self._beams[-1] = self._rebased(self._beams[-1])
        for place in range(len(self._beams) - 1, len(self.steps)):
            step, before = self.steps[place], self._beams[-1]
            after = (
                _told(before, step) if isinstance(step, Said) else self._seen(step, place, least)
            )
            if not after:
                return False
            self._beams.append(after)
        return True

    def _seen(self, landing: Landing, place: int, least: float) -> Beam:
        scene, before, move = self._scene, self._beams[-1], throw_id(landing.first_id)
        answers = [
            (i < place, step.fact)
            for i, step in enumerate(self.steps)
            if isinstance(step, Said) and isinstance(step.fact, Answer)
            if i > place or step.fact.holds(before[0].game)
        ]

        def allowed(game: Game) -> bool:
            return all(
                e.holds(game) if said else e.may_come_to_hold(game, move) for said, e in answers
            )

        scene.arm_behind[move] = scene.visits[landing.visit].arm if landing.visit else None
        search = partial(advance, before, landing, scene, allowed)
        return search(least) or (search(THOROUGH) if least != THOROUGH else [])

    def _rebased(self, beam: Beam) -> Beam:
        standing = self._standing
        if standing is None or beam[0].game.standings_before[0] is standing:
            return beam
        again = cache(lambda position: Position(position.game.from_standing(standing)))
        return [replace(each, position=again(each.position)) for each in beam]


def _told(beam: Beam, said: Said) -> Beam:
    """The hypotheses that can bear a fact, and that it leaves with the fewest new flaws."""

    @cache
    def after(position: Position) -> Position | None:
        game = said.fact.after(replace(position.game, next_id=said.first_id))
        return Position(game) if game else None

    pairs = [(each, its) for each in beam if (its := after(each.position))]
    flaws = [its.game.flaws - each.game.flaws for each, its in pairs]
    if said.is_aside:
        return [replace(each, position=its) for each, its in pairs]
    # The likeliest is what the players were looking at, so they accept its flaws.
    pairs = [pair for pair, its in zip(pairs, flaws, strict=True) if its <= max(0, flaws[0])]
    return merged([each.with_position(its, said.lying, said.time) for each, its in pairs])


def _share(answer: Answer, beam: Beam) -> float:
    return sum(each.weight for each in beam if answer.after(each.game))


def _skips(beam: Beam) -> int:
    return sum(isinstance(move.action, TakeTurn) for move in beam[0].game.moves)


def _outcome(turns: Sequence[Turn], count: int) -> object:
    """What the first turns come to, and whose throw begins the next."""
    settled = [(turn.player, turn.ending, turn.score, turn.leaves_offer) for turn in turns[:count]]
    return settled, [(turn.player, turn.begun) for turn in turns[count : count + 1]]
