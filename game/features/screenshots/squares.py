"""What each square of a lattice shows.

A square has a *rim*, which is a bevel if it is covered, and inside that a plain *face*, perhaps with a
drawing in *ink*. What rims and faces look like is learned from the board itself.
"""

from typing import NamedTuple

import numpy as np

from ...core.grid import Mask
from ...core.position import Tile, Tiles
from .drawings import LUMA, read_covered, read_open
from .lattice import SAMPLES, Floats, Lattice, Lines, Pixels

_RIM = 5  # samples
_FAINTEST_BEVEL = 12


class SeenSquares(NamedTuple):
    tiles: Tiles
    unsure: Mask


def find_covered(gray: Pixels, board: Lattice) -> Mask:
    """A first look, from brightness alone. A table or a chessboard has no such squares."""
    return _covered(
        _cut(gray[..., None], board)[:, 0], board.columns.squares, np.zeros(board.squares, np.bool_)
    )[0].reshape(board.rows.squares, -1)


def read_squares(pixels: Pixels, board: Lattice) -> SeenSquares:
    squares = _cut(pixels, board)
    gray = np.tensordot(LUMA, squares, (0, 1))
    covered, unsure = _covered(gray, board.columns.squares, _tinted(squares))
    tiles = np.zeros(len(squares), np.uint8)
    # A face shows best between the rim and the drawing, and a heavy number can cover most of the rest.
    for chosen, read, depths in ((covered, read_covered, range(4, 8)), (~covered, read_open, range(2, 5))):
        if chosen.any():
            some = np.flatnonzero(chosen)[:: 1 + chosen.sum() // 60]
            face = _face(squares[some], depths)
            down, across = _inside(np.quantile(np.abs(gray[some] - face @ LUMA), 0.35, axis=0))
            tiles[chosen], doubted = read(squares[..., down, across][chosen], face)
            unsure[chosen] |= doubted
            if read is read_open:  # a mine is covered whatever its rim
                unsure[chosen] &= doubted | (tiles[chosen] != Tile.COVERED)
    shape = board.rows.squares, board.columns.squares
    return SeenSquares(tiles.reshape(shape), unsure.reshape(shape))


def _cut(pixels: Pixels, board: Lattice) -> Floats:
    """Every square at one size, by square, color, row and column."""
    ys, xs = board.rows.span(0.1), board.columns.span(0.1)
    tall = _resample(pixels[ys, xs], board.rows, ys.start)
    wide = _resample(np.ascontiguousarray(tall.transpose(1, 2, 0)), board.columns, xs.start)
    squares = wide.reshape(board.columns.squares, SAMPLES, -1, board.rows.squares, SAMPLES)
    return squares.transpose(3, 0, 2, 4, 1).reshape(board.squares, -1, SAMPLES, SAMPLES)


def _resample(image: Pixels | Floats, lines: Lines, origin: int) -> Floats:
    """Along the first axis, each sample is the mean of a few pixels spread over its width."""
    taps = 3 if lines.pitch > 2 * SAMPLES else 2
    places = lines.at((np.arange(SAMPLES) + 0.5) / SAMPLES).ravel() - origin
    total = np.zeros((len(places), *image.shape[1:]), "f")
    for offset in ((np.arange(taps) + 0.5) / taps - 0.5) * max(1, lines.pitch / SAMPLES):
        total += image[np.clip((places + offset).astype(np.intp), 0, len(image) - 1)]
    total /= taps
    return total


def _rims(gray: Floats) -> Floats:
    """By square, the brightness inward from its left, top, right and bottom. A median ignores a mark."""
    along = slice(_RIM - 1, -_RIM + 2, 2)
    turned = gray.swapaxes(1, 2)
    sides = np.stack(
        [side[:, along, : _RIM + 1] for side in (gray, turned, gray[..., ::-1], turned[..., ::-1])], 1
    )
    return np.sort(sides, axis=2)[:, :, sides.shape[2] // 2]


def _highlights(rims: Floats, columns: int) -> Floats:
    """By square, the greatest brightness along its left and along its top."""
    peaks = rims[:, :2, :3].max(2).reshape(-1, columns, 2)
    # The lattice may be a pixel late, which leaves a thin highlight in the square before.
    ends = rims[:, 2:, :2].max(2).reshape(peaks.shape)
    peaks[:, 1:, 0] = np.maximum(peaks[:, 1:, 0], ends[:, :-1, 0])
    peaks[1:, :, 1] = np.maximum(peaks[1:, :, 1], ends[:-1, :, 1])
    return np.reshape(peaks, (-1, 2))


def _covered(gray: Floats, columns: int, tinted: Mask) -> tuple[Mask, Mask]:
    """Which squares are more like the clearest bevels than like the flattest, and which are like neither."""
    rims = _rims(gray)
    highlights, faces = _highlights(rims, columns), np.median(rims[:, :, -2:], axis=(1, 2))[:, None]
    light, dark = 1.5 * (highlights - faces), faces - rims[:, 2:, :-2].min(2)
    # A bevel goes by the weaker side of each pair, and a trace of one by the stronger.
    bevels, traces = np.minimum(light.min(1), dark.min(1)), np.minimum(light.max(1), dark.max(1))
    if bevels.max() < _FAINTEST_BEVEL:
        return np.zeros(len(rims), np.bool_), np.ones(len(rims), np.bool_)
    strongest = np.sort(bevels[bevels >= _FAINTEST_BEVEL])[-3:][0]
    raised, flat = bevels >= 0.7 * strongest, traces < 0.3 * strongest
    # One side less its opposite: a tint over the square keeps that, and a large number cancels out.
    slopes = (rims[:, :2, :-2] - rims[:, 2:, :-2]).reshape(len(rims), -1)
    inner = gray[:, 4:-4:2, 4:-4:2].reshape(len(gray), -1)
    for _ in range(2):
        plain = np.median(slopes[flat], axis=0) if flat.any() else np.zeros(slopes.shape[1])
        step = np.median(slopes[raised], axis=0) - plain
        share = by_slope = (slopes - plain) @ step / (step @ step + 1)
        face = _commonest(inner[raised])
        unlit = max(face, float(np.median(highlights[flat]))) if flat.any() else face
        if (gap := np.median(highlights[raised]) - unlit) > _FAINTEST_BEVEL:
            # Scaling blurs a thin bevel into its neighbors or drops a side, but leaves some highlight.
            lit = np.clip(2 * (highlights - np.where(tinted[:, None], faces, unlit)) / gap, 0, 1)
            for side, outermost in enumerate((np.s_[::columns], np.s_[:columns])):  # a frame may be light too
                lit[outermost, side] = np.minimum(lit[outermost, side], by_slope[outermost].clip(0))
            # With no slope it may be a neighbor's, or the face around a heavy number that passes for a tint.
            either, both = 0.5 * lit.max(1) + 0.1 * lit.min(1), 0.6 * lit.min(1) * ~tinted
            share = 0.4 * by_slope + np.where(by_slope > 0.1, either, both)
        if flat.any():
            by_face = _like_first_face(inner, face, _commonest(inner[flat]))
            # A tint weakens a bevel and hides the face.
            share, by_slope = (
                np.where(tinted, 1.6 * each, each + 0.45 * by_face) for each in (share, by_slope)
            )
        covered = share > 0.45
        raised, flat = covered if covered.any() else raised, ~covered
    # A shadow with no highlight may be what is left of a bevel.
    return covered, (np.maximum(share, by_slope) > 0.37) & (share < 0.53)


def _tinted(squares: Floats) -> Mask:
    """The squares that are nearly all of a stronger color than the board's."""
    strength = np.ptp(squares[..., 4:-4:3, 4:-4:3], axis=1).reshape(len(squares), -1)
    weakest = np.sort(strength, axis=1)[:, 3]
    tinted: Mask = weakest > np.median(weakest) + 25
    return tinted


def _like_first_face(inner: Floats, first: int, second: int) -> Floats:
    """From 1 to -1. It is 0 for a face like neither, and where the two differ too little to tell."""
    near = min(10, abs(first - second) / 2) * (abs(first - second) >= 10)
    lead: Floats = (np.abs(inner - first) < near).mean(1) - (np.abs(inner - second) < near).mean(1)
    return np.clip(2 * lead, -1, 1)


def _commonest(gray: Floats) -> int:
    counts = np.bincount(gray.astype(np.intp).ravel(), minlength=256)
    return int(np.convolve(counts, np.hanning(15), "same").argmax())


def _face(squares: Floats, depths: range) -> Floats:
    """The commonest color of these squares, at these distances from their sides."""
    depth = np.minimum(np.arange(SAMPLES), np.arange(SAMPLES)[::-1])
    colors = squares.transpose(0, 2, 3, 1)[:, np.isin(np.minimum.outer(depth, depth), depths)]
    gray = colors @ LUMA
    face: Floats = np.median(colors[np.abs(gray - _commonest(gray)) < 9], axis=0)
    return face


def _inside(usual: Floats) -> tuple[slice, slice]:
    """The rows and columns free of lines and bevels, given how a usual square differs from its face."""
    spans = []
    for image in (usual, usual.T):
        lined = np.quantile(image[:, 2:-2], 0.1, axis=1) > 10
        first, last = (int(np.flatnonzero(np.r_[True, end[:_RIM]])[-1]) for end in (lined, lined[::-1]))
        spans.append(slice(max(2, first + 1), SAMPLES - max(2, last + 1)))
    return spans[0], spans[1]
