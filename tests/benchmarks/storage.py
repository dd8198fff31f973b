"""A long history, and the size of a stored game."""

import os
import statistics
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

import numpy as np

from game.core.rules import Level
from game.core.track import Track
from game.formats.registry import load
from game.storage.codec import pack
from game.storage.database import FILE_NAME
from game.storage.schema import connect

from ..app.driver import Driver
from ..needs import REPLAYS
from .report import Row, median_ms, within

GAMES = 100_000
VISIBLE_WAIT_MS = 100


def fill_database(folder):
    """All on one level, which is the worst case for Statistics. Each record is a stand-in of 1 kB."""
    random = np.random.default_rng(1)
    ids, times = random.integers(2**56, size=GAMES).tolist(), random.integers(2000, 99_000, GAMES).tolist()
    outcomes = random.choice(["won", "lost", "abandoned"], GAMES).tolist()
    rows = [
        (
            ids[n],
            outcomes[n],
            times[n],
            1_700_000_000_000 + n * 60_000,
            n % 2 if outcomes[n] == "lost" else None,
        )
        for n in range(GAMES)
    ]
    with closing(connect(folder / FILE_NAME, 1)) as database, database:
        database.execute("BEGIN")
        values = "?, 9, 9, 10, 'beginner', 0, ?, ?, 20, 20, 30, 1, 0, 'Anonymous', ?, NULL, ?, NULL, 0, 0"
        database.executemany(f"INSERT INTO games VALUES ({values})", rows)
        database.execute(
            "INSERT INTO records SELECT id, '{}', NULL, x'', zeroblob(1000), 0, 0, 0, 0 FROM games"
        )


def opening_dialogs():
    with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        fill_database(Path(scratch))
        game = Driver("--data-dir", scratch)
        for what, work in (
            ("History opens", lambda: game.keys("F3", "Escape")),
            ("History opens and sorts by time", lambda: game.keys("F3").press("Time").keys("Escape")),
            ("Statistics opens", lambda: game.keys("F4", "Escape")),
        ):
            yield within(f"{what}, 100,000 games", median_ms(work), "a visible wait", VISIBLE_WAIT_MS, 1)
        game.exit()


def as_recorded_live(record):
    """Other programs record movement more often than 60 times a second."""
    events = record.track.table()
    keep = (events[:, 1] != 1) | (np.diff(events[:, 0] // 17, prepend=-1) > 0)
    record.track = Track(events[keep], record.track.resolution)
    return record


def measure():
    yield from opening_dialogs()
    records = [
        load(path.name, path.read_bytes())
        for path in sorted(REPLAYS.glob("*vf")) + sorted(REPLAYS.glob("*.rmv"))
    ]
    experts = [
        as_recorded_live(each)
        for each in records
        if each.rules.level is Level.EXPERT and len(each.entries) > 100
    ]
    sizes = [sum(map(len, pack(record))) / 1000 for record in experts]
    if sizes:
        median, what = (
            statistics.median(sizes),
            f"A stored Expert game with its track, {len(sizes)} real games",
        )
        yield Row(
            what, f"median {median:.1f} kB", "", f"largest {max(sizes):.1f} kB", "about 10 kB", median <= 12
        )
