"""The window's size and place, on monitors that are made up."""

import pygame
import pytest

from game.storage.settings import load_settings, save_setting
from game.ui.system import monitors

from ..driver import key_events

LARGE, SMALL = pygame.Rect(1366, 0, 3840, 2160), pygame.Rect(0, 300, 1366, 768)


@pytest.fixture
def displays(monkeypatch):
    displays = [(LARGE, LARGE.move_to(height=2080)), (SMALL, SMALL)]
    monkeypatch.setattr(monitors, "display_bounds", lambda: displays)
    return displays


def rect(game):
    return pygame.Rect(game.shell.window.native.position, game.surface.size)


def move(game, place):
    game.shell.window.native.position = place
    return game.send(pygame.Event(pygame.WINDOWMOVED))


def test_the_window_takes_its_scale_and_limit_from_the_monitor_that_it_is_on(launch, displays):
    game = launch("--level", "expert")
    assert (rect(game).center, game.shell.window.scale) == (displays[0][1].center, 2)
    assert (move(game, (-500, 320)).shell.window.scale, rect(game).height < SMALL.height) == (1, True)
    assert rect(game.keys("F5", "F7")) in SMALL


def test_a_window_whose_monitor_has_gone_comes_back_on_another(launch, displays):
    game = move(launch().resize((1500, 1500)), (3000, 500))
    game.exit()
    game = launch()
    assert rect(game) == (3000, 500, 1500, 1500)
    game.exit()
    del displays[0]
    game = launch()
    assert (rect(game) in SMALL, game.shell.window.resized_by_player) == (True, False)


@pytest.mark.parametrize("keys", [["Ctrl+O"], ["Alt+G"]])
def test_a_resize_while_grown_is_the_players_size(launch, keys):
    game = launch("--rows", 2, "--columns", 2, "--mines", 1).keys(*keys)
    assert not game.shell.window.resized_by_player
    assert game.resize((700, 650)).shell.window.content_rect.size == (700, 650)
    assert (game.keys("Escape").surface.size, game.shell.window.resized_by_player) == ((700, 650), True)


def test_a_resize_under_a_floating_message_leaves_it_its_room(launch):
    game = launch()
    game.services.settings.change("message_area", False)
    game.play.say("A message")
    game.resize((400, 500)).resize((500, 600))
    content = game.shell.window.content_rect
    assert (game.surface.size, game.screen.messages.rect.top) == ((500, 600), content.bottom)
    game.play.say("")
    assert game.keys("Tab").surface.size == content.size


def test_full_screen_leads_back_to_the_size_of_the_level_chosen_meanwhile(launch):
    game = launch("--level", "intermediate")
    size = game.surface.size
    assert (
        game.keys("F5", "F11", "Ctrl+O", "Escape", "F6").surface.size == pygame.display.get_desktop_sizes()[0]
    )
    assert (game.keys("F11").surface.size, game.shell.window.resized_by_player) == (size, False)


@pytest.mark.parametrize("key", ["F1", "Alt+G"])
def test_f11_works_over_a_dialog_or_a_menu(launch, key):
    game = launch()
    usual, grown = game.surface.size, game.keys(key).surface.size
    assert game.keys("F11").shell.window.full_screen
    assert (game.keys("F11").surface.size, game.keys("Escape").surface.size) == (grown, usual)


def test_a_drag_is_stored_once_it_rests(launch):
    game = launch()

    def stored():
        game.services.database.writer.wait(30)
        settings = load_settings(game.services.database)
        return settings.window[2:4], settings.fitted_size

    for side in range(500, 601, 10):
        game.resize((side, side)).wait(100)
    assert stored() == ((), 0)
    game.wait(600)
    assert stored() == ((600, 600), game.screen.square_size)


@pytest.mark.parametrize("value", [[1, 2], [10**12, 0, 0, 0, False, False, ""], [0.5] * 7, "wide"])
def test_a_stored_place_that_makes_no_sense_is_left_out(launch, value):
    game = launch()
    first = rect(game)
    save_setting(game.services.database, "window", value)
    game.exit()
    assert rect(launch()) == first


def test_a_window_that_grows_and_shrinks_back_within_a_frame_is_drawn_whole(launch):
    game = launch()
    for name, value in {"strip": False, "message_area": False, "square_size": 16}.items():
        game.services.settings.change(name, value)
    before = game.keys("F2").pixels(whole := game.surface.get_rect())
    assert game.keys("Alt+G", "G").surface.height > whole.height
    game.keys("Escape").send(*key_events("Alt+G"), *key_events("G"), *key_events("Escape"))
    assert game.pixels(whole) == before


def test_a_window_that_a_large_board_pushed_aside_returns_unless_it_was_moved(launch):
    game = launch()
    home = rect(game).topleft
    assert rect(game.keys("F7")).topleft != home
    assert rect(game.keys("F6", "F7", "F5")).topleft == home
    assert rect(game.keys("Alt+G", "E", "Alt+G", "E", "Alt+G", "B")).topleft == home
    assert rect(move(game.keys("F7"), (20, 50)).keys("F5")).topleft == (20, 50)


def test_with_doubled_text_on_a_low_screen_the_window_widens_to_show_more_rows(launch, displays):
    displays[:] = [(pygame.Rect(0, 0, 1024, 600),) * 2]
    game = launch()
    game.services.settings.change("text_size", 200)
    camera = game.keys("F6").screen.camera
    assert camera.view.height // camera.size >= 12
    assert rect(game.keys("F7", "F5")).left > 100, "after two boards that both fill the width"


def test_a_window_too_tall_for_its_old_place_opens_with_room_for_its_frame(launch, displays):
    del displays[0]
    move(launch("--level", "beginner"), (10, 500)).exit()
    game = launch("--rows", 60, "--columns", 9, "--mines", 9)
    assert rect(game) in game.shell.window.monitor.free


def test_in_a_tiny_window_the_clock_is_not_drawn_over_the_message(launch):
    game = launch("--level", "beginner").deal().click(0, 8)
    for height in range(90, 170, 10):
        whole = game.resize((320, height)).surface.get_rect()
        patched = game.send(after=1000).pixels(whole)
        assert game.send(pygame.Event(pygame.WINDOWEXPOSED), after=0).pixels(whole) == patched, height
