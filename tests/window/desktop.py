"""A private X desktop, and a game on it that is worked with xdotool and read from screenshots."""

import io
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pygame

from game.core.position import SYMBOLS
from game.storage.database import Database
from game.storage.one_game.games import load_game
from game.ui.sprites import load_sprites

from ..boards import Shown
from ..needs import ROOT

TOOLS = ("Xvfb", "openbox", "xdotool", "wmctrl", "import")


def has_tools():
    return all(shutil.which(tool) for tool in TOOLS)


def wait_for(condition, what="a condition", patience_s=30):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Desktop:
    def __init__(self, size="1280x1024", manager=("openbox",), options=()):
        # Xvfb picks a free display number and writes it once it is ready.
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset", *options]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self._processes = [server]
        self.environment = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        if manager:
            self.start(manager, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            wait_for(lambda: b"Name:" in self.run("wmctrl", "-m"), "the window manager")

    def start(self, command, environment=None, **options):
        environment = os.environ | self.environment | (environment or {})
        self._processes.append(subprocess.Popen(list(map(str, command)), env=environment, **options))
        return self._processes[-1]

    def run(self, *command):
        environment = os.environ | self.environment
        return subprocess.run(
            list(map(str, command)), env=environment, capture_output=True, timeout=30
        ).stdout

    def window_of(self, process):
        """Looked up afresh until it has the focus, since SDL may replace the first window that it makes."""

        def focused():
            assert process.poll() is None, "the program ended before it showed a window"
            windows = [line.split() for line in self.run("wmctrl", "-lp").decode().splitlines()]
            window = next((window[0] for window in windows if int(window[2]) == process.pid), None)
            focus = self.run("xdotool", "getwindowfocus").strip()
            return window and focus == b"%d" % int(window, 16) and window

        return wait_for(focused, "a window with the focus")

    def close(self):
        for process in reversed(self._processes):
            with process:
                process.terminate()
                try:
                    process.wait(10)
                except subprocess.TimeoutExpired:
                    process.kill()


class Game:
    def __init__(self, desktop, folder, *arguments, size=16, look="classic", command=None, environment=None):
        self.desktop, self.folder, self.size, self.look = desktop, folder, size, look
        command = command or [sys.executable, ROOT / "main.py"]
        arguments = (*arguments, "--data-dir", folder, *(("--square-size", size) if size else ()))
        self.process = desktop.start([*command, *arguments], environment, cwd=folder)
        self.window = desktop.window_of(self.process)
        self.corner = (0, 0)

    def do(self, *words):
        self.desktop.run("xdotool", *words)
        return self

    def keys(self, *keys):
        return self.do("key", *keys)

    def pixel(self, row, column):
        return self.corner[0] + int((column + 0.5) * self.size), self.corner[1] + int((row + 0.5) * self.size)

    def point(self, row, column):
        return self.do("mousemove", "--window", self.window, *self.pixel(row, column))

    def click(self, row, column, button=1):
        return self.point(row, column).do("click", button)

    @property
    def rect(self):
        """The inside of the window, on the desktop."""
        lines = self.desktop.run("xwininfo", "-id", self.window).decode().splitlines()
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return pygame.Rect([int(facts[name]) for name in names])

    def screenshot(self):
        command = ("import", "-silent", "-window", self.window, "-depth", 8, "bmp3:-")
        shot = wait_for(lambda: self.desktop.run(*command), "the window to be on the screen")
        return pygame.surfarray.array3d(pygame.image.load(io.BytesIO(shot)))

    def tiles(self):
        return [pygame.surfarray.array3d(tile) for tile in load_sprites(self.look, self.size, False).tiles]

    def find(self, symbol):
        """The top left pixel of every whole tile with this symbol, in reading order."""
        shot, tile, size = self.screenshot(), self.tiles()[SYMBOLS.index(symbol)], self.size
        likely = np.ones((shot.shape[0] - size, shot.shape[1] - size), bool)
        for step in range(size):
            likely &= shot[step : step - size, step : step - size, 0] == tile[step, step, 0]
        return [
            (x, y)
            for y, x in np.argwhere(likely.T).tolist()
            if (shot[x : x + size, y : y + size] == tile).all()
        ]

    def find_board(self):
        self.corner = wait_for(lambda: self.find("H"), "the board")[0]
        return self

    def shown(self, rows, columns):
        shot, tiles, (left, top), size = self.screenshot(), self.tiles(), self.corner, self.size

        def symbol(row, column):
            drawn = shot[left + column * size :, top + row * size :][:size, :size]
            return next(
                (s for s, tile in zip(SYMBOLS, tiles, strict=False) if np.array_equal(drawn, tile)), "~"
            )

        return Shown("\n".join("".join(symbol(r, c) for c in range(columns)) for r in range(rows)))

    def expect(self, text):
        rows = text.split()
        wait_for(lambda: self.shown(len(rows), len(rows[0])) == text, f"the board {text}")
        return self

    def query(self, sql):
        with closing(Database(self.folder)) as database:
            return database.query(sql)

    def stored(self, game_id):
        with closing(Database(self.folder)) as database:
            return load_game(database, game_id).record

    def close(self):
        self.desktop.run("wmctrl", "-ic", self.window)
        assert self.process.wait(30) == 0
