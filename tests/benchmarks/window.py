"""The real window on a private Xvfb, beside a bare one. Linux only."""

import ctypes
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from game.core.deal import deal
from game.core.moves import Action, Move
from game.core.position import Tile
from game.core.record import Record
from game.core.rules import Level, Rules
from game.core.session import Session

from ..app.driver import Driver
from ..window.desktop import Desktop
from .report import Row, median_ms, within
from .storage import fill_database

PROBE = Path(__file__).with_name("probe.py")
SIZE, SEED, CLICKS, ROUNDS, STARTS, IDLE_S = 32, 1, 80, 4, 21, 10
WARM_UP_GAMES = 1000  # to fill the bounded caches of rendered text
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


def beside_bare(desktop, folder):
    with closing(Probe(desktop, "game", *EXPERT, "--data-dir", folder / "played")) as probe:
        corner, size = probe.geometry[:2], [int(side) for side in probe.geometry[2:]]
    programs = {
        name: (name, *EXPERT, "--data-dir", folder / "played") for name in ("game", "game_without_saving")
    }
    programs |= {"bare": ("bare", *size), "waking": ("bare", *size, "waking")}
    clicks, idle, memory = {name: [] for name in programs}, {}, {}
    with closing(Mouse(desktop)) as mouse:
        for _ in range(ROUNDS):
            for name, arguments in programs.items():
                with closing(Probe(desktop, *arguments)) as probe:
                    clicks[name] += probe.click_ms(mouse, corner)
                    memory[name] = resident_mb(probe.process.pid)
                    if name == "game" and "thinking" not in idle:
                        idle["thinking"] = probe.idle_percent()
    for name in ("game", "bare"):
        with closing(Probe(desktop, *programs[name])) as probe:
            time.sleep(1)
            idle[name] = probe.idle_percent()
    click = {name: statistics.median(times) for name, times in clicks.items()}
    slow = {name: float(np.percentile(times, 99)) for name, times in clicks.items()}
    for figure, times, most in (("median", click, 0.25), ("99th percentile", slow, None)):
        what = f"From a click to its frame, Expert, {figure}"
        yield within(what, times["game"], "bare 60 Hz window", times["bare"], most)
        yield within(what, times["game"], "bare window that wakes on the event", times["waking"], None)
        yield within(what, times["game"], "without saving", times["game_without_saving"], most and 1.1)
    yield within("CPU while idle", idle["game"], "bare window", idle["bare"], 0.2, "%")
    yield within("The same, with the clock running", idle["thinking"], "bare window", idle["bare"], 0.2, "%")
    yield within("Memory, in a game of Expert", memory["game"], "bare window", memory["bare"], 1.6, "MB")


def starting(desktop, folder):
    fill_database(folder / "full")
    programs = {name: ("game", "--data-dir", folder / name) for name in ("empty", "full")} | {
        "bare": ("bare", 336, 550)
    }
    programs["menu"] = ("game_with_a_menu", "--data-dir", folder / "empty")
    times = {name: [] for name in programs}
    for _ in range(STARTS):
        for name, arguments in programs.items():
            with closing(Probe(desktop, *arguments)) as probe:
                times[name].append(probe.start_ms)
    start = {name: statistics.median(taken) for name, taken in times.items()}
    yield within("Start to first frame", start["empty"], "bare window", start["bare"], 1.4)
    yield within("The same, with 100,000 stored games", start["full"], "with none", start["empty"], 1.1)
    yield within(
        "Start until a menu is open", start["menu"], "bare window's first frame", start["bare"], None
    )


def scrolling_ms(folder, rows, columns):
    game = Driver(
        "--rows",
        rows,
        "--columns",
        columns,
        "--mines",
        rows * columns // 6,
        "--square-size",
        16,
        "--data-dir",
        folder,
    )
    game.click(5, 5).stored()
    ways = iter([1, -1] * 150)
    taken = median_ms(lambda: game.wheel(0, next(ways)), 300)
    game.exit()
    return taken


def growth(folder):
    game, memory = Driver("--level", "expert", "--data-dir", folder), []
    for games in (WARM_UP_GAMES, 1000):
        for _ in range(games):
            game.keys("F2").click(8, 15).click(
                *np.argwhere(game.play.session.record.layout)[0].tolist()
            ).think()
        game.stored("count(*)")
        memory.append(resident_mb(os.getpid()))
    game.exit()
    grown = memory[1] - memory[0]
    return Row(
        "Memory after 1,000 more games",
        f"{memory[1]:.1f} MB",
        f"before: {memory[0]:.1f} MB",
        f"{grown:+.1f} MB",
        "< 1 MB",
        grown < 1,
    )


def measure():
    with tempfile.TemporaryDirectory() as scratch, closing(Desktop("1920x1080")) as desktop:
        folder = Path(scratch)
        os.environ.update(desktop.environment)
        grown = growth(folder / "grown")  # first, while this process has no spare memory to hide growth in
        yield from beside_bare(desktop, folder)
        yield from starting(desktop, folder)
        huge, small = (scrolling_ms(folder / "scrolled", *shape) for shape in ((1000, 1000), (60, 120)))
        yield within(
            "A frame while scrolling 1000 × 1000", huge, "60 × 120, which just fills the view", small, 1.2
        )
        yield grown
        sys.modules["pygame"].quit()  # Xlib would end this process when the desktop closes under it
