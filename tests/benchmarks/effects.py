"""What effects cost: a click with and without them, and their own frames."""

import statistics
import time
from contextlib import closing

import numpy as np

from game.ui.system.sdl import take_events

from ..driver import Driver
from ..window.desktop import wait_for
from .probes import EXPERT, Mouse, Probe, desktop_and_folder
from .report import within

ROUNDS = 4
HALF_A_FRAME = "half a frame at 60 Hz", 1000 / 120


def clicks(desktop, folder):
    taken = {"game": [], "game_without_effects": []}
    with closing(Mouse(desktop)) as mouse:
        for _ in range(ROUNDS):
            for name, times in taken.items():
                with closing(Probe(desktop, name, *EXPERT, "--data-dir", folder / "clicked")) as probe:
                    times += probe.click_ms(mouse, probe.geometry[:2])
    with_them, without = map(statistics.median, taken.values())
    return within("From a click to its frame, Expert, with effects", with_them, "without", without, 1.1)


def animated_frames_ms(game):
    while game.app.moving:
        time.sleep(0.012)
        began = time.perf_counter()
        game.send(after=16)
        yield (time.perf_counter() - began) * 1000


def frames(desktop, folder, modern):
    """Of six games: openings, flags, losses and wins. The longest frames load the coach, once in a run."""
    game, taken = Driver("--level", "expert", "--data-dir", folder / f"{modern}", effects=True), []
    vars(game.services.settings).update(modern=modern, name="Ann")
    desktop.run("wmctrl", "-r", "Minesweeper", "-b", "add,maximized_vert,maximized_horz")
    wait_for(lambda: game.send(*take_events()).surface.width == 1920, "a maximized window")
    for wins in (False, True) * 3:
        taken += animated_frames_ms(game.keys("F2").click(8, 15))
        layout = game.play.session.record.layout
        for square in np.argwhere(layout)[:5].tolist():
            taken += animated_frames_ms(game.flag(*square))
        for square in np.argwhere(layout != wins)[0 if wins else 50 :].tolist():
            if not game.play.board.over and game.play.board.tile(tuple(square)) > 8:
                game.click(*square)
        taken += animated_frames_ms(game)
    game.exit()
    what = (
        f"An animated frame, {'Modern' if modern else 'Classic'}, Expert maximized at 1080p, 99th percentile"
    )
    yield within(what, float(np.percentile(taken, 99)), *HALF_A_FRAME, 1)
    yield within("The same, the longest", max(taken), *HALF_A_FRAME, None)


def measure():
    with desktop_and_folder("1920x1080") as (desktop, folder):
        yield clicks(desktop, folder)
        for modern in (False, True):
            yield from frames(desktop, folder, modern)
