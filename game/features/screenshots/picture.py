"""From a picture's file to the drafts that it shows."""

import io
from math import ceil, sqrt

import numpy as np
import pygame
from numpy.typing import NDArray

from ...core.errors import GameError
from ...core.position import AS_KNOWN, Doubt, Draft, Picture
from ...core.rules import Rules
from .header import DAMAGED, check_header, orientation
from .one_board import Reading
from .reading import read_boards

_KEPT_SIDE = 48  # pixels of a square that the window has use for
_MOST_KEPT = 6_000_000  # pixels in all, since they are copied twice
_BAND = 64  # rows that are blended at a time, to save memory


def read_picture(data: bytes, mines: int | None = None) -> Draft:
    """The likeliest board, with any others. Raises `GameError` if there is none, or the file is at fault."""
    pixels = decode(data)
    first, *others = (_draft(reading, pixels, mines) for reading in read_boards(pixels))
    if not others:
        Rules(first.tiles.shape[0], first.tiles.shape[1], mines or 0)  # refuses more mines than fit
    return first._replace(others=tuple(others))


def decode(data: bytes) -> NDArray[np.uint8]:
    """Red, green and blue, by row and column, as a viewer shows them on white."""
    check_header(data)
    try:
        surface = pygame.image.load(io.BytesIO(data))
    except pygame.error as error:
        raise GameError(DAMAGED) from error
    if surface.get_bytesize() < 3 or surface.get_colorkey():
        stored, surface = surface, pygame.Surface(surface.size, depth=24)
        surface.fill("white")
        surface.blit(stored, (0, 0))
    pixels = pygame.surfarray.pixels3d(surface).swapaxes(0, 1)
    if surface.get_bytesize() == 4 and surface.get_masks()[3]:
        _put_on_white(pixels, pygame.surfarray.pixels_alpha(surface).T)
    turn = orientation(data)
    pixels = pixels.swapaxes(0, 1) if turn > 4 else pixels
    return pixels[:: -1 if turn in (3, 4, 7, 8) else 1, :: -1 if turn in (2, 3, 6, 7) else 1]


def _put_on_white(pixels: NDArray[np.uint8], alpha: NDArray[np.uint8]) -> None:
    """The most opaque pixel counts as solid, so a picture that is evenly faint keeps its colors."""
    solid = int(alpha.max())
    for top in range(0, len(pixels), _BAND):
        band, opacity = pixels[top : top + _BAND], alpha[top : top + _BAND]
        if opacity.min() < solid:
            faint = opacity < solid
            band[faint] = 255 - (255 - band[faint]) * opacity[faint, None].astype(np.uint16) // solid


def _draft(reading: Reading, pixels: NDArray[np.uint8], mines: int | None) -> Draft:
    tiles = reading.tiles.copy()
    doubts = tuple(Doubt(squares, tiles.item(squares[0])) for squares in reading.doubts)
    for square in (square for squares in reading.doubts for square in squares):
        tiles[square] = AS_KNOWN[tiles[square]]  # what only may be a mine does not make it a lost game
    fitting = mines if mines is not None and mines < tiles.size else None
    return Draft(tiles, fitting, doubts, reading.unseen, picture=_cut_out(reading, pixels)).showing(tiles)


def _cut_out(reading: Reading, pixels: NDArray[np.uint8]) -> Picture:
    (rows, columns), ys, xs = reading.tiles.shape, reading.row_edges, reading.column_edges
    step = max(1, min((ys[-1] - ys[0]) // rows, (xs[-1] - xs[0]) // columns) // _KEPT_SIDE)
    step = max(step, ceil(sqrt((ys[-1] - ys[0]) * (xs[-1] - xs[0]) / _MOST_KEPT)))
    board = pixels[ys[0] : ys[-1] : step, xs[0] : xs[-1] : step]
    rgb = np.stack([board[..., channel] for channel in range(3)], 2)  # several times quicker than a copy
    return Picture(rgb.tobytes(), (board.shape[1], board.shape[0]), (rows, columns))
