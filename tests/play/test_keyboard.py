import pygame
import pytest

from game.core.position import Tile
from game.ui.command import Menu, letter
from game.ui.system import input as input_module

from ..driver import key_events, motion, press


def test_the_first_key_shows_the_cursor_in_the_middle_without_acting(launch):
    game = launch(board="*..\n.*.\n...").keys("Enter")
    assert (game.tile(1, 1), game.play.board.over) == ("~", False)


def test_a_game_is_won_by_keyboard(launch):
    game = launch(board="*..*\n....").keys(
        "Ctrl+Home", "F", "Right", "Space", "Enter", "End", "Down", "Enter"
    )
    assert game.face == "sunglasses"


def test_f_never_makes_a_question_mark(launch):
    game = launch(board="*..\n...").keys("Ctrl+Home", "F", "F", "End")
    assert game.tile(0, 0) == "H"


def test_the_first_tab_enters_the_board_and_the_next_go_round_the_face_and_the_switch(launch):
    game = launch(board="*.*\n...").click(0, 1).keys("Tab", "Down", "Enter", "Up", "Home")
    assert game.play.board.tile((1, 1)) == 2
    assert game.keys(*["Tab"] * 4, "Space", *["Tab"] * 4, "Enter", "End").tile(0, 0) == "F"
    assert game.keys("Tab", "Enter").play.session.record.layout is None


def test_while_the_cursor_is_hidden_f_and_space_act_under_the_pointer(launch):
    game = launch(board="*..*\n....")
    game.send(motion(game.at(0, 0))).keys("F").send(motion(game.at(0, 1))).keys("Space")
    assert (game.shown, game.keys("Space").shown) == ("F1HH HHHH", "F11H 111H")
    assert game.send(motion((0, 0))).keys("F").play.board.counts.flags == 1


def test_the_cursor_goes_to_a_hinted_square(launch):
    game = launch(board="*....\n.*.*.\n.....\n..S..").keys("Tab", "H").think().keys("H", "H")
    (square,) = game.highlights.safe
    assert (game.play.input.cursor, game.keys("Enter").play.board.tile(square) < 9) == (square, True)


def test_ctrl_and_an_arrow_jump_to_the_next_covered_square_or_the_nearest_that_way(launch):
    game = launch(board="S....*.\n.......\n......*\n.*.....").flag(0, 5).keys("Tab", "Ctrl+Home")
    jumps = ["Ctrl+Right", "Ctrl+Right", "Ctrl+Left", "Ctrl+Down", "Ctrl+Left"]
    assert [game.keys(key).play.input.cursor for key in jumps] == [(0, 6), (0, 6), (3, 1), (3, 1), (3, 0)]


def test_the_levels_have_shortcuts(launch):
    game = launch()
    assert [game.keys(key).play.board.rules.mines for key in ("F7", "F6", "F5")] == [99, 40, 10]


def test_the_cursor_scrolls_into_view(launch):
    game = launch("--rows", 200, "--columns", 200, "--mines", 9).keys("Right", "Ctrl+End")
    assert game.screen.camera.square_at(game.at(199, 199)) == (199, 199)
    assert game.keys("PageUp", "Home").play.input.cursor[0] < 190
    assert game.screen.camera.square_at(game.at(*game.play.input.cursor)) == game.play.input.cursor


def test_a_held_arrow_repeats_but_a_held_f_does_not(launch):
    game = launch().keys("Right").send(*[key_events("Right")[0]] * 3, *[key_events("F")[0]] * 2)
    assert game.play.board.position().flagged.nonzero()[1].tolist() == [7]


def test_menus_work_by_letter_and_by_arrows(launch):
    game = launch().keys("Alt+G", "E")
    assert game.play.board.rules.size == (16, 30, 99)
    assert game.keys("F10", "Down", "Down", "Enter").play.board.rules.size == (16, 16, 40)


def test_the_letter_that_opens_a_dialog_is_not_typed_into_it(launch):
    assert launch().keys("Alt+G", "C").dialog.fields[0].text == "9"


def test_shortcuts_work_on_a_keyboard_of_other_letters(launch):
    game = launch().send(pygame.Event(pygame.KEYDOWN, key=0x44C, scancode=pygame.KSCAN_M, mod=0))
    assert game.play.strip.mode.value


def test_the_game_menu_is_the_originals(launch):
    items = launch().app.menu_bar.titles[0].menu.items
    assert "".join(letter(each.label) if each else "|" for each in items) == "N|BIECU|MLSG|TY|X"


@pytest.mark.parametrize("keys", [[], ["Ctrl+L"], ["Alt+C", "P"], ["Alt+H", "L"], ["Ctrl+Shift+E"]])
def test_no_id_letter_or_shortcut_is_used_twice(launch, keys):
    bar = launch(board="*..\n...").click(0, 0).keys(*keys).app.menu_bar
    menus = [title.menu for title in bar.titles]
    submenus = [item for menu in menus for item in menu.items if isinstance(item, Menu)]
    assert max(len(list(filter(None, menu.items))) for menu in menus) <= 15
    for names in (
        [letter(menu.label) for menu in menus],
        *([letter(item.label) for item in menu.items if item] for menu in menus + submenus),
        [key for command in bar.commands() for key in command.keys],
        [command.id for command in bar.commands()],
    ):
        assert sorted(set(names)) == sorted(names)


@pytest.mark.parametrize(("mac", "key"), [(True, "Ctrl+Z"), (False, None)])
def test_the_command_key_is_ctrl_on_a_mac_and_the_desktops_elsewhere(launch, monkeypatch, mac, key):
    launch()
    monkeypatch.setattr(input_module, "MAC", mac)
    monkeypatch.setattr(input_module, "CTRL", pygame.KMOD_CTRL | pygame.KMOD_GUI * mac)
    event = pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LGUI)
    assert getattr(input_module.Translator().translate(event, 0, 1), "key", None) == key


def test_on_a_high_density_screen_the_pointer_is_scaled_to_pixels():
    assert input_module.Translator().translate(press((30, 40)), 0, 2).pos == (60, 80)


@pytest.mark.parametrize("key", ["Enter", "F"])
def test_a_cursor_that_was_scrolled_out_of_view_is_brought_back_before_it_acts(launch, key):
    game = launch("--rows", 200, "--columns", 200, "--mines", 6000).keys("Tab").wheel(0, -30).keys(key)
    board, camera, cursor = game.play.board, game.screen.camera, game.play.input.cursor
    assert (board.tile(cursor), camera.rect_of(cursor) in camera.view) == (Tile.COVERED, True)
    assert game.keys(key).play.board.tile(cursor) != Tile.COVERED


def test_zooming_by_key_keeps_the_cursor_in_view(launch):
    game = launch("--level", "expert").keys("Ctrl+End")
    for key in ["Ctrl++"] * 4 + ["Ctrl+-"] * 2:
        camera = game.keys(key).screen.camera
        assert camera.rect_of((15, 29)) in camera.view


def test_a_levels_key_starts_a_game_from_the_dialog_of_a_best_time(launch):
    game = launch().deal().win(5000).think().press("Enter Your Name…")
    assert game.dialog
    assert (game.keys("F6").dialog, game.play.board.rules.mines) == (None, 40)


def test_tab_reaches_a_messages_links(launch):
    game = launch().deal().click(0, 8).click(2, 2).think()
    game.keys("Tab", "Shift+Tab", "Right", "Right", "Enter")
    assert game.message.startswith("The move is taken back")
    assert game.screen.form.focus is game.screen.input
