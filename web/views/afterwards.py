"""After a game: a portrait of each player, the chances of winning, and the turning points."""

from msgspec import Struct

from scorekeeper.analysis.summary import result
from scorekeeper.formats.scorepad import round_of, rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.rules.words import ordinal
from solver.review.awards import Award, awards
from solver.review.form import Form, Forms
from solver.review.turning_points import Swing, course, turning_points
from web import seats
from web.looks import Look
from web.settings import Settings
from web.views import portraits
from web.views.standings import average_turn, place
from web.views.turning_points import TurningPointView, in_words


class Portrait(Struct):
    id: PlayerId
    name: str
    look: Look
    team: str  # or their own name
    total: int
    place: str
    title: str  # of their award
    sentence: str  # about that
    character: str | None
    daring: float | None  # their place on the family's line, from 0 to 1
    story: list[str]
    chances: list[float | None]  # in a hundred, before each turn and at the end


class ReviewView(Struct):
    players: list[Portrait]  # in order of place
    rounds: list[int | None]  # of each turn that has chances
    exact: bool
    turning_points: list[TurningPointView]


def review_view(game: Game, turns: list[Swing], settings: Settings) -> ReviewView:
    setup, looks, pad = game.setup, seats.seat_looks(game.setup, settings.people), rows(game)
    earned = {each.player: each for each in reversed(awards(game))}
    forms, chances = {each: Forms.of(game, each) for each in looks}, course(game, turns)
    table = [each.whole for each in forms.values()]
    players = [
        Portrait(
            id=player,
            name=setup.name(player),
            look=looks[player],
            team=setup.side_name(player),
            total=game.standing.totals[player],
            place=ordinal(place(game, player)),
            title=earned[player].title if player in earned else "",
            sentence=_sentence(game, player, earned.get(player)),
            character=portraits.character(forms[player].whole),
            daring=portraits.place_on_line(forms[player].whole),
            story=_story(setup.name(player), forms[player], table),
            chances=[round(100 * each[player], 1) if player in each else None for each in chances],
        )
        for player in sorted(looks, key=lambda each: place(game, each))
    ]
    moves = [each.turn.moves[0].id for each in turns]
    rounds = [round_of(pad, move) for move in moves]
    points = [
        TurningPointView(
            moves[at], at + 1, looks[turns[at].turn.player], rounds[at], in_words(game, turns[at])
        )
        for at in turning_points(turns)
    ]
    return ReviewView(players, rounds, all(each.exact for each in turns), points)


def _story(name: str, forms: Forms, table: list[Form]) -> list[str]:
    if not forms.whole.turns:
        return []
    return [*portraits.habits(name, forms), portraits.luck(name, forms.whole, table)]


def _sentence(game: Game, player: PlayerId, award: Award | None) -> str:
    name, average = game.setup.name(player), average_turn(game, player)
    if award:
        return f"{name} {award.reason[0].lower()}{award.reason[1:]}."
    if average:
        return f"{name} averaged {average:,} a turn."
    its = result(game, player)
    return f"{name} finished on {its.total:,}." if its.took_a_turn else f"{name} had no turn."
