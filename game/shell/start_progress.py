"""A small window with a bar, for an upgrade or a repair that keeps the game's own window waiting."""

import time
from typing import Self

import pygame

from ..core.text import tr, translated
from ..ui.languages import TITLE, speak
from ..ui.theme import make_theme
from ..ui.widgets.controls import Label, ProgressBar
from ..ui.widgets.layout import Column

QUIET_S = 0.3  # most are over by then
FRAME_S = 0.05
TEXT = tr("Bringing your saved games up to date…")


class StartProgress:
    """It is the work's `Report`. Closing it ends the program, and leaves the saved games as they were."""

    def __init__(self, scale: float) -> None:
        self._scale, self._next_frame = scale, time.monotonic() + QUIET_S
        self._window: pygame.Window | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._window:
            self._window.destroy()

    def __call__(self, done: float) -> None:
        if time.monotonic() < self._next_frame:
            return
        self._next_frame = time.monotonic() + FRAME_S
        if not self._window:
            speak("")  # the settings are not yet read
        theme, bar = make_theme("classic", False, self._scale), ProgressBar(TEXT)
        self._window = self._window or pygame.Window(translated(TITLE), (theme.px(320), theme.px(72)))
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()):
            raise SystemExit
        surface, column, bar.done = self._window.get_surface(), Column(Label(TEXT), bar), done
        surface.fill(theme.colors.chrome)
        column.place(theme, surface.get_rect().inflate(-theme.px(28), -theme.px(28)))
        for widget in column.leaves():
            widget.draw(surface, False)
        self._window.flip()
