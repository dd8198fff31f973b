"""Importing a career, beside ms_toollib reading the same files in one process. Times are wall time.

The replays are the sample career's, each copy with its last click made later so that it is another game.
Memory is the highest sum of the proportional sizes of all the import's processes, which only Linux tells.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from game.core.rules import Level
from game.features.my_games.queries import read_summaries
from game.storage.database import Database
from game.storage.history import best_time
from game.storage.one_game.games import save_game

from ..boards import start
from ..needs import ROOT, SAMPLES
from .report import Row, within

REPLAYS = int(os.environ.get("REPLAYS", "8000"))
MOST_MB = 300
PEER = """
import pathlib, sys, ms_toollib
for path in pathlib.Path(sys.argv[1]).iterdir():
    video = ms_toollib.AvfVideo(str(path))
    video.parse()
    video.analyse()
"""


def slowed(data, by_ms):
    """An AVF whose events are later from its last press on."""
    info_end = data.index(b"]", re.search(rb"\[[0-3]\|", data).start()) + 1
    first = re.compile(rb".[\0\1]\x01", re.DOTALL).search(data, info_end).start()
    table = np.frombuffer(data, np.uint8, (len(data) - first) // 8 * 8, first).reshape(-1, 8).astype(int)
    events = table[: (table[:, 6] * 256 + table[:, 2]).argmin()]
    late = events[np.flatnonzero(np.isin(events[:, 0], (3, 9, 33)))[-1] :]
    seconds, late[:, 4] = divmod((late[:, 6] * 256 + late[:, 2]) * 100 + late[:, 4] + by_ms // 10, 100)
    late[:, 6], late[:, 2] = divmod(seconds, 256)
    return data[:first] + events.astype(np.uint8).tobytes() + data[first + events.size :]


def memory_mb(pid):
    with suppress(OSError, TypeError):
        own = int(re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[1])
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return own / 1024 + sum(map(memory_mb, children.split()))
    return 0


def timed(*arguments):
    """Its wall time, its CPU time, its memory and its output."""
    began, before, most = time.perf_counter(), sum(os.times()[2:4]), 0
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            most = max(most, memory_mb(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        if process.returncode:
            sys.exit(f"{arguments[0]} failed")
        output = process.stdout.read()
    return (time.perf_counter() - began) * 1000, (sum(os.times()[2:4]) - before) * 1000, most, output


def beside_an_import(folder, data):
    """How long a save takes to land, and My Games to read, before an import and while it runs."""

    def sample():
        began = time.perf_counter()
        save_game(database, 1, start("*.").reveal(0, 1))
        database.writer.wait(30)
        saved = time.perf_counter()
        best_time(database, Level.BEGINNER, None)
        asked = time.perf_counter()
        read_summaries(database)
        took = np.diff([began, saved, asked, time.perf_counter()]) * 1000
        time.sleep(0.1)
        return took

    with closing(Database(data).start()) as database:
        database.window_is_shown()
        command, during = [sys.executable, ROOT / "main.py", "import", folder, "--data-dir", data], []
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                during.append(sample())
        after = [sample() for _ in range(20)]
        assert (database.trouble, database.take_notices()) == ("", [])
    names = ("A save, until it is on the disk", "A query on the window's thread", "Reading My Games")
    for name, ours, theirs in zip(names, np.max(during, axis=0), np.median(after, axis=0), strict=True):
        yield within(f"{name}: the longest during that import", ours, "the median after it", theirs, None)


def measure():
    if not (career := [path.read_bytes() for path in sorted(SAMPLES.glob("career/*/*.avf"))]):
        raise FileNotFoundError("it needs the sample files in career/")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "replays")).mkdir()
        for number in range(REPLAYS):
            copy, game = divmod(number, len(career))
            (folder / f"{number}.avf").write_bytes(slowed(career[game], 20 * copy))
        theirs = timed("-c", PEER, folder)
        ours = timed(ROOT / "main.py", "import", folder, "--json", "--data-dir", Path(scratch, "data"))
        beside = list(beside_an_import(folder, Path(scratch, "other")))
    assert json.loads(ours[3]) == {"added": REPLAYS, "duplicates": 0, "refused": 0}, ours[3]
    what = f"Importing {REPLAYS:,} replays"
    yield within(what, ours[0], "ms_toollib reading them", theirs[0], 1.5)
    yield within(f"{what}, CPU time", ours[1], "ms_toollib reading them", theirs[1], None)
    yield Row(f"{what}, memory", f"{ours[2]:.0f} MB", "", "", f"< {MOST_MB} MB", ours[2] < MOST_MB)
    yield from beside
