"""Takes the explanations through one landing, and keeps the likeliest of what they may become."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from scorekeeper.referee import events, keeps
from scorekeeper.referee import probabilities as p
from scorekeeper.referee.arrivals import Account, accounts
from scorekeeper.referee.evidence import Rest
from scorekeeper.referee.explanation import Die, Explanation
from scorekeeper.referee.scene import Landing, Scene
from scorekeeper.referee.seats import TELLING, Approach, Seats
from scorekeeper.referee.ways import Position, Way, throw_id
from scorekeeper.rules.scoring import Faces

Beam = Sequence[Explanation]  # the likeliest first; their weights add up to 1
Successor = tuple[float, Callable[[], Explanation]]  # built only if it is likely enough to keep

MOST_EXPLANATIONS = 32
LEAST_WEIGHT = 1e-4  # as a share of the likeliest's
LEAST_FACE = 0.01
ROLLING = 2.0  # seconds before a die stops in which another of its throw may roll out


class Weighing:
    def __init__(self, landing: Landing, scene: Scene, approaches: Mapping[int, Approach]) -> None:
        self._landing, self._scene, self._approaches = landing, scene, approaches
        self._approach = approaches.get(throw_id(landing.first_id), Approach())
        self._arms: dict[Position, dict[Way, float]] = {}
        self._best_arm = 0.0
        self._floor = 0.0

    def after(self, beam: Beam) -> list[Explanation]:
        successors: list[Successor] = []
        found: dict[object, list[Account]] = {}
        for explanation in beam:
            dice = (
                explanation.thrown,
                explanation.kept,
                explanation.stray,
                explanation.tidied,
                bool(explanation.game.turn.throws),
            )
            if dice not in found:
                found[dice] = accounts(explanation, self._landing, self._scene)
            for account in sorted(found[dice], key=_most, reverse=True):
                for weight, build in self._successors(explanation, account):
                    successors.append((weight, build))
                    self._floor = max(self._floor, weight * LEAST_WEIGHT)
        successors.sort(key=lambda successor: -successor[0])
        likely = (
            successor
            for successor in successors[: 2 * MOST_EXPLANATIONS]
            if successor[0] >= self._floor
        )
        return merged(
            [replace(build(), weight=weight) for weight, build in likely], self._whereabouts
        )

    def _whereabouts(self, explanation: Explanation) -> object:
        """Dice with the same face are all one, once they are out of sight."""
        rests, time = self._scene.rests, self._landing.ended

        def where(dice: Sequence[Die]) -> frozenset[Die]:
            return frozenset(
                die for die in dice if die.rest in rests and rests[die.rest].until > time
            )

        return where(explanation.thrown), where(explanation.kept)

    def _successors(self, explanation: Explanation, account: Account) -> Iterator[Successor]:
        weight, rests = explanation.weight * account.weight, account.thrown
        if rests:
            weight = explanation.weight * _most(account) * self._rolled(explanation, rests)
        if weight < self._floor:
            return
        moved = events.moved(explanation, account.others)
        if not rests:
            yield weight, partial(events.tipped, moved, account.others)
            return
        likely_faces = list(_likely_faces(rests))
        for chance, event in self._events(moved, rests, bool(account.others), self._floor / weight):
            for share, faces in likely_faces:
                if weight * chance * share >= self._floor:
                    yield weight * chance * share, partial(event, faces)

    def _rolled(self, explanation: Explanation, rests: Sequence[Rest]) -> float:
        """How much these rests look like one throw."""
        if self._landing.gap or self._landing.insisted:
            return 1
        habit, rolled, dropped = explanation.habits.rolls_clear.chance, 1.0, 1.0
        for clear in (p.clear(rest.clearance) for rest in rests):
            rolled *= clear * p.CLEAR_IF_ROLLED + (1 - clear) * (1 - p.CLEAR_IF_ROLLED)
            dropped *= clear * p.CLEAR_IF_NOT + (1 - clear) * (1 - p.CLEAR_IF_NOT)
        apart = p.STOPS_APART(rests[-1].began - rests[0].began)
        looked_at = p.LOOKED_AT(max(rest.lasted for rest in rests))
        return (habit * rolled + (1 - habit) * dropped) * apart * looked_at

    def _events(
        self, explanation: Explanation, rests: tuple[Rest, ...], beside: bool, least: float
    ) -> Iterator[tuple[float, Callable[[Faces], Explanation]]]:
        """What these dice may be to the game, if they were thrown. Others came `beside` them."""
        landing, scene, count = self._landing, self._scene, len(rests)
        time = landing.began if landing.insisted else rests[0].began
        since, missing = time - explanation.landed, explanation.missing
        # A gap excuses only the first throw after it, whatever is made of that one.
        unseen = scene.unseen(explanation.accounted, time) > ROLLING or landing.insisted
        exits = sum(time - ROLLING < each < rests[-1].began + 1 for each in scene.exits)
        anew = p.NEVER_FOUND ** bool(missing) * (1 if unseen else p.BETWEEN_THROWS(since))
        chances = {
            way: chance * anew * _missing(way.count - count, exits)
            for way, chance in self._ways(explanation).items()
            if way.count >= count
        }
        # A keep that was plain to see tells between the ways, but not whether this is the throw.
        fits = {
            way: keeps.fit(explanation, way, time, scene)
            for way in chances
            if chances[way] > least / 3
        }
        plainest = max([1, *(fit.weight for fit in fits.values())])
        for way, fit in fits.items():
            chance = chances[way] * (fit.weight / plainest) ** (
                0 if landing.insisted else 0.3 if unseen else 1
            )
            plain = self._told(explanation, way)
            yield chance, partial(events.thrown, explanation, way, fit, landing, rests, plain)
        lying = [scene.rests.get(die.rest) for die in explanation.thrown]
        gone = [i for i, rest in enumerate(lying) if rest and rest.until < time]
        lifted = [i for i in gone if (rest := lying[i]) and rest.ending == "lifted"]
        if count <= missing:
            chance = p.FOUND_AFTER(since) * p.FOUND_TOO_LATE ** len(lifted)
            yield (
                chance / p.EACH_MORE_MISSING ** (count - 1),
                partial(events.joined, explanation, rests),
            )
        if len(lifted) == count and not beside and (last := explanation.position.last):
            doubts = (rest.doubt for i in lifted if (rest := lying[i]))
            chance = math.prod(p.THROWN_AGAIN.get(e, p.SOUND_DIE_THROWN_AGAIN) for e in doubts)
            if explanation.game.turns[-1].moves[-1].id == last.move.id:
                again = partial(events.thrown_again, explanation, rests, lifted)
                yield chance * p.FOUND_AFTER(since), again
        if not explanation.game.standing.over:
            excused = unseen and not any(way.count == count for way in chances)
            chance = p.NO_RULE_FITS_AFTER_GAP if excused else p.NO_RULE_FITS
            chance *= 0.1 if landing.gap or landing.insisted else 1
            yield chance, partial(events.unexplained, explanation, landing, rests)
        if count > 1 and not (unseen or any(p.clear(rest.clearance) for rest in rests)):
            chance = p.PUT_DOWN_IN_A_HEAP if _in_a_heap(rests) else p.PUT_DOWN
            yield chance, partial(events.put_down, explanation, rests)

    def _ways(self, explanation: Explanation) -> dict[Way, float]:
        """The chance of each, given the arm that was seen."""
        position = explanation.position
        if position not in self._arms:
            seats = Seats(self._approaches, position.throwers)
            chances = by_arm(position, seats, self._approach)
            fits = (each / way.chance for way, each in chances.items() if not way.out_of_turn)
            self._best_arm = self._best_arm or max(fits, default=1)
            self._arms[position] = {way: each / self._best_arm for way, each in chances.items()}
        return self._arms[position]

    def _told(self, explanation: Explanation, way: Way) -> bool:
        """Whether the arm was plainly not that of the player whose turn it had been."""
        arms = self._arms[explanation.position]
        same = [chance / each.chance for each, chance in arms.items() if each.goes_on]
        return way.banks and arms[way] / way.chance > 10 * max(same, default=math.inf)


def by_arm(position: Position, seats: Seats, seen: Approach) -> dict[Way, float]:
    """The chance of each way, given the arm that was seen."""
    player = position.game.turn.player
    fits = seats.fits(seen, list(position.game.standing.totals))
    anyone = p.THROWS_FOR_ANOTHER * sum(fits.values()) / len(fits)
    chances = {
        way: way.chance * (fits[way.player] + anyone * (p.TAKES_OVER if way.goes_on else 1))
        for way in position.ways
    }
    for way in (way for way in chances if way.banks):
        same = [each for each in chances if each.goes_on and each.count == way.count]
        if not same or fits[way.player] > TELLING * fits[player]:
            continue
        if not (any(seen) and seats.tell_apart(player, way.player)):
            # With nothing to go by, the turn is never taken from a player unasked.
            odds = way.chance * p.BANK_UNPRESSED / sum(each.chance for each in same)
            chances[way] = min(odds, 0.8) * sum(chances[each] for each in same)
    return chances


def merged(
    explanations: Beam, whereabouts: Callable[[Explanation], object] = lambda each: each.thrown
) -> list[Explanation]:
    """As a beam, in which those that have become the same are one."""
    groups: dict[object, list[Explanation]] = {}
    for each in sorted(explanations, key=lambda each: -each.weight):
        calls = tuple(call.gist for call in each.calls)
        groups.setdefault((calls, whereabouts(each)), []).append(each)
    weighed = [(sum(each.weight for each in same), same[0]) for same in groups.values()]
    weighed = sorted(weighed, key=lambda pair: -pair[0])[:MOST_EXPLANATIONS]
    total = sum(weight for weight, _ in weighed)
    return [replace(each, weight=weight / total) for weight, each in weighed]


def _most(account: Account) -> float:
    """Any of the thrown dice may be any of the rests."""
    return account.weight * math.factorial(len(account.thrown))


def _likely_faces(rests: Sequence[Rest]) -> Iterator[tuple[float, Faces]]:
    """The faces as read, and with any one doubtful die read otherwise."""
    faces = tuple(rest.face for rest in rests)
    chance = math.prod(max(rest.faces) for rest in rests)
    yield chance, faces
    for i, rest in enumerate(rests):
        for face, share in enumerate(rest.faces, 1):
            if face != rest.face and share >= LEAST_FACE:
                yield chance * share / max(rest.faces), (*faces[:i], face, *faces[i + 1 :])


def _missing(count: int, exits: int) -> float:
    if not count:
        return p.EXIT_MEANS_NOTHING ** bool(exits)
    return (p.MISSING_AFTER_EXIT if exits else p.MISSING) * p.EACH_MORE_MISSING ** (count - 1)


def _in_a_heap(rests: Sequence[Rest]) -> bool:
    touching = (any(0 < math.dist(a.place, b.place) < 1.5 for b in rests) for a in rests)
    return len(rests) > 2 and all(touching)
