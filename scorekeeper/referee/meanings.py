"""What dice that were thrown may be to the game, and how likely each meaning is."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from scorekeeper.edits.splicing import play_of
from scorekeeper.game.continuations import Continuation
from scorekeeper.game.ids import PlayerId
from scorekeeper.referee import events, keeps, priors, seats
from scorekeeper.referee import likelihoods as seen
from scorekeeper.referee.association import Association
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.hypothesis import Hypothesis
from scorekeeper.referee.likelihoods import TRUST
from scorekeeper.referee.position import Position, throw_id
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.rules.scoring import Faces

Event = Callable[[Faces], Hypothesis]
Meaning = tuple[float, Event]  # with its chance
Owned = tuple[float, PlayerId, Event]  # and with who threw

ROLLING = 2.0  # seconds before a die stops in which another of its throw may roll out
STOP_APART = priors.Curve((0.7, 2), (1, 0.1))  # seconds from a throw's first die to its last
AFTER_A_GAP = 0.1  # that no rule fits the first throw after one
IDLE = 2  # so many dice that fit no rule were dropped, and are not worth a question


class Meanings:
    def __init__(self, landing: Landing, scene: Scene) -> None:
        self._landing, self._scene = landing, scene
        self._arm = scene.arm_behind.get(throw_id(landing.first_id), seats.ArmSeen())
        self._arms: dict[Position, tuple[dict[int, float], dict[Continuation, float]]] = {}
        self._best_arm = 0.0

    def of(self, hypothesis: Hypothesis, dice: Association, least: float) -> Iterator[Meaning]:
        """Each meaning of the thrown dice, with its chance. Any under `least` may be left out."""
        rests, landing = dice.thrown, self._landing
        rolled = STOP_APART(rests[-1].began - rests[0].began)
        rolled *= priors.LOOKED_AT(max(rest.lasted for rest in rests))
        rolled = 1 if landing.gap or landing.on_request else rolled
        for chance, player, event in (
            *(
                self._requested(hypothesis, dice)
                if landing.on_request
                else self._new_throws(hypothesis, rests, least)
            ),
            *self._mending(hypothesis, rests),
        ):
            habit = hypothesis.habits.either("rolls", "lets fall", priors.ROLLS, player)
            rolls = habit * dice.seen_as(dice.tumbled[0])
            falls = (1 - habit) * dice.seen_as(dice.tumbled[1])
            style = 1 if landing.on_request else (rolls + falls) / dice.seen_as(max(dice.tumbled))
            yield (
                chance * rolled * style,
                partial(_with_style, event, player, rolls / (rolls + falls)),
            )

    def _new_throws(
        self, hypothesis: Hypothesis, rests: Sequence[Rest], least: float
    ) -> Iterator[Owned]:
        landing, scene, count = self._landing, self._scene, len(rests)
        time = rests[0].began
        # A gap excuses only the first throw after it, whatever is made of that one.
        unseen = scene.unseen(hypothesis.last_thrown, time) > ROLLING
        exits = sum(time - ROLLING < each < rests[-1].began + 1 for each in scene.exits)
        anew = 1 if unseen else priors.BETWEEN_THROWS(time - hypothesis.landed)
        anew *= TRUST.never_found if hypothesis.missing else 1
        anew *= 1 - priors.THROWN_AGAIN * max(self._lying_badly(hypothesis), default=0)
        continuations = self._continuation_chances(hypothesis)
        hides = hypothesis.habits.factor("hides dice", doubt=0.3)
        chances = {
            continuation: chance * anew * seen.missing(continuation.count - count, exits, hides)
            for continuation, chance in continuations.items()
            if continuation.count >= count
        }
        fits = {e: keeps.fit(hypothesis, e, time, scene) for e in chances if chances[e] > least / 3}
        # A keep that was plain to see tells between continuations, not whether this is the throw.
        plainest = max([1, *(fit.weight for fit in fits.values())])
        for continuation, fit in fits.items():
            picked_up = (fit.weight / plainest) ** (0.3 if unseen else 1)
            yield (
                chances[continuation] * picked_up,
                continuation.player,
                partial(self._thrown, hypothesis, continuation, fit, rests),
            )
        if not hypothesis.game.standing.over and (unseen or count > IDLE):
            fitting = any(continuation.count == count for continuation in continuations)
            chance = AFTER_A_GAP if unseen and not fitting else priors.NO_RULE_FITS
            chance *= priors.SELDOM**fitting
            chance *= AFTER_A_GAP if landing.gap else 1
            yield (
                chance,
                hypothesis.game.turn.player,
                partial(events.unexplained, hypothesis, landing.first_id, rests),
            )

    def _requested(self, hypothesis: Hypothesis, dice: Association) -> Iterator[Owned]:
        """Whoever asks for dice to be read has the page in hand, and so presses Bank."""
        rests, game, count = dice.thrown, hypothesis.game, len(dice.thrown)
        for way, chance in self._continuation_chances(hypothesis).items():
            kept, missing = way.kept(game.rules.dice), way.count - count
            unpressed = way.out_of_turn or (way.banks and way.springboard)
            if not unpressed and dice.keep in (None, kept) and 0 <= missing <= min(count, IDLE):
                fit = keeps.fit(hypothesis, way, self._landing.began, self._scene)
                chance *= priors.OFTEN**way.banks * priors.HARDLY_EVER**missing
                chance *= TRUST.never_found if hypothesis.missing else 1
                yield chance, way.player, partial(self._thrown, hypothesis, way, fit, rests)
        if dice.keep is None:
            stray = partial(events.unexplained, hypothesis, self._landing.first_id, rests)
            yield priors.HARDLY_EVER ** (IDLE + 1), game.turn.player, stray

    def _thrown(
        self,
        hypothesis: Hypothesis,
        continuation: Continuation,
        fit: keeps.Fit,
        rests: Sequence[Rest],
        faces: Faces,
    ) -> Hypothesis:
        position = hypothesis.position
        habits = position.learnt(fit.habits, continuation).after("drops dice", 0, priors.DROPPED)
        habits = habits.after(
            "tidies", 0, priors.TIDIED + priors.PASSED_ON * (not continuation.goes_on)
        )
        habits = habits.after("hides dice", len(rests) < continuation.count, TRUST.missing)
        habits = habits.after("throws again", 0, len(rests) * priors.LIES_BADLY)
        # A new turn takes up the stray dice, but for any that lie on, as a spare does.
        places = filter(None, (self._scene.rests.get(die.rest) for die in hypothesis.stray))
        lying = {each.id for each in places if self._scene.lies(each, rests[-1].began)}
        stray = tuple(die for die in hypothesis.stray if continuation.goes_on or die.rest in lying)
        before = replace(hypothesis, kept=fit.kept, stray=stray, habits=habits)
        return events.thrown(before, continuation, self._landing.first_id, rests, faces)

    def _mending(self, hypothesis: Hypothesis, rests: Sequence[Rest]) -> Iterator[Owned]:
        """The meanings in which the dice complete the last throw, or replace some or all of it."""
        last, thrown, missing = hypothesis.position.last, hypothesis.thrown, hypothesis.missing
        played = [move for turn in hypothesis.game.turns[-2:] for move in play_of(turn)]
        if not last or played[-1].id != last.move.id:
            return
        time, count, habits = rests[0].began, len(rests), hypothesis.habits
        lying = [self._scene.rests.get(die.rest) for die in thrown]
        gone = [i for i, e in enumerate(lying) if e and not self._scene.lies(e, time + keeps.SLACK)]
        lifted = [i for i in gone if (rest := lying[i]) and rest.ending != "hidden"]
        unseen = list(range(len(thrown), len(thrown) + missing))
        soon, badly = (
            priors.THROW_COMPLETED(time - hypothesis.landed),
            self._lying_badly(hypothesis),
        )
        if count <= missing:  # their being missing has been paid for
            chance = soon * priors.SELDOM ** len(lifted) / TRUST.each_more_missing ** (count - 1)
            yield (
                chance,
                last.move.player,
                partial(events.thrown_again, hypothesis, rests, unseen[:count]),
            )
        gone = gone if len(gone) + missing == count else lifted
        if not gone or not len(gone) <= count <= len(gone) + missing:
            return
        whole = count == len(last.throw.faces)
        if whole:
            chance = 1 if missing else 1 - math.prod(1 - each for each in badly)
        else:
            chance = math.prod(badly[i] for i in gone[bool(missing) :]) * priors.OFTEN ** bool(
                missing
            )
        custom = habits.either("all again", "one again", priors.OFTEN)
        chance *= (
            priors.THROWN_AGAIN
            * soon
            * (1 if len(thrown) + missing == 1 else custom if whole else 1 - custom)
        )
        chance *= priors.IN_HAND(time - max(rest.until for i in gone if (rest := lying[i])))
        # Play has gone on from a throw once any die has been set aside, or a kept one picked up.
        kept = filter(None, (self._scene.rests.get(die.rest) for die in hypothesis.kept))
        cleared = any(e.ending == "lifted" and hypothesis.landed < e.until < time for e in kept)
        chance *= priors.RARELY ** (cleared or any(die.set_aside for die in thrown))
        self._continuation_chances(hypothesis)
        chance *= min(1, self._arms[hypothesis.position][0][last.move.player] / self._best_arm)
        before = replace(
            hypothesis,
            habits=habits.after_either("all again", "one again", whole).after("throws again", 1, 0),
        )
        yield (
            chance,
            last.move.player,
            partial(events.thrown_again, before, rests, (gone + unseen)[:count]),
        )

    def _lying_badly(self, hypothesis: Hypothesis) -> list[float]:
        """For each die of the last throw, the chance that it was cocked or on top of another."""
        rests = (self._scene.rests.get(die.rest) for die in hypothesis.thrown)
        unnoticed = priors.LIES_BADLY * hypothesis.habits.factor("throws again", doubt=0.2)
        return [max(unnoticed, TRUST.lies_badly.get(e.doubt, 0)) if e else 0 for e in rests]

    def _continuation_chances(self, hypothesis: Hypothesis) -> dict[Continuation, float]:
        """The chance of each continuation, given the arm seen and these players' habits."""
        position = hypothesis.position
        if position not in self._arms:
            fits, by_arm = self._arms[position] = seats.by_arm(
                position, self._scene.seats(position), self._arm
            )
            # The best arm in turn counts as 1, so arms do not say whether it is a throw.
            in_turn = (fit for continuation, fit in by_arm.items() if not continuation.out_of_turn)
            self._best_arm = self._best_arm or max(in_turn, default=max(fits.values()))
        by_arm, chances = self._arms[position][1], position.chances(hypothesis.habits)
        return {
            continuation: chances[continuation] * fit / self._best_arm
            for continuation, fit in by_arm.items()
        }


def _with_style(event: Event, player: PlayerId, rolled: float, faces: Faces) -> Hypothesis:
    after = event(faces)
    return replace(after, habits=after.habits.after_either("rolls", "lets fall", rolled, player))
