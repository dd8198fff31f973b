"""The seconds that went on each square, as tags on the board."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.text import figure, translated
from ...ui.board.camera import Camera
from ...ui.shapes import clipped
from ...ui.theme import font


def draw_seconds(surface: pygame.Surface, camera: Camera, spent_ms: NDArray[np.int32], color: str) -> None:
    rows, columns = camera.squares_in(camera.view)
    in_view = spent_ms[rows, columns]
    down, across = in_view.nonzero()
    with clipped(surface, camera.view):
        for row, column, time_ms in zip(
            down.tolist(), across.tolist(), in_view[down, across].tolist(), strict=True
        ):
            label = tag(_text(time_ms), camera.size, color)
            square = camera.rect_of((rows.start + row, columns.start + column))
            surface.blit(label, label.get_rect(midbottom=square.midbottom))


def _text(time_ms: int) -> str:
    """No time that was spent reads as none."""
    return translated(figure(max(time_ms, 100) / 1000, ".1f" if time_ms < 9950 else ".0f"))


@lru_cache(maxsize=256)
def tag(text: str, size: int, color: str) -> pygame.Surface:
    face = font(max(10, size * 3 // 8), bold=size >= 24)
    ink = "#000000" if pygame.Color(color).grayscale().r > 140 else "#FFFFFF"
    label = pygame.Surface((face.width(text) + 2 + size // 12, face.height * 7 // 8), pygame.SRCALPHA)
    pygame.draw.rect(label, color, label.get_rect(), border_radius=size // 8)
    face.draw(label, text, ink, center=label.get_rect().center)
    return label
