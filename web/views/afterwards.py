"""After a game: the race, what it says of the players, and the history."""

from scorekeeper.analysis.records import player_records
from scorekeeper.analysis.review import Review, review
from scorekeeper.analysis.summary import result
from scorekeeper.formats.scorepad import rows as rounds
from scorekeeper.game.game import Game
from scorekeeper.storage.store import Listed
from web.views.turns import Json


def review_view(game: Game) -> Json:
    reviews, rows, players = review(game), rounds(game), []
    for player in game.setup.players:
        race = [0]
        for _, row in rows:
            race.append(row[player.id].total if player.id in row else race[-1])
        its = reviews[player.id]
        players.append(
            {
                "name": player.name,
                "race": race,
                "best_turn": result(game, player.id).best_turn,
                "farkles": result(game, player.id).farkles,
                "lost_to_greed": its.lost_to_greed,
                "springboards": its.springboards if game.rules.springboard else None,
                "luck": _luck(its),
                "nerve": _nerve(its),
                "portrait": its.portrait,
            }
        )
    return {"target": game.rules.target, "players": players}


def history_view(listed: list[Listed]) -> Json:
    games = [
        {
            "id": each.id,
            "started": each.started.isoformat(),
            "deleted": each.deleted,
            "rules": each.summary.rules,
            "winner": each.summary.winner,
            "scores": [(result.name, result.total) for result in each.summary.results],
        }
        for each in listed
    ]
    records = player_records(
        ((each.started, each.summary) for each in listed if not each.deleted), {}
    )
    return {
        "games": games,
        "records": [
            {k: v for k, v in vars(record).items() if k != "history"} for record in records
        ],
    }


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
