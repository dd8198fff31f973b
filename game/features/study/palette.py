"""The strip above the study board: the tiles that a click can set, and a few buttons."""

from collections.abc import Callable

import pygame

from ...core.position import Tile
from ...core.text import tr, tr_in
from ...ui.geometry import Size
from ...ui.shapes import fill_around
from ...ui.sprites import LARGEST_SQUARE, SMALLEST_SQUARE
from ...ui.theme import Theme
from ...ui.widgets.controls import Choice
from ...ui.widgets.layout import Column, Group
from ...ui.widgets.widget import Widget

TILE_NAMES: dict[int, str] = {
    0: tr_in("what a square shows", "Open and blank"),
    Tile.COVERED: tr_in("what a square shows", "Covered"),
    Tile.FLAG: tr_in("what a square shows", "Flag"),
    Tile.MINE: tr_in("what a square shows", "Mine"),
    Tile.EXPLODED: tr_in("what a square shows", "Exploded mine"),
    Tile.WRONG_FLAG: tr_in("what a square shows", "Wrong flag"),
}
WHAT_IF = Tile.QUESTION  # which sets nothing: a click asks about its square
TOOLS: dict[int, str] = {
    WHAT_IF: tr("What if?"),
    Tile.COVERED: TILE_NAMES[Tile.COVERED],
    Tile.FLAG: TILE_NAMES[Tile.FLAG],
}
TOOLS |= {number: str(number) for number in range(9)}
NARROWEST_TOOL, WIDEST_TOOL = 20, 26


class TilePalette(Choice[int]):
    def __init__(self, changed: Callable[[int], object]) -> None:
        # Translators: the name of a choice of what a click does.
        super().__init__(tr("A click"), TOOLS, WHAT_IF, changed)

    def measure(self, theme: Theme, width: int) -> Size:
        side = min(width // len(TOOLS), theme.px(WIDEST_TOOL))
        return side * len(TOOLS), side

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.theme, self.rect = theme, rect
        for place, option in enumerate(self.children):
            option.place(theme, rect.move_to(x=rect.x + place * rect.height, width=rect.height))

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, rim = self.theme, self.theme.px(2)
        sprites = theme.sprites(max(SMALLEST_SQUARE, min(self.rect.height - 2 * rim, LARGEST_SQUARE))).tiles
        for tile, option in self.options.items():
            surface.blit(sprites[tile], sprites[tile].get_rect(center=option.rect.center))
        chosen = self.options[self.value].rect
        fill_around(
            surface, theme.colors.accent, chosen.inflate(rim, rim), chosen.inflate(-2 * rim, -2 * rim)
        )
        if focused:
            theme.focus_mark(surface, self.rect.inflate(2 * rim, 2 * rim))


class Toolbar(Group):
    """One row where there is room, since a short window needs its height for the board. Otherwise two."""

    def __init__(self, palette: TilePalette, buttons: Widget) -> None:
        super().__init__(palette, buttons)
        self._palette, self._buttons, self._column = palette, buttons, Column(buttons, palette, gap=3)

    def one_row_width(self, theme: Theme) -> int:
        return self._buttons_width(theme) + theme.px(NARROWEST_TOOL) * len(TOOLS)

    def measure(self, theme: Theme, width: int) -> Size:
        if width < self.one_row_width(theme):
            return self._column.measure(theme, width)
        return width, max(
            self._palette.measure(theme, width - self._buttons_width(theme))[1], theme.row_height
        )

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self.rect = rect
        if rect.width < self.one_row_width(theme):
            self._column.place(theme, rect)
            return
        size = self._palette.measure(theme, rect.width - self._buttons_width(theme))
        self._palette.place(theme, pygame.Rect((0, 0), size).move_to(midleft=rect.midleft))
        taken = size[0] + theme.gap
        self._buttons.place(theme, rect.move_to(x=rect.x + taken, width=rect.width - taken))

    def _buttons_width(self, theme: Theme) -> int:
        return self._buttons.measure(theme, 0)[0] + theme.gap
