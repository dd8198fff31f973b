import gc
import weakref

import numpy as np
import pygame
import pytest

from game.coach.time_split import Part
from game.shell.figures import BLANK
from game.solver.odds import odds

BOARD = "*.*.*.\n......"


def play_and_lose(game):
    """Three guesses, a flag, an empty click and a mine. The second guess takes three seconds."""
    game.click(0, 1).send(after=2500).click(0, 3).click(0, 5).flag(0, 4).click(0, 5)
    return game.click(0, 0).think()


@pytest.fixture
def viewer(launch):
    return play_and_lose(launch(board=BOARD)).keys("Ctrl+L", "Space", "Home")


def figures(game, *names):
    assert game.screen.figures_panel in game.screen.walk()
    return [game.screen.figures_panel.figures[name] for name in names]


def filled(game):
    return {name: value for name, value in game.play.figures_panel.figures.items() if value != BLANK}


def test_the_panel_is_off_until_asked_for_counts_clicks_during_play_and_is_full_at_the_end(launch):
    game = launch(board=BOARD)
    panel = game.play.figures_panel
    assert panel not in game.play.walk()
    game.choose("Board", "View", "Figures").click(0, 1).send(after=2500).click(0, 3).click(0, 5).flag(0, 4)
    assert filled(game) == {"Time": "4\u00a0s", "Left": "3", "Right": "1", "Double": "0"}
    board, blank = game.play.camera.board_rect, game.pixels(panel.rect)
    game.click(0, 5).click(0, 0).think()
    assert panel.figures == {
        "Time": "5.010\u00a0s",
        "Estimated": "15.0\u00a0s",
        "3BV": "3/9",
        "3BV/s": "0.60",
        "Left": "5",
        "Right": "1",
        "Double": "0",
        "Effective": "4",
        "Efficiency": "50%",
        "ThrP": "0.75",
        "Corr": "0.67",
        "ZiNi": "7",
        "Openings": "0",
        "Path": "176",
    }
    assert game.play.camera.board_rect == board
    assert not np.array_equal(game.pixels(panel.rect), blank)
    assert list(filled(game.keys("T"))) == ["Time", "Left", "Right", "Double"]


def test_a_right_flag_and_a_wrong_one_leave_the_same_figures(launch):
    game = launch(board=BOARD).choose("Board", "View", "Figures")
    right = filled(game.click(0, 1).flag(0, 0))
    game.click(0, 2).think().keys("Ctrl+R")
    assert filled(game.click(0, 1).flag(1, 0)) == right != filled(game.flag(1, 1))


def test_the_running_figures_redraw_only_their_lines_and_wake_the_loop_no_sooner(launch, monkeypatch):
    game = launch(board=BOARD).click(0, 1).click(0, 3).think().send(after=2000)
    game.stored()
    sleep_ms = game.send(after=0).app.sleep_ms()
    assert game.choose("Board", "View", "Figures").app.sleep_ms() >= sleep_ms - 10
    flips = []
    monkeypatch.setattr(game.shell.window, "flip", flips.append)
    panel = game.flag(0, 4).send(after=1000).play.figures_panel
    assert None not in flips
    lines = {part.top for parts in flips for part in parts if panel.rect.contains(part)}
    assert len(lines) == 2
    in_parts = game.pixels(panel.rect)
    assert game.send(pygame.Event(pygame.WINDOWEXPOSED)).pixels(panel.rect) == in_parts


def test_the_next_game_gets_figures_of_its_own(launch):
    game = play_and_lose(launch(board=BOARD).choose("Board", "View", "Figures"))
    game.keys("Ctrl+R").click(0, 0).think()
    assert figures(game, "3BV", "3BV/s", "Estimated", "Path") == ["0/9", BLANK, BLANK, "0"]


def test_the_viewers_figures_follow_the_moment(viewer):
    viewer.choose("Replay", "View", "Figures").keys("Right", "Right").think()
    assert figures(viewer, "3BV", "Left", "Path", "Estimated") == ["2/9", "2", "32", BLANK]
    assert figures(viewer.keys("End"), "3BV", "Left", "Path", "Estimated") == [
        "3/9",
        "5",
        "176",
        "15.0\u00a0s",
    ]


def test_the_viewers_odds_follow_seeks_and_playback_and_are_never_those_of_another_moment(viewer):
    def are_right():
        shown = viewer.think().screen.picture().odds
        return np.array_equal(shown, odds(viewer.screen.board.position()).probabilities, equal_nan=True)

    viewer.keys("Right", "Shift+O")
    assert are_right()
    viewer.screen.playback.step(2)
    assert viewer.screen.picture().odds is None
    viewer.keys("Home", "Space").wait(3200).keys("Space")
    assert are_right()
    assert viewer.keys("End").think().screen.picture().odds is None
    assert viewer.keys("Left", "Shift+O").think().screen.picture().odds is None


def test_the_split_is_part_of_the_review_and_opens_on_the_greatest_loss(viewer):
    panel = viewer.keys("R").think().screen.panel()
    assert (viewer.keys("Shift+R").screen.panel(), panel.part) == (panel, Part.GUESSES)
    assert viewer.message.startswith("2.50 s (50%) went on choosing moves")
    assert viewer.keys("Shift+R").screen.panel() is None
    assert viewer.press("Review").screen.panel() is panel


def test_a_part_is_tagged_on_its_squares_and_hangs_below_the_seek_bar(viewer):
    def look():
        screen = viewer.screen
        below = pygame.Rect(screen.seek_bar.x_of(1000), screen.seek_bar.rect.bottom - 1, 1, 1)
        return [viewer.pixels(rect) for rect in (screen.camera.rect_of((0, 3)), below)]

    viewer.keys("Shift+R").think()
    guesses = look()
    viewer.click_at(viewer.screen.review_panel.parts.row_rect(6).center)
    assert viewer.screen.review_panel.part is Part.EMPTY_CLICKS
    assert not any(map(np.array_equal, guesses, look()))


def test_choosing_a_stretch_goes_there(viewer):
    viewer.keys("Shift+R").think().keys("Down", "Down", "Down", "Tab", "Enter")
    assert (viewer.screen.playback.time_ms, viewer.highlights.clues) == (4006, [(0, 5)])
    assert "a click that changed nothing" in viewer.message
    assert viewer.keys("Shift+R", "Home", "Right").screen.playback.made == 1


def test_the_figures_take_the_place_of_the_split_and_the_viewer_is_freed_at_once(viewer):
    viewer.keys("Shift+R", "Shift+O").think().choose("Replay", "View", "Figures").think()
    assert (viewer.screen.reviewing, figures(viewer, "ZiNi")) == (False, ["7"])
    viewer.keys("Shift+R")
    gc.disable()
    try:
        screen = weakref.ref(viewer.screen)
        viewer.keys("Escape").send()
        assert screen() is None
    finally:
        gc.enable()


def test_a_game_of_one_click_has_a_split_of_nothing(launch):
    game = launch(board="...*").click(0, 0).keys("Ctrl+L", "Shift+R").think().keys("Down", "Tab", "Enter")
    assert game.message.startswith("0.00 s (0%) went on pauses")


def test_a_long_game_is_reviewed_with_a_progress_bar(viewer, monkeypatch):
    monkeypatch.setattr("game.features.replay.review.LONG_GAME", 3)
    viewer.patient = False
    assert viewer.keys("R").dialog.name == "Reviewing"
    assert (viewer.think().dialog, viewer.screen.panel().name) == (None, "Review")


@pytest.mark.parametrize(("square", "listed"), [((0, 1), "Forced guess, cost 33%"), ((1, 2), "Forced guess")])
def test_review_lists_the_chance_to_win_that_a_forced_guess_cost(launch, square, listed):
    game = launch(board="...\n**.\n..*").click(0, 0).click(*square).click(1, 0).think()
    review = game.keys("Ctrl+L", "R").think().screen.review_panel
    assert game.column("Move", review.moves)[0] == listed


def test_the_tags_of_a_part_do_not_cover_the_odds(viewer):
    def square():
        viewer.send(pygame.Event(pygame.WINDOWEXPOSED)).think()  # the frame asks for the odds
        return viewer.send().pixels(viewer.screen.camera.rect_of((0, 3)))

    viewer.keys("Shift+R").think().keys("Shift+O").screen.seek(1000)
    with_panel = square()
    assert viewer.screen.picture().odds is not None
    viewer.keys("Shift+R")
    assert np.array_equal(with_panel, square())
