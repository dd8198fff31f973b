"""A scrolling page of help text.

Blocks are set apart by blank lines. A block is a `## heading`, lines of `term | meaning`, a board drawn in
tile symbols on lines that begin with `>`, or else a paragraph.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import pygame

from ...core.position import SYMBOLS
from ...core.text import translated
from ..fonts import Font
from ..geometry import Size
from ..shapes import clipped
from ..theme import Theme, font
from .scrolling import BAR_WIDTH, Scroller
from .widget import Widget


class TextBlock(NamedTuple):
    kind: Literal["heading", "board", "terms", "paragraph"]
    lines: list[str]  # a heading or a paragraph is one


def text_blocks(text: str) -> Iterator[TextBlock]:
    for block in text.strip().split("\n\n"):
        lines = block.splitlines()
        if block.startswith("## "):
            yield TextBlock("heading", [" ".join(lines)[3:]])
        elif block.startswith(">"):
            yield TextBlock("board", [line[1:].strip() for line in lines])
        else:
            yield TextBlock("terms", lines) if " | " in block else TextBlock("paragraph", [" ".join(lines)])


class Page(Widget):
    role = "document"
    focusable = stretches = True

    def __init__(self, height_of: Widget) -> None:
        self.scroller: Scroller = Scroller()
        self._height_of = height_of
        self.text = ""
        self._sought: list[str] = []
        self._image: pygame.Surface | None = None

    def show(self, title: str, text: str, sought: list[str]) -> None:
        """Show a page, marking the lines that hold a sought word and scrolling to the first."""
        self.name, self.text, self._sought, self._image = title, text, sought, None

    def measure(self, theme: Theme, width: int) -> Size:
        return theme.px(200), self._height_of.measure(theme, width)[1]

    def give_up_height(self, theme: Theme, pixels: int) -> None:
        self._height_of.give_up_height(theme, pixels)

    def place(self, theme: Theme, rect: pygame.Rect) -> None:
        super().place(theme, rect)
        inside = rect.inflate(-2 * theme.line, -2 * theme.line)
        width = max(inside.width - theme.px(BAR_WIDTH), theme.px(100))
        if self._image is None or self._image.width != width:
            setter = _Typesetter(theme, width, self._sought)
            self._image = setter.set(self.name, translated(self.text))
            self.scroller.offset = [0, setter.first_found - inside.height // 3]
        self.scroller.arrange(theme, inside, self._image.size, theme.font.height)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        colors = self.theme.colors
        self.theme.box(surface, self.rect, colors.paper, colors.accent if focused else colors.faint)
        if self._image:
            with clipped(surface, self.scroller.view):
                surface.blit(self._image, self.scroller.origin)
        self.scroller.draw(surface)


class _Typesetter:
    def __init__(self, theme: Theme, width: int, sought: list[str]) -> None:
        self.first_found = 0
        self._theme, self._width, self._sought = theme, width, sought
        self._margin = self._y = theme.px(10)
        self._lines: list[tuple[Font, str, str, tuple[int, int]]] = []
        self._tiles: list[tuple[pygame.Surface, tuple[int, int]]] = []

    def set(self, title: str, text: str) -> pygame.Surface:
        theme = self._theme
        self._y = self._write(title, font(theme.px(16), bold=True), theme.colors.link) + theme.gap
        for block in text_blocks(text):
            self._set_block(block)
        image = pygame.Surface((self._width, self._y), depth=32)
        image.fill(theme.colors.paper)
        image.fblits(self._tiles)
        for face, line, color, (x, y) in self._lines:
            for word in self._sought:
                if (place := line.lower().find(word)) >= 0:
                    left, right = face.width(line[:place]), face.width(line[: place + len(word)])
                    image.fill(theme.colors.rule, (x + left, y, right - left, face.height))
                    self.first_found = self.first_found or y
            face.draw(image, line, color, topleft=(x, y))
        return image

    def _set_block(self, block: TextBlock) -> None:
        theme, ink = self._theme, self._theme.colors.text
        if block.kind == "heading":
            self._y += theme.px(4)
            self._y = self._write(block.lines[0], theme.bold, ink) + theme.px(3)
            return
        if block.kind == "board":
            self._set_board(block.lines)
        elif block.kind == "terms":
            rows = [line.split(" | ") for line in block.lines]
            widest = max(theme.bold.width(word) for term, _ in rows for word in term.split(" "))
            split = max(self._width * 9 // 25, min(widest + self._margin, self._width * 3 // 5))
            for term, meaning in rows:
                ends = (
                    self._write(term, theme.bold, ink, right=split),
                    self._write(meaning, theme.font, ink, split),
                )
                self._y = max(ends) + theme.px(3)
        else:
            self._y = self._write(block.lines[0], theme.font, ink)
        self._y += theme.gap

    def _set_board(self, rows: list[str]) -> None:
        size = self._theme.px(24)
        tiles = self._theme.sprites(size).tiles
        for row in rows:
            self._tiles += [
                (tiles[SYMBOLS.index(s)], (self._margin + n * size, self._y)) for n, s in enumerate(row)
            ]
            self._y += size

    def _write(self, text: str, face: Font, color: str, left: int = 0, right: int = 0) -> int:
        """Set wrapped text at the current height, and return where it ends."""
        left, y = left + self._margin, self._y
        for line in face.wrap(text, (right or self._width - self._margin) - left):
            self._lines.append((face, line, color, (left, y)))
            y += face.height + self._theme.px(1)
        return y
