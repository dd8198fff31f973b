"""The name and version."""

import pygame

from ... import VERSION
from ...ui.geometry import Size
from ...ui.sprites import load_icon
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Row
from ...ui.widgets.widget import Widget


class AboutDialog(Dialog):
    def __init__(self) -> None:
        words = Column(Label("Minesweeper", "bold"), Label(f"Version {VERSION}"), gap=2)
        body = [Row(_Icon(), words, gap=12), Label("It works offline and uploads nothing.")]
        super().__init__("About Minesweeper", body, [Button("OK", self.close)], 222)


class _Icon(Widget):
    role = "image"
    name = "A mine"

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(48), theme.px(48)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        icon = pygame.transform.smoothscale(load_icon(), self.rect.size)
        surface.blit(pygame.transform.grayscale(icon) if self.theme.gray else icon, self.rect)
