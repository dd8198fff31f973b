"""A feature is a folder that could be deleted."""

import shutil
import subprocess
import sys
from functools import partial

import pytest

from game.features import FEATURES
from game.lazy import Target
from game.storage.database import FILE_NAME
from game.ui.command import Menu

from ..driver import BEGINNER
from ..needs import ROOT

TABLES_OF_FEATURES = ("dailies", "puzzles", "answers", "imports", "brought", "reviews")
SCREENS = {"my_games": "my_games", "replay": "watch_last", "study": "study_blank", "course": "learn"}


def targets(value):
    if isinstance(value, Target):
        yield value
    elif isinstance(value, partial):
        yield from targets(value.func)
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from targets(each)


def without(name):
    """The features that are left, once those that need it have gone too."""
    gone = {name}
    for _ in FEATURES:
        gone |= {each.name for each in FEATURES if gone & set(each.needs)}
    return [each for each in FEATURES if each.name not in gone]


def ask_for(game, command_id):
    game.shell.request(command_id)
    game.shell.__dict__.pop("take_requests", None)  # which would refuse one that nothing defines
    return game.keys("Ctrl+Shift+F12").think()  # a key that means nothing, after which requests are served


def test_the_list_is_the_folders_and_every_target_is_a_function():
    folders = {path.parent.name for path in (ROOT / "game/features").glob("*/__init__.py")}
    assert {each.name for each in FEATURES} == folders
    assert {callable(target.load()) for target in targets(FEATURES)} == {True}


def test_the_classic_game_is_played_saved_resumed_and_won_with_no_feature_beside_their_rows(launch, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/storage/fixtures/version-6.db", tmp_path / "data" / FILE_NAME)
    game = launch("--level", "beginner", features=[])
    rows = [game.services.database.query(f"SELECT * FROM {table}") for table in TABLES_OF_FEATURES]
    assert all(rows)
    game.deal().click(0, 8).flag(0, 0).exit()
    game = launch(features=[]).keys("P")
    assert game.tile(0, 0) == "F"
    assert (game.win().keys("Escape").face, game.stored("outcome, ranked")[-1]) == ("sunglasses", ("won", 1))
    assert "avoided" in game.keys("F2").deal().click(0, 8).send(after=3000).click(2, 2).think().message
    assert [game.services.database.query(f"SELECT * FROM {table}") for table in TABLES_OF_FEATURES] == rows


@pytest.mark.parametrize("name", [each.name for each in FEATURES])
def test_without_a_feature_every_other_command_works_and_no_link_leads_nowhere(launch, name):
    game = launch(features=(left := without(name)))
    for end in (
        lambda: game,
        lambda: game.deal().win().keys("Escape"),
        lambda: game.keys("F2").deal().click(0, 0),
    ):
        links = end().think().play.messages.children
        assert {each.link.command.split(":")[0] for each in links} <= set(game.app.menus.commands)
    for command_id in set(SCREENS.values()) | {"help", "daily", "rush", "import"}:
        ask_for(game, command_id).keys("Escape", "Escape")
    for feature in left:
        if command_id := SCREENS.get(feature.name):
            assert ask_for(game, command_id).screen is not game.play
            game.keys("Escape", "Escape")


def test_the_program_starts_with_every_features_folder_deleted(tmp_path):
    for name in ("game", "sprites", "sounds"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for feature in FEATURES:
        shutil.rmtree(tmp_path / "game/features" / feature.name)
    (tmp_path / "game/features/__init__.py").write_text("FEATURES = []")
    (tmp_path / "board.txt").write_text(BEGINNER)
    script = """
import os; os.environ["SDL_VIDEODRIVER"] = "dummy"
from game.cli.main import main, parse
from game.cli.play import open_app
app = open_app(parse(["board.txt"]))
app.draw(), app.after_frame(), app.menus.commands["help"].action(), app.draw(), app.close()
raise SystemExit(main(["analyze", "board.txt"]))
"""
    assert "3BV" in subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)


def test_a_command_is_found_whatever_is_showing_and_no_screen_takes_anothers_id(launch):
    game = launch().deal().click(0, 0)
    shared = {"open", "paste", "zoom_in", "zoom_out", "fit", "full_screen"}
    for command_id in (*SCREENS.values(), "rush"):
        ask_for(game, command_id)
        own = {each.id for each in Menu("", game.screen.menu()).commands()}
        offered = {item.id for each in FEATURES for items in each.menus.values() for item in items}
        assert own & set(game.app.menus.commands) <= shared | offered
        assert ask_for(game, "import").dialog.name == "Import"
        game.keys("Escape")
    assert ask_for(game, "chapter:1-2").screen.topic.value == "1-2"
    assert ask_for(game, "replay.faster").screen.name == "Course", "a screen that has closed is asked nothing"
