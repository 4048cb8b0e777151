"""A tap is a fact, a question is about one fact, and a score is announced once."""

from functools import cache
from itertools import groupby
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.alignment import paired_turns, turns_of, wrong_turns
from scorekeeper import Refused
from scorekeeper.edits.taps import Tap
from scorekeeper.game.game import Game
from scorekeeper.game.turn import Ending
from scorekeeper.referee.questions import FACE, WHO, questions, score_answer
from scorekeeper.referee.referee import Referee
from scorekeeper.referee.ruling import MOST_OPEN_TURNS
from tests.scorekeeper.games import played, scores, story, throw_id
from tests.scorekeeper.referee.simulated_family import Family
from tests.scorekeeper.referee.test_whose_throw import ANN, BOB, CY, seated, three_ones, turn
from tests.scorekeeper.referee.watched_table import (
    WatchedTable,
    at_stake,
    odds,
    throw_and_clear,
    thrown,
)

TWO_OR_FIVE = {1: {"faces": odds(2, 0.6, other=5), "doubt": "unclear"}}
few = settings(max_examples=settings.default.max_examples // 16)


def place_of(table, face):
    return table.game.throw(throw_id(table.game)).faces.index(face)


@pytest.mark.parametrize(
    "aside",
    [
        None,
        Tap("rename", player=2, name="Rob"),
        Tap("adjust", player=2, points=50),
        Tap("join", name="Cy"),
        Tap("total", move=1, points=550),
    ],
    ids=lambda tap: tap and tap.do,
)
def test_a_doubtful_die_is_mended_by_the_next_throw_whatever_else_is_tapped(table, aside):
    ids = table.throw("123446", doubts=TWO_OR_FIVE)
    if aside:
        table.referee.tap(aside)
    table.take(ids[2:])
    table.throw("1346", then=12)
    assert (at_stake(table), table.ever_asked) == (("Ann", 250), {})


def test_a_corrected_die_is_followed_with_its_new_face(table):
    ids = table.throw("123446")
    table.tap("correct", move=throw_id(table.game), die=place_of(table, 2), face=5)
    assert [e.face for e in table.referee.beam[0].thrown if e.rest == ids[1]] == [5]


def test_a_press_of_bank_leaves_the_doubt_about_the_turn_to_be_asked(table):
    table.throw("123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    assert (table.asked, table.answers) == (["What did Ann score?"], ["100", "150"])
    table.answer("150")
    assert (thrown(table), scores(table.game), table.asked) == (["134456"], [650, 500], [])


def test_a_score_that_no_hypothesis_has_is_written_in(table):
    table.throw("123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    table.referee.tap(score_answer(table.questions[0].move, 3050).tap)
    table.clear()
    table.throw("523466")
    assert (scores(table.game), at_stake(table), table.asked) == ([3550, 500], ("Bob", 50), [])


def test_undo_takes_an_answer_back_and_brings_its_question(table):
    table.throw("123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    before = table.game
    table.answer("150")
    table.referee.take(before)
    table.clear()
    table.throw("523466")
    assert (scores(table.game), table.answers) == ([600, 500], ["100", "150"])
    table.answer("100")
    assert (scores(table.game), table.asked) == ([600, 500], [])


def test_a_score_picks_the_version_and_teaches_whose_arm_it_was():
    table = seated(ANN, ANN, CY)
    left = three_ones(table, ANN)
    move = throw_id(table.game)
    table.take(left)
    table.throw("523")
    assert at_stake(table) == ("Ann", 1050)
    table.referee.tap(score_answer(move, 1000).tap)
    assert (scores(table.game)[0], at_stake(table)) == (1500, ("Bob", 1050))
    assert table.referee.beam[0].position.throwers[throw_id(table.game)] == 2


def test_a_turn_in_question_stays_open_but_only_so_long(table):
    throw_and_clear(table, "123446", doubts=TWO_OR_FIVE)
    table.tap("bank")
    for _ in range(MOST_OPEN_TURNS - 1):
        throw_and_clear(table, "223466")
    assert thrown(table)[0] == "123446"
    assert "134456" in [
        "".join(sorted(map(str, e.throw.faces)))
        for e in table.referee.tried(table.questions[0].answers[1].tap).turns[2].throws
    ]
    for _ in range(3):
        throw_and_clear(table, "223466")
    assert len(table.referee.beam[0].game.turns) <= MOST_OPEN_TURNS
    table.answer("150")
    assert (scores(table.game), table.asked) == ([650, 500], [])


def test_a_lone_die_that_may_have_lost_the_turn_is_asked_about(table):
    *kept, last = table.throw("111553")
    table.set_aside(kept)
    table.take([last])
    table.take(table.put("3", came=(0.05, 0.25, 0.4, 0.26, 0.02, 0.02), then=1.5))
    table.clear()
    table.throw("523466", then=10)
    assert scores(table.game) == [900, 500]
    assert (table.asked, table.answers[0]) == (["What did Ann score?"], "Farkle")


def test_an_unsure_die_is_asked_about_before_its_turn_is_called_a_farkle(table):
    hardly = {0: {"faces": odds(2, 0.93), "doubt": "unclear"}}
    table.throw("223466", doubts=hardly, then=3)
    assert (at_stake(table), table.asked) == (("Ann", 0), [FACE])


def test_a_cocked_die_is_waited_for_and_its_question_goes_when_it_is_thrown_again(table):
    cocked = {0: {"faces": odds(2, 0.75), "doubt": "cocked"}}
    die, *_ = table.throw("223466", doubts=cocked, then=5)
    assert (at_stake(table), table.asked) == (("Ann", 0), [])
    table.wait(8)
    assert table.asked == [FACE]
    table.take([die])
    table.throw("4", then=12)
    assert (thrown(table), at_stake(table), table.asked) == (["234466"], ("Bob", 0), [])


def test_a_seat_that_play_passed_over_is_asked_for_its_score():
    table = seated(ANN, BOB, CY)
    turn(table, BOB, "223466")
    turn(table, CY, "111234")
    while table.asked[:1] == [WHO]:
        table.answer("Bob")
    table.wait(10)
    assert (table.asked, table.answers) == (["What did Ann score?"], ["Farkle", "Ann had no turn"])
    table.tap("add turn", move=table.questions[0].move, player=1, points=300)
    assert (scores(table.game), at_stake(table), table.asked) == ([800, 500, 500], ("Cy", 1000), [])


def test_dice_are_shown_at_once_and_a_farkle_only_when_it_will_stand(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=0)
    assert (sorted(table.referee.outlook.landed[1]), at_stake(table)) == (
        [2, 3, 4, 6],
        ("Ann", 150),
    )
    table.wait(1)
    table.put("5", then=3)
    assert (at_stake(table), table.said, table.referee.outlook.landed) == (("Ann", 150), [], None)


def test_a_press_of_farkle_takes_in_the_dice_that_were_waiting(table):
    throw_and_clear(table, "152366")
    table.throw("2346", then=0.5)
    table.tap("farkle")
    table.wait(10)
    assert (at_stake(table), table.game.turn.begun) == (("Bob", 0), False)


@pytest.mark.parametrize(
    ("do", "given", "then"),
    [
        ("throw", {"faces": (5, 2, 3)}, ([1500, 500, 500], ("Rob", 1050))),
        ("total", {"points": 300}, ([1500, 800, 500], ("Cy", 0))),
        ("correct", {}, ([1550, 500, 500], ("Rob", 0))),
    ],
)
def test_play_goes_on_by_hand_from_a_bank_that_the_camera_saw(do, given, then):
    table = seated(ANN, BOB, CY)
    left = three_ones(table, ANN)
    table.seat = BOB
    table.take(left, then=5)
    assert scores(table.game)[0] == 1500
    table.tap("rename", player=2, name="Rob")
    if do == "correct":
        given = {"move": throw_id(table.game), "die": place_of(table, 2), "face": 5}
    table.tap(do, **given)
    table.wait(5)
    assert (scores(table.game), at_stake(table)) == then
    assert (table.game.flaws, table.asked) == (0, [])


def test_read_now_enters_a_second_throw_that_was_undone(table):
    ids = table.throw("111234")
    table.take(ids[3:])
    before = table.game
    table.throw("123")
    table.referee.take(before)
    table.referee.read_now()
    assert (thrown(table), at_stake(table)) == (["111234", "123"], ("Ann", 400))
    with pytest.raises(Refused, match="on the scorepad already"):
        table.referee.read_now()


@pytest.mark.parametrize("lying", ["111123", "123"])
def test_read_now_enters_dice_that_landed_in_a_pause_whatever_their_faces(table, lying):
    table.throw("111234")
    table.gap(10, "pause", now=lying)
    table.referee.read_now()
    assert (thrown(table), at_stake(table)) == (["111234", "123"], ("Ann", 400))


@cache
def family(seed):
    """One with every mishap, and with arms that tell little."""
    family = Family(
        seed, ("greed", "farkle")[seed % 2], "meld: 0; target: 20000", seats=(0, 25, 50)
    )
    for _ in range(8):
        family.play_turn()
    family.table.wait(12)
    return family


def refereed(played, tapping):
    """The game, if `tapping` is given the referee and the count of lines after each moment."""
    referee = Referee(Game.of(played.true.start))
    for count, (time, lines) in enumerate(groupby(played.table.heard, lambda line: line.time)):
        referee.see(time, list(lines))
        tapping(referee, count)
    referee.see(played.table.time)
    return referee


def nameless(game):
    return [each[1:] for each in story(game)], [each.player for each in turns_of(game)]


@cache
def untapped(seed):
    return refereed(family(seed), lambda *_: None).game


@pytest.mark.slow
@few
@given(st.integers(0, 3), st.integers(2, 30), st.integers(1, 3))
def test_a_tap_that_says_nothing_about_the_dice_changes_no_outcome(seed, every, player):
    def rename(referee, count):
        if count % every == 0:
            referee.tap(Tap("rename", player=player, name=f"Name {count}"))

    game = refereed(family(seed), rename).game
    assert nameless(game) == nameless(untapped(seed))
    assert len(questions(game)) == len(questions(untapped(seed)))


def answered_truthfully(seed):
    """Checks each answer to a score question, and gives how many there were."""
    true, offered, answers = family(seed).true, {}, []

    def wrong(game, so_far):
        ended = game.with_moves(e for each in game.turns if each.ending for e in each.moves)
        return sum(own is not None for own, _ in wrong_turns(ended, so_far))

    def answer(referee, _):
        game, waiting = referee.game, referee.outlook.waiting
        ended = max(
            number for time, number, *_ in family(seed).states if time <= max(0, referee.now)
        )
        so_far = true.with_moves(e for each in true.turns[: ended + 1] for e in each.moves)
        for question in questions(game, waiting):
            assert (
                offered.setdefault((question.move, question.text), question.answers)
                == question.answers
            )
            pairs = paired_turns(turns_of(game), turns_of(so_far))
            its = next((its for own, its in pairs if own is game.find(question.move)[0]), None)
            if (
                question.typed
                and question.typed.do == "total"
                and its
                and so_far.place(its) < ended
            ):
                points = None if its.ending == Ending.FARKLE else its.score
                referee.tap(score_answer(question.move, points).tap)
                assert wrong(referee.game, so_far) <= wrong(game, so_far)
                assert question not in questions(referee.game)
                answers.append(points)
                return

    refereed(family(seed), answer)
    return len(answers)


@pytest.mark.slow
def test_a_truthful_score_is_always_taken_and_never_makes_the_scorepad_worse():
    assert sum(map(answered_truthfully, range(8))) >= 4


@pytest.mark.slow
@few
@given(st.integers(0, 3), st.integers(0, 10**6).map(Random))
def test_whatever_is_answered_or_edited_the_referee_follows_on(seed, chance):
    history = []

    def tap_anything(referee, _):
        game = referee.game
        if chance.random() > 0.04 or not game.turns:
            return
        move, player = chance.choice(game.moves[-8:]).id, chance.choice([None, 1, 2, 3])
        do = chance.choice(
            ["threw", "total", "farkle", "correct", "discard", "bank", "undo", "remove turn"]
        )
        try:
            if do == "undo" and history:
                referee.take(history.pop())
                return
            tap = Tap(
                do,
                None if do == "bank" else move,
                0,
                5,
                None,
                350,
                player,
                onward=chance.random() < 0.7,
            )
            expected = referee.tried(tap)
            referee.tap(tap)
        except Refused:
            assert referee.game is game
            return
        history.append(game)
        ids = [each.id for each in referee.game.moves]
        assert len(ids) == len(set(ids))
        assert story(referee.game)[:-2] == story(expected)[: len(story(referee.game)[:-2])]
        assert Game.of(game.start, referee.game.moves).result == referee.game.result

    referee = refereed(family(seed), tap_anything)
    newest = max(move.id for move in referee.game.moves)
    assert referee.game.lost or any(each.move <= newest for each in referee.beam[0].throws)


def test_a_table_whose_answers_mend_scores_is_asked_more_readily():
    slight = {1: {"faces": odds(2, 0.86, other=5), "doubt": "unclear"}}
    asked = []
    for mends in (False, True):
        table = WatchedTable(played("meld: 0", "farkle"))
        for doubts in (TWO_OR_FIVE, TWO_OR_FIVE, slight):
            if table.questions:
                table.answer("150" if mends else "100")
            table.throw("123446", doubts=doubts)
            table.tap("bank")
            table.clear()
        asked.append(len(table.questions))
    assert asked == [0, 1]
