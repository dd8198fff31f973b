"""From a picture's file to the drafts that it shows."""

import io

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.errors import GameError
from ...core.position import Draft
from ...core.rules import Rules
from .header import DAMAGED, check_header
from .reading import read_boards


def read_picture(data: bytes, mines: int | None = None) -> Draft:
    """Raises `GameError` for a picture that is damaged or too large, or holds no whole board."""
    tiles, doubts, unseen, *_ = read_boards(decode(data))[0]
    Rules(tiles.shape[0], tiles.shape[1], mines or 0)  # refuses more mines than fit
    return Draft(tiles, mines, tuple(sorted(square for group in doubts for square in group)), unseen)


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
