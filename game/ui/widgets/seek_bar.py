"""A replay's slider, with marks at the moments worth a look."""

from typing import NamedTuple

import pygame

from ..shapes import draw_symbol
from .controls import Slider

MARK_SIZE = 9


class Mark(NamedTuple):
    time_ms: int
    mistake: bool  # a cross; otherwise a triangle, for a guess


class SeekBar(Slider):
    def __init__(self, duration_ms: int) -> None:
        """Its owner reads `value` after each event."""
        super().__init__("Time", 0, duration_ms, lambda _: None, lambda: None)
        self.marks: list[Mark] = []

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        theme = self.theme
        for x, mistake in self.spaced_marks():
            name, colour = ("cross", theme.colours.mine) if mistake else ("down", theme.colours.guess)
            draw_symbol(surface, name, colour, theme.px(MARK_SIZE), (x, self.rect.top + theme.px(4)))

    def spaced_marks(self) -> list[tuple[int, bool]]:
        """Where marks are drawn. One stands for all that would overlap it, and a mistake goes first."""
        room, placed = self.theme.px(MARK_SIZE + 1), dict[int, bool]()
        for time_ms, mistake in sorted(self.marks, key=lambda mark: not mark.mistake):
            x = self.x_of(time_ms)
            if all(abs(x - other) >= room for other in placed):
                placed[x] = mistake
        return sorted(placed.items())
