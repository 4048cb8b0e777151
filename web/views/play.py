"""The game in play."""

from scorekeeper.edits import taps
from scorekeeper.formats.scorepad import Row, round_of, rows, verdict
from scorekeeper.game.game import Game
from scorekeeper.game.moves import End
from scorekeeper.game.places import next_place, still_racing
from scorekeeper.referee.asking.questions import Question, questions
from scorekeeper.rules.rule_sets import Rules
from scorekeeper.rules.words import ordinal, spell
from scorekeeper.storage.saved_game import SavedGame
from solver.coach import Advice
from web import seats
from web.table.state import TableState
from web.views import calls, coaching, news, standings
from web.views.advice import ChancesAndAdvice, chances_view
from web.views.changes import changes
from web.views.narration import narration
from web.views.scorepad import row_views
from web.views.shapes import Choice, GameView, QuestionView, Revealed, RulesView, TurnInPlay
from web.views.turns import landed_view, turn_in_play, turn_view
from web.views.whereabouts import where_view


def game_view(
    now: TableState, saved: SavedGame, advised: ChancesAndAdvice | None = None
) -> GameView:
    chances, advice = advised or ChancesAndAdvice()
    game, earlier, journal = saved.game, now.step.earlier, saved.journal
    outlook, cause, ended, pad = now.outlook, now.step.cause, game.last_ended, rows(game)
    over = game.standing.over
    asked = questions(game, outlook.waiting)
    doubted = {each.move for each in asked} | outlook.waiting
    step = calls.Change(earlier, game, cause, doubted, now.step.held) if earlier else None
    changed = now.step.mended or now.step.remarks or cause in ("undo", "redo")
    said = list(changes(earlier, game, cause)) if earlier and changed else []
    edited = said if now.step.mended else []
    call, with_faces = (
        calls.call(step, edited, len(asked), now.counting, faces) if step else ""
        for faces in (False, True)
    )
    return GameView(
        id=saved.id,
        revision=saved.revision,
        stamp=now.stamp,
        date=saved.played.isoformat(),
        can_undo=bool(journal.undos),
        can_redo=bool(journal.redos),
        rules=_rules(game.rules),
        players=standings.players(game, now.settings, now.counting),
        columns=standings.columns(game, now.settings),
        round=_round(game, pad),
        rows=row_views(game, pad, asked),
        winner=game.standing.winner,
        result=news.result(game) if over else None,
        for_place=game.setup.for_place,
        play_on=f"Play on for {ordinal(next_place(game))}" if still_racing(game) else None,
        far_seat=news.far_seat(game, seats.off_camera(game.setup, now.settings.people)),
        ending_now="" if over else f"{verdict(game.add(End()))}.",
        turn=None if over else turn_now(now, game, advice),
        chances=chances_view(chances) if chances else None,
        last_turn=turn_view(game, ended) if ended else None,
        banners=[
            *news.notices(game, outlook),
            *news.banners(game, _just_ended(saved), now.counting, doubted),
        ],
        questions=[question_view(game, pad, each) for each in asked[-1:]],
        more_questions=len(asked[:-1]),
        where=where_view(game, outlook.after_gap),
        landed=landed_view(*outlook.landed) if outlook.landed else None,
        countdown=outlook.countdown,
        call=call,
        call_with_faces=with_faces,
        sound=calls.sound(step) if step else None,
        highlights=list(calls.highlights(step)) if step else [],
        changes=[*now.step.remarks, *said],
        narration=narration(game) if now.demo else "",
        revealed=Revealed(*now.step.revealed) if now.step.revealed else None,
    )


def turn_now(now: TableState, game: Game, advice: Advice | None) -> TurnInPlay:
    view, turn = turn_in_play(game, now.step.cause in ("camera", "photo")), game.turn
    if now.counting:
        return coaching.to_count(view, turn)
    no_numbers = now.settings.people.profile(view.name).no_numbers
    return coaching.advised(view, turn, advice, no_numbers) if advice else view


def _just_ended(saved: SavedGame) -> bool:
    """Whether Undo would take back only the move that ended the last turn."""
    journal, turns = saved.journal, saved.game.turns
    if not (journal.undos and turns and turns[-1].ending):
        return False
    start, removed, _ = journal.undos[-1]
    return (start + 1, removed) == (len(journal.moves), 1) and not journal.undos[-1].added


def _rules(rules: Rules) -> RulesView:
    farkles = [Choice("Farkle", taps.Farkle())]
    if rules.first_throw_farkle:
        labels = {False: "A farkle on the first throw", True: "A farkle on a later throw"}
        farkles = [Choice(label, taps.Farkle(later=later)) for later, label in labels.items()]
    return RulesView(rules.key, rules.name, rules.dice, farkles)


def _round(game: Game, pad: list[Row]) -> str:
    last = max((row.round or 0 for row in pad), default=0)
    seat = [each.id for each in game.setup.players].index
    seats = [seat(player) for row in pad if row.round == last for player in row.cells]
    begun = seats and (game.standing.over or seat(game.turn.player) > max(seats))
    number, rounds = last + (not begun), game.rules.rounds
    place = f", for {ordinal(game.setup.for_place)} place" * (game.setup.for_place > 1)
    return f"Round {number}" + f" of {rounds}" * (number <= rounds) + place


def question_view(game: Game, pad: list[Row], question: Question) -> QuestionView:
    move, turn = question.move, game.find(question.move)[0]
    throw, number, when = game.throw(move), round_of(pad, move), None
    if number and question.about == "face":
        when = (
            f"{game.setup.name(turn.player)}, round {number}: {spell(throw.faces if throw else ())}"
        )
    elif number and turn is not game.last_ended:
        when = f"Round {number}"
    return QuestionView(
        question.about,
        move,
        question.die,
        throw.faces if throw and question.about != "score" else (),
        when,
        question.text,
        question.why,
        [Choice(each.label, each.tap) for each in question.answers],
        [Choice(each.label, each.tap) for each in question.others],
        question.typed,
    )
