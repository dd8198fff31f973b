"""The original's frame: a panel with counter, face and clock, above the field that holds the board.

Lengths are written as in the original, for 16-pixel squares, and `_unit` scales them.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import pygame

from ..geometry import Size
from ..shapes import draw_bevel, draw_rounded, fill_around
from ..sprites import CLOCK_ICON, DIGITS, FLAG_ICON, LARGEST_SQUARE, SMALLEST_SQUARE, Face
from ..theme import Theme
from ..widgets.scrolling import size_with_bars
from .camera import Camera

SIDE, TOP = 12, 55  # from the outer edge to the first square
CLOCK_LIMIT = 999


class Readings(NamedTuple):
    counter: str
    face: Face
    seconds: int


class PlayArea:
    def __init__(self, camera: Camera) -> None:
        self.counter_digits = 3
        self.rect = self.field = self.panel = self.face = pygame.Rect(0, 0, 0, 0)
        self._camera = camera
        self.frame_size = 16  # the square size whose proportions the frame has

    def filling_size(self, room: Size) -> int:
        """The square size at which the board and its frame fill the room. It may be too small to use."""
        rows, columns = self._camera.shape
        across = max(16 * columns + 2 * SIDE, self._margins(16)[2])
        size = min(16 * room[0] // across, 16 * room[1] // (16 * rows + TOP + SIDE)) + 1
        across, down, narrowest = self._margins(size)  # each rounded down, so one more may just fit
        fits = max(size * columns + across, narrowest) <= room[0] and size * rows + down <= room[1]
        return min(size if fits else size - 1, LARGEST_SQUARE)

    def measure(self, theme: Theme, room: Size) -> Size:
        """The size it takes in the room given."""
        self.frame_size = self._choose_frame_size(room)
        across, down, narrowest = self._margins(self.frame_size)
        inside = (max(room[0] - across, 0), max(room[1] - down, 0))
        self._board_room = size_with_bars(theme, self._camera.board_size, inside)
        return max(self._board_room[0] + across, narrowest), self._board_room[1] + down

    @property
    def rows_in_view(self) -> int:
        """In the room that it was last measured for."""
        return self._board_room[1] // self._camera.size

    @property
    def counter_well(self) -> pygame.Rect:
        return self._well(self.counter_digits)

    @property
    def clock_well(self) -> pygame.Rect:
        return self._well(3).move_to(right=self.field.right - self._unit(4))

    def arrange(self, theme: Theme, room: pygame.Rect) -> None:
        unit = self._unit
        self._room = room
        self.rect = pygame.Rect((0, 0), self.measure(theme, room.size)).move_to(center=room.center)
        width = self.rect.width - 2 * unit(SIDE)
        self.field = pygame.Rect(
            self.rect.x + unit(SIDE), self.rect.y + unit(TOP), width, self._board_room[1]
        )
        self.panel = self.field.inflate(2 * unit(3), 0).move_to(y=self.rect.y + unit(9), height=unit(37))
        self._board_area = pygame.Rect((0, 0), self._board_room).move_to(center=self.field.center)
        self._camera.arrange(theme, self._board_area)
        self.face = pygame.Rect(0, self.rect.y + unit(16), unit(24), unit(24)).move_to(
            centerx=self.rect.centerx
        )
        self.face.left = max(self.face.left, self.counter_well.right + unit(4))

    def draw_frame(self, surface: pygame.Surface, theme: Theme) -> None:
        unit, colors = self._unit, theme.colors
        if theme.modern:
            self._draw_card(surface, theme)
            return
        fill_around(surface, colors.face, self._room, self._camera.view)
        # On a tiny board the field is narrower than the panel.
        field = self._board_area.inflate(2 * unit(3), 2 * unit(3))
        draw_bevel(surface, self.rect, unit(3), colors.highlight, colors.shadow)
        draw_bevel(surface, self.panel, unit(2), colors.shadow, colors.highlight)
        draw_bevel(surface, field, unit(3), colors.shadow, colors.highlight)
        draw_bevel(
            surface, self.face.inflate(2 * unit(1), 2 * unit(1)), unit(1), colors.shadow, colors.shadow
        )

    def draw_readings(
        self, surface: pygame.Surface, theme: Theme, readings: Readings, before: Readings | None = None
    ) -> list[pygame.Rect]:
        """Draw those that differ from `before`, and return where."""
        counter, face, seconds = readings
        drawn = []
        if not before or counter != before.counter:
            drawn.append(self._draw_digits(surface, theme, counter, self._well(len(counter)), FLAG_ICON))
        if not before or face != before.face:
            drawn.append(surface.blit(theme.sprites(self.frame_size).faces[face], self.face))
        if not before or seconds != before.seconds:
            clock = f"{min(seconds, CLOCK_LIMIT):03}"
            drawn.append(self._draw_digits(surface, theme, clock, self.clock_well, CLOCK_ICON))
        return drawn

    def _margins(self, size: int) -> tuple[int, int, int]:
        """What a frame of this size adds to the board across and down, and how narrow it can be."""
        side, top, digit, rest = (length * size // 16 for length in (SIDE, TOP, 13, 50))
        return 2 * side, top + side, 2 * side + digit * (self.counter_digits + 3) + rest

    def _choose_frame_size(self, room: Size) -> int:
        """The squares' own size, or less where that saves a scrollbar or the window is short."""
        square, (width, height) = self._camera.size, self._camera.board_size
        fallback = 0
        for size in range(square, SMALLEST_SQUARE - 1, -1):
            across, down, narrowest = self._margins(size)
            if narrowest > room[0]:
                continue
            fits = down + height <= room[1] and (across + width <= room[0] or width > room[0])
            if fits and 2 * size >= square:
                return size
            fallback = fallback or size * (4 * down <= room[1])
            if fallback and 2 * size < square:
                break
        return fallback or SMALLEST_SQUARE

    def _unit(self, length: int) -> int:
        return length * self.frame_size // 16

    def _well(self, digits: int) -> pygame.Rect:
        unit = self._unit
        size = (digits * unit(13) + 2 * unit(1), unit(23) + 2 * unit(1))
        return pygame.Rect((self.field.x + unit(4), self.rect.y + unit(15)), size)

    def _draw_card(self, surface: pygame.Surface, theme: Theme) -> None:
        """Its two ends and its sides, since the board covers the middle."""
        colors, view, radius = theme.colors, self._camera.view, self._unit(8)
        card = self.rect.inflate(-2 * self._unit(4), -2 * self._unit(4))
        fill_around(surface, colors.chrome, self._room, view)
        end = card.move_to(height=2 * radius)
        for each in end, end.move_to(bottom=card.bottom):
            draw_rounded(surface, each, colors.face, radius)
        fill_around(surface, colors.face, card.inflate(0, -2 * radius), view)

    def _draw_digits(
        self, surface: pygame.Surface, theme: Theme, text: str, well: pygame.Rect, icon: int
    ) -> pygame.Rect:
        if theme.modern:
            return self._draw_pill(surface, theme, text, well, icon)
        edge, digits = self._unit(1), theme.sprites(self.frame_size).digits
        draw_bevel(surface, well, edge, theme.colors.shadow, theme.colors.highlight)
        for place, digit in enumerate(text):
            surface.blit(digits[DIGITS.index(digit)], (well.x + edge + place * self._unit(13), well.y + edge))
        return well

    def _draw_pill(
        self, surface: pygame.Surface, theme: Theme, text: str, well: pygame.Rect, icon: int
    ) -> pygame.Rect:
        """An icon, and a number without its leading zeros."""
        unit, digits = self._unit, theme.sprites(self.frame_size).digits
        pill = self.face.move_to(x=well.x, width=well.width + unit(4)).move(-unit(4) * (icon == FLAG_ICON), 0)
        surface.blit(_empty_pill(theme, pill.size, unit(10)), pill)
        cell = digits[icon].get_rect(midleft=(pill.x + unit(5), pill.centery))
        surface.blit(digits[icon], cell)
        text = re.sub(r"\b0+\B", "", text)
        cell.x = (cell.right + pill.right - unit(4) - len(text) * cell.width) // 2
        for place, digit in enumerate(text):
            surface.blit(digits[DIGITS.index(digit)], cell.move(place * cell.width, 0))
        return pill


@lru_cache(maxsize=2)
def _empty_pill(theme: Theme, size: Size, radius: int) -> pygame.Surface:
    """Opaque, or its smooth corners would harden with each redraw."""
    image = pygame.Surface(size, depth=32)
    image.fill(theme.colors.face)
    draw_rounded(image, image.get_rect(), theme.colors.chrome, radius)
    return image
