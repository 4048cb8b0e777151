"""How to play, the help, the demo, and dice that are still being typed."""

import re

import pytest

from scorekeeper.rules.rule_sets import RULE_SETS
from scorekeeper.rules.scoring import legal_keeps
from tests.scorekeeper.games import played


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_dice_that_show_a_score_do_score_that(host, key):
    how = host.ask("/api/how-to-play", {"rules": key}).json
    for label, faces, worth in how["scores"]:
        points = [each.points for each in legal_keeps(RULE_SETS[key], faces)]
        assert points and (not worth.replace(",", "").isdigit() or f"{points[0]:,}" == worth), label
    assert "Ann keeps the three 4s for 400" in how["example"][0]["words"]


def test_the_example_follows_the_house_rules(host):
    how = host.ask("/api/how-to-play", {"rules": "greed", "house": {"meld": "750"}}).json
    assert "She needs 750 before she may bank" in how["example"][1]["words"]


def test_every_link_in_the_help_leads_to_a_heading_of_the_help(host):
    links, pages = {("first-evening.md", "")}, {}
    while unread := {name for name, _ in links} - set(pages):
        for name in unread:
            answer = host.ask(f"/help/{name}")
            assert answer.status == 200, name
            pages[name] = answer.content.decode()
            found = re.findall(r'<a href="([\w.-]*)#?([\w-]*)"', pages[name])
            links |= {(page or name, anchor) for page, anchor in found}
    assert [e for e in links if e[1] and f'id="{e[1]}"' not in pages[e[0]]] == []
    pictures = re.findall(r'<img src="([^"]+)"', pages["first-evening.md"])
    assert {host.ask(f"/help/{each}").status for each in pictures} == {200}
    assert (len(pages) > 3, host.ask("/help/nothing.md").status) == (True, 404)


def test_the_demo_leaves_the_familys_games_and_camera_as_they_were(server, host):
    server.table.start(played("score 500"))
    assert "being played" in host.ask("/api/host/replay-demo", {}).json["error"]
    own = host.tap("end").json["game"]["id"]
    host.ask("/api/host/replay-demo", {})
    assert host.game["narration"].startswith("Ann throws")
    host.ask("/api/host/leave-demo", {})
    assert (host.game["id"], server.watcher.cameras.kind) == (own, "none")
    assert [each["id"] for each in host.ask("/api/games").json["games"]] == [own]


def test_a_draft_is_scored_and_coached_but_not_stored(host):
    revision = host.start()["revision"]
    host.ask("/api/profile", {"name": "Ann", "coached": True})
    turn = host.ask("/api/draft", {"faces": [1, 1, 1]}).json["turn"]
    assert (turn["bank_label"], turn["dice"], bool(turn["advice"])) == ("Bank 1,000", 3, True)
    assert host.ask("/api/draft", {"faces": [2, 3]}).json == {"turn": None}
    assert [host.ask("/api/draft", {"faces": e}).status for e in ([], [7], [1] * 7)] == [400] * 3
    assert host.game["revision"] == revision


def test_nothing_gives_a_childs_throw_away_before_check(host):
    host.start()
    host.ask("/api/profile", {"name": "Ann", "coached": True, "counts_first": True})
    shown = [host.ask("/api/draft", {"faces": [6, 6, 6]})]
    shown.append(host.tap("throw", faces=[6, 6, 6, 2, 3, 4]))
    sheet = f"/api/games/{host.game['id']}/turns/{host.game['turn']['move']}"
    shown.append(host.ask(sheet))
    assert not any(re.search(rb"\b600\b", each.content) for each in shown)
    host.ask("/api/check", {"move": host.game["turn"]["to_check"]})
    assert host.ask(sheet).json["outcome"] == "600 at stake"
