"""The longest frame while a long game is opened, watched, played on from and resumed."""

import time

import numpy as np
import pygame

from game.core.deal import deal
from game.core.rules import Rules
from game.formats.boards.text import write_board
from game.formats.files import MAX_BYTES

from ..driver import Driver, key_events
from ..formats.builders import avf
from .probes import desktop_and_folder
from .report import within

LONGEST_FRAME_MS, LONGEST_REFUSAL_MS = 50, 500


class Stopwatch(Driver):
    patient = False
    longest_ms = 0

    def send(self, *events, after=1):
        began = time.perf_counter()
        super().send(*events, after=after)
        self.longest_ms = max(self.longest_ms, (time.perf_counter() - began) * 1000)
        return self

    def row(self, what, *events):
        """The frames from these events until the work is done, and for a second after."""
        self.longest_ms, began = 0, time.perf_counter()
        self.send(*events)
        while self.services.jobs.busy or self.screen.busy:
            self.send(after=16)
            time.sleep(0.004)
        seconds = time.perf_counter() - began
        for _ in range(60):
            self.send(after=16)
            time.sleep(0.016)
        assert not self.screen.messages.message.warning, self.message
        return within(
            f"{what} ({seconds:.1f} s): longest frame", self.longest_ms, "limit", LONGEST_FRAME_MS, 1
        )


def flagging(presses):
    """A replay that opens a square, and then flags and clears another over and over."""
    marks = [(10 + n // 20 * 10, ("rc", "rr")[n % 2], 72, 8) for n in range(presses - 2)]
    return avf(events=[(0, "lc", 8, 8), (0, "lr", 8, 8), *marks])


def dropping(path):
    return pygame.Event(pygame.DROPFILE, file=str(path))


def measure():
    with desktop_and_folder() as (_, folder):
        for name, presses in (("ten times the usual size", 10_000), ("the limit", 1_000_000)):
            (folder / "a.avf").write_bytes(flagging(presses))
            game = Stopwatch("--data-dir", folder / name)
            yield game.row(f"Opening a replay of {name}", dropping(folder / "a.avf"))
            yield game.row("Seeking to its end", *key_events("End"))
            yield game.row("Playing from there", *key_events("T"))
            game.click(1, 4).exit()
            game = Stopwatch("--data-dir", folder / name)
            yield game.row("Resuming that game")
            game.keys("P").click(2, 2).think()
            yield game.row("Watching it", *key_events("Ctrl+L"))
            game.exit()

        layout = deal(Rules(1000, 1000, 10_000), (500, 500), np.random.default_rng(1))
        (folder / "a.txt").write_text(write_board(layout, (500, 500)))
        game = Stopwatch("--data-dir", folder / "large", effects=True)
        yield game.row("Opening a board of 1000 × 1000", dropping(folder / "a.txt"))
        game.keys("Enter").play.input.cursor = tuple(np.argwhere(layout)[0].tolist())
        game.keys("Enter")  # this one only brings the cursor into view
        yield game.row("Losing on it", *key_events("Enter"))
        yield game.row("Watching that", *key_events("Ctrl+L"))
        yield game.row("Seeking to its end", *key_events("End"))
        yield game.row("Playing from there", *key_events("T"))

        over = {"16 MB": bytes(MAX_BYTES + 1), "a million presses": flagging(1_000_002)}
        for limit, data in over.items():
            (folder / "a.avf").write_bytes(data)
            began = time.perf_counter()
            assert game.keys("Escape").drop(folder / "a.avf").think().screen.messages.message.warning
            taken_ms = (time.perf_counter() - began) * 1000
            yield within(f"Refusing a file of over {limit}", taken_ms, "limit", LONGEST_REFUSAL_MS, 1)
        game.exit()
