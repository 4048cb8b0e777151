"""One turn, with its throws and the taps that mend them."""

from collections.abc import Sequence

from msgspec import structs

from scorekeeper.edits import taps, turns, typed
from scorekeeper.formats.scorepad import Row, round_of
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Move, Throw
from scorekeeper.game.turn import Ending, Turn
from scorekeeper.referee.revisions import bank_seen, unpressed_bank
from scorekeeper.rules.scoring import UNSEEN, Faces, Keep
from scorekeeper.rules.words import DICE, count_dice
from solver.throws import Hand, farkle_chance
from web.views.news import outcome
from web.views.shapes import (
    Choice,
    DieView,
    KeepView,
    OfferView,
    ThrowView,
    TurnInPlay,
    TurnView,
)

UNPLAYED: dict[Ending | None, str] = {
    Ending.REMOVED: "This turn is removed",
    Ending.UNFINISHED: "This turn never ended, and scores nothing",
    Ending.TOO_LATE: "The game was over before this turn",
    Ending.CUT_SHORT: "The game ended during this turn",
    Ending.LEFT: "They left the game during this turn",
}


def turn_view(game: Game, turn: Turn) -> TurnView:
    name = game.setup.name(turn.player)
    return TurnView(
        player=turn.player,
        name=name,
        move=turn.moves[0].id if turn.moves else None,
        points=turn.points,
        outcome=_outcome(game, turn),
        sprung=_start(turn),
        carried=turn.carried,
        throws=[
            throw_view(game, turn, move) for move in turn.moves if isinstance(move.action, Throw)
        ],
        faults=[fault.reason for fault in turn.faults],
    )


def turn_in_play(game: Game, by_camera: bool) -> TurnInPlay:
    """`by_camera` says that the last step was no tap, so that a press of Farkle may mean it."""
    turn = game.turn
    dice, offer = next(iter(turn.dice_counts), None), None if turn.begun else turn.offer
    plain = turn_view(game, turn)
    any_dice = not turn.throws and len(turn.dice_counts) > 1
    next_throw = f"Throw {count_dice(dice)}" if dice else "Check that throw"
    risks = [_risk(turn, Hand(dice, turn.held))] if dice and not any_dice else []
    if offer:
        risks.append(f"{_risk(turn, Hand(offer.dice, offer.held))} with the springboard")
    odds = f"Farkle risk {', or '.join(risks)}" if risks else ""
    scores = not (turn.why_not_bank or turn.short_by or turn.too_much)
    seen = None if turn.begun else unpressed_bank(game)
    view = TurnInPlay(
        **structs.asdict(plain),
        dice=dice,
        next_throw="Throw the dice that are left" if any_dice else next_throw,
        odds=odds,
        goal=_goal(game, turn),
        most_dice=max(turn.dice_counts, default=game.rules.dice),
        bank_label=f"Bank {turn.points:,}"
        if scores
        else "Bank"
        if turn.why_not_bank
        else "End turn",
        bank_scores=scores,
        bank_keeps=None,
        why_not_bank=f"{bank_seen(game, seen)}." if seen else turn.why_not_bank,
        second_farkle=_second_farkle(game) if by_camera else None,
        offer=_offer(game),
    )
    return banking(view, turn, turn.fitting_keep) if turn.fitting_keep else view


def banking(view: TurnInPlay, turn: Turn, keep: Keep) -> TurnInPlay:
    """The view in which Bank makes this keep from the last throw, and says so."""
    points = turn.points - turn.throws[-1].keep.points + keep.points
    return structs.replace(
        view,
        goal=f"Banking makes {turn.terms.total + points:,}",
        bank_label=f"Bank {points:,}",
        bank_scores=True,
        bank_keeps=keep.faces,
        why_not_bank=None,
    )


def title(game: Game, pad: Sequence[Row], turn: Turn) -> str:
    """Whose turn it is, and in which round."""
    number = round_of(pad, turn.moves[0].id)
    elsewhere = "not counted" if turn.ending or turn is not game.turn else "this turn"
    return f"{game.setup.name(turn.player)}, {f'round {number}' if number else elsewhere}"


def kept_flags(faces: Faces, kept: Faces) -> list[bool]:
    return [faces[:i].count(face) < kept.count(face) for i, face in enumerate(faces)]


def _start(turn: Turn) -> str | None:
    if turn.stake:
        return f"{turn.carried:,} from throws that were not seen" if turn.carried else None
    return f"Springboard from {turn.carried:,}" if turn.sprung else None


def _outcome(game: Game, turn: Turn) -> str:
    if turn.ending in UNPLAYED:
        return UNPLAYED[turn.ending]
    return outcome(game, turn) if turn.ending else f"{turn.points:,} at stake"


def _offer(game: Game) -> OfferView | None:
    turn, last, points = game.turn, game.last_ended, typed.on_offer(game)
    if not (points and last):
        return None
    dice, name = turn.offer.dice if turn.offer else None, game.setup.name
    left = f" with {DICE[dice]}" if dice else ""
    return OfferView(
        points, dice, f"{name(turn.player)}: take {name(last.player)}'s {points:,}{left}?"
    )


def _second_farkle(game: Game) -> str | None:
    ended, name = game.last_ended, game.setup.name
    if game.turn.begun or not (ended and ended.throws and not ended.throws[-1].keeps):
        return None
    whose = name(game.turn.player)
    return f"{name(ended.player)}'s farkle is on the scorepad already. Has {whose} farkled too?"


def _risk(turn: Turn, hand: Hand) -> str:
    return f"{farkle_chance(turn.rules, hand):.0%}"


def _goal(game: Game, turn: Turn) -> str:
    to_pass = game.standing.to_beat_leader(turn.player) or 0
    if turn.must_roll:
        return "Must throw again"
    if turn.too_much and turn.room is not None:
        return f"{turn.points - turn.room:,} too many to finish exactly"
    if (needed := max(to_pass, turn.least_bank)) > turn.points:
        why = "bank" if turn.on_board else "get on the board"
        why = "take the lead" if to_pass == needed else why
        more = " more" * bool(turn.points)
        return f"Needs {needed - turn.points:,}{more} to {why}"
    if turn.room is not None:
        return f"{turn.room - turn.points:,} more to finish exactly"
    total = turn.terms.total + turn.points
    return f"Banking makes {total:,}" if turn.throws or turn.stake else ""


def landed_view(move: int, faces: Faces) -> ThrowView:
    dice = [DieView(face, kept=False, unsure=False) for face in faces]
    return ThrowView(move, dice, True, False, "…", [], False, None)


def throw_view(game: Game, turn: Turn, move: Move) -> ThrowView:
    throw = move.action
    assert isinstance(throw, Throw)
    scored = next((each for each in turn.throws if each.move.id == move.id), None)
    kept = kept_flags(throw.faces, scored.keep.faces if scored else ())
    unsure, keeps = dict(throw.doubts.unsure), scored.legal if scored else ()
    if scored and scored is not turn.throws[-1]:  # the next throw has fixed how many were kept
        keeps = tuple(keep for keep in keeps if scored.leaves(keep) == scored.leaves(scored.keep))
    thrower = turns.possible_thrower(game, move.id) if scored else None
    worth = f"+{scored.keep.points:,}" if scored and scored.keeps else "no score"
    faces = throw.faces[: throw.faces.index(UNSEEN)] if throw.is_partly_typed else throw.faces
    return ThrowView(
        move=move.id,
        dice=[DieView(face, kept[i], i in unsure) for i, face in enumerate(faces)],
        counts=scored is not None,
        stray=throw.stray,
        worth=worth if scored else "not counted" if move in turn.moves else "crossed out",
        keeps=[
            KeepView(*keep, keep == scored.keep, scored.leaves(keep)) for keep in keeps if scored
        ],
        can_add=len(faces) < game.rules.dice,
        hand_over=Choice(
            f"That was {game.setup.name(thrower)}'s throw", taps.Threw(move.id, player=thrower)
        )
        if thrower
        else None,
    )
