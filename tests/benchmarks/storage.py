"""A long history, the cost of a save, and the size of a stored game."""

import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

import numpy as np

from game.core.deal import deal
from game.core.moves import Action, Move
from game.core.record import Origin, Record
from game.core.rules import Level, Rules
from game.core.session import Session
from game.core.track import Pointer, Track
from game.formats.registry import load
from game.storage.codec import pack
from game.storage.database import FILE_NAME, Database
from game.storage.game_locks import GameLocks
from game.storage.saved_game import SavedGame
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
        values += ", 0, NULL, 25, 0, NULL"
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


class SavedAgainAndAgain:
    """A game of so many moves, whose loss was undone, and what each later save of it has cost."""

    def __init__(self, folder, rules, moves):
        layout = deal(rules, (0, 0), np.random.default_rng(1))
        self.session, self.now, self.costs = Session(Record(rules, Origin.DEALT, layout)), 0, []
        self.mine = tuple(np.argwhere(layout)[0].tolist())
        self.session.play(Move(Action.REVEAL, (0, 0)), 0)
        self.play(moves)
        for move in (Move(Action.REVEAL, self.mine), Move(Action.UNDO)):
            self.session.play(move, self.now)
        self.database, self.locks = Database(folder), GameLocks(folder)
        self.saved = SavedGame(self.database, self.locks, self.session)
        self.saved.save(self.now)
        self.database.writer.wait(60)

    def play(self, moves):
        for move in range(moves):
            self.now += 200
            self.session.point(Pointer.RIGHT_DOWN, move % 97, move % 89, self.now)
            self.session.play(Move((Action.FLAG, Action.CLEAR)[move % 2], self.mine), self.now)

    def save_after(self, moves):
        self.play(moves)
        self.now += 100
        self.database.query("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the log holds this save alone
        began, own = time.perf_counter(), time.thread_time()
        self.saved.save(self.now)
        own = time.thread_time() - own
        self.database.writer.wait(60)
        taken, log = time.perf_counter() - began, self.database.folder / f"{FILE_NAME}-wal"
        self.costs.append((own * 1000, taken * 1000, log.stat().st_size / 1000))


def saving():
    figures = (("on the window's thread", "ms"), ("until it is on the disk", "ms"), ("bytes written", "kB"))
    sizes = {
        "Beginner": (Rules(9, 9, 10), 10),
        "200,000 moves": (Rules(16, 30, 99), 200_000),
        "1000 x 1000": (Rules(1000, 1000, 200_000), 10),
    }
    with tempfile.TemporaryDirectory() as scratch:
        games = {name: SavedAgainAndAgain(Path(scratch, name), *size) for name, size in sizes.items()}
        for moves in [4, 0] * 30:
            for game in games.values():
                game.save_after(moves)
        for game in games.values():
            game.database.close()
            game.locks.release_all_but(None)
    small = np.median(games.pop("Beginner").costs, axis=0)
    for name, game in games.items():
        for (what, unit), ours, theirs in zip(figures, np.median(game.costs, axis=0), small, strict=True):
            yield within(f"A save, {name}: {what}", ours, "Beginner", theirs, 2, unit)


def as_recorded_live(record):
    """Other programs record movement more often than 60 times a second."""
    events = record.track.table()
    keep = (events[:, 1] != 1) | (np.diff(events[:, 0] // 17, prepend=-1) > 0)
    record.track = Track(events[keep], record.track.resolution)
    return record


def measure():
    yield from opening_dialogs()
    yield from saving()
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
