"""The package as pip installs it, and the standalone program. .ci/full builds them and runs these."""

import json
import subprocess

import numpy as np
import pytest

from ..features.importing.archives import archive
from ..needs import GIT, ROOT, STANDALONE, WHEEL, installed
from .desktop import wait_for
from .test_clipboard import BOARD, paste_a_screenshot


@pytest.fixture(params=[WHEEL, GIT, STANDALONE])
def command(request):
    return installed(request.param)


def files_in(folder):
    """Modules and data."""
    paths = (path for path in folder.rglob("*.*") if path.suffix not in (".pyc", ".spec", ".po"))
    return {path.relative_to(folder) for path in paths}


@pytest.mark.parametrize("command", [WHEEL, GIT], indirect=True)
def test_it_holds_every_module_and_data_file(command):
    (package,) = command.parent.parent.glob("lib/python*/site-packages/minesweeper")
    assets = {top / path for top in ("sprites", "sounds") for path in files_in(ROOT / top)}
    assert files_in(package) == files_in(ROOT / "game") | assets


@pytest.mark.parametrize("command", [WHEEL, GIT], indirect=True)
def test_it_brings_only_its_three_dependencies(command):
    (packages,) = command.parent.parent.glob("lib/python*/site-packages")
    names = {path.name.split("-")[0] for path in packages.glob("*.dist-info")}
    assert names - {"pip", "setuptools"} == {"minesweeper", "numpy", "pygame_ce", "chardet"}
    assert not {"game", "sprites", "sounds", "tests"} & {path.name for path in packages.iterdir()}


@pytest.mark.parametrize("command", [STANDALONE], indirect=True)
def test_the_standalone_program_holds_every_module_and_data_file_and_screen_reader_support(command):
    inside = command.parent / "_internal"
    files = [top / path for top in ("game", "sprites", "sounds") for path in files_in(ROOT / top)]
    data = [path for path in files if path.suffix != ".py"]
    assert len(data) > 20
    assert [path for path in data if not (inside / path).exists()] == []
    assert list(inside.glob("accesskit/*.so"))
    # The program's archive lists its modules by name, uncompressed.
    modules = [".".join(path.with_suffix("").parts) for path in files if path.match("*.py")]
    program, wanted = command.read_bytes(), [name for name in modules if name.startswith("game.")]
    assert [name for name in wanted if name.removesuffix(".__init__").encode() not in program] == []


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

    def hinted():
        """Its first stage has only words."""
        shown = game.keys("h").shown(9, 9)
        return shown.startswith("000") and "~" in shown

    wait_for(hinted, "a hint")
    return game


def test_it_plays_to_a_hint(command, launch):
    play_to_a_hint(launch(board=BOARD, command=[command])).close()


@pytest.mark.parametrize(("code", "title"), [("ru", "Сапёр"), ("zh_CN", "扫雷")])
def test_it_speaks_the_systems_language(command, launch, code, title):
    game = launch(command=[command], environment={"LANGUAGE": code}).find_board()
    assert title.encode() in game.desktop.run("xdotool", "getwindowname", game.window)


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
