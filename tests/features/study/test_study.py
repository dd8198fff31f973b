import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.cli.arguments import UsageError
from game.coach.wording import LONGEST_TEXT
from game.core.position import Position, Tile
from game.features.study import assessment
from game.formats.boards.text import read_draft
from game.ui.system.clipboard import copy_text, pasted_text

from ...driver import BEGINNER, motion, press, release
from ..screenshots.render import board, encoded, own_tiles

WALL = "5x3x2\nH1000\nH2100\nHH100\n"
CORNER = "4x2x2\n1HHH\n1HHH\n"


def settled(game):
    return game.think().wait(600).think()


def rows(game):
    return str(game.screen.board.position()).split()


def studying(launch, text, *arguments):
    return settled(launch(*arguments, board=text))


def test_a_position_opens_with_its_odds_and_the_chance_to_win(launch):
    game = studying(launch, WALL)
    assert game.screen.picture().odds[:, 0].tolist() == [0.5, 0.5, 0]
    assert game.message.startswith("One square is certainly safe.")
    assert "always wins" in game.message
    assert game.keys("H").think().highlights.clues
    assert game.keys("Escape").screen.name == "Study"
    assert game.keys("Escape").screen is game.play


def test_a_guess_is_starred_and_its_rivals_have_their_chance_to_win(launch):
    game = studying(launch, "2x2x1\n1H\n1H\n")
    marks = game.screen.picture().highlights
    assert "it wins 50%. Its chance of a mine is 50%." in game.message
    assert len(game.message.strip()) <= LONGEST_TEXT
    assert sorted([*marks.best, *dict(marks.remaining)]) == [(0, 1), (1, 1)]
    assert marks.remaining[0][1] == 50
    assert "wins 50% of games" in game.click(0, 1).think().message


def test_typed_tiles_move_on_and_each_can_be_taken_back(launch):
    game = studying(launch, "3x2x1\nHHH\nHHH").keys("0", "1", "F", "0", "1", "7", "Backspace")
    assert rows(game) == ["01F", "0H7"]
    assert rows(game.keys("1", "C")) == ["01F", "01H"]
    assert settled(game).screen.picture().odds[:, 2].tolist() == [0.5, 0.5]
    assert rows(game.keys("Ctrl+Z", "Ctrl+Z")) == ["01F", "0H7"]
    assert rows(game.keys("Ctrl+Y")) == ["01F", "017"]


def test_the_palette_sets_squares_by_mouse_and_touch(launch):
    game = studying(launch, WALL).press("3").click(0, 0).flag(2, 1).press("Covered").click(0, 4)
    game.send(press(game.at(1, 4), touch=True), after=500).send(release(game.at(1, 4), touch=True))
    assert rows(game) == ["3100H", "H210H", "HF100"]
    assert rows(game.press("Undo"))[1] == "H2100"


def test_the_palette_is_worked_by_keys(launch):
    game = studying(launch, WALL).keys("Ctrl+Home", "Tab", "Tab", "Right", "Right")
    game.keys("Shift+Tab", "Shift+Tab", "Enter")
    assert rows(game)[0] == "F1000"


def test_typing_keeps_its_square_in_view_on_a_scrolled_board(launch):
    game = launch("--rows", 200, "--columns", 200, "--mines", 50).keys("Ctrl+Shift+E", "End", "1", "2")
    assert (game.screen.board.tile((0, 199)), game.screen.board.tile((1, 0))) == (1, 2)
    assert game.screen.camera.view.collidepoint(game.at(1, 1))
    assert game.keys("Ctrl+Z", "Ctrl+Z").screen.camera.view.collidepoint(game.at(0, 199))


@pytest.mark.parametrize(
    ("text", "said", "outlined"),
    [
        ("2x2x2\nH3\nH2", "The outlined 3 is impossible: it touches 2 covered squares.", [(0, 1)]),
        ("3x2x2\nHH1\nHH2", "No layout of mines fits the 2 outlined numbers together.", [(0, 2), (1, 2)]),
        ("3x2x1\nHH2\nHH2", "The numbers need at least 2 mines, but the count is 1.", None),
        ("3x2x4\nHH1\nHH1", "There is room for at most 3 mines, but the count is 4.", None),
    ],
)
def test_a_contradiction_is_shown_on_its_squares(launch, text, said, outlined):
    game = studying(launch, text)
    picture = game.screen.picture()
    assert (game.message, picture.odds) == (said, None)
    assert picture.highlights.clues == outlined or (not outlined and len(picture.highlights.clues) == 1)
    assert game.keys("H").think().message == said
    assert "Cannot play it out" in game.keys("P").message


def test_what_if_gives_each_numbers_chance_and_lets_one_be_tried(launch):
    game = studying(launch, CORNER).click(0, 1).think()
    assert "chance of a mine is 50%" in game.message
    assert [link.name for link in game.screen.messages.children] == ["1 (25%)", "2 (25%)"]
    assert settled(game.press("2 (25%)")).message.startswith("Trying 2 here.")
    assert game.screen.picture().odds[0].tolist()[2:] == [0.5, 0]
    assert rows(game.press("Take it back")) == ["1HHH", "1HHH"]
    assert not game.keys("W").think().keys("Right").screen.messages.message.links


def test_a_missing_mine_count_is_asked_for_unless_it_is_given(launch):
    game = launch(board="1...\n1...")
    assert game.dialog.name == "How Many Mines in All?"
    assert "Set the number of mines" in game.keys("Escape", "P").message
    assert game.keys("S").type("2").keys("Enter").screen.board.rules.size == (2, 4, 2)
    assert launch("--mines", 3, board="1...\n1...").screen.board.rules.mines == 3
    with pytest.raises(UsageError, match="--mines is for a position"):
        launch("--mines", 3, board="*.")


def test_a_usual_mine_count_is_a_question_and_nothing_is_certain_before_the_answer(launch):
    game = launch(board="0HHHHHHH\n" + "HHHHHHHH\n" * 7)
    assert (game.dialog.name, game.dialog.fields[-1].text) == ("How Many Mines in All?", "10")
    assert settled(game.keys("Escape")).screen.picture().odds is None
    assert "certainly" not in game.message
    assert settled(game.keys("S", "Enter")).message.startswith("3 squares are certainly safe.")
    assert game.screen.board.rules.mines == 10
    assert (
        launch(board="0HHHHHHH\n" + "HHHHHHHH\n" * 7).type("15").keys("Enter").screen.board.rules.mines == 15
    )


@pytest.mark.parametrize(
    ("exact", "said"), [(True, "The numbers alone show no"), (False, "No safe square was")]
)
def test_a_hint_by_the_numbers_rules_out_a_safe_square_only_if_it_counted_them_all(monkeypatch, exact, said):
    draft, proven = read_draft(CORNER.encode(), None), assessment.proven_by_numbers
    monkeypatch.setattr(assessment, "proven_by_numbers", lambda *given: replace(proven(*given), exact=exact))
    [slide] = assessment.advise_by_numbers(Position(draft.tiles, 0), draft.in_full_view, (0, 0))
    assert slide.text.startswith(said)


def test_a_picture_with_no_frame_is_a_question_even_with_its_mine_count(launch, tmp_path):
    tiles = np.full((5, 5), Tile.COVERED, np.uint8)
    tiles[0, :2] = 1
    (tmp_path / "part.png").write_bytes(encoded(board(tiles, own_tiles("classic", 24))))
    game = launch(tmp_path / "part.png", "--mines", 3)
    assert (game.dialog.name, game.dialog.fields[-1].text) == ("Is This the Whole Board?", "3")
    assert settled(game.keys("Escape", "Ctrl+End", "F")).screen.picture().odds is None
    assert "Confirm the board's size" in game.keys("Ctrl+C").message
    assert "2 squares are certainly safe." in settled(game.keys("Escape", "S").press("Yes")).message


def test_resizing_keeps_the_top_left_corner(launch):
    game = studying(launch, WALL).keys("S").type("4").keys("Tab").type("2").keys("Enter")
    assert rows(game) == ["H1", "H2", "HH", "HH"]
    assert rows(game.keys("Ctrl+Z")) == WALL.split()[1:]


def test_the_window_takes_the_position_that_it_copied(launch):
    game = launch().deal().click(0, 8).keys("Ctrl+Shift+C").press("Copy")
    copied = pasted_text()
    assert game.keys("Ctrl+V").screen.name == "Study"
    copy_text(WALL)
    assert rows(game.keys("Ctrl+V")) == WALL.split()[1:]
    game.keys("Ctrl+Z", "Ctrl+C")
    assert pasted_text() == copied


def test_a_dropped_link_is_played_and_dropped_text_is_studied(launch):
    game = launch().send(pygame.Event(pygame.DROPTEXT, text="https://example.org/?b=43&m=gg8"))
    assert game.play.board.rules.size == (3, 4, 3)
    game.send(*(pygame.Event(pygame.DROPTEXT, text=line) for line in WALL.split()))
    assert rows(game) == WALL.split()[1:]


def test_a_saved_position_is_the_edited_one(launch, tmp_path):
    studying(launch, WALL).flag(2, 1).keys("Ctrl+S").type(str(tmp_path / "kept.mine")).keys("Enter")
    assert (tmp_path / "kept.mine").read_text() == WALL.replace("HH1", "HF1")


def test_studying_a_ranked_game_asks_first_however_its_position_arrives(launch):
    game = launch().deal().click(0, 8)
    copy_text(str(game.play.board.position()))
    for key in ("Ctrl+E", "Ctrl+V"):
        assert game.keys(key).dialog.name == "Study"
        assert game.press("Cancel").play.session.ranked
    assert game.keys("Ctrl+Shift+E").screen.name == "Study"
    before = game.clock_ms
    assert (game.wait(2000).clock_ms, game.play.session.ranked) == (before, True)
    assert not game.keys("Ctrl+V").press("Study").play.session.ranked


def test_a_lost_game_and_a_replay_are_studied_without_their_mines(launch):
    game = launch().deal(BEGINNER).click(0, 8)
    before = str(game.play.board.position()).split()
    assert rows(game.click(0, 0).think().keys("Ctrl+E")) == before
    assert rows(game.keys("Escape", "Ctrl+L").think().keys("End", "Ctrl+E")) == before


def test_play_it_out_deals_every_layout_that_fits_and_counts_for_nothing(launch):
    game, layouts = studying(launch, "3x2x1\n01F\n01H"), set()
    for _ in range(8):
        assert rows(game.keys("P")) == ["01F", "01H"]
        assert (game.screen, game.play.session.aided) == (game.play, True)
        layouts.add(json.dumps(np.argwhere(game.play.session.record.layout).tolist()))
        game.press("Back to study")
    assert layouts == {"[[0, 2]]", "[[1, 2]]"}
    game.keys("P").click(1, 2)
    assert game.stored("ranked, aided, defeat") == [(0, 1, 0)]


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("size", [16, 32])
def test_a_screenshot_of_the_window_is_studied_when_it_is_dropped(launch, tmp_path, dark, size):
    game = launch("--square-size", size, board=BEGINNER)
    game.services.settings.change("dark", dark)
    game.click(0, 8)
    pygame.image.save(game.surface, tmp_path / "shot.png")
    assert rows(game.drop(tmp_path / "shot.png")) == str(game.play.board.position()).split()
    assert (game.screen.name, game.dialog.name) == ("Study", "How Many Mines in All?")
    assert game.play.session.helped


def test_pasting_nothing_says_what_to_do_with_a_screenshot(launch):
    game = studying(launch, WALL)
    copy_text(" ")
    assert "save it as a file" in game.keys("Ctrl+V").think().message
    assert rows(game) == WALL.split()[1:]


def test_capitals_are_typed_like_small_letters(launch):
    game = studying(launch, CORNER).keys("Ctrl+Home", "Shift+C", "Shift+F", "2")
    assert rows(game)[0] == "HF2H"


def test_a_wrong_flag_is_the_first_thing_said(launch):
    game = studying(launch, WALL).flag(2, 1)
    assert "flag" not in settled(game).message
    assert settled(game.flag(2, 0)).message.startswith("One flag is certainly wrong.")


def test_a_mine_entered_as_a_number_is_outlined_with_the_numbers_that_it_leaves_short(launch):
    game = studying(launch, "7x2x1\n18100H1\n1110011")
    assert game.message.startswith("Each of the outlined numbers")
    assert sorted(game.screen.picture().highlights.clues) == [(r, c) for r in (0, 1) for c in (0, 1, 2)]


@pytest.mark.parametrize("copied", [str, Path.as_uri, '"{}"'.format])
def test_a_file_that_was_copied_in_a_file_manager_is_opened(launch, tmp_path, copied):
    game = launch()
    (path := tmp_path / "my position.mine").write_text(CORNER)
    copy_text(f"{copied(path)}\r\n")
    assert rows(game.keys("Ctrl+V").think()) == ["1HHH", "1HHH"]


def test_a_link_to_a_picture_is_refused_as_a_link(launch):
    game = launch()
    copy_text("https://example.org/stuck.png\n")
    assert "links are never opened" in game.keys("Ctrl+V").message


def test_a_cleared_position_offers_nothing_that_would_be_refused(launch):
    game = studying(launch, "2x2x1\nF1\n11")
    assert game.message.startswith("Nothing is left to open")
    assert not game.screen.messages.caption.links


def test_escape_closes_a_blank_board_at_once(launch):
    game = launch().keys("Ctrl+Shift+E", "Escape")
    assert game.screen is game.play


def test_an_answer_that_a_move_of_the_pointer_ends_leaves_the_screen(launch):
    game = launch().keys("Ctrl+Shift+E", "W").think()
    asked = game.message
    game.screen.input.cursor = (3, 3)  # as a command or a scroll may move it
    assert game.send(motion(game.at(0, 0))).message != asked
