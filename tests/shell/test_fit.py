"""The board follows the window, whatever is pointed at is in view, and the bands can be hidden."""

import random

import pygame
import pytest

from game.core.highlights import Highlights
from game.ui.board.camera import Camera
from game.ui.theme import Theme

from ..driver import motion

HUGE = ("--rows", 200, "--columns", 200, "--mines", 6000)


def is_in_view(screen, square):
    return screen.camera.rect_of(square) in screen.camera.view


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_the_squares_are_the_largest_at_which_the_board_fits(launch, level):
    game, chance = launch("--level", level), random.Random(1)
    for _ in range(30):
        screen = game.resize((chance.randint(560, 2400), chance.randint(480, 2100))).screen
        room, frame, size = screen.input.rect, screen.area.rect, screen.square_size
        assert (screen.camera.view.size, frame in room) == (screen.camera.board_size, True)
        assert screen.area.face.width == size * 24 // 16, "the face grows with them"
        rows, columns = screen.shape
        assert (
            size == 160 or room.width - frame.width <= columns + 4 or room.height - frame.height <= rows + 6
        )
    assert game.click(8, 8).tile(8, 8) == "0"


def test_below_a_readable_size_the_board_scrolls(launch):
    game = launch("--level", "expert").resize((300, 300))
    assert (game.screen.square_size, is_in_view(game.screen, (15, 29))) == (16, False)


def test_zooming_fixes_the_size_until_the_board_is_fitted_again(launch):
    game = launch().resize((700, 700))
    fitted = game.screen.square_size
    assert 32 < fitted < 48
    assert game.keys("Ctrl++").resize((900, 900)).screen.square_size == 48
    assert game.resize((700, 700)).keys("Ctrl+0").screen.square_size == fitted
    assert game.keys(*["Ctrl++"] * 9).screen.square_size == 160


def test_the_next_level_keeps_the_size_of_the_squares_as_far_as_the_desktop_allows(launch):
    game = launch().resize((600, 600))
    size = game.screen.square_size
    expert = game.keys("F7").screen
    assert (expert.square_size < size, expert.camera.view.size) == (True, expert.camera.board_size)
    assert game.keys("F5").screen.square_size == size


def test_whatever_is_pointed_at_comes_into_view(launch):
    launch()
    camera, theme, chance = Camera(), Theme("classic", False, 1), random.Random(1)
    for _ in range(2000):
        if chance.random() < 0.2:
            camera.show((chance.randint(1, 300), chance.randint(1, 300)), (chance.randrange(5000),) * 2)
        camera.zoom(chance.randint(16, 160), None)
        row, column = map(chance.randrange, camera.shape)
        near = [(max(row - chance.randrange(9), 0), max(column - chance.randrange(9), 0)) for _ in range(3)]
        camera.reveal(squares := [(row, column), *near])
        for _ in range(2):  # the window may change its size just afterward
            camera.arrange(theme, pygame.Rect(7, 30, chance.randint(180, 900), chance.randint(180, 900)))
            first, *others = map(camera.rect_of, squares)
            whole = first.unionall(others)
            fits = whole.width <= camera.view.width and whole.height <= camera.view.height
            assert (whole if fits else first) in camera.view


def test_what_was_pointed_at_does_not_pull_the_view_back_once_the_player_scrolls(launch):
    game = launch(*HUGE)
    game.play.say("There.", (), Highlights(safe=[(100, 100)]))
    assert is_in_view(game.keys("Ctrl+F1").screen, (100, 100))
    assert not is_in_view(game.wheel(0, -20).keys("Ctrl+F1").screen, (100, 100))


def test_a_large_board_opens_on_its_start_square_and_a_hint_stays_in_view(launch):
    rows = [["."] * 200 for _ in range(200)]
    for column in range(200):
        rows[117][column] = rows[123][column] = "*"
    rows[120][90:93], rows[119][93] = "S..", "*"
    game = launch(board="\n".join(map("".join, rows)))
    assert is_in_view(game.screen, (120, 90))
    game.wheel(-60, 60).keys("H").think()
    for _ in range(3):
        assert all(is_in_view(game.screen, square) for square in game.highlights.squares)
        assert game.keys("H").highlights.squares


def hide_bands(game):
    return game.choose("Board", "View", "Just the XP Game")


def test_with_both_bands_hidden_the_window_is_just_the_game(launch):
    game = hide_bands(launch("--level", "intermediate"))
    bar, frame = game.app.menu_bar.rect, game.screen.area.rect
    assert bar.union(frame) == game.surface.get_rect() and bar.bottom == frame.top
    game.exit()
    assert launch("--level", "intermediate").screen.area.rect == frame


@pytest.mark.parametrize("size", [None, (1500, 700)])
def test_a_message_with_no_area_is_shown_and_neither_moves_nor_covers_the_squares(launch, size):
    game = hide_bands(launch(board="*....\n.*.*.\n.....\n..S.."))
    game = game.resize(size) if size else game
    view, window = game.screen.camera.view.copy(), game.surface.size
    messages = game.click(1, 1).think().screen.messages
    assert ("could have been avoided" in game.message, messages.rect in game.surface.get_rect()) == (
        True,
        True,
    )
    assert (game.screen.camera.view, messages.rect.colliderect(view)) == (view, False)
    assert game.press("Try Again").click(1, 0).surface.size == window


def test_text_is_doubled_without_the_squares(launch):
    game = launch("--square-size", 24)
    height = game.shell.theme.font.height
    game.choose("Game", "Settings…").press("200%").keys("Escape")
    assert (game.shell.theme.font.height >= 2 * height - 2, game.screen.square_size) == (True, 24)
    assert game.app.menu_bar.titles[-1].rect in game.surface.get_rect()


def test_a_change_of_look_shows_at_once_on_the_sample_in_settings(launch):
    game = launch().click(4, 4).choose("Game", "Settings…")
    sample, seen = game.find(game.dialog, "Sample squares", "image"), set()
    for setting in ("Dark look", "Color-blind numbers", "Color"):
        seen.add(game.press(setting).pixels(sample.rect))
    assert len(seen) == 3


def test_a_submenu_opens_by_keys_and_beside_a_resting_pointer(launch):
    game, bar = (game := launch().resize((900, 600))), game.app.menu_bar
    assert game.keys("Alt+B", "End", "Right").app.menu_bar.popup.submenu.selected.name == "Zoom In"
    assert (game.keys("Left").app.menu_bar.popup.submenu, bar.popup.selected.name) == (None, "View")
    assert game.keys("V", "G").services.settings.figures
    copy = game.choose("Board").find(bar, "File", "menu item").rect
    assert (
        game.send(motion(copy.midright), motion(copy.center)).app.menu_bar.popup.submenu.rect.left
        >= copy.right
    )


def test_a_narrow_window_grows_to_the_right_for_a_submenu_and_nothing_moves(launch):
    game, bar = (game := launch()), game.app.menu_bar
    before = game.surface.size, game.shell.window.desktop_rect.topleft, game.at(0, 0)
    game.choose("Board", "View")
    assert bar.popup.selected.rect.right <= bar.popup.submenu.rect.left
    assert game.surface.get_rect().contains(bar.popup.submenu.rect)
    assert (game.shell.window.desktop_rect.topleft, game.at(0, 0)) == before[1:]
    assert game.keys("Escape", "Escape").surface.size == before[0]
