"""Play that is typed in. Nothing is guessed: each tap says how its throw or its turn ended."""

from scorekeeper.errors import IllegalMove
from scorekeeper.game import by_hand
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust, Bank, KeptBy, Springboard, Throw, Total
from scorekeeper.game.turn import Ending
from scorekeeper.rules.scoring import Faces
from scorekeeper.rules.words import count_dice, spell


def thrown(game: Game, faces: Faces, kept: Faces | None = None) -> Game:
    """The game with the next throw, of which the dice that do not score may be left out."""
    counts = game.turn.dice_counts or [game.rules.dice]
    if len(faces) > max(counts):
        raise IllegalMove(f"This throw has only {count_dice(max(counts))}. Erase the others.")
    size = counts[0] if len(faces) <= counts[0] else min(e for e in counts if e >= len(faces))
    return game.play(Throw(faces, kept).padded(size))


def roll_again(game: Game, faces: Faces, kept: Faces | None) -> Game:
    """With no `kept`, the best keep is the chosen one, since that is the one shown."""
    last = thrown(game, faces, kept).turns[-1].throws[-1]
    if not last.keeps:
        raise IllegalMove(f"Nothing in {spell(faces)} scores. Tap Farkle, or type the other dice.")
    return game.play(Throw(last.throw.faces, last.keep.faces, KeptBy.CHOSEN))


def bank(game: Game, faces: Faces, kept: Faces | None) -> Game:
    fitting = thrown(game, faces, kept).turn.fitting_keep
    game = roll_again(game, faces, fitting.faces if fitting else kept)
    return game if game.standing.over else game.play(Bank())


def farkle(game: Game, faces: Faces) -> Game:
    """If the dice score, it was the throw after them that did not."""
    after = thrown(game, faces)
    turn = after.turns[-1]
    if turn.ending != Ending.FARKLE:
        return after.play(by_hand.farkle(turn))
    return after if turn.throws[-1].throw.faces == faces else game.play(by_hand.farkle(game.turn))


def on_offer(game: Game) -> int | None:
    """The points that this turn may start from, even after a total that named no dice."""
    turn, last, rules = game.turn, game.last_ended, game.rules
    if turn.begun or turn.offer:
        return turn.offer.points if turn.offer and not turn.begun else None
    banked = last and last.ending == Ending.BANKED and turn.player == game.standing.due
    whole = rules.springboard and not rules.springboard_from_last_throw
    return last.points if last and banked and whole and turn.on_board else None


def sprung(game: Game, points: int | None) -> Game:
    """A turn that began with the springboard and came to these points, or with None a farkle."""
    turn, offer = game.turn, on_offer(game)
    if offer is None:
        raise IllegalMove("No springboard is on offer.")
    if points is not None:
        if points <= offer:
            raise IllegalMove(f"The springboard alone is {offer:,}. Add what the dice scored.")
        return game.play(Total(points))
    if turn.offer:
        game = game.play(Springboard())
    elif fine := game.rules.springboard_farkle:
        game = game.play(Adjust(turn.player, -fine))
    return game.play(by_hand.farkle(game.turn, later=True))
