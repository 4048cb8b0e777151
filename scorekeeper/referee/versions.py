"""Puts rival versions of some turns into the table's words."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.rules.words import spell

MOST_TURNS = 2  # that one answer tells of
MOST_THROWS = 2  # of each


def score(turn: Turn) -> tuple[int, int, bool]:
    """All that a turn comes to on the scorepad: whose, the points, and whether it is over."""
    return (
        turn.player,
        turn.recorded - turn.penalty if turn.ending else turn.points,
        bool(turn.ending),
    )


def scores(game: Game) -> list[tuple[int, int, bool]]:
    return [score(turn) for turn in game.turns if turn.begun]


def labels(games: Sequence[Game]) -> list[str]:
    """A sentence for each version, which tells it from the others."""
    begun = [[turn for turn in game.turns if turn.begun] for game in games]
    alike = (len(set(map(score, turns))) == 1 for turns in zip(*begun, strict=False))
    first = next((i for i, same in enumerate(alike) if not same), min(map(len, begun)))
    told = [turns[first : first + MOST_TURNS] for turns in begun]
    throws = [{(e.move.id, e.throw.faces, t.player) for t in own for e in t.throws} for own in told]
    shared, found = set.intersection(*throws), []
    for game, turns in zip(games, told, strict=True):
        parts = [_told(game, turn, {each[0] for each in shared}) for turn in turns]
        found.append(
            ". Then ".join(parts) or f"{game.setup.name(game.turn.player)} has yet to throw"
        )
    return found


def outcome(turn: Turn) -> str:
    if turn.ending == Ending.BANKED:
        return f"banked {turn.points:,}"
    if turn.ending:
        return "farkled" if turn.ending == Ending.FARKLE else "scored nothing"
    return f"has {turn.points:,} at stake"


def _told(game: Game, turn: Turn, shared: set[int]) -> str:
    def deeds() -> Iterator[str]:
        own = [each for each in turn.throws if each.move.id not in shared]
        if own and own[0] is turn.throws[0] and turn.sprung:
            yield "took the springboard"
        if own:
            yield "threw " + ", then ".join(spell(each.throw.faces) for each in own[:MOST_THROWS])
        yield from (f"kept {spell(e.keep.faces)}" for e in turn.throws if not own and e.throw.kept)

    done = list(deeds())
    return f"{game.setup.name(turn.player)} {', '.join(done)}{' and ' * bool(done)}{outcome(turn)}"
