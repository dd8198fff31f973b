"""The main loop: a fixed timestep, and the only reader of the real time that games are measured in.

Input is handled the moment it arrives. Whatever moves by itself (playback, long presses, held scrollbars)
advances in fixed steps. A frame is drawn only after a change, and an idle game sleeps.
When the computer has slept, the game is paused as of the last frame before that.
"""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing

import pygame

from ..ui.system.sdl import take_events, wait_for_event
from ..ui.widgets.widget import STEP_MS
from .app import App

MOST_STEPS = 8  # after a stall, catch up this far and drop the rest
MOST_FAILED_FRAMES = 3  # in a row, before giving up
BEAT_S = 1.0
ASLEEP_S = 5.0  # between two beats


class SleepWatch:
    """Tells a computer that slept from a loop that was held up, as Windows does while a window is dragged.

    The board is in view during a drag, so that time must count. A thread of its own goes on beating then, and
    misses beats only if the whole program stands still.
    """

    def __init__(self) -> None:
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._last_beat, self._slept = (time.perf_counter(), time.time()), False
        threading.Thread(target=self._keep_beating, name="sleep watch", daemon=True).start()

    def has_slept(self) -> bool:
        """Since it was last asked."""
        self._beat()  # the loop may wake before the thread
        with self._lock:
            slept, self._slept = self._slept, False
        return slept

    def close(self) -> None:
        self._closed.set()

    def _keep_beating(self) -> None:
        while not self._closed.wait(BEAT_S):
            self._beat()

    def _beat(self) -> None:
        # On Windows the games' own clock runs on in sleep. Elsewhere only the time of day shows it.
        with self._lock:
            before, self._last_beat = self._last_beat, (time.perf_counter(), time.time())
            self._slept |= max(self._last_beat[0] - before[0], self._last_beat[1] - before[1]) > ASLEEP_S


class Loop:
    def __init__(self, app: App) -> None:
        self.app = app
        self._accumulator_ms = 0  # real time that has passed but not yet been stepped through

    def run(self) -> None:
        with closing(SleepWatch()) as watch:
            self._run(watch)

    def _run(self, watch: SleepWatch) -> None:
        shell, began, failed_frames = self.app.shell, time.perf_counter(), 0
        events: Iterator[pygame.Event] = iter(())  # none for the first frame, when the menus are not loaded
        while not shell.quitting:
            try:
                now = int((time.perf_counter() - began) * 1000)  # first, so that no sleep in it goes unseen
                if watch.has_slept():
                    self.app.wake_from_sleep()
                self.frame(events, now)
                failed_frames = 0
            except Exception as error:
                failed_frames += 1
                if failed_frames == MOST_FAILED_FRAMES:
                    raise
                self.app.recover(error)
            if not shell.quitting:
                until_step = max(STEP_MS - self._accumulator_ms, 0) if self.app.moving else sys.maxsize
                wait_for_event(min(self.app.sleep_ms(), until_step))
                events = iter([*events, *take_events()])  # a frame that failed leaves some over

    def frame(self, events: Iterable[pygame.Event], now: int) -> None:
        app, elapsed_ms = self.app, now - self.app.services.now
        app.services.now = now
        self._accumulator_ms = (
            min(self._accumulator_ms + elapsed_ms, MOST_STEPS * STEP_MS) if app.moving else 0
        )
        for event in events:
            app.handle(event)
        while self._accumulator_ms >= STEP_MS:
            self._accumulator_ms -= STEP_MS
            app.step()
        app.update()
        if app.needs_drawing:
            app.draw()
        app.after_frame()
