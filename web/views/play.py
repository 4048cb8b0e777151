"""The game in play."""

from scorekeeper.analysis import coach, odds
from scorekeeper.edits.taps import Tap
from scorekeeper.formats.scorepad import rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.referee.questions import Question, questions
from scorekeeper.rules.house_rules import house_rules
from scorekeeper.rules.rules_card import rules_card
from scorekeeper.rules.words import count_dice
from scorekeeper.storage.saved_game import SavedGame
from web.live.table import Moment
from web.views import news
from web.views.turns import Json, button, turn_view


def game_view(moment: Moment, saved: SavedGame) -> Json:
    game, earlier, journal = moment.shown or saved.game, moment.earlier, saved.journal
    outlook, ended = moment.outlook, game.last_ended
    # A stop short of the meld is asked about only once a throw has confirmed it.
    asked = questions(saved.game, outlook.waiting)
    coached = {name.casefold() for name in moment.settings.coached}
    players = [
        {
            "id": player.id,
            "name": player.name,
            "total": game.standing.totals[player.id],
            "on_board": player.id in game.standing.on_board,
            "left": player.id in game.standing.left,
            "coached": player.name.casefold() in coached,
        }
        for player in game.setup.players
    ]
    return {
        "id": saved.id,
        "revision": journal.revision,
        "can_undo": bool(journal.undos),
        "can_redo": bool(journal.redos),
        "rules": {
            "key": game.rules.key,
            "name": game.rules.name,
            "house": house_rules(game.rules),
            "dice": game.rules.dice,
            "meld": game.rules.meld,
            "card": rules_card(game.rules)._asdict(),
        },
        "players": players,
        "rounds": _rounds(game, asked),
        "winner": game.standing.winner,
        "turn": None if game.standing.winner else _turn_in_play(game, coached),
        "last_turn": turn_view(game, ended) if ended else None,
        "banners": news.banners(game) + news.notices(game, outlook),
        "banking": outlook.banking,
        "countdown": outlook.countdown,
        # One at a time, the newest first, so that the throw stays in view.
        "questions": [_question(game, each) for each in asked[-1:]],
        "more_questions": len(asked[:-1]),
        "whose": _whose(game) if outlook.after_gap else None,
        "call": news.call(earlier, game, moment.cause) if earlier else "",
        "changes": news.changes(earlier, game) if earlier and moment.mended else [],
    }


def _rounds(game: Game, asked: list[Question]) -> list[dict[PlayerId, Json]]:
    queried = {each.move for each in asked}
    return [
        {
            player: {
                "move": cell.moves[0].id,
                "mark": cell.mark,
                "scored": cell.points > 0,
                "total": cell.total,
                "queried": any(move.id in queried for move in cell.moves),
            }
            for player, cell in row.items()
        }
        for _, row in rows(game)
    ]


def _turn_in_play(game: Game, coached: set[str]) -> Json:
    turn, rules = game.turn, game.rules
    dice = next(iter(turn.dice_counts), None)
    offer = turn.offer if not turn.begun else None
    view = turn_view(game, turn)
    advice = coach.advise(game) if view["name"].casefold() in coached else None
    return view | {
        "begun": turn.begun,
        "dice": dice,
        "counts": sorted(turn.open_counts),
        "farkle_chance": odds.farkle_chance(rules, odds.Hand(dice, turn.held)) if dice else None,
        "on_board": turn.on_board,
        "least_bank": turn.least_bank,
        "short_by": turn.short_by,
        "to_pass": game.standing.to_beat_leader(turn.player),
        "why_not_bank": turn.why_not_bank,
        "offer": offer
        and f"Springboard: start from {offer.points:,} with {count_dice(offer.dice)}",
        "advice": advice and {"headline": advice.headline, "reason": advice.reason},
        "advised_keep": advice and advice.best.keep and advice.best.keep.faces,
    }


def _question(game: Game, question: Question) -> Json:
    return {
        "move": question.move,
        "die": question.die,
        "name": game.setup.name(question.player),
        "text": question.text,
        "answers": [button(answer.label, answer.tap) for answer in question.answers],
    }


def _whose(game: Game) -> list[Json] | None:
    """Asked after a gap, but only in mid-turn: only then could a bank be inferred."""
    turn = game.turn
    if not turn.throws or len(game.setup.players) == 1:
        return None
    playing = game.standing.playing_from(turn.player)
    return [button(game.setup.name(each), Tap("pass turn", player=each)) for each in playing]
