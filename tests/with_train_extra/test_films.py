"""Acting a sheet out needs the `train` extra, so these run only when their folder is named."""

import pytest

from benchmarks.simulated_games import true_sheet
from training.films.film import Film
from training.films.habits import HABITS
from training.films.scene import CALM
from training.films.script import read_script


def film(seed, throws=8, **overrides):
    return Film(true_sheet(seed, throws), seed, **overrides)


@pytest.mark.parametrize("rethrow", ["alone", "all"])
@pytest.mark.parametrize("seed", range(3))
def test_the_tumbles_that_count_are_the_sheet_whatever_else_is_done(seed, rethrow):
    made = film(seed, rate=10, rethrow=rethrow, **dict.fromkeys(HABITS, 0.25))
    _, script = read_script(made.sheet)
    for number, throw in enumerate(script):
        rests = [each for each in made.rests if (each.role, each.throw) == ("counts", number)]
        assert sorted(each.face for each in rests) == sorted(throw.faces)
        assert {each.lie for each in rests} == {"flat"}


@pytest.mark.parametrize("misthrow", ["cocked", "stacked"])
@pytest.mark.parametrize(("rethrow", "void"), [("alone", 1), ("all", 6)])
def test_a_misthrow_voids_one_die_or_all_by_the_familys_custom(misthrow, rethrow, void):
    rests = film(1, 1, **CALM, rethrow=rethrow, **{misthrow: 1}).rests
    lies = [each.lie for each in rests if each.role == "void"]
    assert (len(lies), lies.count(misthrow)) == (void, 1)
