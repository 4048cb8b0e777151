"""How the dice of one landing came there: thrown, moved, knocked, dropped, or no dice at all."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from scorekeeper.referee import probabilities as p
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.explanation import Die, Explanation
from scorekeeper.referee.scene import Landing, Scene

How = Literal["thrown", "moved", "tidied", "knocked", "tipped", "dropped", "spare", "no die"]

FOR_EACH_COUNT, FOR_THE_SAME_FACES = 4, 2  # accounts that are kept, by the dice thrown
CLOSE = 0.01  # to the likeliest of them
SLACK = 0.1  # seconds by which a die may seem to be in two places
LEAST = 1e-5
AT_ONCE = 0.5  # seconds
TIDYING = 3.0  # seconds from one die that is tidied away to the next
JUST_LANDED = 1.5  # seconds in which a die may still tip


class Arrival(NamedTuple):
    rest: Rest
    how: How
    weight: float
    source: int = -1  # which die it is, among those thrown, kept and stray
    far: bool = False
    first: float = 1  # a further weight, for the first die that comes this way
    heaped: float = 1  # how much of the weight is owed to its being pushed along with others


class Account(NamedTuple):
    """Of every die in a landing."""

    weight: float = 1
    thrown: tuple[Rest, ...] = ()
    others: tuple[Arrival, ...] = ()

    def then(self, arrival: Arrival) -> "Account | None":
        if arrival.how == "thrown":
            return Account(self.weight * arrival.weight, (*self.thrown, arrival.rest), self.others)
        if arrival.source >= 0 and any(each.source == arrival.source for each in self.others):
            return None
        weight = arrival.weight
        if not any(each.how == arrival.how for each in self.others):
            weight *= arrival.first
        return Account(self.weight * weight, self.thrown, (*self.others, arrival))


def accounts(explanation: Explanation, landing: Landing, scene: Scene) -> list[Account]:
    """The likeliest few for each number of dice thrown."""
    found, rests = [Account()], scene.landed(landing)
    for rest in rests:
        arrivals = list(_arrivals(rest, rests, explanation, landing, scene))
        grown = (account.then(arrival) for account in found for arrival in arrivals)
        found = list(_likeliest(filter(None, grown)))
    return [_as_a_whole(account) for account in found]


def _likeliest(accounts: Iterable[Account]) -> Iterator[Account]:
    """Those with other faces are rivals to ask about, so look-alikes must not crowd them out."""
    best: dict[int, float] = {}
    taken: Counter[object] = Counter()
    for account in sorted(accounts, key=lambda each: -each.weight):
        count, faces = len(account.thrown), tuple(sorted(rest.face for rest in account.thrown))
        close = account.weight > CLOSE * best.setdefault(count, account.weight)
        if close and taken[count] < FOR_EACH_COUNT and taken[faces] < FOR_THE_SAME_FACES:
            taken.update((count, faces))
            yield account


def _as_a_whole(account: Account) -> Account:
    """It takes a rolling die to knock another, and one hand cannot both throw and set aside."""
    weight, hows = account.weight, {arrival.how for arrival in account.others}
    if "knocked" in hows and not (account.thrown or "dropped" in hows):
        weight *= p.KNOCKED_BY_NOTHING
    by_hand = [each for each in account.others if each.how in ("moved", "tidied")]
    if any(abs(r.began - e.rest.began) < AT_ONCE for r in account.thrown for e in by_hand):
        weight *= p.MOVED_AS_OTHERS_LAND
    for each in by_hand if account.thrown else ():
        if not any(e is not each and _pushed_with(e.rest, each.rest) for e in by_hand):
            weight /= each.heaped  # it merely lies beside one that was thrown
    return account._replace(weight=weight)


def _arrivals(
    rest: Rest, fellows: Sequence[Rest], explanation: Explanation, landing: Landing, scene: Scene
) -> Iterator[Arrival]:
    real, gap = rest.real**1.5, landing.gap
    unseen = rest.clearance is None and not landing.insisted
    # Play goes on through a stall. Dice that came during a pause were not meant to count.
    played = gap and gap.cause in ("stall", "dark", "restart") and explanation.game.turns
    if not (unseen and gap) or played:
        arrival = p.UNSEEN_ARRIVAL if unseen and not gap else 1
        yield Arrival(
            rest, "thrown", real / 6 * arrival * explanation.habits.zone.density(rest.place)
        )
    lasts = 1 if unseen else p.NO_DIE_LASTS(scene.lain(rest))
    yield Arrival(rest, "no die", p.NO_DIE * lasts * (1 - rest.real) ** 2)
    if landing.insisted:
        yield Arrival(rest, "spare", real / 6 * p.SPARE_WHEN_TOLD)
    elif unseen:
        yield Arrival(rest, "spare", real / 6 * (p.DROPPED if played else p.SPARE))
    else:
        weight = real / 6 * p.EACH_MORE_DROPPED * p.LEFT_DROPPED(scene.lain(rest))
        yield Arrival(rest, "dropped", weight, first=p.DROPPED / p.EACH_MORE_DROPPED)
    from_dice = _from_dice(rest, fellows, explanation, landing, scene)
    likeliest = sorted(from_dice, key=lambda each: -each.weight * each.first)[:5]
    yield from (
        each._replace(weight=each.weight * real) for each in likeliest if each.weight > LEAST
    )


def _from_dice(
    rest: Rest, fellows: Sequence[Rest], explanation: Explanation, landing: Landing, scene: Scene
) -> Iterator[Arrival]:
    """The ways in which it may be a die that is known already."""
    thrown, last = explanation.thrown, explanation.position.last
    dice = [*thrown, *explanation.kept, *(() if landing.insisted else explanation.stray)]
    sources = [scene.rests.get(die.rest) for die in dice]
    keepable = {face for keep in last.legal for face in keep.faces} if last else set()
    colours = [p.alike(rest.colour, each.colour, 0.06, 0.6) if each else 1 for each in sources]
    usual = (sum(colours) + 1e-3) / len(colours) if colours else 1
    row = _in_a_row(rest, dice[len(thrown) :] + [die for die in thrown if die.set_aside], scene)
    # Dice that are pushed along together all stop under the hand.
    heap = any(e.began <= rest.began and e is not rest and _pushed_with(e, rest) for e in fellows)
    clear, over = p.clear(rest.clearance), not explanation.game.turn.throws
    tidying = rest.began - explanation.tidied < TIDYING
    starts = p.TIDIED_BETWEEN_TURNS if over else p.TIDIED
    for index, (die, source) in enumerate(zip(dice, sources, strict=True)):
        same, in_throw = rest.faces[die.face - 1], index < len(thrown)
        to_keep = in_throw and die.face in keepable and not over
        if landing.insisted:
            if same > 0.1 and (source is None or source is rest or source.seen is not None):
                yield Arrival(rest, "moved", same * (3 if to_keep or not in_throw else 1), index)
            continue
        if source and source.until > rest.began + SLACK:
            continue
        if source is None or (landing.gap and rest.clearance is None):
            unmoved = source and math.dist(source.place, rest.place) < 0.5
            weight = 1 if landing.gap else p.TIDIED * p.MOVED_WITH_NO_HAND(0) ** clear
            yield Arrival(
                rest, "moved", same * weight * (p.UNMOVED_OVER_A_GAP if unmoved else 1), index
            )
            continue
        colour = p.COLOUR_MISLEADS + (1 - p.COLOUR_MISLEADS) * colours[index] / usual
        away, distance = rest.began - source.until, math.dist(source.place, rest.place)
        chance = p.MOVED_TO_KEEP if to_keep else p.TIDIED_WITH_OTHERS
        # A die that is only nudged is back in sight by the time its old place is.
        nudged = p.NUDGED * (source.ending == "hidden" or rest.began < source.time + AT_ONCE)
        place = nudged * p.spread(distance, p.NUDGE) + p.SLID * p.spread(distance, p.SLIDE)
        beside = p.IN_A_ROW * p.SCATTER_AREA / p.ROW_AREA
        place += p.ANYWHERE + beside * (row and not clear)
        heaped = 1 + beside / place if heap and not (row and not clear) else 1
        hand = p.MOVED_WITH_NO_HAND(away) ** max(clear, source.ending == "knocked")
        moved = (
            chance
            * place
            * heaped
            * hand
            * p.MOVED_AFTER(away)
            * _face(same, p.TURNED_OVER if to_keep else p.TUMBLED)
        )
        knock = p.spread(distance, p.KNOCK) * p.KNOCKED_WITHIN(away)
        chance = p.KNOCKED_IN_THE_OPEN if source.ending == "knocked" else p.KNOCKED
        if in_throw and source.until - explanation.landed < JUST_LANDED and not die.set_aside:
            tips = p.TIPS * chance / p.KNOCKED_IN_THE_OPEN * knock / 6
            yield Arrival(rest, "tipped", colour * tips * (1 - same), index)
            knock *= same
        yield Arrival(
            rest, "knocked", colour * chance * knock * _face(same, p.KNOCKED_OVER(distance)), index
        )
        first = 1 if to_keep or tidying else starts / p.TIDIED_WITH_OTHERS
        how: How = "moved" if to_keep else "tidied"
        yield Arrival(rest, how, colour * moved, index, to_keep and distance > 1.5, first, heaped)


def _face(same: float, turned_over: float) -> float:
    return same * (1 - turned_over) + (1 - same) * turned_over / 5


def _in_a_row(rest: Rest, dice: Sequence[Die], scene: Scene) -> bool:
    lying = (scene.rests.get(die.rest) for die in dice)
    return any(
        each and each.until > rest.began and math.dist(each.place, rest.place) < 1.8
        for each in lying
    )


def _pushed_with(a: Rest, b: Rest) -> bool:
    return math.dist(a.place, b.place) < 1.6 and not (p.clear(a.clearance) or p.clear(b.clearance))
