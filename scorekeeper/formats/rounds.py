"""Which round each turn belongs to. A turn that is moved or split later renumbers no other."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.edits.splicing import is_taken
from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending, Turn


class Slot(NamedTuple):
    """A cell of the scorepad. Two turns share one if their player had both in one round."""

    round: int
    seat: int


def is_written(turn: Turn) -> bool:
    """Whether a turn has a cell on the scorepad."""
    unwritten = None, Ending.CUT_SHORT, Ending.REMOVED, Ending.TOO_LATE
    return turn.ending not in unwritten and (turn.ending != Ending.LEFT or bool(turn.throws))


def slots(game: Game) -> dict[int, Slot]:
    """For each written turn and any that is under way, by its place among the game's turns.

    A round ends when play comes back round the table. A turn that was put in among earlier ones
    has no say in that, and goes in the round that it was put into.
    """
    seats = {player.id: seat for seat, player in enumerate(game.setup.players)}
    turns = {i: e for i, e in enumerate(game.turns) if is_written(e) or _is_under_way(e)}
    ids = [turn.moves[0].turn for turn in turns.values()]
    earliest = reversed(list(accumulate(reversed(ids), min)))
    found, last, put_in = dict[int, Slot](), Slot(0, len(seats)), list[int]()
    for (place, turn), own, first in zip(turns.items(), ids, earliest, strict=True):
        if own > first:
            put_in.append(place)
            continue
        seat = seats[turn.player]
        slot = Slot(last.round + (seat <= last.seat), seat)
        if put_in:
            playing = sorted(seats[each] for each in game.standings_before[place].playing)
            # They may have taken the places of a whole round.
            spare = (len(put_in) - len(list(between(last, slot, playing)))) / len(playing)
            slot = Slot(slot.round + max(0, math.ceil(spare - 0.5)), seat)
            free = list(between(last, slot, playing))
            for each in put_in:
                found[each] = _taken(free, seats[turns[each].player], max(1, last.round))
        found[place], last, put_in = slot, slot, []
    return found


def _is_under_way(turn: Turn) -> bool:
    return not turn.ending and is_taken(turn)


def between(earlier: Slot, later: Slot, seats: Sequence[int]) -> Iterator[Slot]:
    rounds = range(max(1, earlier.round), later.round + 1)
    return (slot for n in rounds for seat in seats if earlier < (slot := Slot(n, seat)) < later)


def _taken(free: list[Slot], seat: int, otherwise: int) -> Slot:
    """A seat's own free slot; or else its cell in the round of the first that is free."""
    slot = next((each for each in free if each.seat == seat), free[0] if free else None)
    if slot:
        free.remove(slot)
    return Slot(slot.round if slot else otherwise, seat)
