"""After a game: the race, the awards, and what it says of the players."""

from msgspec import Struct

from scorekeeper.analysis.awards import Award, awards
from scorekeeper.analysis.review import Review, review
from scorekeeper.analysis.summary import result
from scorekeeper.formats.scorepad import rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import PlayerId
from scorekeeper.rules.words import ordinal
from web import people
from web.looks import Look
from web.settings import Settings
from web.views.standings import average_turn, place


class Portrait(Struct):
    name: str
    look: Look
    race: list[int]  # their total after each round
    best_turn: int
    farkles: int
    lost_to_greed: int
    springboards: int | None
    luck: str | None
    nerve: str | None
    title: str
    sentence: str  # about this player in this game
    total: int
    place: str


class ReviewView(Struct):
    target: int
    by_rounds: bool
    players: list[Portrait]


def review_view(game: Game, settings: Settings) -> ReviewView:
    setup, reviews = game.setup, review(game)
    names = [each.name for each in setup.players]
    looks = dict(zip(reviews, people.looks(names, settings), strict=True))
    earned = {each.player: each for each in reversed(awards(game))}
    players = [
        Portrait(
            name=setup.name(player),
            look=looks[player],
            race=_race(game, player),
            best_turn=result(game, player).best_turn,
            farkles=result(game, player).farkles,
            lost_to_greed=its.lost_to_greed,
            springboards=its.springboards if game.rules.springboard else None,
            luck=_luck(its),
            nerve=_nerve(its),
            title=earned[player].title if player in earned else "",
            sentence=_sentence(game, player, earned.get(player)),
            total=game.standing.totals[player],
            place=ordinal(place(game, player)),
        )
        for player, its in sorted(reviews.items(), key=lambda each: place(game, each[0]))
    ]
    return ReviewView(game.rules.target, bool(game.rules.rounds), players)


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
        race += race[-1:] if number else []
        race[-1] = own[-1].total if own else race[-1]
    return race


def _luck(its: Review) -> str | None:
    if its.luck is None:
        return None
    way = "more" if its.luck > 0 else "less"
    return f"The dice gave {abs(round(its.luck, -1)):,.0f} {way} than usual."


def _nerve(its: Review) -> str | None:
    if its.nerve is None:
        return None
    if not its.rolled_on + its.banked_early:
        return f"Went with the odds all {its.should_bank + its.should_roll} times."
    return (
        f"Rolled on {its.rolled_on} of {its.should_bank} times when the odds said bank, and banked "
        f"{its.banked_early} of {its.should_roll} when they said roll. "
        f"On average that costs {round(its.cost, -1):,.0f}."
    )
