"""The row of titles that chooses a tab."""

from collections.abc import Callable

import pygame

from ...ui.geometry import Size
from ...ui.theme import Theme
from ...ui.widgets.controls import Choice, Segment


class TabTitle(Segment):
    role = "tab"

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.bold.width(self.name) + theme.px(22), theme.row_height + theme.px(4)


class TabBar(Choice[str]):
    role = "tab list"

    def __init__(
        self, name: str, titles: dict[str, str], chosen: str, changed: Callable[[str], object]
    ) -> None:
        super().__init__(name, {}, chosen, changed)
        self.options = {key: TabTitle(title) for key, title in titles.items()}
        self.children = list(self.options.values())

    def measure(self, theme: Theme, width: int) -> Size:
        return super().measure(theme, width)[0], self.children[0].measure(theme, width)[1]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, bar = self.theme, self.theme.colors, self.theme.px(3)
        surface.fill(colors.rule, self.rect.move_to(y=self.rect.bottom - theme.line, height=theme.line))
        for key, tab in self.options.items():
            font = theme.bold if key == self.value else theme.font
            text = font.draw(surface, tab.name, colors.text, center=tab.rect.move(0, -theme.line).center)
            if key == self.value:
                surface.fill(colors.link, tab.rect.move_to(y=tab.rect.bottom - bar, height=bar))
                if focused:
                    theme.focus_mark(surface, text.inflate(theme.px(8), theme.px(2)))
