"""Starting and working the programs of probe.py on a private Xvfb. Linux only."""

import ctypes
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from game.core.deal import deal
from game.core.moves import Action, Move
from game.core.position import Tile
from game.core.record import Record
from game.core.rules import Level, Rules
from game.core.session import Session

from ..window.desktop import Desktop

PROBE = Path(__file__).with_name("probe.py")
SIZE, SEED, CLICKS, IDLE_S = 32, 1, 80, 10
EXPERT = ("--level", "expert", "--seed", SEED, "--square-size", SIZE)
USER = {
    "PYTHONDONTWRITEBYTECODE": ""
}  # a player's Python keeps compiled modules, as pip has for the baseline


class Mouse:
    """Clicks through XTest from this process, so that the moment of each release is known."""

    def __init__(self, desktop):
        self._x11, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(desktop.environment["DISPLAY"].encode()))

    def button(self, down):
        self._xtest.XTestFakeButtonEvent(self._display, 1, down, ctypes.c_ulong(0))
        moment = time.monotonic()
        self._x11.XFlush(self._display)
        return moment

    def close(self):
        self._x11.XCloseDisplay(self._display)


class Probe:
    def __init__(self, desktop, *arguments):
        self.desktop, began = desktop, time.monotonic()
        self.process = desktop.start([sys.executable, PROBE, *arguments], USER, stdout=subprocess.PIPE)
        moment, *self.geometry = self.frame()
        self.start_ms = (moment - began) * 1000
        self.window = desktop.window_of(self.process)

    def frame(self):
        return [float(word) for word in self.process.stdout.readline().split()]

    def click_ms(self, mouse, corner):
        """From each release to its frame. Every click opens a square, at a speed player's pace."""
        for row, column in safe_clicks():
            x, y = corner[0] + column * SIZE + SIZE // 2, corner[1] + row * SIZE + SIZE // 2
            self.desktop.run("xdotool", "mousemove", "--window", self.window, int(x), int(y))
            mouse.button(True)
            time.sleep(random.uniform(0.04, 0.08))
            released = mouse.button(False)
            yield (self.frame()[0] - released) * 1000

    def idle_percent(self):
        def busy_ns():
            return sum(
                int(task.read_text().split()[0])
                for task in Path(f"/proc/{self.process.pid}").glob("task/*/schedstat")
            )

        before = busy_ns()
        time.sleep(IDLE_S)
        return (busy_ns() - before) / IDLE_S / 1e7

    def close(self):
        self.process.terminate()
        self.process.wait()


def resident_mb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def safe_clicks():
    rules, first = Rules(*Level.EXPERT.value), (8, 15)
    session = Session(Record(rules, layout=deal(rules, first, np.random.default_rng(SEED))))
    for square in [first, *map(tuple, np.argwhere(~session.record.layout).tolist())]:
        if session.board.tile(square) == Tile.COVERED and len(session.record.entries) < CLICKS:
            session.play(Move(Action.REVEAL, square), 0)
            yield square


@contextmanager
def desktop_and_folder(size="1920x1080"):
    with tempfile.TemporaryDirectory() as scratch, closing(Desktop(size)) as desktop:
        # With no bus SDL would launch one, which adds the same wait to both sides and flatters the ratio.
        desktop.environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        os.environ.update(desktop.environment)
        yield desktop, Path(scratch)
        sys.modules["pygame"].quit()  # Xlib would end this process when the desktop closes under it
