"""The best play for an aim, and the coach's reason for it."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank
from scorekeeper.rules.words import count_dice, spell
from solver.chances import ROUNDING, TurnChances, is_a_contest, percents
from solver.forecast import Solutions, to_win
from solver.points import for_points
from solver.prospects import Aim, Prospect, Prospects

DOING = {
    "bank": "banking",
    "stop": "stopping",
    "roll": "rolling",
    "springboard": "the springboard",
    "fresh": "starting afresh",
}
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
NEAR_EXACT_FINISH = 2000  # points to go, within which what a bank leaves to hit begins to matter


class Advice(NamedTuple):
    best: Prospect
    reason: str
    plain_reason: str  # with no numbers

    @property
    def headline(self) -> str:
        _, _, play, keep, dice = self.best
        if keep is None:
            return "Take the springboard." if play == "springboard" else "Start afresh."
        then = f"roll {count_dice(dice)}" if play == "roll" else play
        return f"Keep the {spell(keep.faces)} and {then}."


def best_plays(game: Game, aim: Aim) -> list[Prospect]:
    """The plays that are open, the best first. Whatever the aim, none beats a bank that wins."""
    turn = game.turn
    if turn.ending or turn.maybe_farkle or not (turn.throws or (turn.offer and not turn.begun)):
        return []
    prospects = Prospects(game.standing, turn, aim)
    if not turn.throws:
        return prospects.openings()
    last = turn.throws[-1]
    plays = prospects.after(last, turn.points - last.keep.points, last.legal)
    return sorted(plays, key=lambda each: not _wins(game, each))


def advise(game: Game, solutions: Solutions) -> Advice | None:
    """The play that is likeliest to win, or with no rival the best for points."""
    contest = is_a_contest(game.standing)
    if not (plays := best_plays(game, to_win(solutions) if contest else for_points)):
        return None
    best, other = plays[0], next((e for e in plays if e.play != plays[0].play), None)
    if _wins(game, best):
        return Advice(best, "That wins the game.", "That wins the game!")
    if not contest:
        return Advice(best, _in_points(game, best, other), _sentence(_why(game, best, other), best))
    chances = TurnChances(game.standing, game.turn, solutions)
    share = chances.openings()[0].worth * len(chances.sides)
    plain = _sentence(_why(game, best, other, share), best)
    own, others = percents(best.worth, other.worth if other else -1)
    versus = f", against {others} by {DOING[other.play]}" if other and other.play != "stop" else ""
    about = "" if chances.exact else "an estimated "
    return Advice(best, f"{plain[:-1]}: {about}{own} to win{versus}.", plain)


def _wins(game: Game, play: Prospect) -> bool:
    turn = game.turn
    reaches = game.rules.rounds or turn.terms.total + play.stake >= game.rules.target
    if not (play.play == "bank" and play.keep and reaches):
        return False
    last = turn.throws[-1]
    banked = game.change(last.move.id, replace(last.throw, kept=play.keep.faces)).add(Bank())
    return turn.player in banked.standing.winners


def _in_points(game: Game, best: Prospect, other: Prospect | None) -> str:
    if other and other.play != "stop":
        margin = f"{best.worth - other.worth:,.0f} more than {DOING[other.play]},"
    else:
        margin = f"{best.worth:,.0f}"
    near = game.turn.room is not None and game.turn.room < NEAR_EXACT_FINISH
    leaves_out = " This leaves out how easy the rest will be to hit exactly." * near
    return f"Best for this turn's points: {margin} on average.{leaves_out}"


def _why(game: Game, best: Prospect, other: Prospect | None, share: float = 1) -> str:
    """The reason for the best play, in a child's words.

    `share` is the mover's chance as the turn began, divided by an even chance.
    """
    turn, standing = game.turn, game.standing
    if best.play == "stop":
        too_many = turn.room is not None and best.stake > turn.room
        return "That is too many to finish exactly" if too_many else "A farkle would cost too much"
    if other is None:
        return f"{'Hot dice' if best.dice == game.rules.dice else 'Three alike'} cannot be banked"
    if other.play == "stop" and best.stake < turn.least_bank:
        return (
            "That is too little to bank" if turn.on_board else "You need more to get on the board"
        )
    if best.play == "roll" and other.worth < ROUNDING < best.worth:
        return "Banking now cannot win"
    by_points = best_plays(game, for_points)[0]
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


def _by_the_dice(best: Prospect) -> str:
    return {
        "bank": "That is too much to risk",
        "roll": "The dice that are left are worth the risk",
        "springboard": "The springboard is worth its risk",
        "fresh": "The springboard is not worth its risk",
    }[best.play]


def _sentence(why: str, best: Prospect) -> str:
    then = SO[best.play] if "springboard" in why else SO[best.play].replace("it", "the springboard")
    return f"{why}, so {then}."
