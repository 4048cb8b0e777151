import pytest

from scorekeeper import Refused
from scorekeeper.referee.asking.questions import questions
from tests.scorekeeper.games import photos, played, scores


def at_stake(game):
    return game.result["to_play"], game.turn.points


@pytest.mark.parametrize("second", ["441", "111441", "414111"])
def test_a_photo_may_show_the_kept_dice_too(second):
    game = photos(played(), "111236", second)
    assert (at_stake(game), scores(game)) == (("Ann", 1100), [0, 0])


@pytest.mark.parametrize("third", ["53", "153", "111153"])
def test_it_may_show_the_last_keep_or_all_of_them(third):
    assert at_stake(photos(played(), "111236", "441", third)) == ("Ann", 1150)


def test_six_dice_without_the_kept_ones_are_the_next_players():
    game = photos(played(), "111236", "523466")
    assert (at_stake(game), scores(game), questions(game)) == (("Bob", 50), [1000, 0], [])


def test_six_dice_that_may_be_either_are_asked_about():
    game = photos(played("score 500; score 500"), "444236", "444523")
    (question,) = questions(game)
    assert [each.label for each in question.answers] == ["Ann", "Bob"]


@pytest.mark.parametrize("each", [["111236"] * 2, ["223466"] * 2, ["111236", "111441", "144111"]])
def test_the_same_dice_again_are_refused(each):
    with pytest.raises(Refused, match="on the scorepad already"):
        photos(played(), *each)
