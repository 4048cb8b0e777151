from tests.vision.tracking.drawn_table import DrawnTable
from vision.reading.template_fitting import ENOUGH
from web.camera.thrown_dice import ThrownDice


def test_only_the_dice_that_the_game_counts_are_learnt_from_and_only_while_it_does(reader):
    table, dice, rests = DrawnTable(reader), ThrownDice(), []
    see = table.tracker.see

    def noting(picture, time):
        lines = see(picture, time)
        dice.note(table.tracker.landed)
        rests.extend(rest.id for rest in table.tracker.landed)
        return lines

    table.tracker.see = noting
    table.wait(0.3)
    for _ in range(4):
        table.throw(a=1, b=2, c=3, d=4, e=5, f=6, then=0.5)
        table.dice.clear()
        table.wait(0.3)
    assert dice.templates({}) == []
    (templates,) = dice.templates(dict.fromkeys(rests))
    assert templates.trusted
    assert dice.templates(dict.fromkeys(rests[: ENOUGH - 1])) == []
