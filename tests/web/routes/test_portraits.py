"""Each number in each sentence of a review, worked out again from the moves alone."""

import re
from collections import Counter
from functools import cache
from itertools import groupby, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.game.moves import Bank, Farkle, Springboard, Throw, Total
from scorekeeper.rules.rule_sets import FARKLE, GREED
from scorekeeper.rules.scoring import legal_keeps
from tests.scorekeeper.games import played
from tests.support.scripted import at_points, played_by, with_dice
from web.settings import Settings
from web.views.afterwards import review_view

NAMES = "Ann", "Bob", "Cy"
TOP = 12_000  # a stake from which the plain solver below always banks, if it may


@cache
def kinds(rules, dice):
    found = Counter()
    for faces, count in Counter(map(tuple, map(sorted, product(range(1, 7), repeat=dice)))).items():
        keeps = sorted((len(e.faces), e.points) for e in legal_keeps(rules, faces))
        found[tuple(dict(keeps).items())] += count / 6**dice
    return found


@cache
def before_throw(rules, least, dice, stake):
    if stake > TOP:
        return stake
    return sum(p * after_throw(rules, least, dice, stake, e) for e, p in kinds(rules, dice).items())


def after_throw(rules, least, dice, stake, keeps):
    worths = [0]
    for size, points in keeps:
        worths.append(before_throw(rules, least, dice - size or 6, stake + points))
        if stake + points >= least and not (size == dice and rules.must_roll_hot_dice):
            worths.append(stake + points)
    return max(worths)


def ledger(game):
    """A plain record of each turn, for players who always keep the best."""
    rules, totals, offer, rows = game.rules, Counter(), None, []
    for (_, player), moves in groupby(game.moves, lambda move: (move.turn, move.player)):
        least = 0 if totals[player] else rules.meld
        row = Counter(player=player, gap=max(totals.values(), default=0) - totals[player])
        stake, dice, could, left = 0, 6, 0, None
        for action in (move.action for move in moves):
            if isinstance(action, Springboard):
                (stake, dice), row["sprung"] = offer, 1
            elif isinstance(action, Throw):
                row["offered"] = bool(offer and not least and offer[1] < 6)
                keeps = legal_keeps(rules, action.faces)
                sizes = [(len(each.faces), each.points) for each in keeps]
                row["luck"] += after_throw(rules, least, dice, stake, sizes)
                row["luck"] -= before_throw(rules, least, dice, stake)
                if could:
                    row["rolled"] += 1
                    row["risked"] = could
                size, points = sizes[0] if keeps else (0, 0)
                row["farkled"], row["hot"] = not keeps, row["hot"] + (size == dice)
                stake, dice = stake + points, dice - size or 6
                forced = dice == 6 and rules.must_roll_hot_dice
                could = stake * (bool(keeps) and stake >= least and not forced)
                row["could"] += bool(could)
            elif isinstance(action, Bank):
                row["banked"], left = stake, (stake, dice)
            elif isinstance(action, Total):
                row["banked"] = action.points
            elif isinstance(action, Farkle):
                row["farkled"] = 1
        totals[player] += row["banked"]
        offer = left if rules.springboard else None
        rows.append(row)
    return rows


def truths(every, player):
    """For each kind of phrase, the numbers that it must hold."""

    def total(key, some=None):
        return sum(row[key] for row in (rows if some is None else some))

    def usual(some):
        banks = sorted(row["banked"] for row in some if row["banked"] and not row["sprung"])
        return banks[(len(banks) - 1) // 2] if banks else None

    rows = [row for row in every if row["player"] == player]
    behind, others = ([e for e in rows if (e["gap"] >= 1000) == its] for its in (True, False))
    stops = sorted(row["banked"] for row in rows if row["banked"] and not row["sprung"])
    runs = [len(list(run)) for banked, run in groupby(bool(e["banked"]) for e in rows) if banked]
    luck = pytest.approx(abs(total("luck")), abs=150)
    return {
        r"usually stops at about (#)": [usual(rows)],
        r"banked (?:only )?(#) and (#)": stops,
        r"banked only (#)": stops,
        r"banked (#) without": stops,
        r"took (#) of (#) springboards?": [
            sum(row["sprung"] and row["offered"] for row in rows),
            total("offered"),
        ],
        r"rolled on (#) times? in (#) chances?": [total("rolled"), total("could")],
        r"lost (#) that way": [total("risked", [row for row in rows if row["farkled"]])],
        r"rolled on (#) of (#) times when 1,000 or more behind, against (#) of (#)": [
            total(key, some) for some in (behind, others) for key in ("rolled", "could")
        ],
        r"stopped at about (#) when 1,000 or more behind, against (#)": [
            usual(behind),
            usual(others),
        ],
        r"farkled in (#) of (#) turns?": [total("farkled"), len(rows)],
        r"about (#) more than": [luck] * (total("luck") > 0),
        r"about (#) less than": [luck] * (total("luck") < 0),
        r"banked (#) in one turn": [max(row["banked"] for row in rows)],
        r"hot dice (#) times": [total("hot")],
        r"banked (#) turns in a row": [max(runs, default=0)],
        r"first to score, with (#)": [next(e["banked"] for e in every if e["banked"])],
        r"through (#) farkles": [total("farkled")],
        r"tried for (#) turns without scoring": [len(rows) * (not total("banked"))],
        r"averaged (#) a turn": [round(total("banked") / len(rows))],
    }


def check_award(game, player, sentence):
    """These two name one moment of the game, which must have happened."""
    numbers = [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*\d|\d", sentence)]
    if "risked" in sentence:
        moments = [
            [stake, len(then.throw.faces), bool(then.keeps)]
            for turn in game.turns
            for (_, stake), then in zip(turn.stakes, turn.throws[1:], strict=False)
            if turn.player == player
        ]
        assert [*numbers, "and scored" in sentence] in moments
    else:
        gaps = [
            max(e.totals.values()) - e.totals[player]
            for e in (*game.standings_before, game.standing)
        ]
        assert [*numbers, 0][1] in gaps[gaps.index(numbers[0]) :]
        assert "won" not in sentence or player in game.standing.winners


@pytest.mark.slow
@settings(max_examples=30, deadline=None)
@given(st.sampled_from([GREED, FARKLE]), st.integers(0, 10**6), st.booleans())
def test_every_number_in_a_portrait_is_true(rules, seed, typed):
    chance = Random(seed)
    ways = [*map(at_points, (300, 500, 900, 2000)), *map(with_dice, (1, 3))]
    start = played(f"target: {chance.choice([2000, 8000])}", rules.key, ", ".join(NAMES))
    game = played_by(start, chance.choices(ways, k=3), chance, typed)
    rows, review = ledger(game), review_view(game, [], Settings())
    lucks = {
        e.id: sum(row["luck"] for row in rows if row["player"] == e.id) for e in review.players
    }
    for portrait in (each for each in review.players if each.story):
        sentences = [*portrait.story, portrait.sentence]
        if re.search(" (risked|was [0-9,]+ behind)", portrait.sentence):
            check_award(game, portrait.id, sentences.pop())
        text = " ".join(sentences).replace("none", "0")
        for phrase, numbers in truths(rows, portrait.id).items():
            if found := re.search(phrase.replace("#", r"\d+(?:,\d{3})*"), text):
                assert [int(each.replace(",", "")) for each in found.groups()] == numbers, found
                text = text.replace(found[0], "")
        assert not re.search(r"\d", text), text
        for word, extreme in ("best", max), ("worst", min):
            if f"the {word} dice" in text:
                assert lucks[portrait.id] == pytest.approx(extreme(lucks.values()), abs=150)


def test_a_player_who_gambles_only_when_behind_is_said_to():
    def moody(turn):
        return turn.points >= (1500 if turn.terms.total < 4000 else 300)

    start = played("target: 12000; adjust Bob +5000", "basic")
    game = played_by(start, [moody, lambda turn: turn.points > 3000], Random(2))
    ann = next(each for each in review_view(game, [], Settings()).players if each.name == "Ann")
    assert "Being behind makes Ann bolder." in " ".join(ann.story)


def test_a_players_page_says_whom_they_beat_and_how_they_have_changed(server, host):
    for seed in range(10):
        ann = at_points(300 if seed < 5 else 900)
        game = played_by(played("target: 5000", "basic"), [ann, at_points(5000)], Random(seed))
        server.table.start(game)
    wins = host.ask("/api/games").json["records"][0]["wins"]
    while (page := host.ask("/api/player?name=Ann").json)["waiting"]:
        pass
    assert page["rivals"] == [
        f"Ann usually beats Bob, and finished ahead in {wins} of their 10 games."
    ]
    assert "Ann has grown bolder, and in the last 5 games" in " ".join(page["story"])
