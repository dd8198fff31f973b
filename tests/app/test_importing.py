import shutil
import time

import pygame

from ..formats.builders import avf, evf
from ..importing.archives import archive, evfs, later
from ..needs import ROOT
from ..storage.test_faults import eventually


def finish(game):
    deadline = time.monotonic() + 120
    while game.services.tasks:
        assert time.monotonic() < deadline, "the import never ended"
        time.sleep(0.005)
        game.send(after=0)
    return game


def test_a_dropped_folder_is_imported_while_play_goes_on_and_can_be_undone(launch, tmp_path):
    game = launch().deal().drop(archive(tmp_path / "in", 200))
    assert game.dialog.name == "Importing"
    assert game.press("Play On").click(0, 8).play.session.started
    assert finish(game).message.startswith("Imported 200 games.")
    assert game.press("Undo").dialog.name == "Past Imports"
    finish(game.press("Undo Import").press("Remove"))
    assert (game.message, game.dialog, game.stored("imported")) == ("The import is undone.", None, [0])
    assert finish(game.drop(tmp_path / "in")).message.startswith("Imported 200 games.")


def test_several_dropped_files_are_imported_and_the_bad_ones_listed(launch, tmp_path):
    files = {"a.avf": avf(), "b.evfs": evfs(evf(3), evf(3, later(50))), "c.avf": b"", "d.rmv": b"x"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    game = launch().send(*(pygame.Event(pygame.DROPFILE, file=str(tmp_path / name)) for name in files))
    said = "Imported 2 games. One was already there. Refused 2 files, among them c.avf: it is empty."
    assert finish(game).message == said
    assert game.find(game.press("Refused files").dialog, "Refused files", "table").count == 2


def test_word_of_a_refusal_outlasts_the_next_click_of_a_game(launch, tmp_path):
    (archive(tmp_path / "in", 1) / "bad.avf").touch()
    game = finish(launch().deal().click(0, 8).drop(tmp_path / "in")).flag(0, 0)
    assert "Refused bad.avf: it is empty." in game.shell.notice.text


def test_a_folder_is_chosen_from_the_menu_and_cancel_tells_what_was_added(launch, tmp_path):
    archive(tmp_path / "in", 600)
    game = launch().choose("Board", "Import…").type("in").press("Whole Folder").press("Cancel")
    assert finish(game).message == f"The import was canceled. Imported {len(game.stored())} games."
    assert len(game.stored()) < 600


def test_a_dropped_database_is_merged_but_not_our_own(launch):
    game = finish(launch().drop(ROOT / "tests/storage/fixtures/version-3.db"))
    assert (game.message, game.stored("imported")) == ("Imported 5 games.", [0] * 5)
    assert "where this game keeps your history" in game.drop(game.services.database.path).message


def test_older_games_get_their_figures_when_my_games_opens(launch):
    first = launch()
    first.exit()
    first.services.database.folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "tests/storage/fixtures/version-1.db", first.services.database.path)
    game = launch()
    assert game.stored("effective")[0] is None
    game.keys("F3").pick("Flags", "With flags")
    eventually(lambda: game.send().screen.history.table.count > 0)
    assert game.stored("effective")[0] == 3


def test_leaving_stops_an_import(launch, tmp_path):
    game = launch().drop(archive(tmp_path / "in", 300))
    game.exit()
    assert not game.services.last_import.running
