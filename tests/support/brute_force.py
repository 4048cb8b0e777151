"""The chances of a small game, by trying every move in the real rules engine.

It shares nothing with the solver: states are whatever the engine leads to, and they are all
iterated together until nothing changes. Each player plays for their own side.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Action, Bank, Move, Springboard, Throw
from scorekeeper.game.standing import Standing
from scorekeeper.game.turn import Turn
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.scoring import Faces, legal_keeps

Alike = tuple[float, tuple[int, ...]]


def _move(turn: Turn, action: Action) -> Turn:
    after = turn.then(Move(MoveId(1), MoveId(1), turn.player, action))
    return replace(after, moves=(), throws=after.throws[-1:])


@cache
def _throws(rules: Rules, dice: int, held: Faces) -> tuple[list[Throw], list[Alike]]:
    """A throw for each keep that can be made, and each kind of throw's chance and keeps."""
    falls = Counter(tuple(sorted(each)) for each in product(range(1, 7), repeat=dice))
    throws, kinds = dict[Faces | None, Throw](), Counter[tuple[int, ...]]()
    for faces, orders in falls.items():
        keeps: list[Faces | None] = [each.faces for each in legal_keeps(rules, faces, held)]
        for kept in keeps or [None]:
            throws.setdefault(kept, Throw(faces, kept))
        kinds[tuple(map(list(throws).index, keeps or [None]))] += orders
    return list(throws.values()), [(orders / 6**dice, kind) for kind, orders in kinds.items()]


class BruteForce:
    """Nobody rolls on once a bank would bring them to `most`, unless they must."""

    def __init__(self, start: Standing, most: int) -> None:
        self._most, self._players = most, list(start.totals)
        self._nodes: dict[Hashable, int] = {}
        self._todo: list[tuple[int, Standing, Turn]] = []
        self._won: dict[int, list[bool]] = {}
        self._choices: dict[int, tuple[PlayerId, list[int]]] = {}
        self._chances: list[tuple[int, int, float]] = []
        self._known: dict[Hashable, list[tuple[Turn, Hashable]]] = {}
        self._gists: dict[Hashable, int] = {}
        self.starts: list[tuple[Standing, int]] = []
        self._between_turns(start)
        while self._todo:
            self._expand(*self._todo.pop())
        self._values = self._iterated()

    def chances(self) -> Iterator[tuple[Standing, dict[PlayerId, float]]]:
        """Every standing between two turns that the game can reach."""
        for standing, node in self.starts:
            yield standing, dict(zip(self._players, self._values[node], strict=True))

    def _node(self, key: Hashable) -> tuple[int, bool]:
        new = key not in self._nodes
        return self._nodes.setdefault(key, len(self._nodes)), new

    def _between_turns(self, standing: Standing) -> int:
        if standing.over:
            node, _ = self._node(standing.winners)
            self._won[node] = [each in standing.winners for each in self._players]
            return node
        turn = standing.open_turn(standing.due)
        node, new = self._node((_gist(standing), turn.offer))
        if new:
            self.starts.append((standing, node))
            ways = [turn, *([_move(turn, Springboard())] if turn.offer else [])]
            self._choices[node] = turn.player, [self._to_throw(standing, each) for each in ways]
        return node

    def _to_throw(self, standing: Standing, turn: Turn) -> int:
        to_pass = standing.to_beat_leader(turn.player)
        if to_pass and len(standing.last_turns) == 1:  # all that counts is what is still needed
            need = max(0, max(to_pass, turn.least_bank) - turn.points)
            key: Hashable = turn.player, standing.leader, need, _hand(turn)[1:]
        else:
            key = _gist(standing), _hand(turn)
        node, new = self._node(key)
        if new:
            self._todo.append((node, standing, turn))
        return node

    def _expand(self, node: int, standing: Standing, turn: Turn) -> None:
        throws, kinds = _throws(turn.rules, turn.dice_counts[0], turn.held)
        if (key := _hand(turn)) not in self._known:
            thrown = (_move(turn, each) for each in throws)
            self._known[key] = [(e, (_hand(e), e.ending, e.must_roll, _last(e))) for e in thrown]
        gist = self._gists.setdefault(_gist(standing), len(self._gists))
        kept = []
        for after, its in self._known[key]:
            stop, new = self._node((gist, its))
            if new:
                self._stop(stop, standing, replace(after, player=turn.player, terms=turn.terms))
            kept.append(stop)
        for chance, kind in kinds:
            choice, _ = self._node((node, kind))
            self._choices[choice] = turn.player, [kept[each] for each in kind]
            self._chances.append((node, choice, chance))

    def _stop(self, node: int, standing: Standing, turn: Turn) -> None:
        ended = [turn] if turn.ending else [] if turn.why_not_bank else [_move(turn, Bank())]
        ways = [self._between_turns(standing.after(each)) for each in ended]
        most = standing.to_beat_leader(turn.player) or self._most - turn.terms.total
        most = max(most, turn.least_bank) + self._most * (len(standing.last_turns) > 1)
        if not turn.ending and (turn.points < most or not ways):
            ways.append(self._to_throw(standing, replace(turn, points=min(turn.points, most))))
        self._choices[node] = turn.player, ways

    def _iterated(self) -> np.ndarray:
        values = np.full((len(self._nodes), len(self._players)), 1 / len(self._players))
        values[list(self._won)] = list(self._won.values())
        sources, targets, chances = map(np.array, zip(*self._chances, strict=True))
        throws, choosers = np.unique(sources), np.array(list(self._choices))
        counts = [len(ways) for _, ways in self._choices.values()]
        ways = np.concatenate([ways for _, ways in self._choices.values()])
        whose = np.repeat([self._players.index(e) for e, _ in self._choices.values()], counts)
        firsts, order = np.cumsum(counts) - counts, np.arange(len(ways))
        for _ in range(2000):
            was, own = values.copy(), values[ways, whose]
            best = own == np.repeat(np.maximum.reduceat(own, firsts), counts)
            values[choosers] = values[ways[np.maximum.reduceat(order * best, firsts)]]
            for column in values.T:
                column[throws] = np.bincount(sources, column[targets] * chances)[throws]
            if abs(values - was).max() < 1e-7:
                break
        return values


def brute_force(game: Game, most: int) -> list[tuple[Standing, dict[PlayerId, float]]]:
    return list(BruteForce(game.standing, most).chances())


def _last(turn: Turn) -> int:
    return turn.throws[-1].keep.points * turn.rules.springboard_from_last_throw


def _hand(turn: Turn) -> tuple[Hashable, ...]:
    return turn.points, tuple(turn.dice_counts[:1]), turn.held


def _gist(standing: Standing) -> Hashable:
    rules = standing.setup.rules
    counts = standing.farkles if rules.third_farkle else standing.turns if rules.rounds else {}
    return (
        tuple(sorted(standing.totals.items())),
        standing.due,
        standing.melded,
        standing.leader,
        standing.last_turns,
        frozenset(each for each in counts.items() if each[1]),
    )
