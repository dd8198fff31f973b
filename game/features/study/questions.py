"""What the player is asked about a screenshot: which of its boards, and what its doubtful squares are."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from ...core.grid import Square
from ...core.position import Draft, Picture, Tile
from ...core.text import tr, tr_n
from ...ui.board.board_view import draw_outline
from ...ui.geometry import Size
from ...ui.sprites import LARGEST_SQUARE
from ...ui.system.input import Input
from ...ui.theme import Theme
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.layout import Column, Flow, Row
from ...ui.widgets.widget import Widget
from .palette import TILE_NAMES
from .picture_panel import cut_out

NUMBERS = {number: str(number) for number in range(1, 9)}
KEYS = {str(number): number for number in range(9)} | {"C": Tile.COVERED, "F": Tile.FLAG, "M": Tile.MINE}
ANSWER_SIDE, SAMPLE_SIDE, BOARD_SIDE, RIM = 24, 36, 120, 5


class WhatIsThisDialog(Dialog):
    """About the first of a draft's doubts. One click or one key answers, and Enter takes the likeliest."""

    def __init__(self, draft: Draft, answer: Callable[[Sequence[Square], int], object]) -> None:
        (self._squares, likeliest), *later = draft.doubts
        self._answer, (row, column) = answer, self._squares[0]
        alike = tr_n(
            "Your answer also settles {n:,} square that looks the same.",
            "Your answer also settles {n:,} squares that look the same.",
            len(self._squares) - 1,
        )
        left = tr_n("One more question follows.", "{n:,} more questions follow.", len(later))
        notes = [
            Label(tr("This square was hard to read."), "bold"),
            Label(tr("It is in row {row}, column {column}.", row=row + 1, column=column + 1)),
            Label(alike if self._squares[1:] else ""),
            Label(left if later else "", "faint"),
        ]
        (text := Column(*notes, gap=4)).stretches = True
        buttons = {
            tile: TileButton(tile, name, partial(self._choose, tile))
            for tile, name in (NUMBERS | TILE_NAMES).items()
        }
        body = [
            Row(Sample(draft.picture, (row, column)), text, gap=12) if draft.picture else text,
            Column(*(Flow(*map(buttons.__getitem__, kind), gap=4) for kind in (NUMBERS, TILE_NAMES)), gap=4),
            Label(tr("If you cannot tell, choose Covered."), "faint"),
        ]
        width = len(NUMBERS) * (ANSWER_SIDE + 2 * RIM + 5)
        super().__init__(tr("What Is This?"), body, [Button(tr("Later"), self.close)], width)
        self.form.focus = buttons.get(likeliest, buttons[Tile.COVERED])

    def handle(self, event: Input) -> bool:
        if (tile := KEYS.get(event.key.removeprefix("Shift+"))) is not None:
            self._choose(tile)
            return True
        # The second half of a double-click on the last question would answer this one unseen.
        return event.double or super().handle(event)

    def _choose(self, tile: int) -> None:
        self.close()
        self._answer(self._squares, tile)


class WhichBoardDialog(Dialog):
    def __init__(self, drafts: Sequence[Draft], study: Callable[[Draft], object]) -> None:
        def pick(draft: Draft) -> None:
            self.close()
            study(draft)

        boards = [BoardButton(number, draft, partial(pick, draft)) for number, draft in enumerate(drafts, 1)]
        body = [Label(tr("The screenshot shows several boards. Pick the one to study.")), Flow(*boards)]
        width = min(len(boards), 3) * (BOARD_SIDE + 4 * RIM + 9)
        super().__init__(tr("Which Board?"), body, [Button(tr("Cancel"), self.close)], width)


class Sample(Widget):
    """A square of the screenshot, outlined among its neighbors."""

    role = "image"
    name = tr("The square in the screenshot")

    def __init__(self, picture: Picture, square: Square) -> None:
        self._picture, self._square = picture, square

    def measure(self, theme: Theme, width: int) -> Size:
        return 3 * theme.px(SAMPLE_SIDE), 3 * theme.px(SAMPLE_SIDE)

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        size, (row, column) = self.theme.px(SAMPLE_SIDE), self._square
        image = cut_out(self._picture, pygame.Rect(column - 1, row - 1, 3, 3), size)
        surface.blit(image, whole := image.get_rect(center=self.rect.center))
        place = pygame.Rect(whole.x + size * (column > 0), whole.y + size * (row > 0), size, size)
        around = 2 * max(2, size // 12)  # so that the outline hides nothing of the square
        draw_outline(surface, place.inflate(around, around), self.theme.colors.guess)


class _PictureButton(Button):
    def draw_base(self, surface: pygame.Surface, focused: bool) -> str:
        """Return the color for a text on it."""
        colors = self.theme.colors
        face = colors.sunken if self.sunken else colors.accent if focused else colors.button
        self.theme.box(surface, self.rect, face, colors.outline, 3)
        return colors.on_accent if focused and not self.sunken else colors.text


class TileButton(_PictureButton):
    """A number speaks for itself, and any other tile has its name beside it."""

    def __init__(self, tile: int, name: str, action: Callable[[], object]) -> None:
        super().__init__(name, action)
        self._tile, self._text = tile, "" if tile in NUMBERS else name

    def measure(self, theme: Theme, width: int) -> Size:
        side = theme.px(ANSWER_SIDE) + 2 * theme.px(RIM)
        return side + (theme.font.width(self._text) + theme.px(RIM) if self._text else 0), side

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        theme, square = self.theme, self.rect.move_to(width=self.rect.height)
        ink = self.draw_base(surface, focused)
        sprite = theme.sprites(min(theme.px(ANSWER_SIDE), LARGEST_SQUARE)).tiles[self._tile]
        surface.blit(sprite, sprite.get_rect(center=square.center))
        theme.font.draw(surface, self._text, ink, midleft=square.midright)


class BoardButton(_PictureButton):
    def __init__(self, number: int, draft: Draft, action: Callable[[], object]) -> None:
        rows, columns = draft.tiles.shape
        name = tr("Board {number}: {rows} × {columns}", number=number, rows=rows, columns=columns)
        super().__init__(name, action)
        self._picture = draft.picture
        self._small = pygame.Surface((0, 0))

    def measure(self, theme: Theme, width: int) -> Size:
        side = theme.px(BOARD_SIDE) + 4 * theme.px(RIM)
        return max(side, theme.font.width(self.name) + 2 * theme.px(RIM)), side + theme.font.height

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        assert self._picture
        theme, side, (rows, columns) = self.theme, self.theme.px(BOARD_SIDE), self._picture.shape
        ink = self.draw_base(surface, focused)
        box = pygame.Rect(0, 0, side, side).move_to(midtop=self.rect.move(0, 2 * theme.px(RIM)).midtop)
        place = pygame.Rect(0, 0, columns, rows).fit(box)
        if self._small.size != place.size:
            whole = pygame.image.frombuffer(self._picture.rgb, self._picture.size, "RGB")
            self._small = pygame.transform.smoothscale(whole, place.size)
        surface.blit(self._small, place)
        theme.font.draw(surface, self.name, ink, midtop=(box.centerx, box.bottom + theme.px(RIM)))
