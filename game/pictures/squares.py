"""What each square of a lattice shows.

A square has a *rim*, which is a bevel if it is covered, and inside that a plain *face*, perhaps with a
drawing in *ink*. What rims and faces look like is learnt from the board itself.
"""

from typing import NamedTuple

import numpy as np

from ..core.grid import Mask
from ..core.position import Tiles
from .drawings import read_covered, read_open
from .lattice import Floats, Lattice, Lines, Pixels

SAMPLES = 24  # along a square's side
_RIM = 5  # samples
_LUMA = np.array([0.3, 0.59, 0.11], "f")
_FAINTEST_BEVEL = 12


class SeenSquares(NamedTuple):
    tiles: Tiles
    unsure: Mask


def read_squares(pixels: Pixels, board: Lattice) -> SeenSquares | None:
    """None if no square has a bevel: a table or a chessboard is no position."""
    squares = _cut(pixels, board)
    grey = np.tensordot(_LUMA, squares, (0, 1))
    rims = _rims(grey)
    bevels = _bevels(rims)
    if bevels.max() < _FAINTEST_BEVEL:
        return None
    covered, unsure = _covered(rims, bevels)
    tiles = np.zeros(len(squares), np.uint8)
    for chosen, read in ((covered, read_covered), (~covered, read_open)):
        if chosen.any():
            down, across = _inside(np.median(grey[chosen][:: 1 + chosen.sum() // 100], axis=0))
            tiles[chosen], doubted = read(squares[chosen][..., down, across])
            unsure[chosen] |= doubted
    shape = board.rows.squares, board.columns.squares
    return SeenSquares(tiles.reshape(shape), unsure.reshape(shape))


def _cut(pixels: Pixels, board: Lattice) -> Floats:
    """Every square at one size, by square, colour, row and column."""
    ys, xs = board.rows.span(0.1), board.columns.span(0.1)
    tall = _resample(pixels[ys, xs], board.rows, ys.start)
    wide = _resample(np.ascontiguousarray(tall.transpose(1, 2, 0)), board.columns, xs.start)
    squares = wide.reshape(board.columns.squares, SAMPLES, 3, board.rows.squares, SAMPLES)
    return squares.transpose(3, 0, 2, 4, 1).reshape(-1, 3, SAMPLES, SAMPLES)


def _resample(image: Pixels | Floats, lines: Lines, origin: int) -> Floats:
    """Along the first axis, each sample is the mean of a few pixels spread over its width."""
    taps = 3 if lines.pitch > 2 * SAMPLES else 2
    places = lines.at((np.arange(SAMPLES) + 0.5) / SAMPLES).ravel() - origin
    total = np.zeros((len(places), *image.shape[1:]), "f")
    for offset in ((np.arange(taps) + 0.5) / taps - 0.5) * max(1, lines.pitch / SAMPLES):
        total += image[np.clip((places + offset).astype(np.intp), 0, len(image) - 1)]
    total /= taps
    return total


def _rims(grey: Floats) -> Floats:
    """By square, the brightness inward from its left, top, right and bottom. A median ignores a mark."""
    along = slice(_RIM - 1, -_RIM + 2, 2)
    turned = grey.swapaxes(1, 2)
    sides = np.stack(
        [side[:, along, : _RIM + 1] for side in (grey, turned, grey[..., ::-1], turned[..., ::-1])], 1
    )
    return np.sort(sides, axis=2)[:, :, sides.shape[2] // 2]


def _bevels(rims: Floats) -> Floats:
    """How much lighter than the face the left and top are, and how much darker the right and bottom."""
    face = np.median(rims[:, :, -2:], axis=(1, 2))[:, None]
    light, dark = rims[:, :2, :-2].max(2) - face, face - rims[:, 2:, :-2].min(2)
    bevels: Floats = np.minimum(light.min(1) * 1.5, dark.min(1))
    return bevels


def _covered(rims: Floats, bevels: Floats) -> tuple[Mask, Mask]:
    """Which rims are more like the clearest bevels than like the flattest, and which are like neither."""
    strongest = np.sort(bevels[bevels >= _FAINTEST_BEVEL])[-3:][0]
    rims = rims[:, :, :-1].reshape(len(rims), -1)
    rims = rims - rims.mean(1, keepdims=True)  # a tint over a square keeps its bevel
    raised, flat = bevels >= 0.7 * strongest, bevels < 0.35 * strongest
    bevel = np.median(rims[raised], axis=0)
    plain = np.median(rims[flat], axis=0) if flat.any() else np.zeros_like(bevel)
    step = bevel - plain
    share = (rims - plain) @ step / (step @ step + 1)
    return share > 0.45, np.abs(share - 0.45) < 0.08


def _inside(usual: Floats) -> tuple[slice, slice]:
    """The rows and columns of a usual square that no line or bevel runs along."""
    inner = usual[3:-3, 3:-3]
    face = np.median(np.r_[inner[1], inner[-2], inner[:, 1], inner[:, -2], inner[:, 2], inner[:, -3]])
    spans = []
    for image in (usual, usual.T):
        lined = np.quantile(np.abs(image[:, 3:-3] - face), 0.15, axis=1) > 10
        first, last = (int(np.flatnonzero(np.r_[True, end[:_RIM]])[-1]) for end in (lined, lined[::-1]))
        spans.append(slice(max(2, first + 1), SAMPLES - max(2, last + 1)))
    return spans[0], spans[1]
