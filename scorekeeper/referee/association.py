"""Data association: which rests of a landing were thrown, and which are dice known already."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from scorekeeper.referee import likelihoods as seen
from scorekeeper.referee import priors
from scorekeeper.referee.evidence import How, Rest
from scorekeeper.referee.hypothesis import Hypothesis, Track
from scorekeeper.referee.likelihoods import TRUST
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.rules.scoring import Faces

Role = Literal["thrown", "kept", "tidied", "knocked", "tipped", "dropped", "spare", "no die"]

FOR_EACH_COUNT, FOR_THE_SAME_FACES = 4, 3  # associations that are kept, by the dice thrown
CLOSE = 0.01  # to the likeliest of them
MOST_SOURCES = 4  # known dice that one rest may be
SET_ASIDE = 1.5  # die widths
BESIDE = 1.8  # die widths from another die
ANYWHERE = 0.1  # a hand may put a die, however far off, in a picture of any size
UNMOVED_OVER_A_GAP = 30.0
COLOUR_MISLEADS = 0.1
DICE_A_LANDING = 2  # the odds that a rest is no die were counted against so many that are
# In seconds.
SLACK = 0.3  # by which a die may seem to be in two places
AT_ONCE = 0.5
TIDYING = 3.0  # from one die that is tidied away to the next
KNOCKED_WITHIN = priors.Curve((0.9, 2.5), (1, 0.003))
JUST_LANDED = 1.5  # in which a die may still tip


class Assignment(NamedTuple):
    """One rest of a landing, with a role that it may have and the weight of that."""

    rest: Rest
    role: Role
    weight: float
    motion: float = 1  # the likelihood of how it was seen to come; if thrown, of "uncovered"
    source: int = -1  # which die it is, among those thrown, kept and stray
    first: float = 1  # a further weight, for the first die of a landing that has this role

    @property
    def promise(self) -> float:
        """An estimate of its final weight, for pruning."""
        return self.weight * (1 if self.role == "thrown" else math.sqrt(self.first * self.motion))


class Association(NamedTuple):
    """An assignment for every rest of a landing."""

    weight: float = 1
    motion: float = 1
    thrown: tuple[Rest, ...] = ()
    others: tuple[Assignment, ...] = ()
    tumbled: tuple[float, float] = 1, 1  # the motion of those thrown: if they rolled; if let fall
    keep: Faces | None = None  # from the last throw, if a picture shows it

    @property
    def likelihood(self) -> float:
        """Of the landing under this association, for the style of throwing that fits best."""
        orders = math.factorial(len(self.thrown))  # any of the thrown dice may be any of the rests
        return self.weight * self.seen_as(max(self.tumbled)) * orders

    def seen_as(self, tumbled: float) -> float:
        return seen.together(self.motion * tumbled, len(self.thrown) + len(self.others))

    def then(self, assignment: Assignment) -> "Association | None":
        weight, (rolled, let_fall) = self.weight * assignment.weight, self.tumbled
        if assignment.role == "thrown":
            its = seen.motion(assignment.rest)
            uncovered = its["uncovered"] * assignment.motion
            tumbled = (
                rolled * max(its["rolled"], uncovered),
                let_fall * max(its["let fall"], uncovered),
            )
            return Association(
                weight, self.motion, (*self.thrown, assignment.rest), self.others, tumbled
            )
        if assignment.source >= 0 and any(each.source == assignment.source for each in self.others):
            return None
        fellows = sum(each.role == assignment.role for each in self.others)
        # Dice that are put down or dropped may be any of the rests, as thrown ones may.
        weight *= (
            (fellows + 1) ** (assignment.source < 0 and assignment.role != "no die")
            if fellows
            else assignment.first
        )
        return Association(
            weight,
            self.motion * assignment.motion,
            self.thrown,
            (*self.others, assignment),
            self.tumbled,
        )


def associations(hypothesis: Hypothesis, landing: Landing, scene: Scene) -> list[Association]:
    """The likeliest few associations of a landing's rests, for each number of dice thrown."""
    found, rests = [Association()], scene.landed(landing)
    kinds = [(die.face, die in hypothesis.thrown) for die in hypothesis.dice]
    for rest in rests:
        assignments = [*_as_new(rest, hypothesis, landing, scene)]
        known = _as_known(rest, rests, hypothesis, landing, scene)
        assignments += sorted(known, key=lambda each: -each.promise)[:MOST_SOURCES]
        least = CLOSE**2 * max(each.promise for each in assignments)
        assignments = [
            each for each in assignments if each.promise > least or each.role == "no die"
        ]
        grown = (each.then(assignment) for each in found for assignment in assignments)
        found = list(_likeliest(_merged(filter(None, grown), kinds)))
    lay = [scene.rests.get(die.rest) for die in hypothesis.dice]
    whole = (e._replace(weight=e.weight * _together(e) * _struck(e, lay)) for e in found)
    return sorted(whole, key=lambda each: -each.likelihood)


def _merged(found: Iterable[Association], kinds: Sequence[object]) -> Iterator[Association]:
    """Sums the associations that differ only by swapping dice with the same face."""
    groups = defaultdict[object, list[Association]](list)
    for each in found:
        moves = ((e.rest.id, e.role, e.source >= 0 and kinds[e.source]) for e in each.others)
        groups[tuple(moves)].append(each)
    for group in groups.values():
        best = max(group, key=lambda each: each.weight)
        yield best._replace(weight=sum(each.weight for each in group)) if group[1:] else best


def _likeliest(found: Iterable[Association]) -> Iterator[Association]:
    """Prunes associations. Few are kept with the same faces, to leave room for true rivals."""
    best, taken = dict[int, float](), Counter[object]()
    weighed = [(each.likelihood, each) for each in found]
    for weight, each in sorted(weighed, key=lambda pair: -pair[0]):
        count = len(each.thrown)
        if taken[count] < FOR_EACH_COUNT and weight > CLOSE * best.setdefault(count, weight):
            faces = tuple(sorted(rest.face for rest in each.thrown))
            if taken[faces] < FOR_THE_SAME_FACES:
                taken[count], taken[faces] = taken[count] + 1, taken[faces] + 1
                yield each


def _together(association: Association) -> float:
    """A weight for the roles together: a knock needs a throw, and a hand does one thing."""
    thrown, roles = association.thrown, {assignment.role for assignment in association.others}
    by_hand = (each.rest for each in association.others if each.role in ("kept", "tidied", "spare"))
    at_once = any(abs(a.began - b.began) < AT_ONCE and a.how for a in by_hand for b in thrown)
    return priors.RARELY**at_once * priors.SELDOM ** (roles == {"knocked"} and not thrown)


def _struck(association: Association, lay: Sequence[Rest | None]) -> float:
    """A die that knocks another stops near where that one lay, often nearer than it does itself."""
    knocked = (lay[each.source] for each in association.others if each.role == "knocked")
    ratios = [
        statistics.fmean(seen.striker(math.dist(was.place, e.place)) for e in association.thrown)
        for was in knocked
        if was and association.thrown
    ]
    return max(ratios, default=1)


def _as_new(
    rest: Rest, hypothesis: Hypothesis, landing: Landing, scene: Scene
) -> Iterator[Assignment]:
    """The assignments in which the rest is none of the tracked dice."""
    real, motion, habits = seen.real(rest), seen.motion(rest), hypothesis.habits
    any_face, unseen = real / 6, rest.how is None
    # Play goes on through a stall. Dice that came during a pause were not meant to count.
    played = landing.gap and landing.gap.cause in ("stall", "dark", "restart")
    if not (unseen and landing.gap) or (played and hypothesis.game.turns):
        place = seen.landing_place(rest.place, habits.landing_zone())
        unnoticed = priors.RARELY if unseen and not landing.gap else 1
        # A die that was missing from a throw may have been only hidden.
        yield Assignment(
            rest, "thrown", any_face * place * unnoticed, 1 if hypothesis.missing else priors.SELDOM
        )
    yield Assignment(rest, "no die", (1 - real) / 6 * DICE_A_LANDING)
    if unseen:
        yield Assignment(rest, "spare", any_face * (priors.RARELY if played else priors.SOMETIMES))
    else:
        fellows = scene.landed(landing)
        earlier = fellows[: fellows.index(rest)]
        place = 1 - priors.IN_A_ROW + priors.IN_A_ROW * _beside(rest, earlier) if earlier else 1
        weight = any_face * priors.EACH_MORE * place
        by_hand = max(motion["set down"], motion["slid"], motion["knocked"], motion["uncovered"])
        first = priors.BROUGHT_BACK if hypothesis.game.turn.throws else priors.HANDED_OVER
        yield Assignment(rest, "spare", weight, by_hand, first=first / priors.EACH_MORE)
        # Dice slip as they are gathered, and are let fall for the next player or in idleness.
        lifted = sum(
            not scene.lies(e, rest.began)
            for d in hypothesis.thrown
            if (e := scene.rests.get(d.rest))
        )
        playing = bool(hypothesis.game.turn.throws)
        first = (
            priors.HARDLY_EVER
            if playing and lifted <= 1 < len(hypothesis.thrown)
            else priors.DROPPED
        )
        more = priors.EACH_MORE_DROPPED * (1 if playing else 3)
        first *= habits.factor("drops dice") / more
        weight = any_face * more * priors.LEFT_DROPPED(scene.lain(rest))
        yield Assignment(rest, "dropped", weight, motion["let fall"], first=first)


def _beside(rest: Rest, others: Sequence[Rest]) -> float:
    """The likelihood of its place, if a hand has put it beside one of these."""
    near = min((math.dist(each.place, rest.place) for each in others), default=math.inf)
    return seen.AREA * math.exp(-((near / BESIDE) ** 2) / 2) / (math.tau * BESIDE**2)


def _as_known(
    rest: Rest, fellows: Sequence[Rest], hypothesis: Hypothesis, landing: Landing, scene: Scene
) -> Iterator[Assignment]:
    """The assignments in which the rest is a tracked die that has moved."""
    thrown, last, real = (
        hypothesis.thrown,
        hypothesis.position.last,
        seen.real(rest),
    )
    dice = hypothesis.dice
    sources = [scene.rests.get(die.rest) for die in dice]
    playing = bool(hypothesis.game.turn.throws)
    keepable = {face for keep in last.legal for face in keep.faces} if last and playing else set()
    colours = [seen.alike(rest.colour, each.colour, 0.06, 0.6) if each else 1 for each in sources]
    usual = (sum(colours) + 1e-3) / (len(colours) or 1)
    placed = (
        scene.rests.get(e.rest)
        for e in (*dice[len(thrown) :], *thrown)
        if e.set_aside or e not in thrown
    )
    others = [
        *(e for e in placed if e and scene.lies(e, rest.began)),
        *fellows[: fellows.index(rest)],
    ]
    beside = _beside(rest, others)
    # What is not kept is often passed on, once its player has stopped.
    stops = sum(its for way, its in hypothesis.position.continuations.items() if not way.goes_on)
    starts = (priors.TIDIED + priors.PASSED_ON * stops) * hypothesis.habits.factor(
        "tidies", doubt=1
    )
    starts = max(starts, priors.EACH_MORE) if rest.began - hypothesis.tidied < TIDYING else starts
    for index, (die, source) in enumerate(zip(dice, sources, strict=True)):
        same, in_throw = real * rest.faces[die.face - 1], index < len(thrown)
        to_keep = in_throw and die.face in keepable
        if source and source.until > rest.began + SLACK:
            continue
        if landing.gap and rest.how is None:
            unmoved = source is not None and math.dist(source.place, rest.place) < 0.5
            yield Assignment(rest, "kept", same * UNMOVED_OVER_A_GAP**unmoved, 1, index)
        else:
            weight = real * (COLOUR_MISLEADS + (1 - COLOUR_MISLEADS) * colours[index] / usual)
            place, motion = _by_hand(rest, die.face, source, beside, to_keep)
            if to_keep:
                yield Assignment(rest, "kept", weight * place * priors.MOVED_TO_KEEP, motion, index)
            else:
                more, stray = priors.MOVED_TOGETHER, index >= len(thrown) + len(hypothesis.kept)
                first = priors.TIDIED if stray else starts
                yield Assignment(rest, "tidied", weight * place * more, motion, index, first / more)
            if source:
                tips = (
                    in_throw
                    and not die.set_aside
                    and source.until < hypothesis.landed + JUST_LANDED
                )
                yield from _knocked(rest, die, source, tips, weight, index)


@lru_cache(maxsize=1024)
def _by_hand(
    rest: Rest, face: int, source: Rest | None, beside: float, with_care: bool
) -> tuple[float, float]:
    """The likelihoods of its place and face, and of its motion, if a hand has moved it there."""
    hows: tuple[How, ...] = "set down", "slid", "uncovered"
    weights, far = {}, not source or math.dist(source.place, rest.place) > SET_ASIDE
    for how in hows:
        place = seen.distance(math.dist(source.place, rest.place), how) if source else 1
        if source and source.ending != "hidden" and rest.began > source.time + AT_ONCE:
            place = min(place, 1) * (how != "uncovered")  # its old place has been seen bare since
        if how != "uncovered":
            place = (1 - priors.IN_A_ROW) * (place + ANYWHERE) + priors.IN_A_ROW * beside
        share = TRUST.how[how] / sum(TRUST.how[each] for each in hows)
        shown = seen.face(rest, face, how, far)
        shown += 0 if with_care else priors.SHOVED_OVER * (1 / 6 - shown)
        weights[how] = share * place * shown
    total, motion = sum(weights.values()), seen.motion(rest)
    carried = priors.CARRIED(rest.began - source.until) if source else 1
    return total * carried, sum(weights[how] * motion[how] for how in hows) / (total + 1e-300)


def _knocked(
    rest: Rest, die: Track, source: Rest, tips: bool, weight: float, index: int
) -> Iterator[Assignment]:
    """The assignments for a die that was hit. If it `tips` on landing, its new face counts."""
    motion, same = seen.motion(rest), rest.faces[die.face - 1]
    # A throw that runs into one die often runs into more, so only the first is so unlikely.
    first = TRUST.knocked[source.ending or "hidden"]
    more = max(first, priors.KNOCKED_TOGETHER)
    weight *= more * KNOCKED_WITHIN(rest.began - source.until)
    weight *= seen.distance(math.dist(source.place, rest.place), "knocked")
    turns = seen.STRUCK_OVER[math.dist(source.place, rest.place) > SET_ASIDE]
    yield Assignment(
        rest, "knocked", weight * same * (1 - turns), motion["knocked"], index, first / more
    )
    # One that has turned over has tumbled, and so looks as if it was thrown.
    turned, rolled = weight * (1 - same) * turns / 5, max(motion["knocked"], motion["rolled"])
    yield Assignment(rest, "tipped" if tips else "knocked", turned, rolled, index, first / more)
