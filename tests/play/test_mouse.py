import pygame
import pytest

from ..driver import LEFT, MIDDLE, RIGHT, motion, press, release

BOARD = "*..*.\n.....\n....*"


@pytest.fixture
def game(launch):
    """The 1 at (0, 1) is open and its mine is flagged, so it is ready for a chord."""
    return launch(board=BOARD).click(0, 1).flag(0, 0)


READY, CHORDED = "F1HHH HHHHH HHHHH", "F11HH 111HH HHHHH"


def test_a_press_sinks_the_square_which_follows_a_drag_and_opens_on_release(game):
    game.send(press(game.at(0, 2)))
    assert (game.tile(0, 2), game.face) == ("0", "anxious")
    game.send(motion(game.at(1, 4)))
    assert (game.tile(0, 2), game.tile(1, 4)) == ("H", "0")
    game.send(release(game.at(1, 4)))
    assert (game.shown, game.face) == ("F1HHH HHHH2 HHHHH", "smiling")


@pytest.mark.parametrize("pos", [(-30, -30), (5000, 200), (2, 100)])
def test_a_release_off_the_board_does_nothing(game, pos):
    assert game.send(press(game.at(0, 2)), motion(pos), release(pos)).shown == READY


@pytest.mark.parametrize("down", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("up", [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_both_buttons_chord_on_the_first_release(game, down, up):
    game.send(*(press(game.at(0, 1), button) for button in down))
    assert game.shown == "F10HH 000HH HHHHH"
    assert game.send(release(game.at(0, 1), up[0])).shown == CHORDED
    assert game.send(release(game.at(0, 3), up[1])).shown == CHORDED


def test_the_middle_button_and_shift_chord(launch, game):
    assert game.click(0, 1, MIDDLE).shown == CHORDED
    assert game.keys("Ctrl+Z").hold("Shift").click(0, 1).shown == CHORDED


def test_the_one_and_a_half_click_flags_and_chords(launch):
    game = launch(board=BOARD).click(0, 1)
    game.send(press(game.at(0, 0), RIGHT), press(game.at(0, 1)), release(game.at(0, 1)))
    assert game.shown == CHORDED


def test_a_double_click_chords_only_on_a_number_that_was_already_open(launch):
    game = launch(board=BOARD).flag(0, 0).click(0, 1)
    assert game.click_at(game.at(0, 1)).shown == READY
    assert game.click(0, 1).shown == READY
    assert game.click_at(game.at(0, 1)).shown == CHORDED


def test_a_setting_makes_one_click_chord(game):
    game.choose("Game", "Settings…").press("Click a number to open around it").press("Close")
    assert game.click(0, 1).shown == CHORDED


def test_two_clicks_in_one_frame_both_count(game):
    first, second = game.at(0, 2), game.at(1, 4)
    assert (
        game.send(press(first), release(first), press(second), release(second)).shown == "F11HH HHHH2 HHHHH"
    )


def test_a_click_in_the_same_frame_as_a_new_game_lands_on_the_new_board(launch):
    game = launch().click(4, 4)
    face, square = game.screen.area.face.center, game.at(0, 0)
    assert game.send(press(face), release(face), press(square), release(square)).tile(0, 0) == "0"


def test_right_click_cycles_and_skips_the_question_mark_with_marks_off(game):
    assert [game.flag(2, 2).tile(2, 2) for _ in range(3)] == ["F", "?", "H"]
    game.choose("Game", "Marks (?)")
    assert [game.flag(2, 2).tile(2, 2) for _ in range(2)] == ["F", "H"]


def test_a_flag_too_many_is_refused_with_a_cue(game):
    game.flag(2, 0).flag(2, 1).flag(2, 2)
    assert (game.tile(2, 2), game.play.counter()) == ("H", "---")
    assert "No flags are left" in game.message
    assert game.wait(1000).play.counter() == "000"


def test_the_face_sinks_and_restarts_only_on_a_release_inside_it(game):
    face = game.screen.area.face.center
    assert game.send(press(face)).face == "pressed"
    assert game.send(motion((0, 0))).face == "smiling"
    assert game.send(release((0, 0))).shown == READY
    assert game.click_at(face).shown == "HHHHH HHHHH HHHHH"


@pytest.mark.parametrize("interruption", [pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED])
def test_a_button_held_through_an_interruption_is_not_left_stuck(game, interruption):
    game.send(press(game.at(0, 3)), pygame.Event(interruption), pygame.Event(pygame.WINDOWRESTORED))
    assert (game.shown, game.face) == (READY, "smiling")
    assert game.send(release(game.at(0, 3))).shown == READY


def test_a_button_held_through_a_new_game_opens_nothing(launch):
    game = launch()
    game.send(press(game.at(0, 0))).keys("F2").send(release(game.at(0, 0)))
    assert not game.play.session.started


def test_the_wheel_and_side_buttons_are_not_clicks(game):
    for button in (4, 5, 6, 7):
        assert game.click(0, 3, button).shown == READY


def test_flag_mode_flags_and_chords(launch):
    game = launch(board=BOARD).click(0, 1).press("Flag")
    assert game.click(0, 0).click(2, 2).click(2, 2).click(0, 1).shown == CHORDED


def test_a_tap_reveals_and_a_long_press_flags(launch):
    game = launch(board=BOARD)
    game.send(press(game.at(0, 1), touch=True)).wait(100).send(release(game.at(0, 1), touch=True))
    assert game.send(press(game.at(0, 0), touch=True)).wait(600).shown == READY
    assert game.send(release(game.at(0, 0), touch=True)).shown == READY


def test_a_finger_drag_pans_and_opens_nothing(launch):
    game = launch("--rows", 99, "--columns", 99, "--mines", 999)
    x, y = game.at(10, 10)
    game.send(press((x, y), touch=True), motion((x - 50, y - 70), touch=True)).wait(600)
    game.send(release((x - 50, y - 70), touch=True))
    assert (game.at(10, 10), game.tile(10, 10), game.play.session.started) == ((x - 50, y - 70), "H", False)
