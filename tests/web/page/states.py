"""The page's main states, each as a game and the buttons that lead to it."""

from scorekeeper.game.moves import Throw
from tests.scorekeeper.games import played
from tests.support.robots import whole_game

CROWD = (
    "Wolfeschlegelsteinhausenbergerdorff Jr., 李雷, نور الهدى, Zoë, Αλέξανδρος, Bob, Cy, Di, "
    "Ed, Grandma Josephine, Hal, Ivy"
)
UNDER_WAY = "score 650; farkle; score 500; score 350; score 1100; farkle; farkle; score 300;"
FOUR = "Ann, Bob, Cy, Di"


def under_way(moves="", rules="greed"):
    return played(UNDER_WAY + moves, rules, FOUR)


def crowd():
    return played(
        "score 500; farkle; score 50; score 250; farkle;" * 96 + "roll 152366", players=CROWD
    )


def unsure():
    return under_way().add(Throw((2, 3, 3, 4, 6, 6)).unsure_of(((1, "cocked"),)))


STATES = {
    "first throw": (played, []),
    "mid-turn": (lambda: under_way("roll 421232; roll 15; roll 152366"), []),
    "meld": (lambda: played("roll 111234; bank"), []),
    "springboard": (lambda: under_way("farkle; score 500; farkle; farkle; roll 111234; bank"), []),
    "farkle": (lambda: under_way("roll 111234; roll 234"), []),
    "hot dice": (lambda: under_way("score 9000; roll 123456", "farkle"), []),
    "question": (unsure, []),
    "crowd": (crowd, []),
    "winner": (lambda: whole_game(3), []),
    "teams": (lambda: played("teams: Ann + Cy, Bob + Di; adjust Di +500", players=FOUR), []),
    "typed dice": (under_way, ["Type the dice", "1", "5"]),
    "keeps": (lambda: under_way("roll 111556"), ["Keep other dice"]),
    "mending": (lambda: under_way("roll 152366"), ["1, kept"]),
    "old turn": (lambda: under_way("roll 111234; roll 523; bank"), ["Ann, round 3: 1,050"]),
    "rules": (under_way, ["Menu", "How to play"]),
    "menu": (under_way, ["Menu"]),
    "new game": (under_way, ["Menu", "New game"]),
    "players": (under_way, ["Menu", "Players"]),
    "profile": (under_way, ["Menu", "Players", "Profile of Ann"]),
    "history": (under_way, ["Menu", "Past games"]),
    "past game": (under_way, ["Menu", "Past games", "Open"]),
    "nights": (lambda: whole_game(3), ["Tonight's tally"]),
    "player": (lambda: whole_game(3), ["Tonight's tally", "Ann"]),
    "camera": (under_way, ["Menu", "Camera"]),
    "phones": (under_way, ["Menu", "Phones"]),
}
