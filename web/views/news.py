"""What has just happened: in the page's banners, and in the caller's words."""

from collections import Counter

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.referee.referee import Outlook
from scorekeeper.rules.scoring import UNSEEN, Faces
from scorekeeper.rules.words import count_dice
from web.views.turns import Json

NUMBERS = ("", "a", "two", "three", "four", "five", "six")
FACES = ("", "one", "two", "three", "four", "five", "six")


def banners(game: Game) -> list[Json]:
    standing, turn, ended = game.standing, game.turn, game.last_ended
    name, found = game.setup.name, []
    if standing.winner:
        total = standing.totals[standing.winner]
        found.append(("winner", f"{name(standing.winner)} wins with {total:,}!"))
    # A bank is often known only from the next throw, so it stays up beside that one.
    if (
        ended
        and len(turn.throws) <= (ended.ending != Ending.FARKLE)
        and ended.ending != Ending.LEFT
    ):
        found.append((_kind(ended), _ending(game, ended)))
    if needs := standing.to_beat_leader(turn.player):
        found.append(("last-round", f"Last round: {name(turn.player)} needs {needs:,}"))
    if turn.hot_dice:
        rolling = turn.rules.must_roll_hot_dice
        words = f"{turn.points:,} and rolling" if rolling else "Throw them all again, or bank"
        found.append(("hot-dice", f"Hot dice! {words}"))
    return [{"kind": kind, "text": text} for kind, text in found]


def notices(game: Game, outlook: Outlook) -> list[Json]:
    """What the referee is waiting for."""
    turn, found = game.turn, []
    last = turn.throws[-1] if turn.throws else None
    if last and last.move.id in outlook.waiting and (missing := last.throw.faces.count(UNSEEN)):
        found.append(
            f"Waiting for {count_dice(missing)} more. Throw again what rolled away, or tap its ?"
        )
    if outlook.countdown is not None:
        name = game.setup.name(turn.player)
        found.append(f"{name} banks {turn.points:,} and ends the game in {outlook.countdown}…")
    if outlook.press_bank:
        found.append("I cannot tell your arms apart. Press Bank before a springboard.")
    return [{"kind": "notice", "text": text} for text in found]


def call(earlier: Game, game: Game, cause: str) -> str:
    """What the caller says after one step. It speaks of the game as it is, never as it was."""
    standing, turn, ended, was = game.standing, game.turn, game.last_ended, earlier.last_ended
    if cause in ("undo", "rename", "join", "leave"):
        return ""
    if standing.winner:
        return "" if earlier.standing.winner == standing.winner else banners(game)[0]["text"]
    said = []
    if ended and ended.ending != Ending.LEFT and (not was or _gist(was) != _gist(ended)):
        said.append("Farkle" if ended.ending == Ending.FARKLE else _ending(game, ended))
        if needs := standing.to_beat_leader(turn.player):
            said.append(f"{game.setup.name(turn.player)} needs {needs:,}")
        if turn.offer and not turn.begun:
            points, dice, _ = turn.offer
            name = game.setup.name(turn.player)
            said.append(f"{name} may springboard from {points:,} with {count_dice(dice)}")
    if turn.throws and _gist(turn) != _gist(earlier.turn):
        if turn.throws[-1].throw.doubts.about_faces:
            said.append("Please check that throw")
        else:
            rolling = " and rolling" * (turn.hot_dice and turn.rules.must_roll_hot_dice)
            said.append(f"{spoken(turn.throws[-1].keep.faces)}, {turn.points:,}{rolling}")
    return ". ".join(said)


def changes(earlier: Game, game: Game) -> list[str]:
    """How a correction has changed the totals, the melds and the ending."""
    was, now, found = earlier.standing, game.standing, []
    for player in game.setup.players:
        before, after = was.totals.get(player.id, 0), now.totals[player.id]
        if before != after:
            found.append(f"{player.name}: {before:,} is now {after:,}")
        if player.id in was.on_board - now.on_board:
            found.append(f"{player.name} is no longer on the board")
    if was.winner and not now.winner:
        found.append("The game goes on")
    return found


def spoken(kept: Faces) -> str:
    counts = sorted(Counter(kept).items(), key=lambda each: (-each[1], each[0]))
    if len(counts) == 6:
        return "A straight"
    parts = [
        f"{NUMBERS[count]} {FACES[face]}{('es' if face == 6 else 's') * (count > 1)}"
        for face, count in counts
    ]
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1]))).capitalize()


def _kind(turn: Turn) -> str:
    if turn.ending == Ending.BANKED:
        return "bank" if turn.on_board else "meld"
    return "farkle" if turn.ending == Ending.FARKLE else "short"


def _ending(game: Game, turn: Turn) -> str:
    name = game.setup.name(turn.player)
    if turn.ending == Ending.BANKED:
        return f"{name} banks {turn.points:,}" + ("" if turn.on_board else " and is on the board")
    if turn.ending == Ending.FARKLE:
        penalty = turn.penalty
        lost = f"loses this turn's {turn.points:,}" if turn.points else "scores nothing"
        return f"Farkle! {name} {lost}" + (f", and a penalty of {penalty:,}" * bool(penalty))
    short = (
        f", short of {turn.least_bank:,}" if turn.ending == Ending.SHORT and turn.least_bank else ""
    )
    return f"{name} stops at {turn.points:,}{short}: no score"


def _gist(turn: Turn) -> object:
    last = turn.throws[-1] if turn.throws else None
    throw = last and (last.move.id, last.keep, last.throw.doubts.about_faces)
    return turn.moves and turn.moves[0].turn, turn.player, turn.points, turn.ending, throw
