import re

import numpy as np
import pygame
import pytest

from game.features.replay.seek_bar import Mark
from game.shell.dialogs.help import help_pages
from game.solver.odds import odds
from game.ui.board.odds_view import percentages

from ..boards import position_of

ONE_TWO_ONE = "*....\n.*.*.\n.....\n..S.."
COIN_TOSS = "*.\n..\nS."


def test_a_hint_goes_from_the_clues_through_the_reasons_to_the_square(launch):
    game = launch(board=ONE_TWO_ONE).keys("H").think()
    assert (game.message, game.highlights.squares) == ("You do not have to guess here.", [])
    assert game.keys("H").highlights.clues and not game.highlights.safe
    assert game.keys("H").highlights.safe and "1-1" in game.message
    (square,) = game.keys("H").highlights.safe
    assert game.click(*square).face == "smiling"
    assert (game.highlights.squares, game.message) == ([], "")


def test_a_hint_points_out_a_wrong_flag(launch):
    game = launch(board=ONE_TWO_ONE).flag(1, 2).keys("H").think().keys("H")
    assert "flag on the ticked square is wrong" in game.message


def test_with_no_safe_square_a_hint_gives_the_best_guess_and_its_chance(launch):
    game = launch(board=COIN_TOSS).keys("H").think().keys("H")
    assert ("50%" in game.message, len(game.highlights.best)) == (True, 1)


def test_a_hint_that_comes_after_a_move_is_dropped(launch):
    game = launch(board=ONE_TWO_ONE).keys("H").click(1, 0).think()
    assert game.highlights.squares == []


@pytest.mark.parametrize(
    ("board", "answer"),
    [(ONE_TWO_ONE, "You do not have to guess here."), (COIN_TOSS, "You have to guess here.")],
)
def test_must_i_guess_answers_and_gives_nothing_else_away(launch, board, answer):
    game = launch(board=board).keys("Ctrl+G").think().keys("Ctrl+G").think()
    assert (game.message, game.highlights.squares) == (answer, [])


@pytest.mark.parametrize("key", ["H", "Ctrl+G", "Shift+O", "Ctrl+P"])
def test_every_aid_makes_the_game_visibly_unranked(launch, key):
    game = launch().deal().click(0, 8)
    assert (game.play.strip.status.name, game.keys(key).play.strip.status.name) == (
        "Hint or Undo unranks a game",
        "Unranked",
    )


def test_the_odds_follow_the_board_and_end_with_the_game(launch):
    game = launch(board=ONE_TWO_ONE).keys("Shift+O").think().click(1, 0).think()
    np.testing.assert_equal(game.play.aids.odds, odds(game.play.board.position()).probabilities)
    assert (game.tile(0, 4), game.keys("F2").tile(0, 4)) == ("~", "H")


def test_the_odds_show_0_and_100_only_when_certain():
    assert percentages(np.array([0, 1e-9, 0.5, 1 - 1e-9, 1])).tolist() == [0, 1, 50, 99, 100]


def test_play_for_me_moves_at_a_watchable_pace_until_stopped_and_can_win(launch):
    game = launch("--no-guess", "--seed", 3).flag(3, 3).keys("Ctrl+P")
    for _ in range(10):
        game.wait(100).think()
    assert 4 <= (moves := len(game.keys("Escape").play.session.record.entries)) <= 9
    assert len(game.wait(1000).think().play.session.record.entries) == moves
    game.keys("Ctrl+P")
    while game.play.aids.playing:
        game.wait(200).think()
    assert game.face == "sunglasses"


def test_no_guess_boards_have_best_times_of_their_own(launch):
    game = launch().choose("Game", "No Guessing", "Standard").deal().win().keys("Alt+G", "T")
    assert (game.dialog.rows[0][2], game.press("Classic").dialog.rows[0][2]) == ("Anonymous", "")


def test_a_custom_no_guess_board_is_dealt_in_the_background(launch):
    game = launch("--no-guess", "--rows", 16, "--columns", 30, "--mines", 170).click(8, 8).think()
    assert (game.tile(8, 8), game.play.strip.status.name) == ("0", "No guess, Unranked")


def test_past_its_limit_no_guessing_says_so_and_deals_nothing(launch):
    game = launch("--no-guess", "--rows", 9, "--columns", 9, "--mines", 78).click(4, 4).think()
    assert ("fewer mines" in game.message, game.play.session.record.layout) == (True, None)


def test_a_loss_gets_a_verdict_an_explanation_and_another_try(launch):
    game = launch(board=ONE_TWO_ONE).click(1, 1).think()
    assert "could have been avoided" in game.message
    assert game.press("Why?").tile(0, 0) == "H"
    assert game.keys("W").highlights.clues
    assert (game.press("Try Again").tile(1, 1), game.face) == ("H", "smiling")


def test_a_forced_guess_is_bad_luck(launch):
    assert "Bad luck" in launch(board=COIN_TOSS).click(0, 0).think().message


def test_a_setting_turns_verdicts_off(launch):
    game = launch(board=COIN_TOSS).choose("Game", "Settings…").press("Say why a game was lost").press("Close")
    assert "luck" not in game.click(0, 0).think().message


def test_a_verdict_that_comes_after_f2_is_counted_but_not_shown(launch):
    game = launch().deal().click(0, 8).send(after=2000).click(2, 2).keys("F2").think()
    assert game.message == ""
    game.stored()
    assert game.keys("F4").figures["Avoidable losses"] == "100% (1 of 1)"


def test_a_review_marks_jumps_to_and_explains_the_mistakes(launch):
    game = launch(board=ONE_TWO_ONE).click(0, 4).click(1, 1).keys("R").think()
    panel = game.screen.review_panel
    assert "Safe moves: 0 of 2" in panel.summary.name
    assert [mark.mistake for mark in game.screen.seek_bar.marks] == [True, True]
    assert (panel.moves.selected, game.think().highlights.noted) == (1, [(1, 1)])
    assert game.screen.board.tiles[3, 2] == 0
    assert (game.keys("PageUp").think().highlights.noted, panel.moves.selected) == ([(0, 4)], 0)
    assert game.keys("PageDown").think().highlights.noted == [(1, 1)]
    assert game.keys("W").highlights.clues
    assert game.keys("F2").screen is game.play


def test_a_win_on_the_first_click_has_nothing_to_review(launch):
    game = launch(board="...*").click(0, 0).keys("R").think()
    assert "Nothing to review" in game.screen.review_panel.summary.name


def test_a_wrong_flag_stays_visible_while_it_is_explained(launch):
    game = launch(board=ONE_TWO_ONE).flag(1, 0)
    square = game.screen.camera.rect_of((1, 0))
    cloth = pygame.Rect(square.topleft, (square.width // 2, square.height // 2)).move(2, 2)
    flag = game.pixels(cloth)
    game.click(2, 0, 2).think()
    assert game.highlights.clues == [(2, 0)]
    marks = game.press("Why?").keys("W").highlights
    assert (marks.clues, marks.safe, marks.noted) == ([(2, 0)], [(1, 0)], [(1, 1)])
    assert game.pixels(cloth) == flag


def test_marks_on_the_seek_bar_never_overlap_and_a_mistake_goes_first(launch):
    bar = launch(board=ONE_TWO_ONE).click(0, 4).click(1, 1).keys("R").think().screen.seek_bar
    bar.marks = [Mark(0, False), Mark(1, True), Mark(2, True), Mark(400, False)]
    assert [mistake for _, mistake in bar.spaced_marks()] == [True, False]


def test_the_patterns_in_help_show_what_the_solver_proves():
    blocks = re.findall(r"(?:^> .*\n)+", help_pages([], [])["Patterns"], re.MULTILINE)
    *walls, counting = (block.replace(">", "") for block in blocks)
    for before, after, mines in zip(walls[::2], walls[1::2], (2, 3, 2, 2), strict=True):
        known, shown = odds(position_of(before, mines)), position_of(after, mines)
        opened = position_of(before, mines).covered & ~shown.covered
        assert opened.any() and known.safe[opened].all() and known.mines[shown.flagged].all()
        assert odds(shown).exact  # so the numbers that it uncovers fit too
    assert np.argwhere(odds(position_of(counting, 1)).safe).tolist() == [[0, 2], [1, 2]]


def test_a_chord_over_flags_that_cannot_be_told_apart_still_blames_a_flag(launch):
    game = launch(board="*..*\n....\n..*.\n....").click(1, 1).flag(0, 1).flag(1, 0).click(1, 1, 2).think()
    assert "A flag next to the outlined 2 was wrong." in game.message


@pytest.mark.parametrize("key", ["Shift+O", "Ctrl+P"])
def test_only_turning_an_aid_on_ends_a_pause(launch, key):
    game = launch().deal().click(0, 8)
    assert [game.keys("P", key).play.paused for _ in range(2)] == [False, True]
