"""The main loop: a fixed timestep, and the only reader of the real time that games are measured in.

Input is handled the moment it arrives. Whatever moves by itself (playback, long presses, held scrollbars)
advances in fixed steps. A frame is drawn only after a change, and an idle game sleeps.
"""

import ctypes
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

import pygame

from .app import App
from .storage.crash_log import log_error
from .ui.widgets.widget import STEP_MS

MOST_STEPS = 8  # after a stall, catch up this far and drop the rest
ANSWER_POLL_MS = 4
MOST_FAILED_FRAMES = 3  # in a row, before giving up


class Loop:
    def __init__(self, app: App) -> None:
        self.app = app
        self._accumulator_ms = 0  # real time that has passed but not yet been stepped through

    def run(self) -> None:
        stage, began, failed_frames = self.app.stage, time.perf_counter(), 0
        events: Iterator[pygame.Event] = iter(())  # none for the first frame, when the menus are not loaded
        while not stage.quitting:
            try:
                self.frame(events, int((time.perf_counter() - began) * 1000))
                failed_frames = 0
            except Exception as error:
                failed_frames += 1
                if failed_frames == MOST_FAILED_FRAMES:
                    raise
                self.app.recover(log_error(stage.database.folder, error))
            if not stage.quitting:
                _wait_for_event(self._sleep_ms())
                events = iter([*events, *pygame.event.get()])  # a frame that failed leaves some over

    def frame(self, events: Iterable[pygame.Event], now: int) -> None:
        app = self.app
        elapsed_ms, app.stage.now = now - app.stage.now, now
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

    def _sleep_ms(self) -> int:
        if self.app.stage.worker.busy:
            return ANSWER_POLL_MS
        return max(STEP_MS - self._accumulator_ms, 0) if self.app.moving else self.app.sleep_ms()


def _wait_for_event(timeout_ms: int) -> None:
    """Sleep until an event is queued. pygame's own wait polls every millisecond; SDL's really sleeps."""
    if sdl_wait := _sdl_wait():
        sdl_wait(None, timeout_ms)
        return
    deadline = time.perf_counter() + timeout_ms / 1000
    while time.perf_counter() < deadline and not pygame.event.peek():
        time.sleep(0.004)


@cache
def _sdl_wait() -> Callable[[None, int], int] | None:
    # On Windows a function is found only in its own library; elsewhere also through one that links to it.
    for library in (pygame.base.__file__, Path(pygame.__file__).with_name("SDL2.dll")):
        try:
            return ctypes.CDLL(str(library)).SDL_WaitEventTimeout
        except (OSError, AttributeError):
            continue
    return None
