import pygame
import pytest

from game.ui.command import letter
from game.ui.system import input as input_module

from .driver import key_events, press


def test_the_first_key_shows_the_cursor_without_acting(launch):
    game = launch(board="*..\n...").keys("Enter")
    assert (game.tile(0, 0), game.play.board.over) == ("~", False)


def test_a_game_is_won_by_keyboard(launch):
    game = launch(board="*..*\n....").keys("Right", "F", "Right", "Space", "Enter", "End", "Down", "Enter")
    assert game.face == "sunglasses"


def test_f_never_makes_a_question_mark(launch):
    game = launch(board="*..\n...").keys("Right", "F", "F", "End")
    assert game.tile(0, 0) == "H"


def test_tab_goes_round_the_face_the_switch_and_the_board(launch):
    game = launch(board="*..\n...").keys("Tab", "Tab", "Space", "Tab", "Enter", "End")
    assert game.tile(0, 0) == "F"
    assert game.keys("Shift+Tab", "Shift+Tab", "Enter").shown == "HHH HHH"


def test_the_cursor_scrolls_into_view(launch):
    game = launch("--rows", 200, "--columns", 200, "--mines", 9).keys("Right", "Ctrl+End")
    assert game.screen.camera.square_at(game.at(199, 199)) == (199, 199)
    assert game.keys("PageUp", "Home").play.input.cursor[0] < 190
    assert game.screen.camera.square_at(game.at(*game.play.input.cursor)) == game.play.input.cursor


def test_a_held_arrow_repeats_but_a_held_f_does_not(launch):
    game = launch().keys("Right").send(*[key_events("Right")[0]] * 3, *[key_events("F")[0]] * 2)
    assert game.play.board.position().flagged.nonzero()[1].tolist() == [3]


def test_menus_work_by_letter_and_by_arrows(launch):
    game = launch().keys("Alt+G", "E")
    assert game.play.board.rules.size == (16, 30, 99)
    assert game.keys("F10", "Down", "Down", "Enter").play.board.rules.size == (16, 16, 40)


def test_the_letter_that_opens_a_dialog_is_not_typed_into_it(launch):
    assert launch().keys("Alt+G", "C").dialog.fields[0].text == "9"


def test_shortcuts_work_on_a_keyboard_of_other_letters(launch):
    game = launch().send(pygame.Event(pygame.KEYDOWN, key=0x44C, scancode=pygame.KSCAN_M, mod=0))
    assert game.play.mode.value


def test_the_game_menu_is_the_originals(launch):
    items = launch().app.menu_bar.titles[0].menu.items
    assert "".join(letter(each.label) if each else "|" for each in items) == "N|BIEC|MLSG|T|X"


@pytest.mark.parametrize("keys", [[], ["Ctrl+L"], ["Alt+C", "P"], ["Alt+H", "L"]])
def test_no_id_letter_or_shortcut_is_used_twice(launch, keys):
    bar = launch(board="*..\n...").click(0, 0).keys(*keys).app.menu_bar
    menus = [title.menu for title in bar.titles]
    for names in (
        [letter(menu.label) for menu in menus],
        *([letter(command.label) for command in menu.commands()] for menu in menus),
        [key for command in bar.commands() for key in command.keys],
        [command.id for command in bar.commands()],
    ):
        assert sorted(set(names)) == sorted(names)


@pytest.mark.parametrize(("mac", "key"), [(True, "Ctrl+Z"), (False, None)])
def test_the_command_key_is_ctrl_on_a_mac_and_the_desktops_elsewhere(launch, monkeypatch, mac, key):
    launch()
    monkeypatch.setattr(input_module, "_MAC", mac)
    monkeypatch.setattr(input_module, "_CTRL", pygame.KMOD_CTRL | pygame.KMOD_GUI * mac)
    event = pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LGUI)
    assert getattr(input_module.Translator().translate(event, 0, 1), "key", None) == key


def test_on_a_high_density_screen_the_pointer_is_scaled_to_pixels():
    assert input_module.Translator().translate(press((30, 40)), 0, 2).pos == (60, 80)
