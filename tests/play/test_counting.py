"""Which games count: retries, help, restarts, kills and the reset of the best times."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from game.core.rules import Level
from game.play.files import copy_position
from game.storage import history
from game.storage.database import FILE_NAME
from game.storage.file import writer
from game.storage.one_game import games
from game.storage.one_game.seen import note_seen

from ..boards import layout_of
from ..driver import BEGINNER
from ..needs import ROOT, removes_open_files
from ..storage.test_faults import eventually
from .test_nothing_lost import kill

OBLONG = "*...*\n.*...\n...*."


def text_of(layout):
    return "\n".join("".join(".*"[int(mine)] for mine in row) for row in layout)


def lose(game):
    game.click(*np.argwhere(game.play.session.record.layout)[0].tolist())
    assert game.play.board.over
    return game


def figures(game, *names):
    game.stored()
    found = game.keys("F4").figures
    game.keys("Escape")
    return [found[name] for name in names]


def test_the_daily_board_counts_only_the_first_time_that_it_is_played(launch):
    game = launch().keys("Ctrl+D", "Ctrl+D").click(4, 4)
    lose(game)
    for _ in range(3):
        game.keys("Ctrl+D").click(4, 4)
        for square in np.argwhere(~game.play.session.record.layout).tolist():
            if not game.play.board.over:
                game.click(*square)
    assert game.stored("outcome, aided") == [("lost", 0), *[("won", 1)] * 3]
    assert figures(game, "Win rate", "Best streak", "Games with help") == ["0% (0 of 1)", "0", "3"]


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("way", [1, -1])
def test_a_copy_is_a_retry_whichever_way_round_it_is(launch, turns, way):
    lose(launch(board=OBLONG)).exit()
    assert launch(board=text_of(np.rot90(layout_of(OBLONG)[::way], turns))).play.session.aided


def test_another_board_and_a_fresh_deal_are_not_retries(launch):
    lose(launch(board=BEGINNER)).exit()
    launch(board=BEGINNER.replace("*.", ".*", 1)).click(0, 0).keys("F2").deal().win().exit()
    assert launch().stored("aided") == [0, 0, 0]


def test_a_seed_is_a_retry_with_any_first_click(launch):
    launch("--level", "expert", "--seed", 2**70).click(0, 0).exit()
    assert launch("--level", "expert", "--seed", 8).click(9, 9).stored("aided") == [0, 0]
    launch("--level", "expert", "--seed", 2**70).click(9, 9).exit()
    game = launch("--level", "beginner")
    assert game.stored("aided") == [0, 0, 1]
    assert game.keys("F3", "Down", "Down", "Enter").play.session.aided


def test_a_waiting_game_is_a_retry_only_once_a_copy_has_been_played(launch):
    launch(board=BEGINNER).click(0, 8).exit()
    (game := launch()).exit()
    assert (game.play.session.started, game.play.session.aided) == (True, False)
    lose(launch(board=BEGINNER)).exit()
    assert launch().play.session.aided


def test_a_game_becomes_a_retry_when_another_window_shows_its_mines(launch):
    first = launch(board=BEGINNER).click(0, 8)
    first.stored()
    lose(launch(board=BEGINNER)).stored()
    assert first.win().stored("outcome, aided") == [("lost", 1), ("won", 1)]


def test_a_watched_board_is_a_retry(launch):
    note_seen((game := launch()).services.database, layout_of(OBLONG))
    game.exit()
    assert launch(board=OBLONG).play.session.aided


def test_deleting_a_game_does_not_make_its_board_new(launch):
    game = lose(launch(board=OBLONG)).keys("F2", "F3", "Delete", "Left", "Enter")
    assert game.stored() == []
    assert launch(board=OBLONG).play.session.aided


@pytest.mark.parametrize("deleted", [False, True])
def test_a_board_that_an_earlier_version_stored_is_a_retry(launch, tmp_path, deleted):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/storage/fixtures/version-2.db", tmp_path / "data" / FILE_NAME)
    database = launch("--level", "expert").services.database
    layout = games.load_game(database, 5).record.layout
    if deleted:
        games.delete_game(database, 5)
        database.writer.wait(30)
    game = lose(launch(board=text_of(np.rot90(layout))))
    assert game.play.session.aided


def test_a_loss_that_could_not_be_saved_is_not_forgotten(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_PATIENCE_S", 0.01)
    launch().deal().click(0, 8).exit()
    game = launch()
    game.stored()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        kill(lose(game.keys("P")))
    assert launch().keys("P").win().stored("outcome, ranked, aided") == [("won", 0, 1)]


@removes_open_files
def test_a_finished_game_and_its_board_are_saved_again_in_a_new_database(launch, tmp_path):
    game = lose(launch(board=OBLONG))
    game.stored()
    for part in (tmp_path / "data").glob(f"{FILE_NAME}*"):
        part.unlink()
    (tmp_path / "junk").write_bytes(b"not a database" * 100)
    (tmp_path / "junk").rename(tmp_path / "data" / FILE_NAME)
    eventually(lambda: game.send().stored() == ["lost"] and game.services.database.uses_spare)
    assert game.services.database.query("SELECT DISTINCT game FROM seen") == [(0,)]


def test_a_saved_ending_leaves_no_marker(launch, tmp_path):
    (game := launch().deal().win()).stored()
    game.send()
    assert [path.suffix for path in (tmp_path / "data" / "playing").iterdir()] == [".lock"]


def test_games_with_help_and_restarts_are_counted_apart(launch):
    game = launch().deal().win().keys("F2")
    for _ in range(3):
        game.deal().click(0, 8).send(after=4000).keys("F2")
    game.deal().click(0, 8).keys("H").think().win().keys("F2")
    lose(game.deal().click(0, 8).keys("H").think()).keys("F2")
    names = ("Games", "Win rate", "Current streak", "Games with help", "Restarts")
    assert figures(game, *names) == ["3", "100% (1 of 1)", "1", "2", "3"]


def test_a_defeat_stays_one_after_an_undo_or_a_continuation(launch):
    game = lose(launch().deal().click(0, 8)).keys("Ctrl+Z").win().keys("F2")
    game.deal().click(0, 8).send(after=6000).keys("F2", "F3").pick("Outcome", "Abandoned").press("Continue")
    assert game.keys("P").win().stored() == ["lost", "won"]
    assert figures(game, "Win rate", "Games with help") == ["0% (0 of 2)", "0"]


def test_a_clock_set_back_after_a_reset_neither_blocks_nor_revives_a_best_time(launch, monkeypatch):
    game = launch().deal().win(1000).keys("F2")
    database = game.services.database
    monkeypatch.setattr(history, "now_ms", lambda: 2000)
    history.reset_best_times(database)
    assert history.best_time(database, Level.BEGINNER, None) is None
    monkeypatch.setattr(games, "now_ms", lambda: 1000)
    game.deal().win(5000).stored()
    assert history.best_time(database, Level.BEGINNER, None).time_ms > 5000


@pytest.mark.parametrize(
    ("keys", "ranked"), [(["P"], True), (["F4"], True), (["P", "P"], False), ([], False)]
)
def test_a_kill_counts_only_while_the_board_is_shown(launch, keys, ranked):
    kill(launch().deal().click(0, 8).keys(*keys))
    game = launch()
    assert (game.play.session.started, game.play.session.ranked) == (True, ranked)


@pytest.mark.parametrize("end", [kill, lambda game: game.exit()])
def test_play_that_could_not_be_saved_after_a_pause_unranks_the_game(launch, tmp_path, monkeypatch, end):
    monkeypatch.setattr(writer, "LOCK_PATIENCE_S", 0.01)
    (game := launch().deal().click(0, 8).keys("P")).stored()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        end(game.send().keys("P").send(after=20_000))
    game = launch()
    assert (game.play.session.started, game.play.session.ranked) == (True, False)


@pytest.mark.parametrize("leave", [lambda game: game.keys("F2").exit(), lambda game: game.exit()])
@pytest.mark.parametrize("aid", ["hint", "toggle_odds", "copy_position", None])
def test_help_before_the_first_click_makes_the_board_known(launch, aid, leave):
    game = launch(board=BEGINNER)
    if aid:
        copy_position(game.play) if aid == "copy_position" else getattr(game.play, aid)()
    leave(game)
    assert launch(board=BEGINNER).play.session.aided == bool(aid)


def test_help_on_an_unplayed_copy_counts_against_the_game_that_waits(launch):
    launch(board=BEGINNER).click(0, 8).exit()
    launch(board=BEGINNER).keys("H", "F2").exit()
    assert launch().play.session.aided


def test_statistics_does_not_deny_a_loss_that_has_no_verdict(launch):
    game = launch().deal().click(0, 8).send(after=6000).keys("F2")
    game.stored()
    charts = game.keys("F4").in_detail().screen.tab.found.charts
    assert "No loss has been judged" in [chart.empty_text for chart in charts if not chart.plot]
