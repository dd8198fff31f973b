"""Memory over many games."""

import os
from itertools import pairwise

import numpy as np

from ..driver import Driver
from .probes import desktop_and_folder, resident_mb
from .report import Row

WARM_UP_GAMES = 1000  # to fill the bounded caches of rendered text


def growth(folder):
    game, memory = Driver("--level", "expert", "--data-dir", folder), []
    for games in (WARM_UP_GAMES, 1000, 1000):
        for _ in range(games):
            game.keys("F2").click(8, 15).click(
                *np.argwhere(game.play.session.record.layout)[0].tolist()
            ).think()
        game.services.database.writer.wait(30)
        game.sounds.clear()
        memory.append(resident_mb(os.getpid()))
    game.exit()
    for games, (before, after) in zip(("1,000 to 2,000", "2,000 to 3,000"), pairwise(memory), strict=True):
        sizes = f"{after:.1f} MB", f"before: {before:.1f} MB", f"{after - before:+.1f} MB"
        yield Row(f"Memory's growth from game {games}", *sizes, "< 1 MB", after - before < 1)


def measure():
    with desktop_and_folder() as (_, folder):
        yield from growth(folder)
