"""The package as pip installs it, and the standalone program. .ci/run builds them, which needs the index."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from ..features.importing.archives import archive
from ..needs import ROOT, need
from .desktop import wait_for
from .test_clipboard import BOARD, paste_a_screenshot

BY_PIP, STANDALONE = ["MINESWEEPER_FROM_WHEEL", "MINESWEEPER_FROM_GIT"], "MINESWEEPER_STANDALONE"


@pytest.fixture(params=[*BY_PIP, STANDALONE])
def command(request):
    need(os.environ.get(request.param), f"{request.param}, the path of an installed minesweeper command")
    return Path(os.environ[request.param])


@pytest.mark.parametrize("command", BY_PIP, indirect=True)
def test_it_brings_only_its_three_dependencies(command):
    (packages,) = command.parent.parent.glob("lib/python*/site-packages")
    names = {path.name.split("-")[0] for path in packages.glob("*.dist-info")}
    assert names - {"pip", "setuptools"} == {"minesweeper", "numpy", "pygame_ce", "chardet"}
    assert not {"game", "sprites", "sounds", "tests"} & {path.name for path in packages.iterdir()}


@pytest.mark.parametrize("command", [STANDALONE], indirect=True)
def test_the_standalone_program_holds_all_the_data_and_screen_reader_support(command):
    inside = command.parent / "_internal"
    files = (path for top in ("game", "sprites", "sounds") for path in (ROOT / top).rglob("*.*"))
    data = [path.relative_to(ROOT) for path in files if path.suffix not in (".py", ".pyc", ".spec")]
    assert len(data) > 20
    assert [path for path in data if not (inside / path).exists()] == []
    assert list(inside.glob("accesskit/*.so"))


def test_the_sub_commands_work(command, tmp_path):
    def run(*arguments, given=None):
        return subprocess.run(
            [command, *arguments], cwd=tmp_path, input=given, capture_output=True, check=True
        ).stdout

    assert json.loads(run("analyze", "-", "--json", given=run("generate", "--no-guess")))["mines"] == 99
    assert json.loads(run("solve", "-", "--json", given=b"3x1x1\n1HH"))["best"] == [0, 2]
    titled = "Größe\n3 × 1 × 1\n1HH".encode("cp1252")  # which takes chardet's models to read
    assert json.loads(run("solve", "-", "--json", given=titled))["best"] == [0, 2]
    assert json.loads(run("autoplay", "--level", "easy", "--games", "200", "--json"))["wins"] > 150
    assert run("history", "--json") == b""
    assert json.loads(run("import", archive(tmp_path / "old", 300), "--json"))["added"] == 300


def play_to_a_hint(game):
    """On BOARD. A hint draws over the squares that it speaks of."""
    game.find_board().click(0, 0).expect("00000").do("mousemove", 0, 0)
    wait_for(lambda: "~" not in game.shown(9, 9), "the plain board")
    game.keys("h")
    wait_for(lambda: (shown := game.shown(9, 9)).startswith("000") and "~" in shown, "a hint")
    return game


def test_it_plays_to_a_hint(command, launch):
    play_to_a_hint(launch(board=BOARD, command=[command])).close()


@pytest.mark.parametrize("command", [STANDALONE], indirect=True)
def test_the_standalone_program_reads_a_pasted_screenshot(command, launch):
    paste_a_screenshot(launch(board=BOARD, size=24, command=[command]))


def test_it_plays_with_sprites_sounds_help_and_the_background_process(command, launch, tmp_path):
    speaker = tmp_path / "speaker.raw"
    environment = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(speaker)}
    game = launch("--no-guess", "--seed", 1, command=[command], environment=environment).find_board()
    # When the window changes size SDL reads the modifiers afresh, so keys must not run ahead of it.
    game.keys("F1")
    wait_for(lambda: not game.find("H"), "Help")
    game.keys("Escape").expect("H").keys("alt+g", "s")
    wait_for(speaker.exists, "the sound to be turned on")
    game.keys("ctrl+p")
    wait_for(lambda: game.find("F"), "the coach's first flag")
    wait_for(lambda: np.fromfile(speaker, "<i2").any(), "a sound")
    game.close()
