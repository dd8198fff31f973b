"""The real window on Windows, under Wine. Only .ci/windows runs this file, having prepared Wine."""

import json
import os
import subprocess
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from sprites.draw import windows_icon

from ..features.importing.archives import archive
from .desktop import Desktop, Game, wait_for
from .test_clipboard import BOARD, paste_a_screenshot
from .test_installed import play_to_a_hint

SOURCE, STANDALONE = Path(os.environ["WINDOWS_SOURCE"]), Path(os.environ["WINDOWS_STANDALONE"])
WINDOWED, CONSOLE = STANDALONE / "minesweeper.exe", STANDALONE / "minesweeper-console.exe"
NO_PYTHON = {"WINEPATH": ""}
ASK_AS_A_SCREEN_READER = """
from ctypes import c_ssize_t, windll
WM_GETOBJECT, UIA_ROOT = 0x3D, c_ssize_t(-25)
windll.user32.SendMessageW(windll.user32.FindWindowW(None, 'Minesweeper'), WM_GETOBJECT, None, UIA_ROOT)
"""


class WineDesktop(Desktop):
    def __init__(self, dpi):
        super().__init__("1600x1200")  # high enough for Beginner at one and a half times its size
        self.wine(
            "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f"
        )
        self.stop_wine()
        subprocess.run(["wineserver", "-p"], check=True)
        self.wine("wineboot")

    def wine(self, *command):
        assert self.start(["wine", *command], stdout=subprocess.DEVNULL).wait(120) == 0

    def start(self, command, environment=None, **options):
        if command[0] != "wine":
            return super().start(command, environment, **options)
        words = [PureWindowsPath("Z:", word) if isinstance(word, Path) else word for word in command]
        # Python under Wine cannot start with a file for a standard stream, as pytest would give it.
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if words[1] == "cmd":
            options["cwd"] = SOURCE
        return super().start(words, {"SDL_VIDEODRIVER": "windows"} | (environment or {}), **streams | options)

    def window_of(self, process):
        """By its title, since it belongs to a child of the process."""

        def focused():
            assert process.poll() is None, process.communicate(timeout=30)
            window = self.run("xdotool", "getactivewindow").strip().decode()
            return (
                window
                and self.run("xdotool", "getwindowname", window) == b"Minesweeper\n"
                and hex(int(window))
            )

        return wait_for(focused, "a window with the focus", patience_s=180)  # pip may be run first

    def stop_wine(self):
        subprocess.run(["wineserver", "-k"])
        subprocess.run(["wineserver", "-w"], check=True, timeout=60)

    def close(self):
        self.stop_wine()
        super().close()


@pytest.fixture
def desktop(request):
    with closing(WineDesktop(getattr(request, "param", 96))) as desktop:
        yield desktop


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board.txt").write_text(BOARD)
    yield tmp_path / "board.txt"
    assert not (tmp_path / "errors.log").exists()


def test_the_readmes_command_plays_a_game_that_resumes_with_no_console(desktop, tmp_path, board):
    command = ["wine", "cmd", "/c", *os.environ["WINDOWS_PLAY"].split()]
    game = play_to_a_hint(Game(desktop, tmp_path, board, command=command))
    corner = game.corner
    game.close()
    command = ["wine", SOURCE / ".venv/Scripts/pythonw.exe", SOURCE / "main.py"]
    game = Game(desktop, tmp_path, command=command)
    game.corner = corner
    # A click ends the pause, and does nothing on an open square. Wine can lose the very first input.
    wait_for(lambda: game.click(0, 0).shown(2, 7) == "000001H 000002H", "the same game")
    game.close()


def test_a_pasted_screenshot_is_studied(desktop, tmp_path, board):
    paste_a_screenshot(
        Game(desktop, tmp_path, board, size=24, command=["wine", WINDOWED], environment=NO_PYTHON)
    )


@pytest.mark.parametrize(("desktop", "size"), [(96, 32), (144, 48)], indirect=["desktop"])
def test_the_standalone_program_plays_to_a_hint_and_is_sharp_at_each_scale(desktop, size, tmp_path, board):
    game = Game(desktop, tmp_path, board, size=None, command=["wine", WINDOWED], environment=NO_PYTHON)
    game.size = size
    play_to_a_hint(game).close()


def test_the_standalone_program_tells_ui_automation_what_a_move_did(desktop, tmp_path, board):
    """No reader runs under Wine, but Wine can log what one would be told."""
    environment = NO_PYTHON | {"WINEDEBUG": "-all,+uiautomation"}
    game = Game(desktop, tmp_path, board, command=["wine", WINDOWED], environment=environment)
    told = []
    threading.Thread(target=told.extend, args=(game.process.stderr,), daemon=True).start()
    game.find_board()
    desktop.wine(SOURCE / ".venv/Scripts/python.exe", "-c", ASK_AS_A_SCREEN_READER)
    wait_for(lambda: game.keys("Left", "Right") and any(b"UiaRaise" in line for line in told), "an event")
    game.click(0, 0)
    wait_for(lambda: any(b'"1, row 1, column 6"' in line for line in told), "the name of an opened square")
    game.close()


def test_the_console_program_imports_and_plays_on_every_core(desktop, tmp_path):
    def run(*arguments):
        process = desktop.start(
            ["wine", CONSOLE, *arguments, "--json", "--data-dir", tmp_path], NO_PYTHON, cwd=tmp_path
        )
        out, err = process.communicate(timeout=120)
        assert (process.returncode, err) == (0, b"")
        return json.loads(out)

    archive(tmp_path / "old", 300)
    assert run("import", r"old\*\*.avf")["added"] == 300
    assert run("autoplay", "--level", "easy", "--games", 200, "--seed", 1)["wins"] > 150


@pytest.mark.parametrize(("program", "subsystem"), [(WINDOWED, 2), (CONSOLE, 3)])
def test_both_programs_have_the_icon_and_only_one_opens_a_console(program, subsystem):
    data = program.read_bytes()
    header = int.from_bytes(data[60:64], "little")
    assert data[header + 92] == subsystem
    assert windows_icon()[-1000:] in data
