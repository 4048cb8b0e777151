"""After a game: the race, the chances, the awards, and what it says of the players."""

from collections import Counter

from msgspec import Struct

from scorekeeper.analysis.awards import Award, awards
from scorekeeper.analysis.summary import lost_to_greed, result
from scorekeeper.formats.scorepad import round_of, rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.rules.words import ordinal
from solver.review import Account, Form, Nerve, account, course, turning_points
from solver.weighing import WeighedTurn
from web import people
from web.looks import Look
from web.settings import Settings
from web.views.standings import average_turn, place
from web.views.turning_points import TurningPointView, in_words

MINUS = "\u2212"


class Portrait(Struct):
    name: str
    look: Look
    race: list[int]  # their total after each round
    chances: list[float | None]  # in a hundred, before each turn and at the end
    best_turn: int
    farkles: int
    lost_to_greed: int
    springboards: int | None
    account: list[tuple[str, str]]  # how their chance got to the result
    luck: str | None
    nerve: str | None
    title: str
    sentence: str  # about this player in this game
    total: int
    place: str
    team: str  # or their own name


class ReviewView(Struct):
    target: int
    by_rounds: bool
    players: list[Portrait]
    rounds: list[int | None]  # of each turn that has chances
    exact: bool
    turning_points: list[TurningPointView]


def review_view(game: Game, turns: list[WeighedTurn], settings: Settings) -> ReviewView:
    setup, looks, pad = game.setup, people.seat_looks(game.setup, settings), rows(game)
    earned = {each.player: each for each in reversed(awards(game))}
    chances = course(game, turns)
    forms = {e: Form.of(each for each in turns if each.turn.player == e) for e in looks}
    sprung = Counter(turn.player for turn in game.turns if turn.played_out and turn.sprung)
    told = any(each.whole for each in turns)
    players = [
        Portrait(
            name=setup.name(player),
            look=looks[player],
            race=_race(game, player),
            chances=[round(100 * each[player], 1) if player in each else None for each in chances],
            best_turn=result(game, player).best_turn,
            farkles=result(game, player).farkles,
            lost_to_greed=lost_to_greed(game, player),
            springboards=sprung[player] if game.rules.springboard else None,
            account=_account(account(game, turns, player)) if told else [],
            luck=_luck(forms[player]),
            nerve=_nerve(forms[player].nerve),
            title=earned[player].title if player in earned else "",
            sentence=_sentence(game, player, earned.get(player)),
            total=game.standing.totals[player],
            place=ordinal(place(game, player)),
            team=setup.side_name(player),
        )
        for player in sorted(looks, key=lambda each: place(game, each))
    ]
    moves = [each.turn.moves[0].id for each in turns]
    rounds = [round_of(pad, move) for move in moves]
    points = [
        TurningPointView(
            moves[at], at + 1, looks[turns[at].turn.player], rounds[at], in_words(game, e)
        )
        for e in turning_points(game, turns)
        for at in [moves.index(e.weighed.turn.moves[0].id)]
    ]
    exact = all(each.exact for each in turns)
    return ReviewView(game.rules.target, bool(game.rules.rounds), players, rounds, exact, points)


def _sentence(game: Game, player: PlayerId, award: Award | None) -> str:
    name, its = game.setup.name(player), result(game, player)
    if award:
        return f"{name} {award.reason[0].lower()}{award.reason[1:]}."
    if its.banked:
        average = average_turn(game, player)
        return f"{name} averaged {average:,} a turn, with a best of {its.best_turn:,}."
    return f"{name} finished on {its.total:,}." if its.took_a_turn else f"{name} had no turn."


def _race(game: Game, player: PlayerId) -> list[int]:
    race = [0]
    for number, cells in rows(game):
        own = [cell for each, cell in cells.items() if each in game.setup.side(player)]
        race += race[-1:] * ((number or 0) >= len(race))
        race[-1] = own[-1].total if own else race[-1]
    return race


def _account(its: Account) -> list[tuple[str, str]]:
    """An account as labelled percentages. Luck takes up the rounding, so that they add up."""
    start, _, nerve, slips, unseen = (round(100 * each) for each in its)
    result = round(100 * sum(its))
    luck = result - start - nerve - slips - unseen
    parts = {"Luck": luck, "Nerve": nerve, "Rivals' slips": slips}
    parts |= {"Not seen": unseen} if unseen else {}
    signed = [(name, _signed(points)) for name, points in parts.items()]
    return [("To win", f"{start}%"), *signed, ("Result", f"{result}%")]


def _luck(form: Form) -> str | None:
    if form.luck is None:
        return None
    return f"Their own throws brought {_signed(round(100 * form.luck))} of luck."


def _nerve(nerve: Nerve) -> str | None:
    if nerve.style is None:
        return "Too few decisions to tell their nerve." if nerve.decisions else None
    if not nerve.rolled_on + nerve.banked_early:
        return f"Went with the odds all {nerve.decisions} times."
    return (
        f"Rolled on {nerve.rolled_on} of {nerve.should_bank} times when the odds said bank, and "
        f"banked {nerve.banked_early} of {nerve.should_roll} when they said roll."
    )


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", MINUS) if points else "0"
