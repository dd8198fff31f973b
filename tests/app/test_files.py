"""Boards in and out."""

import pygame
import pytest

from game.formats.registry import load

BOARD = "*..*\n...."


def test_a_copied_board_pastes_and_copying_it_unranks_the_game(launch):
    game = launch().click(4, 4)
    before = game.shown
    assert game.keys("Ctrl+C").play.status.name == "Unranked"
    assert game.keys("F2", "Ctrl+V").shown == before


def test_a_copied_position_shows_only_what_the_player_sees(launch):
    launch(board=BOARD).click(0, 1).flag(1, 1).keys("Ctrl+Shift+C")
    assert pygame.scrap.get_text() == "4x2x2\nH1HH\nHFHH\n"


def test_a_bad_paste_gives_its_cause_and_the_game_stays(launch):
    game = launch(board=BOARD).click(0, 1)
    pygame.scrap.put_text("*..\n....")
    assert "line 2" in game.keys("Ctrl+V").message
    assert game.shown == "H1HH HHHH"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.evf", b"\3abc", "a.evf"),
        ("big.txt", 16 * 2**20 + 1, "16 MB"),
        ("wide.txt", b"." * 1001, "1000"),
    ],
)
def test_a_bad_drop_gives_its_cause_and_the_game_stays(launch, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(bytes(content))
    game = launch(board=BOARD).click(0, 1).drop(tmp_path / name)
    assert cause in game.message
    assert game.shown == "H1HH HHHH"


def test_a_dropped_board_starts_and_the_game_before_it_waits(launch, tmp_path):
    (tmp_path / "other.txt").write_text("S.*.", encoding="utf-16")
    game = launch().deal().click(0, 8).drop(tmp_path / "other.txt")
    assert (game.shown, game.stored()) == ("01HH", ["unfinished"] * 2)


def test_saving_works_by_keyboard_and_asks_before_it_overwrites(launch, tmp_path):
    (tmp_path / "mine.txt").write_text("precious")
    game = launch(board=BOARD).keys("Ctrl+S").type("mine").keys("Enter", "Enter")
    assert (tmp_path / "mine.txt").read_text() == "precious"
    assert game.keys("Enter", "Left", "Enter").dialog is None
    assert (tmp_path / "mine.txt").read_text() == f"4x2x2\n{BOARD}\n"


def test_opening_works_by_keyboard_through_folders(launch, tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards" / "b.txt").write_text("S.*.")
    assert launch().keys("Ctrl+O", "Down", "Enter", "Down", "Enter").shown == "01HH"


@pytest.mark.parametrize("name", ["no/such/folder/a", "x" * 400])
def test_a_file_that_cannot_be_written_leaves_the_dialog_open_with_the_cause(launch, name):
    assert "cannot write" in launch(board=BOARD).keys("Ctrl+S").type(name).keys("Enter").dialog.complaint.name


@pytest.mark.parametrize("name", ["a.evf", "a.rawvf"])
def test_a_game_of_mouse_and_keyboard_is_saved_as_a_replay_of_the_same_game(launch, tmp_path, name):
    game = launch(board=BOARD).click(0, 1).flag(0, 0).keys("Right", "Right", "Enter").click(1, 3)
    game.choose("Board", "Save Replay…").type(name).keys("Enter")
    assert load(name, (tmp_path / name).read_bytes()).time_ms == game.clock_ms
    assert (
        game.drop(tmp_path / name).keys("End").screen.board.tiles.tolist() == game.play.board.tiles.tolist()
    )
