import pytest

from game.ui.widgets.table import Table

from ...driver import BEGINNER


def lose(game):
    return game.deal().click(0, 8).click(2, 2).think()


def review_item(game):
    item = game.find(game.choose("Coach").app.menu_bar, "Review Last Game", "menu item")
    game.keys("Escape")
    return item


def test_review_is_disabled_until_a_game_is_finished_and_stays_enabled_after_a_restart(launch):
    game = launch()
    assert not review_item(game).enabled
    assert (game.keys("R").screen, game.dialog) == (game.play, None)
    assert review_item(lose(game).keys("F2")).enabled
    game.exit()
    assert review_item(launch()).enabled


@pytest.mark.parametrize("text_size", [100, 200])
@pytest.mark.parametrize("full_screen", [False, True])
def test_the_panel_stands_beside_the_whole_board_and_nothing_is_dimmed(launch, text_size, full_screen):
    game = lose(launch())
    game.services.settings.change("text_size", text_size)
    screen = game.keys(*["F11"] * full_screen, "R").think().think().screen
    panel = screen.review_panel
    assert (game.dialog, game.tile(0, 8)) == (None, "0")
    assert screen.camera.board_rect in screen.camera.view
    assert panel.rect in game.surface.get_rect() and not panel.rect.colliderect(screen.area.rect)
    for widget in panel.children:
        assert widget.visible and widget.rect in panel.rect
        assert not isinstance(widget, Table) or widget.scroller.view.height >= game.shell.theme.font.height


def test_the_board_stays_where_it_is_when_the_review_arrives(launch):
    game = lose(launch()).keys("R")
    before = game.screen.camera.board_rect, game.surface.size
    assert (game.think().screen.camera.board_rect, game.surface.size) == before


def test_it_waits_ready_to_play_and_a_row_shows_its_move(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").click(0, 4).click(1, 1).keys("R").think()
    screen, moves = game.screen, game.screen.review_panel.moves
    assert (screen.playing, game.think().highlights.noted) == (False, [(1, 1)])
    assert game.click_at(moves.row_rect(0).center).think().highlights.noted == [(0, 4)]
    assert game.keys("Space").screen.playing
    game.keys("End").press("Watch from the Start")
    assert (screen.playing, screen.reviewing, screen.playback.time_ms < 100) == (True, True, True)


def test_closing_the_panel_before_the_review_arrives_leaves_it_closed(launch):
    game = launch(board=BEGINNER).click(0, 8).click(2, 2).think().keys("R", "R").think()
    assert game.screen.panel() is None
