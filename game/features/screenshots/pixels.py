"""A picture file's pixels. Only this file of the package uses pygame, and it needs no display."""

import io

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.errors import GameError
from .header import DAMAGED, check_header


def decode(data: bytes) -> NDArray[np.uint8]:
    """Red, green and blue, by row and column. Transparency is ignored."""
    check_header(data)
    try:
        surface = pygame.image.load(io.BytesIO(data))
    except pygame.error as error:
        raise GameError(DAMAGED) from error
    if surface.get_bytesize() >= 3:
        return pygame.surfarray.pixels3d(surface).swapaxes(0, 1)
    return np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8).reshape(*surface.size[::-1], 3)
