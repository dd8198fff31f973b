"""What the window shows when the saved games are damaged, whoever meets the damage first."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.screens import background
from game.screens.notice import CHECKING, Notice
from game.storage import database as database_module
from game.storage.database import FILE_NAME
from game.storage.file import repair

from ..needs import removes_open_files
from ..storage.test_faults import eventually
from ..storage.test_salvage import trees, zeroed
from .driver import BEGINNER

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


def test_a_game_opens_after_the_worker_has_repaired_the_file(launch, path, waiting, monkeypatch):
    monkeypatch.setattr(background, "SHORT_S", -1)
    monkeypatch.setattr("game.screens.play.resuming.stored_size", lambda *_: background.SMALL_RECORD + 1)
    damage(path, "sqlite_autoindex_parts_1")
    game = launch()
    assert ("2 games" in game.message, KEPT in game.message, "Another" in game.message) == (True, True, False)
    assert game.keys("P").tile(0, 0) == "F"


def test_a_short_game_opens_after_the_repair_that_it_began(launch, path, waiting, monkeypatch):
    monkeypatch.setattr("game.commands.stored_games.stored_size", lambda *_: 0)
    damage(path, "sqlite_autoindex_parts_1")
    game = launch("--level", "expert").keys("Ctrl+L")
    eventually(lambda: KEPT in game.send().message)
    assert game.screen.name == "Replay"


def test_a_repair_by_another_process_is_told_once_as_what_it_was(launch, path, waiting):
    damage(path, "answers")
    game = launch()
    game.stored()
    with ThreadPoolExecutor() as other:  # on Windows it waits for this window to close the file
        repairing = other.submit(repair.repair, path, check=True)
        eventually(lambda: game.send() and repairing.done())
    assert game.send().shell.notice.text == repairing.result()


@removes_open_files
def test_a_backup_that_is_put_back_after_a_repair_is_not_told_as_the_repair(launch, path, waiting):
    damage(path, "answers")
    assert repair.repair(path, check=True)
    game = launch()
    shutil.copy(path, path.with_name("backup")).replace(path)
    assert game.send().shell.notice.text.startswith("Another window or program")


def test_my_games_reads_again_after_the_damage_that_it_meets(launch, path, waiting, monkeypatch):
    def held(path, check):
        assert go_on.wait(30)
        return repair.repair(path, check=check)

    go_on = threading.Event()
    monkeypatch.setattr(database_module, "repair", held)
    game = launch("--level", "beginner")
    game.stored()
    game.services.database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    damage(path, "games")
    game.keys("F3").send()
    assert (game.message.startswith(CHECKING), game.column("Date")) == (True, [])
    go_on.set()
    eventually(lambda: len(game.send().column("Date")) == 2)
    assert (KEPT in game.message, CHECKING in game.message) == (True, False)


def test_the_whole_notice_is_in_sight_on_beginner(launch, path):
    launch(board=BEGINNER).click(0, 0).exit()
    damage(path, "records")
    notice = repair.repair(path, check=True)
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
