"""A click during a race in the real window, beside the same click in a plain game."""

import statistics
import time
from contextlib import closing

import numpy as np

from game.core.deal import deal
from game.core.pace import SPLITS
from game.core.record import Record, Rival
from game.core.rules import Level, Rules
from game.features.race.pacer import COUNTDOWN_MS
from game.formats.boards import challenge

from .probes import EXPERT, SEED, SIZE, Mouse, Probe, desktop_and_folder, safe_clicks
from .report import within

ROUNDS = 4


def line():
    first = next(safe_clicks())
    race = Record.of_layout(deal(Rules(*Level.EXPERT.value), first, np.random.default_rng(SEED)), first)
    race.rival = Rival("Rival", tuple(range(2000, 2000 * SPLITS + 1, 2000)))
    return challenge.write(race)


def measure():
    with desktop_and_folder() as (desktop, folder), closing(Mouse(desktop)) as mouse:
        (path := folder / "expert.challenge").write_text(line())
        programs = {"plain": EXPERT, "race": (path, "--square-size", SIZE)}
        clicks = {name: [] for name in programs}
        for number in range(ROUNDS):
            for name, arguments in programs.items():
                data = folder / f"{name}-{number}"
                with closing(Probe(desktop, "game", *arguments, "--data-dir", data)) as probe:
                    time.sleep(COUNTDOWN_MS / 1000 + 0.5)
                    clicks[name] += [*probe.click_ms(mouse, probe.geometry[:2])][1:]  # the start is open
    race, plain = (statistics.median(clicks[name]) for name in ("race", "plain"))
    yield within("From a click to its frame in a race, Expert, median", race, "plain game", plain, 1.1)
