"""A long history, the cost of a save, and the size of a stored game."""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager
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
from game.storage.database import Database
from game.storage.one_game.codec import pack
from game.storage.one_game.game_locks import GameLocks
from game.storage.one_game.saved_game import SavedGame

from ..driver import Driver
from ..histories import add_long_history
from ..needs import REPLAYS
from .report import Row, median_ms, within

GAMES, MOST_GAMES = 100_000, 1_000_000
STEP_LIMIT_MS, FROZEN_MS = 50, 100


def steps_in_my_games(game):
    """Each leaves something to be worked out afresh, however often it is done."""

    def filter_on(tab):
        def work():
            filters = game.screen.filters
            game.screen.show_tab(tab.lower())
            game.screen.form.focus = filters.source
            game.keys("Up" if filters.source.value is False else "Down")

        return work

    def sort_by(title):
        return lambda: game.press(title)

    def jump():
        game.screen.form.focus = table = game.screen.history.table
        game.keys("Home" if table.selected else "End")

    return {
        **{f"{tab}, filtered anew": filter_on(tab) for tab in ("Overview", "Records", "History")},
        **{f"History, sorted by {title}": sort_by(title) for title in ("Time", "3BV/s", "Name")},
        "History, a jump to the end": jump,
    }


@contextmanager
def with_career(games):
    with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        add_long_history(Path(scratch), games)
        game = Driver("--data-dir", scratch)
        game.services.settings.my_games_details = True
        try:
            yield game
        finally:
            game.exit()


def my_games():
    """From the key or the click until the frame that shows the answer."""
    with with_career(GAMES) as game:
        game.keys("F4")
        for what, work in steps_in_my_games(game).items():
            yield within(f"{what}, 100,000 games", median_ms(work), "the target", STEP_LIMIT_MS, 1)


def longest_frames():
    frames = []

    def timed(events, now):
        began = time.perf_counter()
        frame(events, now)
        frames.append(1000 * (time.perf_counter() - began))

    def row(what):
        longest = max(frames)
        frames.clear()
        return within(f"Longest frame, 1,000,000 games: {what}", longest, "a visible wait", FROZEN_MS, 1)

    with with_career(MOST_GAMES) as game:
        frame, game.loop.frame = game.loop.frame, timed
        game.patient = False  # so that every wait is made of frames
        game.keys("F4").think()
        yield row("opening My Games")
        for work in steps_in_my_games(game).values():
            work()
            game.think()
        yield row("filtering, sorting and jumping")
        game.keys("Ctrl+A", "Delete", "Left", "Enter")
        while game.dialog.bar.done < 0.02:
            time.sleep(0.004)
            game.send(after=16)
        game.keys("Escape").think()
        yield row("deleting them all, canceled after 20,000")


PAGE = 4096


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
        before = self.pages()
        began, own = time.perf_counter(), time.thread_time()
        self.saved.save(self.now)
        own = time.thread_time() - own
        self.database.writer.wait(60)
        taken, changed = time.perf_counter() - began, len(self.pages() - before)
        self.costs.append((own * 1000, taken * 1000, changed * PAGE / 1000))

    def pages(self):
        data = self.database.path.read_bytes()
        return {(at, data[at : at + PAGE]) for at in range(0, len(data), PAGE)}


def saving():
    figures = (("on the window's thread", "ms"), ("until it is on the disk", "ms"), ("pages changed", "kB"))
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
    yield from my_games()
    yield from longest_frames()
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
