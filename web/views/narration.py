"""The demo's line of narration, for someone who has never played."""

from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending
from scorekeeper.rules.words import count_dice


def narration(game: Game) -> str:
    turn, ended, name = game.turn, game.last_ended, game.setup.name
    if game.standing.over:
        return "The camera kept the whole score, and nobody touched the page."
    player = name(turn.player)
    if turn.sprung and ended:
        return f"{player} takes a springboard: {name(ended.player)}'s points and leftover dice."
    if turn.throws and turn.short_by:
        return f"{player} needs {turn.least_bank:,} in one turn to get on the board."
    if turn.throws and turn.dice_counts:
        dice = count_dice(turn.dice_counts[0])
        return f"The gold dice score. {player} may bank, or risk it all on {dice}."
    if not ended:
        return f"{player} throws, and the camera reads the dice as they stop."
    if ended.ending == Ending.FARKLE:
        return f"None of {name(ended.player)}'s dice scored. That is a farkle."
    return f"{player} picked up the dice, so {name(ended.player)} has banked."
