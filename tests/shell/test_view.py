"""The window: its look, its size, zooming and scrolling."""

import numpy as np
import pygame
import pytest

from game.ui import fonts, theme
from game.ui.sprites import SQUARE_SIZES

from ..driver import motion, press, release

LARGE = ("--rows", 300, "--columns", 300, "--mines", 9000, "--square-size", 32)
DIALOG_KEYS = [["F1"], ["Ctrl+O"], *(["Alt+G", key] for key in "CGT"), ["Alt+H", "A"]]


def is_gray(surface):
    return not np.ptp(pygame.surfarray.array3d(surface), axis=2).any()


def test_the_play_area_has_the_originals_geometry(launch):
    game = launch("--level", "expert", "--square-size", 16)
    area = game.screen.area.rect
    assert area.size == (16 * 30 + 24, 16 * 16 + 67)
    assert game.screen.camera.rect_of((0, 0)).move(-area.x, -area.y).topleft == (12, 55)
    grays = {(2, 20): 255, (3, 20): 192, (9, 20): 128, (11, 20): 192, (100, 45): 255, (100, 52): 128}
    assert {at: game.surface.subsurface(area).get_at(at).r for at in grays} == grays


def test_the_counter_gains_digits(launch):
    assert launch(*LARGE).play.counter() == "9000"


def test_with_color_off_everything_is_gray(launch):
    game = (
        launch()
        .choose("Game", "Color")
        .deal()
        .click(0, 8)
        .keys("H")
        .think()
        .keys("H", "H", "Shift+O")
        .think()
    )
    assert is_gray(game.surface)
    assert is_gray(game.click(0, 0).think().surface)
    for keys in [*DIALOG_KEYS, ["F3"], ["F4"], ["Alt+B"], ["Ctrl+L"]]:
        assert is_gray(game.keys(*keys).surface), keys
        game.keys("Escape")


@pytest.mark.parametrize("setting", ["Dark look", "Color-blind numbers"])
def test_a_look_changes_the_numbers_at_once(launch, setting):
    game = launch(board="*..\n...").click(0, 1)
    square = game.screen.camera.rect_of((0, 1))
    before = game.pixels(square)
    game.choose("Game", "Settings…").press(setting).press("Close")
    assert (game.tile(0, 1), game.pixels(square) == before) == ("1", False)


@pytest.mark.parametrize("size", SQUARE_SIZES)
def test_the_last_square_can_be_reached_and_clicked_at_every_size(launch, size):
    game = launch("--level", "expert", "--square-size", size).wheel(0, -50).wheel(50, 0)
    assert game.surface.get_rect().contains(game.screen.area.rect)
    assert game.click(15, 29).tile(15, 29) == "0"


def test_the_plain_wheel_scrolls_across_when_only_that_can_move(launch):
    game = launch("--rows", 5, "--columns", 200, "--mines", 9).wheel(0, -1)
    assert game.screen.camera.scroller.offset == [3 * game.screen.square_size, 0]


def test_shift_and_the_wheel_scroll_across(launch):
    assert launch(*LARGE).hold("Shift").wheel(0, -1).screen.camera.scroller.offset == [96, 0]


def test_a_scrollbar_has_repeating_arrows_pages_and_a_thumb(launch):
    game = launch(*LARGE)
    scroller = game.screen.camera.scroller
    view, x = scroller.view, scroller.view.right + 8
    game.send(press((x, view.bottom - 5)))
    assert scroller.offset == [0, 32]
    game.wait(600).send(release((x, view.bottom - 5)))
    held = scroller.offset[1]
    assert held > 128
    game.click_at((x, view.centery))
    assert scroller.offset[1] == held + view.height - 32
    thumb = scroller._parts(1)["thumb"].center
    game.send(press(thumb), motion((0, 5000)), release((0, 5000)))
    assert (game.tile(299, 0), game.play.session.started) == ("H", False)


def test_a_square_scrolled_out_of_view_cannot_be_clicked(launch):
    game = launch(*LARGE).wheel(0, -5)
    above = (game.screen.camera.view.x + 200, game.screen.camera.view.top - 3)
    assert not game.click_at(above).play.session.started


def test_ctrl_and_the_wheel_zoom_about_the_pointer(launch):
    game = launch(*LARGE).wheel(20, -20)
    pos = game.at(65, 65)
    game.hold("Ctrl").send(motion(pos), pygame.Event(pygame.MOUSEWHEEL, x=0, y=1))
    assert (game.screen.square_size, game.screen.camera.square_at(pos)) == (48, (65, 65))
    assert [game.keys(key).screen.square_size for key in ("Ctrl++", "Ctrl++", "Ctrl+-", "Ctrl+0")] == [
        64,
        80,
        64,
        32,
    ]


def test_a_smaller_board_is_centered_and_a_new_game_keeps_the_players_size(launch):
    game = launch().resize((800, 600)).keys("F2")
    assert (game.surface.size, game.screen.area.rect.centerx) == ((800, 600), 400)


def test_a_message_never_moves_the_board(launch):
    game = launch()
    before = game.at(0, 0), game.surface.size
    game.play.say("word " * 200)
    assert (game.keys("Tab").at(0, 0), game.surface.size) == before
    assert game.keys("Shift+Tab", "End").screen.messages.scroller.offset[1] > 0


@pytest.fixture(params=["system font", "fallback font"])
def any_font(request, monkeypatch):
    if request.param == "fallback font":
        monkeypatch.setattr(fonts, "open_face", lambda *_: None)
    theme.font.cache_clear()
    theme.make_theme.cache_clear()
    yield
    theme.font.cache_clear()
    theme.make_theme.cache_clear()


def test_the_window_grows_for_every_menu_and_dialog_and_shrinks_back(launch, any_font):
    game = launch("--rows", 2, "--columns", 2, "--mines", 1, "--square-size", 16)
    size, bar = game.surface.size, game.app.menu_bar
    assert bar.titles[-1].rect.right <= size[0]
    for key in "GBCH":
        game.keys(f"Alt+{key}")
        assert bar.popup.rect in game.surface.get_rect()
        game.keys("Escape")
    for keys in DIALOG_KEYS:
        dialog = game.keys(*keys).dialog
        assert dialog.rect in game.surface.get_rect()
        assert all(
            widget.rect in dialog.scroller.view for widget in dialog.form.root.leaves() if widget.rect
        ), keys
        assert game.keys("Escape").surface.size == size


def test_a_dialog_scrolls_where_the_window_cannot_grow(launch):
    game = launch().choose("Game", "Settings…").resize((240, 200)).keys("Shift+Tab")
    assert game.dialog.default.rect in game.dialog.scroller.view
    assert game.press("Close").dialog is None


@pytest.mark.parametrize(
    "keys", [*DIALOG_KEYS, ["F3"], ["F4"], ["Alt+B"], ["Ctrl+L"], ["Alt+C", "P"], ["Alt+H", "L"]]
)
def test_every_widget_that_can_be_worked_has_a_role_and_a_name(launch, keys):
    game = launch(board="*..\n...").click(0, 0).think().keys(*keys)
    widgets = [widget for root in game.app.widgets for widget in root.walk()]
    worked = [widget for widget in widgets if widget.focusable or widget.role in ("link", "menu item")]
    assert [widget for widget in worked if widget.role == "group" or not widget.name or not widget.rect] == []
    assert len(worked) > 4


def test_a_click_redraws_only_what_it_changes(launch):
    game, flipped = launch("--level", "expert", "--seed", 1).click(8, 15), []
    game.shell.window.flip = flipped.append
    game.send(press(game.at(0, 0), 3))
    counter, square = flipped[0]
    assert counter in game.screen.area.panel
    assert square.collidepoint(game.at(0, 0)) and not square.collidepoint(game.at(1, 1))


def test_color_off_keeps_the_dark_look(launch):
    game = launch(board="*..")
    game.services.settings.change("dark", True)
    game.services.settings.change("color", False)
    assert (game.shell.theme.look, game.shell.theme.gray) == ("dark-mono", True)


def test_the_modern_style_follows_dark_and_color_and_yields_to_just_the_xp_game(launch):
    game = launch(board="*..")
    for name, value, look in (
        ("modern", True, "modern"),
        ("color", False, "modern-mono"),
        ("dark", True, "modern-dark-mono"),
        ("color", True, "modern-dark"),
        ("just_xp", True, "dark"),
    ):
        game.services.settings.change(name, value)
        assert game.shell.theme.look == look


def test_a_modern_frame_drawn_in_parts_equals_one_drawn_whole(launch):
    game = launch("--level", "expert", "--seed", 1)
    game.services.settings.change("modern", True)
    game.keys("F2").click(8, 15).flag(0, 0).wait(3000)
    in_parts = pygame.image.tobytes(game.surface, "RGB")
    game.surface.fill("#FF00FF")
    game.keys("F10", "Escape")
    assert pygame.image.tobytes(game.surface, "RGB") == in_parts
