import json

import pytest
from click.testing import CliRunner

from web.cli import farklecam


@pytest.fixture
def odds(tmp_path):
    def odds(totals, *house, rules="greed"):
        words = ["odds", "--rules", rules, "--totals", totals, "--json", "--data", str(tmp_path)]
        words += [word for line in ("target: 1000", *house) for word in ("--house", line)]
        return CliRunner().invoke(farklecam, words, catch_exceptions=False)

    return odds


def test_two_players_wait_once_for_the_exact_solution(odds):
    first, second = odds("500,900"), odds("500, 900")
    assert ("Solving" in first.stderr, second.stderr, second.stdout) == (True, "", first.stdout)
    figures = json.loads(first.stdout)
    assert figures["exact"]
    assert sum(figures["win_chances"]) == pytest.approx(1)
    assert figures["win_chances"][0] < json.loads(odds("900,500").stdout)["win_chances"][0]


def test_more_players_get_an_estimate_in_the_order_of_their_totals(odds):
    figures = json.loads(odds("1000,0,5000,2000", "target: 10000").stdout)
    first, second, third, fourth = figures["win_chances"]
    assert (figures["exact"], second < first < fourth < third) == (False, True)


def test_a_total_at_the_target_has_won_or_begun_the_last_round(odds):
    assert json.loads(odds("500,1000").stdout)["win_chances"] == [0, 1]
    chasing = json.loads(odds("950,1000", rules="boxed").stdout)
    assert (chasing["exact"], 0.9 < chasing["win_chances"][0] < 1) == (True, True)


@pytest.mark.parametrize(
    ("totals", "why"),
    [
        ("500", "2 to 12 players"),
        (",".join("0" * 13), "2 to 12 players"),
        ("6,000,8,000", "Write them like 6000,8000"),
        ("520,0", "multiple of 50"),
        ("-50,0", "not a number of points"),
        ("lots,0", "not a number of points"),
        ("1000,0", "has less than 1,000"),
    ],
)
def test_bad_totals_are_refused_with_the_reason(odds, totals, why):
    done = odds(totals)
    assert (done.exit_code, why in done.stderr) == (2, True)
