"""A click, idle CPU and memory in the real window, beside a bare one."""

import statistics
import time
from contextlib import closing

import numpy as np

from .probes import EXPERT, Mouse, Probe, desktop_and_folder, resident_mb
from .report import within

ROUNDS = 4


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


def measure():
    with desktop_and_folder() as (desktop, folder):
        yield from beside_bare(desktop, folder)
