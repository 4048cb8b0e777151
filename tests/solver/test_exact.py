import pytest

from solver.chances import TurnChances, win_chances
from solver.duel import Solution
from solver.exact import duel_of
from solver.library import MOST_FILES, Library
from solver.position import position_of
from tests.scorekeeper.games import played
from tests.solver.playing import solved
from tests.support.brute_force import brute_force

FIVE_DICE = "dice: 5; three ones: 300"  # long turns are rare, so the brute force may stop early


def duel(game):
    return duel_of(position_of(game.standing, game.turn))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "house", "players", "most"),
    [
        ("greed", "target: 300; meld: 200", "Ann, Bob", 300),
        ("greed", "target: 200; meld: 0; springboard from: last throw", "Ann, Bob", 200),
        ("greed", "target: 300; meld: 200; meld for Ann: 100; adjust Ann +150", "Ann, Bob", 300),
        ("farkle", "target: 250; meld: 0; least bank: 150; ending: at once", "Ann, Bob", 250),
        ("basic", "target: 200; least bank: 150; third farkle: 100; adjust A +100", "A, B", 200),
        ("greed", "target: 300; meld: 0; after a set: must roll; four twos: farkle", "A, B", 300),
        ("basic", "target: 100; teams: Ann + Cy, Bob + Di", "Ann, Bob, Cy, Di", 100),
        (
            "basic",
            f"{FIVE_DICE}; target: 100; hot dice: must roll; ending: last round",
            "A, B",
            1500,
        ),
        ("basic", f"{FIVE_DICE}; target: 100; springboard: yes; ending: equal turns", "A, B", 1500),
    ],
)
def test_every_standing_of_a_small_game_agrees_with_brute_force(rules, house, players, most):
    compared = 0
    for standing, truth in brute_force(played(house, rules, players), most):
        turn = TurnChances(standing, standing.open_turn(standing.due), solved)
        if max(standing.totals.values()) < most - 500 or not standing.leader:
            assert turn.by_player(turn.now()) == pytest.approx(truth, abs=1e-4)
            compared += turn.exact
    assert compared >= 8


@pytest.mark.parametrize(
    ("rules", "chance"), [("basic", 0.391743), ("greed", 0.401428), ("farkle", 0.431723)]
)
def test_the_end_of_a_whole_game_agrees_with_a_separate_solver(rules, chance):
    game = played("score 9000; score 9500", rules)
    solution = Solution(duel(game))
    next(share for share in solution.solving() if share > 0.015)  # the highest totals come first
    assert win_chances(game, lambda _: solution).of[1] == pytest.approx(chance, abs=1e-4)


@pytest.mark.parametrize(
    "house", ["finish: exactly", "rounds: 3", "all alike: wins", "ending: until unbeaten"]
)
def test_a_rule_that_is_not_modelled_makes_it_an_estimate(house):
    assert not win_chances(played(f"target: 500; {house}", "basic"), solved).exact


def test_a_solution_is_kept_on_disk_and_a_damaged_one_is_not_used(tmp_path):
    library, game = Library(tmp_path), played("target: 500")
    assert library.load(duel(game)) is None
    library.save(solved(duel(game)))
    assert win_chances(game, library.load) == win_chances(game, solved)
    (file,) = library.folder.iterdir()
    whole = file.read_bytes()
    flipped = (whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in range(0, 400, 3))
    for damaged in b"", whole[:-40], b"text" * 9, *flipped:
        file.write_bytes(damaged)
        assert library.load(duel(game)) is None


def test_only_a_few_solutions_are_kept(tmp_path):
    library = Library(tmp_path)
    for units in range(1, MOST_FILES + 3):
        library.save(solved(duel(played(f"target: {50 * units}", "basic"))))
    assert len(list(library.folder.iterdir())) == MOST_FILES
