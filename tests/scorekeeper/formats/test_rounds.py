from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.scorepad import round_of, rows
from tests.scorekeeper.games import played, tap
from web.views.scorepad import row_views

NAMES = "Ann", "Bob", "Cy", "Di", "Ed"
TURN = "roll 111234; roll 156; bank;"


def marks(game):
    return [(n, {player: cell.mark for player, cell in cells.items()}) for n, cells in rows(game)]


def test_a_turn_that_is_given_away_stays_in_its_round():
    game = played("score 500; score 600; score 700;" * 2, players="Ann, Bob, Cy")
    given_away = tap(game, "give turn", move=game.moves[0].id, player=3)
    assert marks(given_away) == [
        (1, {3: "500", 2: "600"}),
        (1, {3: "700"}),
        (2, {1: "500", 2: "600", 3: "700"}),
    ]
    assert [list(row.gaps) for row in row_views(given_away, rows(given_away), [])] == [[1], [], []]


def test_two_players_turns_can_be_swapped():
    game = played("score 500; score 600;" * 3)
    for move, player in zip(game.moves[2:4], (2, 1), strict=True):
        game = tap(game, "give turn", move=move.id, player=player)
    assert marks(game)[1:] == [(2, {2: "500", 1: "600"}), (3, {1: "500", 2: "600"})]


@given(st.integers(2, 5), st.data())
def test_moving_or_splitting_an_old_turn_renumbers_no_round(count, data):
    game = played(TURN * 3 * count, players=", ".join(NAMES[:count]))
    turn = data.draw(st.sampled_from(game.turns[:-1]))
    do, throw = data.draw(st.sampled_from([("give turn", 0), ("hand over", 1)]))
    player = data.draw(st.integers(1, count))
    edited = tap(game, do, move=turn.throws[throw].move.id, player=player)
    was, now = rows(game), rows(edited)
    for each in (other.throws[0].move.id for other in game.turns):
        assert round_of(now, each) == round_of(was, each)
    assert sum(len(row.gaps) for row in row_views(edited, now, [])) <= 1
