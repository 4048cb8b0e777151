"""Joins the tracker to the referee. The live table and `farklecam watch` both go through here."""

from collections.abc import Iterable

from scorekeeper.game import Game
from scorekeeper.questions import questions
from scorekeeper.referee import Referee
from scorekeeper.sighting import SeenDie, Sighting
from vision.tracker import Report, Tracker
from vision.video import Frame

NOTICED = 1.0  # seconds; a question that answers itself sooner was never really put


def sighting(report: Report) -> Sighting:
    dice = (
        SeenDie(each.id, each.die.value, each.arrival, each.die.doubt, each.hidden, each.faint)
        for each in sorted(report.dice, key=lambda each: each.die.x)
    )
    return Sighting(report.time, tuple(dice), report.unread)


def referee_film(
    game: Game, frames: Iterable[Frame], tracker: Tracker
) -> tuple[Game, dict[int, list[str]]]:
    """The game on a film, and for each move what the players would have been asked."""
    referee = Referee()
    raised: dict[tuple[int, str, str], float] = {}
    asked: dict[tuple[int, str, str], None] = {}
    for frame in frames:
        asked |= {key: None for key, since in raised.items() if frame.time - since >= NOTICED}
        if report := tracker.see(frame.picture, frame.time):
            game = referee.judge(game, sighting(report))
            open_now = ((each.move, each.text, each.answers[0].label) for each in questions(game))
            raised = {key: raised.get(key, frame.time) for key in open_now}
    remarks: dict[int, list[str]] = {}
    for move, text, answer in asked | raised:
        remarks.setdefault(move, []).append(f"asked: {text} Taken as: {answer}")
    return game, remarks
