"""Awards for a finished game, so that those who lost have something too."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.words import count_dice
from solver.review.daring import could_bank
from solver.throws import farkle_chance, hand_after

ENOUGH_AWARDS = 4  # nobody gets a second once there are so many
LEAST_COMEBACK = 500  # points; about one ordinary turn
LEAST_RUN = 3  # banks in a row, or farkles; fewer happen to everyone


class Award(NamedTuple):
    player: PlayerId
    title: str
    reason: str


class Feat(NamedTuple):
    size: float
    player: PlayerId
    reason: str


def awards(game: Game) -> list[Award]:
    """The game's awards. A title goes only to someone whom nobody outdid.

    A player with no title gets an award for their own best turn.
    """
    earned: list[Award] = []
    for title, feats in TITLES.items():
        found = list(feats(game))
        top = max((feat.size for feat in found), default=0)
        earned += (Award(e.player, title, e.reason) for e in found if e.size == top > 0)
    given: list[Award] = []

    def is_free(award: Award) -> bool:
        return all(each.title != award.title for each in given)

    for player in (each.id for each in game.setup.players):
        own = (each for each in earned if each.player == player and is_free(each))
        if first := next(own, None if player in game.standing.winners else _own_best(game, player)):
            given.append(first)
    for award in earned:
        if len(given) < ENOUGH_AWARDS and is_free(award):
            given.append(award)
    return given


def _own_best(game: Game, player: PlayerId) -> Award | None:
    turns = _turns(game, player)
    if best := max((turn.recorded for turn in turns), default=0):
        return Award(player, "Moment of glory", f"Banked {best:,} in one turn")
    tries = "one turn" if len(turns) == 1 else f"{len(turns)} turns"
    return Award(player, "Good sport", f"Tried for {tries} without scoring") if turns else None


def _boldest(game: Game) -> Iterator[Feat]:
    """Yields each throw made where a bank was allowed, sized by the points likely to be lost."""
    for turn in game.turns:
        for (scored, stake), (then, _) in pairwise(turn.stakes if turn.played_out else ()):
            hand = hand_after(turn, scored, scored.keep)
            if could_bank(turn, scored, stake) and hand.dice < turn.rules.dice:
                outcome = "and scored" if then.keeps else "and lost it"
                reason = f"Risked {stake:,} on {count_dice(hand.dice)}, {outcome}"
                yield Feat(stake * farkle_chance(turn.rules, hand), turn.player, reason)


def _comebacks(game: Game) -> Iterator[Feat]:
    for player in (each.id for each in game.setup.players):
        worst = 0
        for standing in (*game.standings_before, game.standing):
            if player in standing.totals:
                behind = max(standing.totals.values()) - standing.totals[player]
                worst = max(worst, behind)
                if worst - behind >= LEAST_COMEBACK:
                    then = f"cut the gap to {behind:,}" if behind else "caught up"
                    then = "won" if player in game.standing.winners and not behind else then
                    yield Feat(worst - behind, player, f"Was {worst:,} behind, and {then}")


def _best_turns(game: Game) -> Iterator[Feat]:
    return (Feat(e.recorded, e.player, f"Banked {e.recorded:,} in one turn") for e in game.turns)


def _hot_dice(game: Game) -> Iterator[Feat]:
    for player in game.setup.players:
        throws = (scored for turn in _turns(game, player.id) for scored in turn.throws)
        count = sum(len(each.keep.faces) == len(each.throw.faces) for each in throws)
        yield Feat(count, player.id, f"Had hot dice {'once' if count == 1 else f'{count} times'}")


def _steadiest(game: Game) -> Iterator[Feat]:
    for player in game.setup.players:
        for banked, run in groupby(bool(turn.recorded) for turn in _turns(game, player.id)):
            if banked and (length := len(list(run))) >= LEAST_RUN:
                yield Feat(length, player.id, f"Banked {length} turns in a row")


def _first_on_board(game: Game) -> Iterator[Feat]:
    first = next((turn for turn in game.turns if turn.recorded), None)
    if first and game.setup.players[1:]:
        yield Feat(1, first.player, f"Was the first to score, with {first.recorded:,}")


def _unluckiest(game: Game) -> Iterator[Feat]:
    for player in game.setup.players:
        if (count := sum(e.ending == Ending.FARKLE for e in _turns(game, player.id))) >= LEAST_RUN:
            yield Feat(count, player.id, f"Played on through {count} farkles")


def _turns(game: Game, player: PlayerId) -> list[Turn]:
    return [turn for turn in game.turns if turn.player == player and turn.played_out]


TITLES: dict[str, Callable[[Game], Iterator[Feat]]] = {
    "Boldest throw": _boldest,
    "Biggest comeback": _comebacks,
    "Best turn": _best_turns,
    "Hottest hand": _hot_dice,
    "Steadiest hand": _steadiest,
    "Quickest start": _first_on_board,
    "Never gave up": _unluckiest,
}
