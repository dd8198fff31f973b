"""Seeking in a replay, through the whole app."""

import os
import random
import tempfile
from unittest import mock

from ..driver import Driver
from ..needs import REPLAYS
from .report import median_ms, within

FRAME_MS = 1000 / 60


def measure():
    with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        game = Driver((REPLAYS / "avf-04.avf").resolve(strict=True), "--data-dir", scratch).keys("Space")
        viewer, chance = game.screen, random.Random(1)
        end = viewer.playback.record.time_ms

        def seek(time_ms):
            viewer.seek(time_ms)
            game.keys("Shift+Tab")  # any key, so that the frame is arranged and drawn

        targets = [0, end, 0, *(chance.randrange(end) for _ in range(300))]
        worst = max(median_ms(lambda target=target: seek(target), 1) for target in targets)
        game.exit()
    yield within(
        "The slowest of 300 seeks in an Expert replay, with its frame", worst, "one frame", FRAME_MS, 1
    )
