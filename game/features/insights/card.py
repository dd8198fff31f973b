"""A card of Insights: a title, a small board, a line of advice and one button."""

from collections.abc import Callable, Iterator

import numpy as np
import pygame

from ...ui.board.board_view import draw_outline
from ...ui.geometry import Size
from ...ui.shapes import draw_symbol
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label, Pressable
from ...ui.widgets.layout import Column
from ...ui.widgets.widget import Widget
from .advice import SCENE_SHAPE, Scene

PADDING = 12


class Title(Label):
    """Unlike a `Heading`, it wraps, and can take the focus."""

    role = "heading"

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        if focused:
            self.theme.focus_mark(surface, self.rect.inflate(self.theme.px(4), self.theme.px(4)))


class SceneView(Pressable):
    """A scene over its caption. One from the player's own game is a link to that moment."""

    scene: Scene | None = None
    marks = ""  # what they mean, unless the caption says

    def measure(self, theme: Theme, width: int) -> Size:
        board = self._square_size(theme, width) * SCENE_SHAPE[0] if self.scene else 0
        return width, board + theme.px(4) + theme.font.height * len(self._lines(theme, width))

    def _lines(self, theme: Theme, width: int) -> list[tuple[str, str]]:
        faint = theme.colors.faint
        texts = (self.marks, faint), (self.name, theme.colors.link if self.focusable else faint)
        return [(line, ink) for text, ink in texts if text for line in theme.font.wrap(text, width)]

    @staticmethod
    def _square_size(theme: Theme, width: int) -> int:
        return max(min(theme.px(40), width // SCENE_SHAPE[1]), 1)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, font = self.theme, self.theme.font
        lines = self._lines(theme, self.rect.width)
        top = self.rect.bottom - font.height * len(lines)
        if self.scene:
            self._draw_scene(surface, self.scene, self.rect.move_to(height=top - theme.px(4) - self.rect.top))
        for number, (line, ink) in enumerate(lines):
            font.draw(surface, line, ink, midtop=(self.rect.centerx, top + number * font.height))
        if focused:
            theme.focus_mark(surface, self.rect.inflate(theme.px(6), theme.px(6)))

    def _draw_scene(self, surface: pygame.Surface, scene: Scene, room: pygame.Rect) -> None:
        theme, colors, (rows, columns) = self.theme, self.theme.colors, scene.tiles.shape
        size = min(room.width // columns, room.height // rows)
        board = pygame.Rect(0, 0, columns * size, rows * size).move_to(center=room.center)

        def rect_of(row: int, column: int) -> pygame.Rect:
            return pygame.Rect(board.left + column * size, board.top + row * size, size, size)

        theme.box(surface, board.inflate(2 * theme.line, 2 * theme.line), colors.face, colors.shadow)
        sprites = theme.sprites(size).tiles
        surface.fblits((sprites[int(tile)], rect_of(*square)) for square, tile in np.ndenumerate(scene.tiles))
        for clue in scene.outlined:
            draw_outline(surface, rect_of(*clue), colors.clue)
        for square, symbol, color in ((scene.safe, "tick", colors.safe), (scene.mine, "cross", colors.mine)):
            if square:
                draw_symbol(surface, symbol, color, size * 5 // 8, rect_of(*square).center)


class Card(Column):
    """It lasts as long as its advice, so that its button keeps the focus whatever it comes to say."""

    def __init__(self) -> None:
        self._paper = Paper()
        self.title, self.sentence = Title(style="bold"), Label()
        self.view, self.button = SceneView("", lambda: None), Button("", lambda: None)
        super().__init__(self.title, self.view, self.sentence, self.button, gap=10)

    def say(self, title: str, sentence: str, button: str, action: Callable[[], object]) -> None:
        self.title.name, self.sentence.name, self.name = title, sentence, sentence
        self.button.name, self.button.action = button, action

    def leaves(self) -> Iterator[Widget]:
        yield self._paper
        yield from super().leaves()

    def wanted_width(self, theme: Theme) -> int:
        return super().wanted_width(theme) + 2 * theme.px(PADDING)

    def measure(self, theme: Theme, width: int) -> Size:
        padding = 2 * theme.px(PADDING)
        return width, super().measure(theme, width - padding)[1] + padding

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        self._paper.place(theme, rect)
        inside = rect.inflate(-2 * theme.px(PADDING), -2 * theme.px(PADDING))
        super().place(theme, inside)
        self.button.place(theme, inside.move_to(y=inside.bottom - theme.row_height, height=theme.row_height))


class Paper(Widget):
    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        self.theme.box(surface, self.rect, self.theme.colors.paper, self.theme.colors.rule, 4)
