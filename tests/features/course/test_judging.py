from game.features.course.judging import judge

from ...boards import position_of

WALL = position_of("HHHHH HHHHH 12321 00000", 4)


def test_any_certainly_safe_square_is_right():
    assert all(judge(WALL, square).right for square in ((1, 0), (1, 4)))


def test_a_guess_is_wrong_and_is_shown_the_answer():
    answer = judge(WALL, (0, 4))
    assert (answer.right, "chance of a mine is 20%" in answer.text) == (False, True)
    assert answer.steps[-1].safe == [(1, 4)]


def test_a_mine_is_proved_before_the_answer_is_shown():
    answer = judge(WALL, (1, 1))
    assert not answer.right
    assert (1, 1) in answer.steps[0].mines
    assert answer.steps[-1].safe


def test_an_open_square_is_no_answer():
    assert not judge(WALL, (3, 0)).right
