"""A small line chart of a figure over the player's history."""

from collections.abc import Sequence

import pygame

from ..geometry import Size
from ..theme import Theme
from .widget import Widget


class Chart(Widget):
    role = "image"
    stretches = True

    def __init__(self, title: str, values: Sequence[float], top: float, unit: str, empty_text: str) -> None:
        self.name, self.values = title, values
        self._top, self._unit, self._empty_text = top, unit, empty_text

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(200), theme.px(62) + theme.font.height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colours, font = self.theme, self.theme.colours, self.theme.font
        left, top = (
            self.rect.left + font.width("1000 s") + theme.px(4),
            self.rect.top + font.height + theme.px(2),
        )
        frame = pygame.Rect(left, top, self.rect.right - left, self.rect.bottom - top)
        font.draw(surface, self.name, colours.text, topleft=(left, self.rect.top))
        theme.box(surface, frame, colours.paper, colours.rule)
        if not self.values:
            font.draw(surface, self._empty_text, colours.faint, center=frame.center)
            return
        surface.fill(
            colours.sunken, (left + theme.line, frame.centery, frame.width - 2 * theme.line, theme.line)
        )
        font.draw(surface, f"{self._top:.0f}{self._unit}", colours.faint, topright=(left - theme.px(4), top))
        font.draw(surface, "0", colours.faint, bottomright=(left - theme.px(4), frame.bottom))
        plot, gaps = frame.inflate(-theme.gap, -theme.gap), max(len(self.values) - 1, 1)
        points = [
            (plot.left + plot.width * number / gaps, plot.bottom - plot.height * value / self._top)
            for number, value in enumerate(self.values)
        ]
        if len(points) > 1:
            pygame.draw.lines(surface, colours.link, False, points, 2 * theme.line)
        pygame.draw.circle(surface, colours.link, points[-1], theme.px(3))
