"""Boards in and out."""

import ctypes
import os
import stat
import sys
from pathlib import Path

import pygame
import pytest

from game.formats.registry import load
from game.ui.system import sdl

from ..needs import need, on_windows

BOARD = "*..*\n...."


def test_a_copied_board_pastes_and_copying_it_unranks_the_game(launch):
    game = launch().click(4, 4)
    before = game.shown
    assert game.keys("Ctrl+C").press("Copy").play.strip.status.name == "Unranked"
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


@pytest.mark.parametrize("mark", "\"'")
def test_a_path_may_be_pasted_in_quotation_marks(launch, tmp_path, mark):
    folder = tmp_path / "my boards"
    folder.mkdir()
    game = launch(board=BOARD).keys("Ctrl+S").type(f"{mark}{folder}{mark}").keys("Enter")
    assert (game.dialog.folder, game.dialog.field.text) == (folder, "")
    game.type(f"{mark}a b{mark}").keys("Enter", "F5", "Ctrl+O")
    pygame.scrap.put_text(f"{mark}{folder / 'a b.txt'}{mark}")
    assert game.keys("Ctrl+V", "Enter").shown == "HHHH HHHH"


@on_windows
def test_the_top_of_a_drive_lists_the_other_drives(launch, tmp_path):
    ready = {f"{letter}:": os.path.isdir(f"{letter}:/") for letter in "ZYXWVUTSRQPONMLKJIHGFEDC"}  # noqa: PTH112
    other = next((drive for drive in ready if ready[drive] and drive != tmp_path.drive), None)
    need(other, "a second drive")
    game = launch().keys("Ctrl+O").type(tmp_path.drive).keys("Enter")
    assert str(game.dialog.folder) == tmp_path.anchor
    assert f"{tmp_path.drive}/" not in game.dialog.names
    game.keys(*["Down"] * game.dialog.names.index(f"{other}/"), "Enter")
    assert game.dialog.folder == Path(f"{other}/").resolve()
    game.keys("Escape", "Ctrl+O").type(min(ready, key=ready.get)).keys("Enter")
    assert "Cannot open that folder" in game.dialog.complaint.name


@on_windows
def test_what_windows_hides_is_not_listed(launch, tmp_path, monkeypatch):
    (tmp_path / "$Recycle.Bin").mkdir()
    ctypes.windll.kernel32.SetFileAttributesW(str(tmp_path / "$Recycle.Bin"), stat.FILE_ATTRIBUTE_HIDDEN)
    assert launch(board=BOARD).keys("Ctrl+O").dialog.names == ["../", "data/", "board.txt"]


@pytest.mark.parametrize("name", ["no/such/folder/a", "x" * 400])
def test_a_file_that_cannot_be_written_leaves_the_dialog_open_with_the_cause(launch, name):
    assert "cannot write" in launch(board=BOARD).keys("Ctrl+S").type(name).keys("Enter").dialog.complaint.name


def test_a_replay_is_named_by_its_level_time_and_3bv_at_any_moment_of_it(launch, tmp_path):
    game = launch("--level", "beginner").deal().win(9000).keys("Escape")
    name = f"beginner-9.502s-3bv{game.play.session.terrain.bbbv}.evf"
    game.choose("Board", "File", "Save…").press("Save Replay…").keys("Enter")
    assert game.drop(tmp_path / name).keys("Home", "Ctrl+S").dialog.field.text == name


def test_the_name_of_a_lost_replay_says_so(launch):
    game = launch(board="*.*.*.\n......").click(0, 1).click(0, 0).think().keys("Ctrl+L", "Ctrl+S")
    assert game.dialog.field.text == "6x2x3-0.502s-3bv9-lost.evf"


@pytest.mark.parametrize("name", ["a.evf", "a.rawvf"])
def test_a_game_of_mouse_and_keyboard_is_saved_as_a_replay_of_the_same_game(launch, tmp_path, name):
    game = launch(board=BOARD).click(0, 1).flag(0, 0).keys("Right", "Right", "Enter").click(1, 3)
    game.choose("Board", "File", "Save…").press("Save Replay…").type(name).keys("Enter")
    assert load(name, (tmp_path / name).read_bytes()).time_ms == game.clock_ms
    assert (
        game.drop(tmp_path / name).keys("End").screen.board.tiles.tolist() == game.play.board.tiles.tolist()
    )


@pytest.mark.parametrize(
    ("keys", "verb"),
    [
        (["Ctrl+C"], "Copy"),
        (["Ctrl+Shift+C"], "Copy"),
        (["Ctrl+S"], "Save"),
        (["Alt+B", "F", "S", "Down", "Enter"], "Save"),
    ],
)
def test_a_copy_or_save_that_would_unrank_the_game_asks_first(launch, keys, verb):
    game = launch().click(4, 4)
    assert game.keys(*keys).press("Cancel").play.session.ranked
    game.keys(*keys).press(verb)
    if verb == "Save":
        assert game.keys("Escape").play.session.ranked, "nothing has been written yet"
        game.keys(*keys).press(verb).keys("Enter")
    assert (game.dialog, game.play.session.aided, game.play.strip.status.name) == (None, True, "Unranked")


def test_a_position_copied_before_the_deal_or_after_the_end_costs_nothing(launch):
    game = launch().keys("Ctrl+Shift+C").deal().win().keys("Escape", "Ctrl+Shift+C")
    assert (game.dialog, game.play.session.ranked) == (None, True)


@pytest.mark.parametrize("name", ["minesweeper.db", "repair.lock", "link.txt"])
def test_the_data_folders_own_files_are_never_opened_as_boards(launch, tmp_path, monkeypatch, name):
    game = launch(board=BOARD).click(0, 1)
    game.stored()
    os.link(tmp_path / "data" / "minesweeper.db", tmp_path / "data" / "link.txt")
    monkeypatch.setattr("game.shell.loading.read_file", pytest.fail)
    assert "keeps your history" in game.drop(tmp_path / "data" / name).message


def test_dropped_text_is_one_board_however_many_lines_it_has(launch):
    game = launch().send(*(pygame.Event(pygame.DROPTEXT, text=line) for line in ("S..*", "...*", "..*.")))
    assert (game.shown, len(game.stored())) == ("002H 013H 01HH", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_dropped_file_whose_name_is_not_utf_8_opens_and_costs_no_other_event(launch, tmp_path):
    path = tmp_path / os.fsdecode(b"J\xfcrgen.txt")
    path.write_text("S.*.")
    game, library = launch(), sdl._library()
    library.SDL_strdup.restype = ctypes.c_void_p
    pygame.event.clear()
    pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
    library.SDL_PushEvent(ctypes.byref(sdl._DropEvent(pygame.DROPFILE, 0, library.SDL_strdup(bytes(path)))))
    events = sdl.take_events()
    assert [event.type for event in events] == [pygame.WINDOWEXPOSED, pygame.DROPFILE]
    assert game.send(*events).shown == "01HH"
