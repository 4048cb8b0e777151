"""What dice that tumbled may be to the game, and how likely each meaning is."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorekeeper.edits.splicing import play_of
from scorekeeper.game.continuations import Continuation
from scorekeeper.game.ids import PlayerId
from scorekeeper.referee import events, keeps, priors, seats
from scorekeeper.referee.association import Association
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.hypothesis import Hypothesis
from scorekeeper.referee.likelihoods import Signs
from scorekeeper.referee.position import Position
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.rules.scoring import Faces

ROLLING = 2.0  # seconds in which a throw may pass unseen
AFTER_A_GAP = 0.1  # that no rule fits the first throw after one
FEW = 2  # so many dice that fit no rule were dropped, and are not worth a question
# People have ways that the simulated table never showed the net, so its word is never the last.
UNLIKE_RENDERS, USUAL_KINDS = 0.1, (0.6, 0.2, 0.2)
ANY_KIND = 1, priors.RARELY, priors.HARDLY_EVER  # with no visit to go by


class Meaning(NamedTuple):
    prior: float  # by what people do
    signs: Signs
    event: Callable[[Faces], Hypothesis]
    scored: bool = True  # so that its faces matter


class Meanings:
    def __init__(self, landing: Landing, scene: Scene) -> None:
        self._landing, self._scene, visit = landing, scene, scene.visits.get(landing.visit)
        self._arm = visit.arm if visit else None
        throw, more, idle = _hedged(visit.kinds, USUAL_KINDS) if visit else ANY_KIND
        if visit and visit.rests[0] not in landing.rests:  # a tap came between its dice
            throw, more = more, max(throw, more)
        self._throw, self._more = (
            Signs(counting=math.log(throw + more), kind=math.log(each / (throw + more)))
            for each in (throw, more)
        )
        self._idle = Signs(counting=math.log(idle), idle=1)
        self._rolled = _hedged([visit.rolled], [0.5])[0] if visit else 0.5
        self._arms: dict[Position, tuple[dict[int, float], dict[Continuation, float]]] = {}
        self._best_arm = 0.0

    def of(self, hypothesis: Hypothesis, dice: Association, least: float) -> Iterator[Meaning]:
        """Each meaning of the dice that tumbled. Any far under `least` may be left out."""
        if self._landing.on_request:
            yield from self._requested(hypothesis, dice)
        else:
            yield from self._new_throws(hypothesis, dice.thrown, least)
            yield self._dropped(hypothesis, dice.thrown)
        yield from self._mending(hypothesis, dice.thrown)

    def _new_throws(
        self, hypothesis: Hypothesis, rests: Sequence[Rest], least: float
    ) -> Iterator[Meaning]:
        landing, scene, count = self._landing, self._scene, len(rests)
        # A gap excuses only the first throw after it, whatever is made of that one.
        unseen = scene.unseen(hypothesis.last_thrown, rests[0].began) > ROLLING
        a_throw = self._throw._replace(throws=1, never_found=bool(hypothesis.missing))
        stands = 1 - priors.THROWN_AGAIN * max(self._lying_badly(hypothesis), default=0)
        chances, by_arm = (
            hypothesis.position.chances(hypothesis.habits),
            self._by_arm(hypothesis)[1],
        )
        hides, found = priors.HIDES_A_DIE * hypothesis.habits.factor("hides dice", doubt=0.5), []
        for way, chance in chances.items():
            if (lacking := way.count - count) >= 0:
                style, arm = sum(self._style(hypothesis, way.player)), by_arm[way] / self._best_arm
                signs = a_throw._replace(unseen=lacking, style=math.log(style))
                prior = (
                    chance
                    * arm
                    * stands
                    * (hides * priors.EACH_MORE ** (lacking - 1) if lacking else 1)
                )
                if prior * signs.weight > least / 3:
                    found.append(
                        (prior, signs, way, keeps.fit(hypothesis, way, rests[0].began, scene))
                    )
        # A keep that was plain to see tells between continuations, not whether this is the throw.
        plainest = max([1, *(fit.weight for *_, fit in found)])
        for prior, signs, way, fit in found:
            picked_up = (fit.weight / plainest) ** (0.3 if unseen else 1)
            yield Meaning(
                prior * picked_up, signs, partial(self._thrown, hypothesis, way, fit, rests)
            )
        if not hypothesis.game.standing.over and (unseen or count > FEW):
            fitting = any(way.count == count for way in chances)
            prior = AFTER_A_GAP if unseen and not fitting else priors.NO_RULE_FITS
            prior *= priors.SELDOM**fitting * (AFTER_A_GAP if landing.gap else 1)
            yield Meaning(
                prior, a_throw, partial(events.unexplained, hypothesis, landing.first_id, rests)
            )

    def _dropped(self, hypothesis: Hypothesis, rests: Sequence[Rest]) -> Meaning:
        """Dice slip from the fingers, or are let fall for the next player, or are practice."""
        event = partial(events.dropped, hypothesis, rests, self._scene)
        prior = hypothesis.habits.factor("drops dice", doubt=1)
        prior *= priors.SOMETIMES ** (len(rests) > FEW and not _may_practise(hypothesis))
        signs = self._idle._replace(style=math.log(2 * (1 - self._rolled)))
        return Meaning(prior, signs, lambda _: event(), scored=False)

    def _requested(self, hypothesis: Hypothesis, dice: Association) -> Iterator[Meaning]:
        """Whoever asks for dice to be read has the page in hand, and so presses Bank."""
        rests, game, count = dice.thrown, hypothesis.game, len(dice.thrown)
        by_arm, abandoned = self._by_arm(hypothesis)[1], Signs(never_found=bool(hypothesis.missing))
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

    def _mending(self, hypothesis: Hypothesis, rests: Sequence[Rest]) -> Iterator[Meaning]:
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
        soon = priors.THROW_COMPLETED(time - hypothesis.landed)
        if count <= missing:  # their being missing has been paid for
            signs = (Signs() if self._landing.on_request else self._more)._replace(
                completed=1, unseen=-count
            )
            event = partial(events.thrown_again, hypothesis, rests, unseen[:count])
            yield Meaning(soon * priors.SELDOM ** len(lifted), signs, event)
        gone = gone if len(gone) + missing == count else lifted
        if not gone or not len(gone) <= count <= len(gone) + missing:
            return
        whole, custom = count == len(last.throw.faces), habits.either("all again", "one again", 0.5)
        prior = soon * (1 if len(last.throw.faces) == 1 else custom if whole else 1 - custom)
        badly = self._lying_badly(hypothesis)
        spoilt = 1 if missing and whole else max(badly[i] for i in gone)
        prior *= priors.THROWN_AGAIN * spoilt * priors.SOMETIMES ** (0 if whole else len(gone) - 1)
        # Play has gone on from a throw once any die has been set aside.
        prior *= priors.RARELY ** any(die.set_aside for die in thrown)
        prior *= self._by_arm(hypothesis)[0][last.move.player] / self._best_arm
        signs = self._more._replace(thrown_again=1, unseen=len(gone) - count)
        before = replace(hypothesis, habits=habits.after_either("all again", "one again", whole))
        yield Meaning(
            prior, signs, partial(events.thrown_again, before, rests, (gone + unseen)[:count])
        )

    def _lying_badly(self, hypothesis: Hypothesis) -> list[float]:
        """For each die of the last throw, the chance that it was cocked or on top of another."""
        cocked, doubted, unnoticed = priors.LIES_BADLY
        # A die that was missing may have been under one of the others.
        unnoticed = (
            priors.SOMETIMES
            if hypothesis.missing or hypothesis.landed > hypothesis.last_thrown
            else unnoticed
        )
        rests = (self._scene.rests.get(die.rest) for die in hypothesis.thrown)
        doubts = (rest.doubt if rest else "" for rest in rests)
        return [cocked if each == "cocked" else doubted if each else unnoticed for each in doubts]

    def _style(self, hypothesis: Hypothesis, player: PlayerId) -> tuple[float, float]:
        """The likelihoods of what was seen: if this player rolled, and if they let fall."""
        habit = hypothesis.habits.either("rolls", "lets fall", priors.ROLLS, player)
        return 2 * habit * self._rolled, 2 * (1 - habit) * (1 - self._rolled)

    def _by_arm(self, hypothesis: Hypothesis) -> tuple[dict[int, float], dict[Continuation, float]]:
        """The likelihood of the arm for each player, and for each continuation."""
        position = hypothesis.position
        if position not in self._arms:
            fits, by_arm = self._arms[position] = seats.by_arm(
                position, self._scene.seats(position), self._arm
            )
            # The best arm in turn counts as 1, so arms do not say whether it is a throw.
            in_turn = (fit for continuation, fit in by_arm.items() if not continuation.out_of_turn)
            self._best_arm = self._best_arm or max(in_turn, default=max(fits.values()))
        return self._arms[position]


def _hedged(chances: Sequence[float], usual: Sequence[float]) -> list[float]:
    return [
        (1 - UNLIKE_RENDERS) * a + UNLIKE_RENDERS * b for a, b in zip(chances, usual, strict=True)
    ]


def _may_practise(hypothesis: Hypothesis) -> bool:
    """Whether the next to throw may not have had a turn yet."""
    standing = hypothesis.game.standing
    return any(not standing.turns.get(player) for player in standing.totals)
