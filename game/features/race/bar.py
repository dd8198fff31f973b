"""The slim bar above the board: a lane for each player, and the gap between them."""

from typing import NamedTuple

import pygame

from ...core.record import Rival
from ...ui.geometry import Size
from ...ui.theme import Theme
from ...ui.widgets.widget import Widget
from .wording import NAME, STANDING, about, gap

YOU, WIDEST_GAP = "You", gap(999_900)


class Standing(NamedTuple):
    share: float = 0
    rivals_share: float = 0
    gap: str = ""


class RaceBar(Widget):
    role = "status"

    def __init__(self, rival: Rival) -> None:
        self._rival, self._rivals_name = rival, about(rival, NAME)
        self.show(Standing())

    def show(self, standing: Standing) -> None:
        self.standing = share, rivals_share, gap = standing
        self.name = f"{about(self._rival, STANDING, yours=share, theirs=rivals_share)} {gap}".strip()

    def measure(self, theme: Theme, width: int) -> Size:
        return width, 2 * theme.font.height + theme.px(2)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, colors, font = self.theme, self.theme.colors, self.theme.font
        share, rivals_share, gap = self.standing
        surface.fill(colors.chrome, self.rect)
        inside = self.rect.inflate(-2 * theme.px(6), 0)
        rival = font.shortened(self._rivals_name, inside.width // 4)
        left = inside.left + max(font.width(YOU), font.width(rival)) + theme.gap
        width = max(inside.right - theme.bold.width(WIDEST_GAP) - left, 0)
        lanes = (YOU, share, colors.accent), (rival, rivals_share, colors.best)
        for number, (name, done, color) in enumerate(lanes):
            line = font.draw(surface, name, colors.text, topleft=inside.move(0, number * font.height).topleft)
            lane = pygame.Rect(left, 0, width, theme.px(6)).move_to(centery=line.centery)
            surface.fill(colors.sunken, lane)
            surface.fill(color, lane.move_to(width=round(width * done)))
        theme.bold.draw(surface, gap, colors.text, midright=inside.midright)
