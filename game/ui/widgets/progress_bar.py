"""How much of some work is done."""

import pygame

from ..geometry import Size
from ..theme import Theme
from .widget import Widget


class ProgressBar(Widget):
    role = "progress bar"
    stretches = True

    def __init__(self, name: str) -> None:
        self.name, self.done = name, 0.0

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(120), theme.px(16)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, inside = self.theme, self.rect.inflate(-self.theme.px(6), -self.theme.px(6))
        theme.box(surface, self.rect, theme.colors.paper, theme.colors.faint, 3)
        surface.fill(theme.colors.accent, inside.move_to(width=round(inside.width * min(self.done, 1))))
