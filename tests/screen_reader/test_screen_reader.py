"""What a screen reader is shown and told, and what it can do."""

import pygame
import pytest

from game.formats.registry import dump
from game.screen_reader import adapter
from game.screen_reader.board_nodes import LONGEST_SIDE
from game.shell.loop import MOST_FAILED_FRAMES

from ..boards import start
from ..listener import Listener


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def reader(game):
    reader = Listener(game.deal())
    assert "I reads the neighbors" in reader.take()
    return reader


def test_without_a_reader_its_keys_do_nothing_and_no_tree_is_made(game):
    before = game.keys("Left").pixels(game.surface.get_rect())
    assert game.keys("I", "Shift+I").pixels(game.surface.get_rect()) == before
    assert game.app.screen_reader._conversation is None


def test_a_reader_changes_nothing_on_the_screen(game):
    before = game.pixels(game.surface.get_rect())
    Listener(game)
    assert game.keys("I", "Shift+I").pixels(game.surface.get_rect()) == before


def test_the_counter_the_clock_and_every_square_are_named(game, reader):
    game.click(0, 8).flag(0, 0).wait(2000)
    assert reader.names("LABEL") == ["9 mines left.", "2 seconds."]
    assert len(reader.squares) == 81
    assert [reader.squares[square].name for square in ((0, 0), (0, 8), (3, 7), (8, 0))] == [
        "flag, row 1, column 1",
        "empty, row 1, column 9",
        "2, row 4, column 8",
        "covered, row 9, column 1",
    ]


def test_each_move_says_what_it_did(game, reader):
    def said(*keys):
        game.keys(*keys)
        return reader.take()

    game.keys("Left", "Ctrl+Home")
    assert reader.focus.name == "covered, row 1, column 1"
    assert said("F") == "Flagged. 9 mines left."
    assert said("Right", "Enter") == "Opened: 1."
    assert said("Enter").startswith("Opened 69 squares.")
    assert said("Ctrl+Z") == "Covered 69 squares again. Unranked."
    game.flag(8, 0)
    assert reader.take() == "Flagged row 9, column 1. 8 mines left."
    game.click(2, 2)
    assert reader.take().startswith("A mine at row 3, column 3. ")
    assert said("Ctrl+Z").startswith("Covered row 3, column 3 again.")
    assert said("F2").startswith("New board: 9 by 9, with 10 mines. Hint or Undo unranks a game.")


def test_a_key_reads_the_neighbors_and_again_when_asked_again(game, reader):
    game.click(0, 8).flag(0, 0).keys("Left", "Ctrl+Home", "Right")
    reader.take()
    around = "0 covered. 1 flag. Above: edge. Left: flag. Right: empty. Below: 1, 2, 1."
    game.keys("I", "I")
    assert reader.take() == f"{around} {around}"


def test_a_hint_names_its_squares_and_they_carry_its_marks(launch):
    reader = Listener(game := launch("--seed", 1))
    game.click(4, 4)
    reader.take()
    game.keys("H").think()
    assert reader.take().endswith("You do not have to guess here. Links: More (H).")
    row, column = game.keys("H").highlights.clues[0]
    said = reader.take()
    assert said.startswith("There is a safe square.")
    assert f"Outlined: {game.play.board.tile((row, column))} at row {row + 1}, column {column + 1}" in said
    assert reader.squares[row, column].properties["description"] == "outlined"
    while "Open it" not in game.message:
        reader.ask("More")
    [(row, column)] = game.highlights.safe
    assert reader.take().endswith(f"Open it. Ticked: row {row + 1}, column {column + 1}.")


def test_the_odds_are_on_the_squares(game, reader):
    game.click(0, 8).keys("Shift+O")
    reader.take()
    assert reader.squares[4, 7].properties["description"] == "certainly a mine"
    assert "description" not in reader.squares[0, 8].properties


def test_a_stopped_clock_hides_the_squares_from_a_reader_too(game, reader):
    game.click(0, 8).keys("H").think().keys("P")
    assert reader.take().endswith("Paused. P goes on.")
    game.keys("I", "Shift+I")
    assert not reader.squares
    assert "row" not in reader.take()


def test_a_large_board_shows_the_squares_near_the_cursor_wherever_it_is_scrolled(launch):
    game = launch("--rows", 1000, "--columns", 1000, "--mines", 200_000, "--square-size", 16)
    reader = Listener(game)
    game.keys("Left", "Ctrl+End")
    assert reader.focus.name == "covered, row 1000, column 1000"
    assert len(reader.squares) <= LONGEST_SIDE**2
    assert all(
        game.screen.camera.rect_of(each).colliderect(game.screen.camera.view) for each in reader.squares
    )
    reader.ask(reader.squares[995, 990]).take()
    assert game.play.board.tile((995, 990)) == 0


def test_menus_and_dialogs_can_be_worked_by_the_reader_alone(game, reader):
    reader.ask("Game")
    assert "Beginner, F5" in reader.names("MENU_ITEM_CHECK_BOX")
    reader.ask("No Guessing submenu").ask("Gentle").ask("Game").ask("Settings")
    assert reader.names("DIALOG") == ["Settings"]
    assert not reader.squares
    reader.ask("Dark look").ask("150%").ask("Say why")
    assert reader.focus.properties["toggled"] is False
    settings = game.services.settings
    assert (settings.no_guess, settings.dark, settings.text_size) == ("gentle", True, 150)
    reader.ask("Close")
    assert game.dialog is None


def test_a_dialog_tells_its_text_and_its_complaints(game, reader):
    game.keys("Alt+G", "T")
    assert "Beginner" in reader.root.children[0].properties["description"]
    game.keys("Escape", "Alt+G", "C").type("1").keys("Enter")
    assert (reader.focus.name, reader.focus.children[0].name) == ("Height", "1")
    assert reader.take() == "Height must be a whole number from 2 to 1,000."


def test_a_request_for_what_has_gone_does_nothing(game, reader):
    square = reader.squares[0, 8]
    request = pygame.Event(adapter.REQUEST, node_id=square.id, clicks=True)
    game.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_F1, mod=0), request).send(request)
    assert not game.play.session.started


def test_a_row_of_the_history_is_read_with_its_headings(game, reader):
    game.click(0, 8).wait(6000).click(2, 2).think()
    reader.take()
    game.keys("F3")
    assert reader.take().startswith("My Games.")
    assert "Outcome Lost" in reader.focus.name


def test_a_replay_is_summed_up_when_it_stops_and_not_at_every_move(game, reader):
    game.click(0, 8).flag(0, 0).flag(8, 0).wait(500).click(2, 2).think().keys("Ctrl+L")
    assert "Replay." in reader.take()
    game.wait(300)
    assert reader.take() == ""
    game.wait(3000)
    assert reader.take().startswith("A mine at row 3, column 3.")


def test_where_live_nodes_work_the_news_is_in_one_and_not_in_the_focus(game, monkeypatch):
    monkeypatch.setattr(Listener, "has_live_nodes", True)
    reader = Listener(game.deal())
    game.flag(0, 0)
    [live] = (node for node in reader.root.walk() if "live" in node.properties)
    assert live.name == "Flagged row 1, column 1. 9 mines left."
    assert reader.take() == ""


def test_a_fault_that_repeats_ends_the_reader_before_it_can_end_the_game(game, reader, monkeypatch):
    monkeypatch.setattr(reader, "publish", lambda root, focus: 1 / 0)
    for _ in range(MOST_FAILED_FRAMES - 1):
        with pytest.raises(ZeroDivisionError):
            game.keys("Left")
    assert "screen reader gets no more" in game.send().message
    assert game.click(0, 8).play.session.started


def test_a_key_that_changes_no_square_still_gets_a_word(game, reader):
    game.click(0, 8).flag(0, 0).keys("Left", "Ctrl+Home")
    reader.take()
    said = [
        game.keys(*keys) and reader.take() for keys in (["Enter"], ["Right", "F"], ["M"], ["M"], ["Enter"])
    ]
    assert said[:4] == [
        "A flag cannot be opened. F takes it off.",
        "That square is open.",
        "Flag Mode on.",
        "Flag Mode off.",
    ]
    assert said[4].startswith("Nothing opened. 0 covered. 1 flag.")
    assert game.keys("Shift+I") and "A click: Reveal." in reader.take()


def test_a_resumed_game_says_that_it_is_paused_and_when_it_goes_on(launch):
    launch().deal().click(0, 8).exit()
    reader = Listener(game := launch())
    assert reader.take().endswith("F2 starts a new one. Paused. P goes on.")
    game.keys("P")
    assert reader.take() == "Pause off."


def test_while_the_coach_plays_the_focus_stays_on_the_board(launch):
    reader = Listener(game := launch("--seed", 1, "--no-guess"))
    game.keys("Left", "Ctrl+P")
    while not game.play.board.over:
        assert reader.focus.role == "GRID"
        game.wait(100).think()
    assert reader.take().endswith("Opened 71 squares. Cleared. The coach played it out. Links: New Game.")


def test_a_replays_board_can_be_explored(game, reader):
    game.click(0, 8).click(2, 2).think().keys("Ctrl+L", "End").wait(50)
    game.keys("Ctrl+Up", "Ctrl+Up", "Ctrl+Left", "Ctrl+Left")
    assert reader.focus.name == "exploded mine, row 3, column 3"
    reader.ask(reader.squares[0, 8], clicks=False)
    assert reader.focus.name == "empty, row 1, column 9"


def test_an_edit_on_the_study_board_is_told_as_one_with_its_answer(game, reader):
    game.keys("Ctrl+Shift+E").wait(600)
    reader.take()
    game.keys("2").wait(600)
    assert reader.take().startswith("Set to 2: row 1, column 1. ")
    assert reader.squares[0, 0].name == "2, row 1, column 1"


def test_a_search_of_help_says_what_it_finds(game, reader):
    game.keys("Alt+H", "S").type("orca")
    assert reader.take() == "Screen readers."
    game.type("zzz")
    assert reader.take() == "Nothing found."


def test_a_library_that_cannot_connect_costs_only_a_line_in_the_log(launch, monkeypatch):
    def panic(window):
        raise BaseException("no such window")

    monkeypatch.setattr(adapter, "accesskit", True)
    monkeypatch.setattr(adapter, "Adapter", panic)
    monkeypatch.setattr(adapter, "_NEEDS_HANDLE", True)
    monkeypatch.setattr("game.ui.system.window.Window.system_handle", 1)
    game = launch().click(4, 4)
    assert game.play.session.started
    assert "no such window" in (game.services.database.folder / "errors.log").read_text()


def test_the_reader_is_connected_even_if_an_answer_comes_before_the_first_frame(launch, monkeypatch):
    monkeypatch.setattr("game.jobs.jobs.Jobs.has_answers", True)
    game = launch()
    assert game.app.screen_reader


def test_a_replay_that_takes_anothers_place_is_a_new_screen(game, reader, tmp_path):
    (tmp_path / "small.evf").write_bytes(dump("small.evf", start("*..").reveal(0, 2).record))
    game.click(0, 8).click(2, 2).think().keys("Ctrl+L")
    reader.take()
    game.drop(tmp_path / "small.evf").wait(100)
    assert reader.take().startswith("Replay.")


def test_the_focus_of_a_widget_that_is_hidden_goes_to_the_first_control(game, reader):
    game.keys("Tab", "Tab", "Tab")
    assert reader.focus.name == "Level: Beginner"
    game.choose("Board", "View", "Just the XP Game")
    assert reader.focus.role == "GRID"
