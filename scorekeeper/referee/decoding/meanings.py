"""What dice that tumbled may be to the game, and how likely each meaning is."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from scorekeeper.game.continuations import Continuation
from scorekeeper.game.ids import PlayerId
from scorekeeper.referee.decoding import events, keeps, mending, priors, seats
from scorekeeper.referee.decoding.association import Association
from scorekeeper.referee.decoding.events import Meaning
from scorekeeper.referee.decoding.hypothesis import Hypothesis
from scorekeeper.referee.decoding.likelihoods import Signs
from scorekeeper.referee.decoding.position import Position
from scorekeeper.referee.decoding.scene import Landing, Scene
from scorekeeper.referee.evidence import Rest
from scorekeeper.rules.scoring import Faces

ROLLING = 2.0  # seconds in which a throw may pass unseen
AFTER_A_GAP = 0.1  # that no rule fits the first throw after one
FEW = 2  # so many dice that fit no rule were dropped, and are not worth a question
# People have ways that the simulated table never showed the net, so its word is never the last.
UNLIKE_RENDERS, USUAL_KINDS = 0.1, (0.6, 0.2, 0.2)
ANY_KIND = 1, priors.RARELY, priors.HARDLY_EVER  # with no visit to go by


class Meanings:
    def __init__(self, landing: Landing, scene: Scene) -> None:
        self._landing, self._scene, visit = landing, scene, scene.visits.get(landing.visit)
        self._arm, self._gatherer = visit.arm if visit else None, scene.gatherer(landing.began)
        throw, more, idle = _hedged(visit.kinds, USUAL_KINDS) if visit else ANY_KIND
        if visit and visit.rests[0] not in landing.rests:  # a tap came between its dice
            throw, more = more, max(throw, more)
        self._throw, self._more = (
            Signs(counting=math.log(throw + more), kind=math.log(each / (throw + more)))
            for each in (throw, more)
        )
        self._rolled = _hedged([visit.rolled], [0.5])[0] if visit else 0.5
        self._idle = Signs(counting=math.log(idle * 2 * (1 - self._rolled)), idle=1)
        self._arms: dict[Position, tuple[dict[PlayerId, float], dict[Continuation, float]]] = {}
        self._best_arm = 0.0

    def of(self, hypothesis: Hypothesis, dice: Association, least: float) -> Iterator[Meaning]:
        """Each meaning of the dice that tumbled. Any far under `least` may be left out."""
        if self._landing.on_request:
            yield from self._requested(hypothesis, dice)
        else:
            yield from self._new_throws(hypothesis, dice.thrown, least)
            yield from self._dropped(hypothesis, dice.thrown)
        if last := hypothesis.position.last:
            arm = self._by_arm(hypothesis)[0][last.move.player] / self._best_arm
            late = Signs() if self._landing.on_request else self._more
            yield from mending.meanings(hypothesis, dice.thrown, self._scene, late, self._more, arm)

    def _new_throws(
        self, hypothesis: Hypothesis, rests: Sequence[Rest], least: float
    ) -> Iterator[Meaning]:
        landing, scene, count = self._landing, self._scene, len(rests)
        # A gap excuses only the first throw after it, whatever is made of that one.
        unseen = scene.unseen(hypothesis.last_thrown, rests[0].began) > ROLLING
        a_throw = self._throw._replace(throws=1, dice=count, never_found=hypothesis.missing)
        badly = max(mending.lying_badly(hypothesis, scene), default=0)
        habits, banked = hypothesis.habits, hypothesis.position.banked
        chances, found = hypothesis.position.chances(habits), []
        by_arm = self._by_arm(hypothesis)[1]
        for way in (way for way in chances if way.count >= count):
            style = sum(self._style(hypothesis, way.player))
            signs = a_throw._replace(style=math.log(style), unread=way.unread)
            prior = chances[way] * by_arm[way] / self._best_arm * (1 - priors.THROWN_AGAIN * badly)
            # Once a bank has ended the game, no rule says which dice are picked up.
            afterwards = way.banks and banked and banked.standing.over and count < way.count
            prior *= priors.PLAYED_WITH if afterwards else habits.lacking(way.count - count)
            if prior * signs.weight > least / 3:
                fit = keeps.Fit(1, (), habits)
                fit = fit if afterwards else keeps.fit(hypothesis, way, rests[0].began, scene)
                found.append((prior, signs, way, fit))
        # A keep that was plain to see tells between continuations, not whether this is the throw.
        plainest = max([1, *(fit.weight for *_, fit in found)])
        for prior, signs, way, fit in found:
            prior *= (fit.weight / plainest) ** (0.3 if unseen else 1)
            yield Meaning(prior, signs, partial(self._thrown, hypothesis, way, fit, rests))
        if not hypothesis.game.standing.over and (unseen or count > FEW):
            fitting = any(way.count == count for way in chances)
            prior = AFTER_A_GAP if unseen and not fitting else priors.NO_RULE_FITS
            prior *= priors.SELDOM**fitting * (AFTER_A_GAP if landing.gap else 1)
            yield Meaning(
                prior, a_throw, partial(events.unexplained, hypothesis, landing.first_id, rests)
            )

    def _dropped(self, hypothesis: Hypothesis, rests: Sequence[Rest]) -> Iterator[Meaning]:
        """Dice slip from the fingers, or are let fall for the next player, or are practice."""
        event = partial(events.dropped, hypothesis, rests, self._scene)
        prior = hypothesis.habits.factor("drops dice", doubt=1)
        prior *= priors.SOMETIMES ** (len(rests) > FEW and not _may_practise(hypothesis))
        yield Meaning(prior, self._idle, lambda _: event(), scored=False)
        # A die or two often repeat their faces, so the net goes by their motion, and may be wrong.
        if len(rests) <= FEW and (same := _same_faces(hypothesis, rests, self._scene)):
            prior = priors.DROPPED * UNLIKE_RENDERS * 2 * (1 - self._rolled) * same
            as_a_throw = self._throw._replace(throws=1, dice=len(rests))
            yield Meaning(prior, as_a_throw, lambda _: event(), scored=False)

    def _requested(self, hypothesis: Hypothesis, dice: Association) -> Iterator[Meaning]:
        """Whoever asks for dice to be read has the page in hand, and so presses Bank."""
        rests, game, count = dice.thrown, hypothesis.game, len(dice.thrown)
        by_arm, abandoned = self._by_arm(hypothesis)[1], Signs(never_found=hypothesis.missing)
        for way, chance in hypothesis.position.chances(hypothesis.habits).items():
            kept, missing = way.kept(game.rules.dice), way.count - count
            unpressed = way.out_of_turn or (way.banks and way.springboard)
            if not unpressed and dice.keep in (None, kept) and 0 <= missing <= min(count, FEW):
                fit = keeps.fit(hypothesis, way, self._landing.began, self._scene)
                chance *= priors.OFTEN**way.banks * priors.HARDLY_EVER**missing
                event = partial(self._thrown, hypothesis, way, fit, rests)
                yield Meaning(chance * by_arm[way] / self._best_arm, abandoned, event)
        if dice.keep is None:
            stray = partial(events.unexplained, hypothesis, self._landing.first_id, rests)
            yield Meaning(priors.HARDLY_EVER ** (FEW + 1), Signs(), stray)

    def _thrown(
        self,
        hypothesis: Hypothesis,
        continuation: Continuation,
        fit: keeps.Fit,
        rests: Sequence[Rest],
        faces: Faces,
    ) -> Hypothesis:
        habits = hypothesis.position.learnt(fit.habits, continuation)
        rolled, let_fall = self._style(hypothesis, continuation.player)
        habits = habits.after_either(
            "rolls", "lets fall", rolled / (rolled + let_fall), continuation.player
        )
        habits = habits.after("knocks over", 0, priors.KNOCKS_OVER)
        habits = habits.after("drops dice", 0, priors.DROPPED)
        habits = habits.after("hides dice", len(rests) < continuation.count, priors.HIDES_A_DIE)
        # A new turn takes up the stray dice, but for any that lie on, as a spare does.
        places = filter(None, (self._scene.rests.get(die.rest) for die in hypothesis.stray))
        lying = {each.id for each in places if self._scene.lies(each, rests[-1].began)}
        stray = tuple(die for die in hypothesis.stray if continuation.goes_on or die.rest in lying)
        before = replace(hypothesis, kept=fit.kept, stray=stray, habits=habits)
        return events.thrown(before, continuation, self._landing.first_id, rests, faces)

    def _style(self, hypothesis: Hypothesis, player: PlayerId) -> tuple[float, float]:
        """The likelihoods of what was seen: if this player rolled, and if they let fall."""
        habit = hypothesis.habits.either("rolls", "lets fall", priors.ROLLS, player)
        return 2 * habit * self._rolled, 2 * (1 - habit) * (1 - self._rolled)

    def _by_arm(
        self, hypothesis: Hypothesis
    ) -> tuple[dict[PlayerId, float], dict[Continuation, float]]:
        """The likelihood of the arm for each player, and for each continuation."""
        position = hypothesis.position
        if position not in self._arms:
            fits, by_arm = self._arms[position] = seats.by_arm(
                position, self._scene.seats(position), self._arm, self._gatherer
            )
            # The best arm in turn counts as 1, so arms do not say whether it is a throw.
            last = [fits.get(position.last.move.player, 0)] if position.last else []
            self._best_arm = self._best_arm or max([*last, *by_arm.values()] or fits.values())
        return self._arms[position]


def _hedged(chances: Sequence[float], usual: Sequence[float]) -> list[float]:
    return [
        (1 - UNLIKE_RENDERS) * a + UNLIKE_RENDERS * b for a, b in zip(chances, usual, strict=True)
    ]


def _same_faces(hypothesis: Hypothesis, rests: Sequence[Rest], scene: Scene) -> float:
    """How much likelier these faces are for dice just taken from the last throw, than if thrown."""
    dice = hypothesis.thrown
    taken = [dice[i].face for i in events.in_hand(hypothesis, dice, scene, rests[0].began)]
    shown = Counter(rest.face for rest in rests)
    ways = math.prod(math.perm(taken.count(face), count) for face, count in shown.items())
    return ways and math.pow(6, len(rests)) * ways / math.perm(len(taken), len(rests))


def _may_practise(hypothesis: Hypothesis) -> bool:
    """Whether the next to throw may not have had a turn yet."""
    standing = hypothesis.game.standing
    return any(not standing.turns.get(player) for player in standing.totals)
