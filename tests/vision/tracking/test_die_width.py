from vision.tracking.die_width import DieWidth


def after(*throws):
    width = DieWidth()
    for each in throws:
        width.learn(each)
    return width


def test_one_odd_thing_is_not_trusted_and_the_first_throw_outvotes_it():
    assert not after([50]).trusted
    width = after([50], [20, 21, 19])
    assert (round(width.pixels), width.trusted) == (20, True)


def test_a_few_odd_things_do_not_change_the_width():
    assert after([20] * 6, [20] * 4, [50], [45, 60, 55]).pixels == 20


def test_one_throw_of_other_dice_changes_it():
    assert after([20] * 6, [20] * 6, [32] * 6).pixels == 32
