import shutil
import time

import pygame
import pytest

from game.features.my_games.names import NamesDialog

from ...formats.builders import avf, evf
from ...needs import ROOT
from .archives import archive, evfs, later


def finish(game):
    deadline = time.monotonic() + 120
    while game.services.jobs.pool_is_busy:
        assert time.monotonic() < deadline, "the import never ended"
        time.sleep(0.005)
        game.send(after=0)
    return game.keys("Escape") if isinstance(game.think().dialog, NamesDialog) else game


def test_a_dropped_folder_is_imported_while_play_goes_on_and_can_be_undone(launch, tmp_path):
    game = launch().deal().drop(archive(tmp_path / "in", 200))
    assert game.dialog.name == "Importing"
    assert game.press("Play On").click(0, 8).play.session.started
    assert finish(game).message.startswith("Imported 200 games.")
    assert game.press("Undo the import").dialog.name == "Past Imports"
    finish(game.press("Undo Import").press("Remove"))
    assert (game.message, game.dialog, game.stored("imported")) == ("The import is undone.", None, [0])
    assert finish(game.drop(tmp_path / "in")).message.startswith("Imported 200 games.")


def test_many_imported_games_are_counted_off_the_windows_thread(launch, tmp_path, monkeypatch):
    game = finish(launch().drop(archive(tmp_path / "in", 3)))
    monkeypatch.setattr("game.features.importing.batches.FEW_GAMES", 2)
    game.patient = False
    assert game.press("Undo the import").services.jobs.busy
    assert game.think().column("Games", game.dialog.table) == ["3"]


def test_several_dropped_files_are_imported_and_the_bad_ones_listed(launch, tmp_path):
    files = {"a.avf": avf(), "b.evfs": evfs(evf(3), evf(3, later(50))), "c.avf": b"", "d.rmv": b"x"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    game = launch().send(*(pygame.Event(pygame.DROPFILE, file=str(tmp_path / name)) for name in files))
    said = "Imported 2 games. 1 was already there. Refused 2 files, among them c.avf: it is empty."
    assert finish(game).message == said
    assert game.find(game.press("Refused files").dialog, "Refused files", "table").count == 2


def test_word_of_a_refusal_outlasts_the_next_click_of_a_game(launch, tmp_path):
    (archive(tmp_path / "in", 1) / "bad.avf").touch()
    game = finish(launch().deal().click(0, 8).drop(tmp_path / "in")).flag(0, 0)
    assert "Refused bad.avf: it is empty." in game.shell.notice.text


def test_a_folder_is_chosen_from_the_menu_and_cancel_tells_what_was_added(launch, tmp_path):
    archive(tmp_path / "in", 600)
    game = launch().choose("Board", "File", "Import…").type("in").press("Whole Folder").press("Cancel")
    assert finish(game).message == f"The import was canceled. Imported {len(game.stored())} games."
    assert len(game.stored()) < 600


def test_a_dropped_database_is_merged_after_a_warning_but_not_our_own(launch):
    game = launch().drop(ROOT / "tests/storage/fixtures/version-3.db")
    assert "A merge cannot be undone." in " ".join(widget.name for widget in game.dialog.walk())
    assert game.press("Cancel").stored() == []
    finish(game.drop(ROOT / "tests/storage/fixtures/version-3.db").press("Merge"))
    assert (game.message, game.stored("imported")) == ("The merge brought 5 games.", [0] * 5)
    assert (game.services.settings.name, game.services.settings.color) == ("Zoë 地雷", False)
    assert "where this game keeps your history" in game.drop(game.services.database.path).message


@pytest.mark.parametrize("won_there", [False, True])
def test_the_game_on_the_board_follows_a_merge(launch, tmp_path, won_there):
    launch().deal().click(0, 8).exit()
    there = launch("--data-dir", shutil.copytree(tmp_path / "data", tmp_path / "other")).keys("P").flag(0, 0)
    (there.win() if won_there else there).exit()
    game = finish(launch().drop(tmp_path / "other").press("Merge"))
    assert game.message == "The merge brought 1 game."
    if won_there:
        assert game.keys("F2").stored("outcome, ranked") == [("won", 1)]
    else:
        assert (game.keys("P").tile(0, 0), game.play.session.ranked) == ("F", True)


def test_an_undo_says_which_games_stay(launch, tmp_path):
    game = finish(finish(launch().drop(archive(tmp_path / "in", 9) / "0")).drop(tmp_path / "in"))
    said = [widget.name for widget in game.press("Undo the import").press("Undo Import").dialog.walk()]
    assert any("the 6 games that came only from in" in each and "3 games stay" in each for each in said)


def test_leaving_stops_an_import(launch, tmp_path):
    game = launch().drop(archive(tmp_path / "in", 300))
    game.exit()
    assert game.services.kept["importing"].job.ended.is_set()
