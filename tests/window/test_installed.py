"""The package as pip installs it. Building needs the package index, so .ci/run does that part."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from ..needs import need
from .desktop import wait_for


@pytest.fixture(params=["MINESWEEPER_FROM_WHEEL", "MINESWEEPER_FROM_GIT"])
def command(request):
    need(os.environ.get(request.param), f"{request.param}, the path of an installed minesweeper command")
    return Path(os.environ[request.param])


def test_it_brings_only_its_three_dependencies(command):
    (packages,) = command.parent.parent.glob("lib/python*/site-packages")
    names = {path.name.split("-")[0] for path in packages.glob("*.dist-info")}
    assert names - {"pip", "setuptools"} == {"minesweeper", "numpy", "pygame_ce", "charset_normalizer"}
    assert not {"game", "sprites", "sounds", "tests"} & {path.name for path in packages.iterdir()}


def test_the_sub_commands_work(command, tmp_path):
    def run(*arguments, given=None):
        return subprocess.run(
            [command, *arguments], cwd=tmp_path, input=given, capture_output=True, check=True
        ).stdout

    assert json.loads(run("analyze", "-", "--json", given=run("generate", "--no-guess")))["mines"] == 99
    assert json.loads(run("solve", "-", "--json", given=b"3x1x1\n1HH"))["best"] == [0, 2]
    assert json.loads(run("autoplay", "--level", "easy", "--games", "200", "--json"))["wins"] > 150
    assert run("history", "--json") == b""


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
