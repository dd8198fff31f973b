"""Start-up, beside a bare window."""

import statistics
from contextlib import closing

from game.storage.database import Database
from game.storage.settings import save_setting

from ..histories import add_long_history
from .probes import Probe, desktop_and_folder
from .report import within

STARTS = 21
LANGUAGES = "de", "ru", "zh_CN"


def starting(desktop, folder):
    add_long_history(folder / "full", 100_000)
    programs = {name: ("game", "--data-dir", folder / name) for name in ("empty", "full")} | {
        "bare": ("bare", 336, 550)
    }
    programs["menu"] = ("game_with_a_menu", "--data-dir", folder / "empty")
    for code in LANGUAGES:
        with closing(Database(folder / code)) as database:
            save_setting(database, "language", code)
        programs[code] = ("game", "--data-dir", folder / code)
    times = {name: [] for name in programs}
    for _ in range(STARTS):
        for name, arguments in programs.items():
            with closing(Probe(desktop, *arguments)) as probe:
                times[name].append(probe.start_ms)
    start = {name: statistics.median(taken) for name, taken in times.items()}
    yield within("Start to first frame", start["empty"], "bare window", start["bare"], 1.4)
    yield within("The same, with 100,000 stored games", start["full"], "with none", start["empty"], 1.1)
    for code in LANGUAGES:
        yield within(f"The same, in {code}", start[code], "in English", start["empty"], 1.1)
    yield within(
        "Start until a menu is open", start["menu"], "bare window's first frame", start["bare"], None
    )


def measure():
    with desktop_and_folder() as (desktop, folder):
        yield from starting(desktop, folder)
