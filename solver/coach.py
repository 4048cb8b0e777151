"""The play that is likeliest to win, and the reason for it."""

from typing import NamedTuple

from scorekeeper.analysis import coach as for_points
from scorekeeper.analysis.coach import DOING, PlayOption
from scorekeeper.game.game import Game
from solver.chances import ROUNDING, TurnChances, is_a_contest, percents
from solver.forecast import Solutions

BOLD = "roll", "springboard"
# As shares of an even chance.
FAR_BEHIND, BEHIND = 0.5, 0.9
CLOSE = 0.9  # of the target
SO = {
    "bank": "bank",
    "stop": "stop",
    "roll": "roll",
    "springboard": "take it",
    "fresh": "start afresh",
}
FAIR_CHANCE = 0.1  # of winning by a bank, above which it is not called too little


class WinAdvice(NamedTuple):
    best: PlayOption
    reason: str
    plain_reason: str  # with no numbers


def advise_to_win(game: Game, solutions: Solutions) -> WinAdvice | None:
    """The play likeliest to win with its reason, or None if there is nothing to choose.

    Someone with no rival is advised to play for points.
    """
    if not (points := for_points.advise(game)):
        return None
    if not is_a_contest(game.standing):
        return WinAdvice(
            points.best, points.reason, _sentence(_by_the_dice(points.best), points.best)
        )
    turn = game.turn
    chances = TurnChances(game.standing, turn, solutions)
    if last := next(reversed(turn.throws), None):
        prospects = chances.after(last, turn.points - last.keep.points, last.legal)
    else:
        prospects = chances.openings()
    best, *rest = (each.option for each in prospects)
    if best.play == "bank" and best.keep and for_points.bank_wins(game, best.keep):
        return WinAdvice(best._replace(wins=True), "That wins the game.", "That wins the game!")
    other = next((each for each in rest if each.play != best.play), None)
    share = float(chances.openings()[0].chances[0]) * len(chances.sides)
    plain = _sentence(_why(game, best, other, points.best, share), best)
    own, others = percents(best.worth, other.worth if other else -1)
    versus = f", against {others} by {DOING[other.play]}" if other and other.play != "stop" else ""
    about = "" if chances.exact else "an estimated "
    return WinAdvice(best, f"{plain[:-1]}: {about}{own} to win{versus}.", plain)


def _why(
    game: Game, best: PlayOption, other: PlayOption | None, by_points: PlayOption, share: float
) -> str:
    """The reason for the best play, in a child's words.

    `share` is the mover's chance as the turn began, divided by an even chance.
    """
    turn, standing = game.turn, game.standing
    if best.play == "stop":
        too_many = turn.room is not None and best.stake > turn.room
        return "That is too many to finish exactly" if too_many else "A farkle would cost too much"
    if other is None:
        return "Hot dice cannot be banked"
    if other.play == "stop" and best.stake < turn.least_bank:
        return (
            "That is too little to bank" if turn.on_board else "You need more to get on the board"
        )
    if best.play == "roll" and other.worth < ROUNDING < best.worth:
        return "Banking now cannot win"
    if (best.play in BOLD) == (by_points.play in BOLD) or best.worth == other.worth:
        return _by_the_dice(best)
    if best.play not in BOLD:
        return "You are ahead" if share > 1 else "This keeps you in the race"
    if standing.leader or turn.terms.total + best.stake >= game.rules.target:
        return (
            "The others could still pass you"
            if other.worth > FAIR_CHANCE
            else "You need more to win"
        )
    rivals = standing.playing - set(game.setup.side(turn.player))
    if max(standing.totals[each] for each in rivals) >= CLOSE * game.rules.target:
        return "This may be your last turn"
    if share < BEHIND:
        return "You are far behind" if share < FAR_BEHIND else "You are behind"
    if game.rules.springboard and other.play == "bank":
        return "A bank here would give away a good springboard"
    return "It takes a big score to win"


def _by_the_dice(best: PlayOption) -> str:
    return {
        "bank": "That is too much to risk",
        "roll": "The dice that are left are worth the risk",
        "springboard": "The springboard is worth its risk",
        "fresh": "The springboard is not worth its risk",
    }[best.play]


def _sentence(why: str, best: PlayOption) -> str:
    then = SO[best.play] if "springboard" in why else SO[best.play].replace("it", "the springboard")
    return f"{why}, so {then}."
