"""A replay's slider, with marks at the moments worth a look."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from .controls import Slider
from .shapes import draw_symbol


class Mark(NamedTuple):
    time_ms: int
    mistake: bool  # a cross; otherwise a diamond, for a guess


class SeekBar(Slider):
    def __init__(self, duration_ms: int, seek: Callable[[int], object]) -> None:
        super().__init__(0, duration_ms, seek, lambda: None)
        self.marks: list[Mark] = []

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        theme = self.theme
        for time_ms, mistake in sorted(self.marks, key=lambda mark: mark.mistake):
            name, colour = ("cross", theme.colours.mine) if mistake else ("diamond", theme.colours.guess)
            draw_symbol(surface, name, colour, theme.px(9), (self.x_of(time_ms), self.rect.top + theme.px(4)))
