import pytest

from ..driver import motion, press, release


def shown(game):
    return [pane for pane in (game.dialog.topics, game.dialog.page) if pane in game.dialog.walk()]


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
@pytest.mark.parametrize("text_size", [100, 200])
def test_help_fits_the_window_as_it_is(launch, level, text_size):
    game = launch("--level", level)
    game.services.settings.change("text_size", text_size)
    size = game.keys("Tab").surface.size
    for key in "F1", "Enter":
        assert (game.keys(key).surface.size, game.dialog.scroller.scrolls) == (size, False)
        assert game.dialog.rect in game.surface.get_rect()


def test_in_a_narrow_window_the_topics_and_the_page_take_turns(launch):
    game = launch().keys("F1")
    topics, page = game.dialog.topics, game.dialog.page
    assert shown(game.keys("Down")) == [topics]
    assert (shown(game.keys("Enter")), page.name, game.dialog.form.focus) == (
        [page],
        game.dialog.titles[1],
        page,
    )
    assert shown(game.keys("Left").click_at(topics.row_rect(2).center)) == [page]
    assert page.name == game.dialog.titles[2]
    assert shown(game.press("Topics")) == [topics]
    assert shown(game.keys("Enter").type("stuck")) == [topics]
    assert (shown(game.keys("Enter")), page.name) == ([page], "When you are stuck")
    assert shown(game.resize((700, 600))) == [topics, page]


def test_a_finger_scrolls_the_topics_without_opening_one(launch):
    game = launch().resize((312, 300)).keys("F1")
    start = game.dialog.topics.row_rect(4).center
    end = start[0], start[1] - 50
    game.send(press(start, touch=True)).send(motion(end, touch=True)).send(release(end, touch=True))
    assert shown(game) == [game.dialog.topics]
    assert game.dialog.topics.scroller.offset[1] > 0
    game.send(press(start, touch=True), after=600).send(release(start, touch=True))
    assert shown(game) == [game.dialog.page]


def test_using_help_opens_on_its_page_and_the_search_still_reaches_the_topics(launch):
    game = launch().choose("Help", "Using Help")
    assert shown(game) == [game.dialog.page]
    assert game.keys("Shift+Tab", "Up").dialog.page.name == game.dialog.titles[-2]
