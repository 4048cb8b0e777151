"""What the caller says."""

import pytest

from tests.scorekeeper.games import played

ON_BOARD = "score 500; score 500;"


@pytest.mark.parametrize(
    ("moves", "do", "given", "call"),
    [
        (ON_BOARD, "total", {"points": 1050}, "Ann banks 1,050. Bob's turn."),
        (ON_BOARD, "farkle", {}, "Ann farkles. Bob's turn."),
        ("score 9400", "farkle", {}, "Bob farkles. Ann's turn. Ann needs 600."),
        (ON_BOARD, "throw", {"faces": [1, 2, 3, 4, 6, 6]}, "100 at stake."),
        (ON_BOARD, "throw", {"faces": [1, 5, 3, 4, 6, 6]}, "Up to 150."),
        (ON_BOARD, "roll again", {"faces": [1, 5]}, "150 at stake."),
        (
            f"{ON_BOARD} roll 111234",
            "throw",
            {"faces": [1, 2, 3, 4, 6, 6]},
            "Ann banks 1,000. Bob's turn. 100 at stake.",
        ),
    ],
)
def test_a_call_is_short_names_the_player_and_tells_no_guessed_keep(
    server, host, moves, do, given, call
):
    server.table.start(played(moves))
    assert host.tap(do, **given).json["game"]["call"] == call


def test_every_face_is_said_for_someone_who_cannot_see_the_dice(host):
    host.start()
    calls = [
        host.tap("throw", faces=faces).json["game"]["call_with_faces"]
        for faces in ([1, 2, 3, 4, 6, 6], [2, 2, 3, 4, 6])
    ]
    assert calls == ["1, 2, 3, 4, 6, 6. 100 at stake.", "2, 2, 3, 4, 6. Ann farkles. Bob's turn."]
