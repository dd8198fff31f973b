"""What a key costs with a screen reader listening, from its event until the reader has been sent the news."""

import importlib
import os
from itertools import cycle

from game.ui.system.sdl import take_events

from ..driver import Driver
from ..window.atspi import Atspi
from ..window.desktop import wait_for
from .frames import FRAME
from .probes import desktop_and_folder
from .report import median_ms, within

LARGEST = "--rows", 1000, "--columns", 1000, "--mines", 200_000, "--square-size", 16


def key_ms(folder, board, keys):
    game, keys = Driver(*board, "--seed", 1, "--data-dir", folder), cycle(keys)
    wait_for(lambda: game.send(*take_events()).app.screen_reader.adapter.has_tree, "the reader")
    game.keys("Left", "Enter")
    taken = median_ms(lambda: game.keys(next(keys)), 100)
    game.exit()
    return taken


def measure():
    importlib.import_module("accesskit")
    with desktop_and_folder() as (desktop, folder):
        Atspi(desktop, folder).switch(True)
        os.environ.update(desktop.environment)
        for number, (what, board, keys) in enumerate(
            (
                ("An arrow key on Expert", ("--level", "expert"), ("Left", "Right")),
                ("An arrow key that scrolls 1000 × 1000", LARGEST, ("Down",)),
                ("A jump across 1000 × 1000", LARGEST, ("End", "Home")),
            )
        ):
            yield within(
                f"{what}, with a screen reader", key_ms(folder / str(number), board, keys), *FRAME, None
            )
