"""The part of the board in view. Squares are `(row, column)`, pixels `(x, y)`, and only this converts."""

from collections.abc import Sequence

import pygame

from ...core.grid import Square
from ..geometry import Point, Size
from ..theme import Theme
from ..widgets.scrolling import Scroller

SIXTEENTHS = 16


class Camera:
    def __init__(self) -> None:
        self.scroller = Scroller()
        self.shape = (1, 1)
        self.size = 16  # of a square, in pixels
        self._anchor: tuple[Point, Point | None] | None = None  # a board point, and the pixel it belongs at
        self._pointed_at: list[Square] = []  # kept in view until the player scrolls or zooms
        self._left_at: list[int] | None = None  # the scroll position that showed them

    @property
    def board_size(self) -> Size:
        return self.shape[1] * self.size, self.shape[0] * self.size

    @property
    def board_rect(self) -> pygame.Rect:
        """The whole board, with what is out of view."""
        return pygame.Rect(self.scroller.origin, self.board_size)

    @property
    def view(self) -> pygame.Rect:
        return self.scroller.view

    @property
    def corner(self) -> Point:
        """The board point at the view's top left, in sixteenths of a square."""
        return (
            self._anchor[0] if self._anchor and not self._anchor[1] else self.board_point(self.view.topleft)
        )

    def show(self, shape: tuple[int, int], corner: Point) -> None:
        self.shape, self._anchor, self._pointed_at = shape, (corner, None), []

    def zoom(self, size: int, about: Point | None) -> None:
        """Change the square size, keeping in place what is under a pixel, or else in the middle."""
        if about:
            self._pointed_at = []
        if size != self.size and not self._anchor and not self._pointed_at:
            about = about if about and self.view.collidepoint(about) else self.view.center
            self._anchor = self.board_point(about), about
        self.size = size

    def arrange(self, theme: Theme, area: pygame.Rect) -> None:
        if self._left_at not in (None, self.scroller.offset):
            self._pointed_at = []
        self.scroller.arrange(theme, area, self.board_size, self.size)
        if self._anchor:
            point, pixel = self._anchor
            (x, y), (to_x, to_y) = self.pixel_of(*point), pixel or self.view.topleft
            self.scroller.scroll(x - to_x, y - to_y)
            self._anchor = None
        if self._pointed_at:
            self._scroll_to(self._pointed_at)
        self._left_at = self.scroller.offset.copy()

    def _scroll_to(self, squares: list[Square]) -> None:
        """Each rectangle is worked out anew, since the scroll before has moved it. The last matters most."""
        if not self.view.colliderect(self.bounds(squares[:1]).inflate(4 * self.size, 4 * self.size)):
            (x, y), (to_x, to_y) = self.bounds(squares).center, self.view.center
            self.scroller.scroll(x - to_x, y - to_y)  # after a long jump, center them
        for wanted, margin in ((squares, self.size), (squares, 0), (squares[:1], 0)):
            rect = self.bounds(wanted).inflate(2 * margin, 2 * margin)
            self.scroller.reveal(rect.clip(self.view.clamp(rect)))  # of one too large, the nearest part

    def bounds(self, squares: Sequence[Square]) -> pygame.Rect:
        rows, columns = zip(*squares, strict=True)
        return self.rect_of((min(rows), min(columns))).union(self.rect_of((max(rows), max(columns))))

    def square_at(self, pixel: Point) -> Square | None:
        if not self.view.collidepoint(pixel):
            return None
        x, y = self.board_point(pixel)
        return y // SIXTEENTHS, x // SIXTEENTHS

    def board_point(self, pixel: Point) -> Point:
        """A pixel's place from the board's corner, in sixteenths of a square."""
        left, top = self.scroller.origin
        return (pixel[0] - left) * SIXTEENTHS // self.size, (pixel[1] - top) * SIXTEENTHS // self.size

    def pixel_of(self, x: float, y: float) -> Point:
        left, top = self.scroller.origin
        return left + int(x * self.size / SIXTEENTHS), top + int(y * self.size / SIXTEENTHS)

    def rect_of(self, square: Square) -> pygame.Rect:
        left, top = self.scroller.origin
        return pygame.Rect(left + square[1] * self.size, top + square[0] * self.size, self.size, self.size)

    def squares_in(self, rect: pygame.Rect) -> tuple[slice, slice]:
        """The rows and columns that are in view within a rectangle of the window, even in part."""
        (left, top), size = self.scroller.origin, self.size
        part = rect.clip(self.view).move(-left, -top)
        rows = slice(part.top // size, -(-part.bottom // size))
        return rows, slice(part.left // size, -(-part.right // size))

    def reveal(self, squares: list[Square]) -> None:
        """Scroll these into view once its size is known. If they do not all fit, the first is shown."""
        self._pointed_at, self._left_at = squares, None
