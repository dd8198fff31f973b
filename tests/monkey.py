"""Random input through the whole app. For a long run: python -m tests.monkey EVENTS [SEED]"""

import errno
import os
import pickle
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest import mock

import numpy as np
import pygame

from game.core.progress import unreported
from game.core.session import Session
from game.features.my_games import screen as my_games
from game.features.my_games.screen import MyGamesScreen
from game.formats.registry import dump
from game.jobs.jobs import Jobs
from game.jobs.process import attempt
from game.shell.board_screen import BoardScreen
from game.shell.dialogs.files import FileDialog
from game.storage.file import writer
from game.storage.one_game.games import load_game
from game.ui.command import Menu, letter
from game.ui.system.clipboard import copy_text

from .boards import start
from .driver import BEGINNER, Driver, key_events, motion, press, release
from .listener import Listener

PLAIN_KEYS = [
    "Enter",
    "Space",
    "Tab",
    "Shift+Tab",
    "Escape",
    "Up",
    "Down",
    "Left",
    "Right",
    "Home",
    "End",
    "F",
]
PLAIN_KEYS += [
    "PageUp",
    "PageDown",
    "Backspace",
    "Delete",
    "Ctrl+A",
    "Ctrl+X",
    "Ctrl+End",
    "Ctrl+Left",
    "Ctrl+Down",
    "F10",
    "Alt+G",
    "N",
    "I",
    "Shift+I",
]
TEXTS = [
    "7",
    "12",
    "2",
    "0",
    "a",
    "flag",
    " ",
    "=1+1",
    "é地💣",
    "\0",
    "\ud800",
    "\u0301",
    "\n",
    "x" * 300,
    "..",
    "'",
]
WINDOW_EVENTS = [pygame.WINDOWMINIMIZED, pygame.WINDOWFOCUSLOST, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED]
LARGEST_BOARD = 2500  # squares; larger ones only make the run slow
EVENTS_PER_CHECK = 250


class PacedJobs(Jobs):
    """The worker answers in this process after a seeded delay, so that a run can be repeated.

    Like the real one it gets a copy of its work, and so cannot touch what the window holds.
    """

    def __init__(self, chance):
        super().__init__()
        self._chance, self._relay = chance, mock.Mock(**{"is_alive.return_value": False})

    @property
    def has_answers(self):
        if not self._for_worker.empty() and self._chance.random() < 0.3:
            job, work = self._for_worker.get()
            work = pickle.loads(pickle.dumps(work))
            self._answer(job, lambda: attempt(work, unreported) if job.pending else None)
        return super().has_answers

    def close(self):
        while not self._for_worker.empty():
            self._for_worker.get()[0].ended.set()
        super().close()


class Monkey:
    def __init__(self, folder, seed):
        self.chance, self.folder = random.Random(seed), folder
        self.seen = Counter()
        self.events = 0
        self.finished, self.deleted = set(), set()  # ids of games
        self.files = self._make_files()
        self._mend = None  # ends the storage fault, while there is one
        self._launch()
        copy_text("")  # what an earlier test left there would change the run

    def run(self, events, visits=0):
        """`visits` is the weight of going straight to My Games, which the menus seldom lead to."""
        acts = {self._click: 30, self._click_widget: 20, self._button: 10, self._move: 8, self._key: 14}
        acts |= {self._command: 6, self._solve: 12, self._text: 3, self._wheel: 3, self._wait: 5}
        acts |= {self._window: 1, self._drop: 0.4, self._restart: 0.05, self._win: 0.1, self._fault: 0.1}
        acts |= {self._visit_my_games: visits, self._switch_reader: 0.2, self._ask_as_reader: 4}
        enter, choose, delete = FileDialog._enter, FileDialog._choose, my_games.ask_to_delete

        def note_and_delete(shell, summaries, rows, warn):
            self.deleted.update(summaries.ids[rows].tolist())
            return delete(shell, summaries, rows, warn)

        # It must not wander out of its own folder and save files there.
        with (
            mock.patch.object(my_games, "ask_to_delete", note_and_delete),
            mock.patch("game.shell.dialogs.exit.PATIENCE_S", 30),  # or a slow disk would change the run
            mock.patch("game.shell.background.SHORT_S", 30),  # and so would a pause to collect garbage
            mock.patch("game.features.importing.actions.start"),  # which runs on real time
            mock.patch("game.storage.one_game.games.READ_PATIENCE_S", 30),
            mock.patch.multiple(writer, LOCK_PATIENCE_S=30, RETRY_S=0.001),
            mock.patch.object(FileDialog, "_enter", lambda dialog, _: enter(dialog, self.folder)),
            mock.patch.object(
                FileDialog,
                "_choose",
                lambda dialog, name: choose(dialog, name.replace("/", "").replace("~", "") or "a"),
            ),
        ):
            while self.events < events:
                goal = self.events + EVENTS_PER_CHECK
                while self.events < goal:
                    self.chance.choices(list(acts), list(acts.values()))[0]()
                    if self.chance.random() < 0.2:
                        self.check_frame()
                    if self.game.play.board.over and self.game.play.session.started:
                        self.finished.add(self.game.play.saved.id)
                    self.seen[type(self.game.dialog or self.game.screen).__name__] += 1
                    if self.game.play.board.rules.squares > LARGEST_BOARD:
                        self.game.play.new_game((9, 9, 10))
                self.check()
        self.game.exit()

    def check_frame(self):
        """Drawing only what has changed must give the same picture as drawing it all."""
        patched = self.game.send(after=0).surface.copy()
        self.game.app.handle(pygame.Event(pygame.WINDOWEXPOSED))
        self.game.app.draw()
        if (
            patched.get_buffer().raw != self.game.surface.get_buffer().raw
        ):  # the quick test; it sees padding too
            before, after = map(pygame.surfarray.array3d, (patched, self.game.surface))
            stale = np.argwhere((before != after).any(axis=2))
            assert not stale.size, f"stale pixels from {stale.min(axis=0)} to {stale.max(axis=0)}"

    def check(self):
        game, play = self.game, self.game.play
        self._send(*(release((0, 0), button) for button in (1, 2, 3)))
        for layer in (play, game.screen, *game.shell.dialogs):
            assert not layer.form.held
            assert not any(getattr(widget, "sunken", False) for widget in layer.form.root.leaves())
        assert not play.input.gestures.held
        assert not self._board_screen.input.gestures.held

        play.saved.save_if_changed(game.now)
        self._end_fault()
        stored_ids = game.stored("id")
        if failure := game.services.database.writer.failure:
            raise failure
        if play.saved.id in stored_ids:
            live, stored = play.session, Session(load_game(game.services.database, play.saved.id).record)
            assert (stored.board.tiles == live.board.tiles).all() or live.record.layout is None
            assert stored.record.entries == live.record.entries or live.record.layout is None
            assert (stored.result, stored.ranked) == (live.result, live.ranked) or live.record.layout is None
            self.seen["stored games compared"] += 1
        else:
            assert not play.session.under_way or play.saved._deleted_at, "a game in progress is not stored"
        assert self.finished - self.deleted <= set(game.stored("id")), "a finished game was lost"

    def _launch(self):
        with mock.patch("game.shell.services.Jobs", lambda: PacedJobs(self.chance)):
            self.game = Driver("--data-dir", self.folder / "data", effects=True)
        self.game.services.random = np.random.default_rng(self.chance.getrandbits(32))
        self.listener = None

    def _make_files(self):
        lost = start(BEGINNER).reveal(0, 8).flag(0, 0).reveal(5, 8).reveal(2, 2).record
        contents = {name: dump(name, lost) for name in ("a.evf", "b.rawvf", "c.mbf", "d.txt")}
        contents |= {
            "cut.evf": contents["a.evf"][:40],
            "empty.txt": b"",
            "one.txt": b"S",
            "thin.txt": b".*." * 30,
        }
        for name, data in contents.items():
            (self.folder / name).write_bytes(data)
        return [self.folder / name for name in (*contents, "missing.txt", ".")]

    @property
    def _board_screen(self):
        return self.game.screen if isinstance(self.game.screen, BoardScreen) else self.game.play

    def _send(self, *events):
        self.events += len(events)
        before = self._board_screen.messages.message, self.game.play.messages.message
        screen = self.game.send(*events, after=self.chance.choice((0, 1, 16, 40, 300))).screen
        if not isinstance(screen, BoardScreen):
            return
        said, camera = screen.messages.message, screen.camera
        if (
            all(said is not old for old in before)
            and said.highlights.squares
            and min(camera.view.size) >= camera.size
        ):
            scrolled = any(event.type == pygame.MOUSEWHEEL for event in events)
            assert scrolled or camera.rect_of(said.highlights.squares[0]) in camera.view, (
                "it points out of view"
            )
            self.seen["squares pointed at"] += 1

    def _anywhere(self, rect=None):
        rect = rect or self.chance.choice(
            [self.game.surface.get_rect().inflate(40, 40), self._board_screen.area.rect]
        )
        (left, right), (top, bottom) = sorted((rect.left, rect.right)), sorted((rect.top, rect.bottom))
        return self.chance.randint(left, right), self.chance.randint(top, bottom)

    def _click(self, rect=None):
        pos, button, touch = (
            self._anywhere(rect),
            self.chance.choice((1, 1, 1, 2, 3)),
            self.chance.random() < 0.1,
        )
        self._send(press(pos, button, touch), release(pos, button, touch))

    def _click_widget(self):
        self._click(self.chance.choice(list((self.game.dialog or self.game.screen).walk())).rect)

    def _button(self):
        self._send(
            self.chance.choice((press, release))(
                self._anywhere(), self.chance.randint(1, 7), self.chance.random() < 0.2
            )
        )

    def _move(self):
        self._send(motion(self._anywhere(), self.chance.random() < 0.2))

    def _key(self):
        self._send(*key_events(self.chance.choice(PLAIN_KEYS)))

    def _command(self):
        item, keys = self.chance.choice(self.game.app.menu_bar.titles).menu, []
        while isinstance(item, Menu):
            keys.append(letter(item.label))
            item = self.chance.choice([each for each in item.items if each])
        for key in item.keys[:1] or (f"Alt+{keys[0]}", *keys[1:], letter(item.label)):
            self._send(*key_events(key))

    def _solve(self):
        """A move that is known to be safe, or games would hardly get going."""
        play = self.game.play
        if (layout := play.session.record.layout) is not None and self.game.screen is play:
            rows, columns = (~layout & play.board.position().covered).nonzero()
            if len(rows):
                index = self.chance.randrange(len(rows))
                pos = self.game.at(int(rows[index]), int(columns[index]))
                self._send(press(pos), release(pos))

    def _win(self):
        self._send(*(event for key in ("Escape", "Escape", "Alt+G", "B") for event in key_events(key)))
        self._click(self._board_screen.camera.view)
        for _ in range(40):
            self._solve()

    def _visit_my_games(self):
        keys = ["Escape"] * len(self.game.shell.dialogs) + [self.chance.choice(("F3", "F4"))]
        for key in keys + ["Ctrl+Tab"] * self.chance.randrange(2):
            self._send(*key_events(key))
        if isinstance(screen := self.game.screen, MyGamesScreen):
            self.seen[screen.tab.name] += 1

    def _switch_reader(self):
        self.game.app.screen_reader.adapter = self.listener = None
        if self.chance.random() < 0.4:
            self.listener = Listener(self.game)

    def _ask_as_reader(self):
        if self.listener and self.listener.root:
            nodes = [
                node for node in self.listener.root.walk() if not node.square or self.chance.random() < 0.1
            ]
            self.listener.ask(self.chance.choice(nodes), clicks=self.chance.random() < 0.7)
            self.events += 1
            self.seen["requests of a reader"] += 1

    def _text(self):
        self._send(pygame.Event(pygame.TEXTINPUT, text=self.chance.choice(TEXTS)))

    def _wheel(self):
        held = pygame.Event(
            pygame.KEYDOWN,
            key=pygame.K_LCTRL,
            mod=self.chance.choice((0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL)),
        )
        wheel = pygame.Event(pygame.MOUSEWHEEL, x=self.chance.randint(-1, 1), y=self.chance.randint(-3, 3))
        self._send(held, wheel, pygame.Event(pygame.KEYUP, key=pygame.K_LCTRL, mod=0))

    def _wait(self):
        for _ in range(self.chance.randint(1, 6)):
            self._send()

    def _window(self):
        if self.chance.random() < 0.5:
            self.game.resize((self.chance.randint(1, 1000), self.chance.randint(1, 700)))
        self._send(pygame.Event(self.chance.choice(WINDOW_EVENTS)))

    def _drop(self):
        self._send(pygame.Event(pygame.DROPFILE, file=str(self.chance.choice(self.files))))

    def _fault(self):
        """The database is locked, or the disk is full, until the next check."""
        if self._mend:
            return
        self.game.stored()
        if self.chance.random() < 0.5:
            other = sqlite3.connect(self.game.services.database.path)
            other.execute("BEGIN EXCLUSIVE")
            # Only now may the writer give up at once, or any reader that it met would be a fault too.
            hasty = mock.patch.object(writer, "LOCK_PATIENCE_S", 0.001)
            hasty.start()
            self._mend = lambda: (hasty.stop(), other.close())
        else:
            full = mock.patch.object(writer, "connect", side_effect=OSError(errno.ENOSPC, "No space left"))
            full.start()
            self._mend = full.stop

    def _end_fault(self):
        """Whatever could not be saved was marked, and is saved once it can be."""
        if not self._mend:
            return
        database = self.game.services.database
        database.writer.wait(30)
        assert not database.trouble or self.game.send().app.menu_bar.alert.name
        self.seen["faults that held games back"] += bool(database.unsaved_games)
        self._mend, _ = None, self._mend()
        deadline = time.monotonic() + 30
        while not database.writer.idle:
            assert time.monotonic() < deadline, database.trouble
            time.sleep(0.001)
        assert not self.game.send().app.menu_bar.alert.name
        self.game.play.save()

    def _restart(self):
        self._end_fault()
        self.game.exit()
        self._launch()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", HOME=scratch, USERPROFILE=scratch)
        monkey = Monkey(Path(scratch), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
        try:
            monkey.run(int(sys.argv[1]), visits=0.5)
        finally:
            print(f"{monkey.events:,} events", dict(monkey.seen))
