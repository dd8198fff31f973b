"""Memory over many games."""

import os

import numpy as np

from ..app.driver import Driver
from .probes import desktop_and_folder, resident_mb
from .report import Row

WARM_UP_GAMES = 1000  # to fill the bounded caches of rendered text


def growth(folder):
    game, memory = Driver("--level", "expert", "--data-dir", folder), []
    for games in (WARM_UP_GAMES, 1000):
        for _ in range(games):
            game.keys("F2").click(8, 15).click(
                *np.argwhere(game.play.session.record.layout)[0].tolist()
            ).think()
        game.services.database.writer.wait(30)
        game.sounds.clear()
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
    with desktop_and_folder() as (_, folder):
        yield growth(folder)
