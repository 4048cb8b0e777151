from datetime import date, datetime

import pytest

from scorekeeper.analysis.records import Period, night_of, player_records
from scorekeeper.analysis.summary import summarise
from tests.scorekeeper.games import played


def summary(game):
    return summarise(game, {each.id: each.name.casefold() for each in game.setup.players})


def records(*games, merged=None):
    nights = ((date(2026, 1, day), summary(game)) for day, game in enumerate(games, 1))
    return {record.name: record for record in player_records(nights, merged or {})}


def test_wins_streaks_and_averages_add_up():
    ann, bob = "score 900; score 500; farkle; end", "farkle; score 500; end"
    found = records(
        played(ann), played(ann), played(bob), played(ann), played("score 1500; farkle")
    )
    assert [(e.wins, e.games, e.streak, e.best_streak) for e in found.values()] == [
        (3, 4, 1, 2),
        (1, 4, 0, 1),
    ]
    assert (found["Ann"].average_turn, found["Ann"].best_turn) == (525, 1500)


@pytest.mark.parametrize(
    ("moves", "players", "wins"),
    [
        ("score 10000", "A", {}),
        ("score 500; end", "A, B", {}),
        ("adjust A +10000", "A, B", {}),
        ("teams: A + B; score 500; score 9500", "A, B", {}),
        ("score 500; score 9500; end", "Ann, Mum", {}),
        ("score 500; farkle; end", "A, B, C", {"A": 1, "B": 0}),
        ("six ones: wins; roll 111111", "A, B", {"A": 1}),
    ],
)
def test_a_game_counts_if_it_had_a_rival_and_for_those_who_took_a_turn(moves, players, wins):
    found = records(played(moves, players=players), merged={"mum": "Ann"})
    assert {name: each.wins for name, each in found.items()} == wins
    assert all(each.games == 1 for each in found.values())


def test_merged_names_and_other_capitals_are_one_person():
    games = (played("score 10000", players=f"{name}, Bob") for name in ("Mum", "ann", "Ann"))
    assert records(*games, merged={"mum": "Ann"})["Ann"].wins == 3


def test_a_team_wins_together_and_each_keeps_their_own_turns():
    found = records(played("teams: A + C; score 900; score 500; score 50; end", players="A, B, C"))
    assert [(e.name, e.wins, e.banked) for e in found.values()][:2] == [
        ("A", 1, 900),
        ("C", 1, 50),
    ]


@pytest.mark.parametrize(
    ("today", "first"), [((2027, 2, 28), (2026, 12, 1)), ((2027, 3, 1), (2027, 3, 1))]
)
def test_seasons_run_over_the_new_year(today, first):
    assert Period.SEASON.first_night(date(*today)) == date(*first)


def test_a_game_after_midnight_belongs_to_the_evening():
    assert night_of(datetime(2026, 12, 27, 0, 30)) == date(2026, 12, 26)
