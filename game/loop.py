"""The main loop: a fixed timestep, and the only reader of the real time that games are measured in.

Input is handled the moment it arrives. Whatever moves by itself (playback, long presses, held scrollbars)
advances in fixed steps. A frame is drawn only after a change, and an idle game sleeps.
"""

import sys
import time
from collections.abc import Iterable, Iterator

import pygame

from .app import App
from .ui.system.sdl import take_events, wait_for_event
from .ui.widgets.widget import STEP_MS

MOST_STEPS = 8  # after a stall, catch up this far and drop the rest
MOST_FAILED_FRAMES = 3  # in a row, before giving up


class Loop:
    def __init__(self, app: App) -> None:
        self.app = app
        self._accumulator_ms = 0  # real time that has passed but not yet been stepped through

    def run(self) -> None:
        shell, began, failed_frames = self.app.shell, time.perf_counter(), 0
        events: Iterator[pygame.Event] = iter(())  # none for the first frame, when the menus are not loaded
        while not shell.quitting:
            try:
                self.frame(events, int((time.perf_counter() - began) * 1000))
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
