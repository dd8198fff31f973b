import pytest

from game.features.course.chapters import ShowPage, chapters
from game.features.course.topics import Topic

from ...coach.test_marks import check_explained


def course(game, topic=Topic.NUMBERS, page=0):
    game.shell.request("learn")
    game.keys("Tab").screen.turn_to(topic, page)
    return game.keys("Ctrl+Home")


@pytest.mark.parametrize("topic", Topic)
def test_each_chapter_explains_its_own_marks(topic):
    check_explained((page.text, page.marks) for page in chapters()[topic] if isinstance(page, ShowPage))


def test_a_wrong_answer_explains_its_diamond(launch):
    game = course(launch(), Topic.ONE_ONE, len(chapters()[Topic.ONE_ONE]) - 1).click(2, 1)
    assert check_explained([(game.message, game.highlights)]) == {"noted"}


def test_the_text_grows_with_the_window_and_no_further_than_twice(launch):
    game = course(launch())
    usual = game.shell.theme.font.height
    assert game.screen.messages.theme.font.height == usual
    heights = [game.resize(size).screen.messages.theme.font.height for size in ((700, 750), (3000, 3000))]
    assert usual < heights[0] < heights[1] <= 2 * usual + 1


@pytest.mark.parametrize("size", [None, (420, 700), (1000, 750)])
def test_every_task_has_a_line_of_its_own_with_room_for_it_in_bold(launch, size):
    game = course(launch())
    screen = (game.resize(size) if size else game).screen
    for topic, pages in chapters().items():
        for number, page in enumerate(pages):
            screen.turn_to(topic, number)
            area = game.keys("Ctrl+Home").screen.messages
            text, marked, task = area.message.text.partition("» ")
            assert bool(marked) == (not isinstance(page, ShowPage) or bool(page.task))
            assert not area.scroller.scrolls
            if marked:
                theme, view = area.theme, area.scroller.view
                task = "   ".join([task, *(link.text.replace(" ", "_") for link in area.message.links)])
                lines = len(theme.font.wrap(text, view.width)) - 1 + len(theme.bold.wrap(task, view.width))
                assert lines * theme.font.height <= view.height, area.message.text
            if isinstance(page, ShowPage):
                assert not game.keys("H").screen.messages.scroller.scrolls, game.message
