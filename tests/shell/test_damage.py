"""What the window shows when the saved games are damaged, whoever meets the damage first."""

import gc
import shutil
import sqlite3
from contextlib import closing

import pygame
import pytest

from game.shell import start_progress
from game.shell.notice import Notice
from game.storage.database import DAMAGED, FILE_NAME
from game.storage.file import repair

from ..driver import BEGINNER
from ..needs import ROOT, removes_open_files
from ..storage.test_faults import eventually
from ..storage.test_salvage import trees, zeroed

KEPT = "minesweeper-damaged-1.db"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / FILE_NAME


def damage(path, name):
    path.write_bytes(zeroed(path.read_bytes(), trees(path)[1][name][0]))


@pytest.fixture
def waiting(launch, path):
    """One game won, and one that waits."""
    launch().deal().win().keys("Enter", "F2").deal().click(0, 8).flag(0, 0).exit()


def test_damage_that_the_start_meets_is_repaired_and_the_game_that_waits_comes_back(launch, path, waiting):
    damage(path, "sqlite_autoindex_parts_1")
    game = launch()
    assert ("2 games" in game.message, KEPT in game.message, "Another" in game.message) == (True, True, False)
    assert game.keys("P").tile(0, 0) == "F"


@removes_open_files
def test_a_backup_that_is_put_back_is_told(launch, path, waiting):
    game = launch()
    shutil.copy(path, path.with_name("backup")).replace(path)
    assert game.send().shell.notice.text.startswith("Another window or program")


def test_after_damage_that_my_games_meets_play_goes_on_and_the_next_start_has_it_all(launch, path, waiting):
    game = launch()
    game.stored()
    damage(path, "games")
    eventually(lambda: DAMAGED in game.keys("F3").message)
    game.keys("Escape", "P").win()
    assert game.dialog is None, "without the history, no time is a record"
    game.keys("F2").deal().click(0, 8).click(0, 0).think().exit()
    game = launch()
    assert (game.stored(), KEPT in game.message) == (["won", "won", "lost"], True)


def test_a_long_upgrade_shows_its_progress_and_can_be_stopped(launch, path, monkeypatch):
    path.parent.mkdir()
    path.write_bytes(old := (ROOT / "tests/storage/fixtures/version-5.db").read_bytes())
    monkeypatch.setattr(start_progress, "QUIET_S", -1)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(pygame.event, "get", lambda: [pygame.Event(pygame.WINDOWCLOSE)])
        launch()
    with closing(sqlite3.connect(path)) as stopped:
        assert (stopped.execute("PRAGMA user_version").fetchone(), len(path.read_bytes())) == ((5,), len(old))
    gc.collect()
    assert len(launch().stored()) == 5


def test_the_whole_notice_is_in_sight_on_beginner(launch, path):
    launch(board=BEGINNER).click(0, 0).exit()
    damage(path, "records")
    notice = repair.repair(path)
    game = launch("--level", "beginner")
    game.shell.notice.add(notice)
    assert ("lost its moves" in game.send().message, game.screen.messages.scroller.scrolls) == (True, False)


def test_the_newest_notice_comes_first():
    (notice := Notice()).add("Repaired.")
    notice.follow_trouble("Cannot save.")
    assert notice.text == "Cannot save. Repaired."
    notice.add("No sound.")
    notice.repeat_trouble()
    assert notice.text == "Cannot save. No sound. Repaired."
