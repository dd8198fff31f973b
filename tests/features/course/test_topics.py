import pytest

from game.coach.questions import judge_loss
from game.core.grid import squares_of
from game.core.moves import Action, Move
from game.features.course.chapters import PuzzlePage, chapters
from game.features.course.topics import Topic, chapter_for
from game.solver.odds import odds

from ...boards import position_of


def lesson(position, square, action=Action.REVEAL, hit=None):
    topic = chapter_for(position, judge_loss(position, Move(action, square), [hit or square]).verdict)
    return topic and (topic.command, topic.link_text)


@pytest.mark.parametrize("topic", list(Topic)[3:-1])
def test_a_needless_guess_names_the_chapter_that_finds_the_safe_square(topic):
    for page in chapters()[topic]:
        if isinstance(page, PuzzlePage):
            position = page.setup.board().position()
            chances = odds(position).probabilities
            guess = squares_of((chances > 0) & (chances < 1))[0]
            assert lesson(position, guess)[0] == f"chapter:{topic.value}"


def test_a_plain_mine_a_wrong_flag_and_a_poor_guess_each_have_their_chapter():
    assert lesson(position_of("H10 110 000", 1), (0, 0)) == ("chapter:numbers", "Learn: Numbers and flags")
    assert lesson(position_of("FH10 1110 0000", 1), (1, 0), Action.CHORD, (0, 1))[0] == "chapter:chords"
    assert lesson(position_of("2HHHH HHHHH HHHHH", 3), (0, 1))[0] == "chapter:guessing"


def test_bad_luck_has_none():
    assert lesson(position_of("HH 11 00", 1), (0, 0)) is None
