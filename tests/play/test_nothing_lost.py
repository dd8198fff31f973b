"""Resuming, several windows, history, statistics, undo and retry."""

import gc
import sqlite3
import weakref
from contextlib import closing

import pytest

from game.storage.database import FILE_NAME

from ..driver import BEGINNER


def kill(game):
    """End without putting the game away, as if the process had died."""
    game.running = False
    game.shell.window.close()
    game.services.close()


def test_a_plain_start_resumes_paused_with_flags_clock_and_scroll(launch):
    game = launch("--rows", 99, "--columns", 99, "--mines", 2000).wheel(5, -5)
    game.flag(30, 30).click(18, 18).send(after=4000)
    before, place = str(game.play.board.position()), game.at(18, 18)
    game.exit()
    game = launch().send(after=9000)
    assert (game.play.paused, game.clock_ms, game.at(18, 18)) == (True, 4000, place)
    assert (game.keys("P").tile(18, 18), str(game.play.board.position())) == ("0", before)


def test_a_game_stays_ranked_through_an_exit_but_not_a_kill(launch):
    launch().deal().click(0, 8).exit()
    game = launch()
    assert game.play.session.ranked
    kill(game.keys("P").flag(0, 0).wait(1000))
    game = launch().keys("P")
    assert (game.tile(0, 0), game.play.strip.status.name) == ("F", "Unranked")


def test_a_game_from_a_file_resumes_without_its_file(launch, tmp_path):
    launch(board="*..*\n....").click(0, 1).exit()
    (tmp_path / "board.txt").unlink()
    assert launch().keys("P").shown == "H1HH HHHH"


def test_starting_with_a_level_leaves_the_unfinished_game_waiting(launch):
    launch().deal().click(0, 8).exit()
    (other := launch("--level", "expert")).exit()
    assert not other.play.session.started
    assert launch().keys("P").tile(0, 8) == "0"


def test_a_setting_turns_resuming_off(launch):
    game = launch().deal().click(0, 8).choose("Game", "Settings…")
    game.press("Resume an unfinished game at start").exit()
    game = launch()
    assert (game.play.session.started, game.stored()) == (False, ["abandoned"])


def test_a_game_that_never_started_leaves_no_trace(launch):
    assert launch().flag(0, 0).wait(2000).keys("F2").stored() == []


def test_windows_share_the_database_without_taking_or_overwriting_anything(launch):
    first = launch().deal().click(0, 8)
    first.stored()
    second = launch()
    assert not second.play.session.started
    assert "another window" in second.keys("F3").press("Continue").message
    second.keys("Escape").choose("Game", "Color").deal().click(0, 8).click(0, 0).exit()
    first.choose("Game", "Marks (?)").win().exit()
    game = launch()
    assert (game.services.settings.color, game.services.settings.marks) == (False, False)
    assert sorted(game.stored()) == ["lost", "won"]


def three_games(launch):
    game = launch().deal().win(taking_ms=9000).keys("F2")
    return game.deal().click(0, 8).click(0, 0).keys("F2").deal().click(0, 8).send(after=3000).keys("F2")


def test_history_deletes_after_asking(launch):
    game = three_games(launch).keys("F3").pick("Outcome", "Won").press("Delete…").keys("Escape")
    assert len(game.stored()) == 3
    assert sorted(game.keys("Delete", "Left", "Enter").stored()) == ["abandoned", "lost"]


def test_the_finished_game_on_the_board_stays_deleted(launch):
    launch().deal().click(0, 8).click(0, 0).keys("F3", "Delete", "Left", "Enter", "Escape").wait(2000).exit()
    assert launch().stored() == []


def test_history_continues_a_waiting_game_and_an_abandoned_one_unranked(launch):
    launch().deal().click(0, 8).exit()
    game = launch("--level", "expert").keys("F3", "Enter", "P")
    assert (game.tile(0, 8), game.play.session.ranked) == ("0", True)
    game.keys("F2", "F3").in_detail().press("Restarts").press("Continue").keys("P")
    assert (game.tile(0, 8), game.play.session.ranked) == ("0", False)


def test_one_unreadable_game_hides_no_other(launch, tmp_path):
    launch().deal().click(0, 8).exit()
    launch("--level", "expert").click(5, 5).exit()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as database, database:
        database.execute(
            "UPDATE records SET entries = x'00' WHERE id IN (SELECT id FROM games WHERE rows = 16)"
        )
        database.execute("UPDATE games SET time_ms = 'x', name = x'ff' WHERE rows = 16")
    game = launch()
    assert (game.play.board.rules.size, game.play.session.started) == ((9, 9, 10), True)
    game.keys("F3").pick("Board", "Expert").press("Watch").press("Watch")
    assert "cannot be read" in game.message


def test_an_abandoned_game_ends_a_streak_and_an_aided_win_is_left_out(launch):
    game = launch()
    for taking_ms in (1000, 5000, 2000):
        game.deal().win(taking_ms).keys("F2").stored()
    game.deal().click(0, 8).send(after=6000).keys("F2").stored()
    game.deal().click(0, 8).keys("Ctrl+Z").win().keys("F2", "F4")
    assert list(game.figures.values())[:6] == [
        "5",
        "75% (3 of 4)",
        "0",
        "3",
        "1.502\u00a0s (Beginner)",
        "2.502\u00a0s (Beginner)",
    ]


def test_undo_takes_back_the_fatal_move_and_the_loss_still_counts(launch):
    game = launch().deal().click(0, 8).click(0, 0).keys("Ctrl+Z")
    assert (game.tile(0, 0), game.face, game.play.strip.status.name) == ("H", "smiling", "Unranked")
    assert game.keys("Ctrl+Y").tile(0, 0) == "X"
    assert game.keys("Ctrl+Z").win().stored("outcome, ranked") == [("lost", 0)]


def test_retry_deals_the_same_board_unranked(launch):
    game = launch().click(4, 4)
    before = game.shown
    assert game.keys("Ctrl+R").tile(0, 0) == "H"
    assert (game.click(4, 4).shown, game.play.strip.status.name) == (before, "Unranked")


def test_a_file_opens_its_start_square_and_new_keeps_its_size(launch):
    game = launch(board=BEGINNER.replace("*........", "*.......S", 1))
    assert (game.tile(0, 8), game.send(after=5000).clock_ms) == ("0", 0)
    assert game.keys("F2").play.session.ranked


def test_an_unwritable_data_folder_is_reported_once_and_the_game_plays_on(launch, tmp_path):
    (tmp_path / "file").touch()
    game = launch("--data-dir", tmp_path / "file" / "data").deal().win()
    game.stored()
    assert (game.send().face, game.message.count("Cannot read")) == ("sunglasses", 1)


def test_a_damaged_database_is_reported_and_the_game_plays_on(launch, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(b"not a database" * 100)
    game = launch()
    assert "damaged" in game.message
    assert game.deal().win().stored() == ["won"]


def test_an_unexpected_error_saves_the_game_and_says_where_the_log_is(launch, tmp_path):
    game = launch().deal().click(0, 8).flag(0, 0)
    update, faults = game.app.update, [ZeroDivisionError("on purpose")]

    def faulty_update():
        if faults:
            raise faults.pop()
        update()
        game.shell.quit()

    game.app.update = faulty_update
    game.loop.run()
    assert str(tmp_path / "data" / "errors.log") in game.message
    assert "ZeroDivisionError: on purpose" in (tmp_path / "data" / "errors.log").read_text()
    kill(game)
    assert launch().keys("P").tile(0, 0) == "F"


def test_a_game_whose_latest_state_is_not_yet_saved_cannot_be_continued_from_an_older_one(launch, tmp_path):
    game = launch().deal().click(0, 8)
    game.stored()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        game.click(0, 0).stored()
        assert "still being saved" in game.keys("F2", "F3").press("Continue").message
    game.exit()
    assert launch().stored() == ["lost"]


def test_continuing_an_abandoned_game_does_not_give_back_the_streak(launch):
    game = (
        launch()
        .deal()
        .click(0, 8)
        .keys("F2", "F3")
        .in_detail()
        .press("Restarts")
        .press("Continue")
        .keys("P")
        .wait(2000)
    )
    assert game.stored() == ["abandoned"]


def test_a_board_that_was_only_looked_at_is_not_kept(launch):
    assert launch().deal().click(0, 8).keys("Ctrl+D", "Ctrl+D", "Ctrl+D", "F2").stored("time_ms") == [1]


@pytest.fixture
def without_the_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("keys", [[], ["H"], ["Shift+O"], ["Ctrl+P"], ["Ctrl+G"]])
def test_a_game_that_is_put_away_is_freed_at_once(launch, without_the_collector, keys):
    game = launch().deal().click(0, 8).keys(*keys).think()
    board = weakref.ref(game.play.board)
    game.click(0, 0).think().keys("W", "F2")
    assert board() is None


def test_a_replay_that_is_closed_is_freed_at_once(launch, without_the_collector):
    game = launch().deal().click(0, 8).click(0, 0).keys("R").think().keys("Enter").think()
    playback = weakref.ref(game.screen.playback)
    game.keys("Alt+R", "C")
    assert playback() is None
