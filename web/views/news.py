"""What has just happened, for the page's banners."""

from collections.abc import Container, Iterator

from scorekeeper.edits import taps
from scorekeeper.formats.scorepad import verdict
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId, PlayerId
from scorekeeper.game.moves import Bank
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.referee.asking.hints import Hint
from scorekeeper.referee.referee import Outlook
from scorekeeper.rules.scoring import UNSEEN
from scorekeeper.rules.words import all_alike, count_dice
from web.views.shapes import Banner, BannerKind, Choice

HINTS: dict[Hint, str] = {
    "knocks": "Slide kept dice to one side",
    "hides": "Throw all the dice together, in the middle of the picture",
    "drops": "Leave the dice alone between throws",
}


def banners(
    game: Game, just_ended: bool, counting: bool, doubted: Container[MoveId]
) -> Iterator[Banner]:
    """Yields the banners for hot dice, the last turn's end and the last round.

    `just_ended` says that Undo is enough to take back the end of the last turn. While a child is
    `counting` the last throw, nothing says what it scores.
    """
    standing, turn, ended = game.standing, game.turn, game.last_ended
    if standing.over:
        return
    if turn.hot_dice and not counting:
        words = (
            f"{turn.points:,} and rolling" if turn.must_roll else "Throw them all again, or bank"
        )
        yield Banner("hot-dice", f"Hot dice! {words}")
    # A bank is often known only from the next throw, so it stays up beside that one.
    if ended and stands(ended, doubted) and len(turn.throws) <= (ended.ending != Ending.FARKLE):
        yield Banner(
            _kind(ended), outcome(game, ended), [] if just_ended else _not_stopped(game, ended)
        )
    if standing.leader:
        yield Banner("last-round", last_round(game))


def stands(turn: Turn, doubted: Container[MoveId]) -> bool:
    """Whether an ended turn may be announced: none of its moves is in question."""
    return turn.played_out and not any(move.id in doubted for move in turn.moves)


def notices(game: Game, outlook: Outlook) -> Iterator[Banner]:
    """Yields a banner for each thing that the referee is waiting for."""
    turn = game.turn
    last = turn.throws[-1] if turn.throws else None
    if last and last.move.id in outlook.waiting and (missing := last.throw.faces.count(UNSEEN)):
        them = "it" if missing == 1 else "them"
        advice = f"Throw {them} again, or tap the question mark."
        yield Banner("notice", f"I can't see {count_dice(missing)}. {advice}")
    elif last and last.move.id in outlook.waiting and last.throw.doubts.unsure:
        yield Banner("notice", "A die is not lying flat. Throw it again, or tap it.")
    if outlook.countdown is not None:
        name, seconds = game.setup.name(turn.player), outlook.countdown
        yield Banner("notice", f"{name} banks {turn.points:,} and ends the game in {seconds}…")
    if outlook.press_bank:
        yield Banner("notice", "I cannot tell your arms apart. Press Bank before a springboard.")
    elif outlook.hint:
        yield Banner("notice", f"{HINTS[outlook.hint]}, and I will ask less.")


def far_seat(game: Game, far: Container[PlayerId]) -> str | None:
    """What to do about a `far` player who is due or next, or None.

    The camera cannot see them begin, so the bank before their turn takes a press.
    """
    turn, name = game.turn, game.setup.name
    if game.standing.over:
        return None
    if game.setup.strength(turn.player):
        return f"{name(turn.player)} throws its own dice. Wait until it has finished."
    if turn.player in far:
        return f"{name(turn.player)} is far away. Type their score, since the camera cannot see it."
    following = None if turn.why_not_bank else game.add(Bank())
    if following and not following.standing.over and following.turn.player in far:
        player = following.turn.player
        why = "and is a computer" if game.setup.strength(player) else "from far away"
        return f"{name(player)} is next, {why}. Press Bank to end this turn."
    return None


def last_round(game: Game) -> str:
    stage = "A tie! Play-off" if game.standing.playing_off else "Last round"
    needs = game.standing.to_beat_leader(game.turn.player)
    return f"{stage}: {game.setup.name(game.turn.player)} needs {needs:,}" if needs else stage


def result(game: Game) -> str:
    said, winner = verdict(game), game.standing.winner
    if winner is None:
        return f"{said}."
    total = game.standing.totals[winner]
    return f"{said} with {total:,}!" if said.endswith((" win", " wins")) else f"{said}!"


def outcome(game: Game, turn: Turn) -> str:
    name, points = game.setup.name(turn.player), f"{turn.points:,}"
    match turn.ending:
        case Ending.BANKED:
            return f"{name} banks {points}" + ("" if turn.on_board else " and is on the board")
        case Ending.FARKLE:
            lost = f"loses this turn's {points}" if turn.points else "scores nothing"
            penalty = f", and pays {turn.penalty:,}" if turn.penalty else ""
            return f"Farkle! {name} {lost}{penalty}"
        case Ending.ALL_ALIKE:
            return f"{name} throws {all_alike(turn.throws[-1].throw.faces)}"
        case Ending.OVER:
            return f"{name}'s {points} goes past {game.rules.target:,}: no score"
        case Ending.SHORT if turn.least_bank:
            return f"{name} stops at {points}, short of {turn.least_bank:,}: no score"
    return f"{name} stops at {points}: no score"


def _kind(turn: Turn) -> BannerKind:
    if turn.ending == Ending.BANKED:
        return "bank" if turn.on_board else "meld"
    return "farkle" if turn.ending == Ending.FARKLE else "short"


def _not_stopped(game: Game, ended: Turn) -> list[Choice]:
    label = f"{game.setup.name(ended.player)} didn't stop"
    banks = (move for move in ended.moves if isinstance(move.action, Bank))
    mendable = not game.setup.strength(ended.player)
    return [Choice(label, taps.CarryOn(bank.id)) for bank in banks if mendable][:1]
