"""Each square of a board, taken apart into its ground and the drawing on that."""

from typing import NamedTuple

import numpy as np

from ...core.grid import Mask, label_groups
from .lattice import Floats, Pixels
from .shapes import describe

SAMPLES = 24  # along the side of a square, whatever its size
_AT_ONCE = 600  # squares, which bounds the memory
_FAINTEST_INK, _FULL_INK = 24, 150
_MOST_GLOSS = 50
_SHADES = 92
_MOST_EXAMPLES = 400
_LUMA = np.array([0.3, 0.59, 0.11], "f")
_INWARD = np.minimum(np.arange(SAMPLES), np.arange(SAMPLES)[::-1])
_DEPTH = np.minimum.outer(_INWARD, _INWARD)


class Squares(NamedTuple):
    """In reading order. The fields after `drawn` are zero where there is no drawing."""

    grounds: Floats  # the face and the rim, scaled so that a distance is a typical difference in color
    faces: Floats  # colors
    relief: Floats  # how much brighter than the face each part of the rim is
    drawn: Mask
    shapes: Floats
    inks: Floats  # the color of the whole drawing, of its top and of its bottom
    offsets: Floats  # from the middle, as a share of the square
    holes: Floats  # how many places the ink encloses
    stray: Floats  # the share of the ink that is of another color than most


def take_apart(pixels: Pixels, ys: Floats, xs: Floats) -> Squares:
    """The squares between these lines."""
    step = max(1, _AT_ONCE // len(xs))
    parts = (
        _take_apart(_sample(pixels, ys[top : top + step + 1], xs)) for top in range(0, len(ys) - 1, step)
    )
    return Squares(*map(np.concatenate, zip(*parts, strict=True)))


def details(pixels: Pixels, ys: Floats, xs: Floats) -> Floats:
    """The slopes within each square, which a backdrop that shows through it hardly changes."""
    inner = _sample(pixels, ys, xs)[..., 4:-4, 4:-4] * np.sqrt(_LUMA)[:, None, None]
    slopes = inner[..., 2:, 1:-1] - inner[..., :-2, 1:-1], inner[..., 1:-1, 2:] - inner[..., 1:-1, :-2]
    return np.stack(slopes, 1).reshape(len(inner), -1)


def distances(these: Floats, those: Floats) -> Floats:
    apart: Floats = np.sqrt(np.abs((these**2).sum(1)[:, None] + (those**2).sum(1) - 2 * these @ those.T))
    return apart


def nearest(these: Floats, examples: Floats) -> Floats:
    """How far each is from the nearest example, or 255 if there is none."""
    apart: Floats = distances(these, examples[:: 1 + len(examples) // _MOST_EXAMPLES]).min(1, initial=255)
    return apart


def _sample(pixels: Pixels, ys: Floats, xs: Floats) -> Floats:
    """Every square at one size, by square, color, row and column."""
    skip = 1 + int(ys[1] - ys[0]) // (3 * SAMPLES)
    top, left = max(0, int(ys[0])), max(0, int(xs[0]))
    crop = pixels[top : int(ys[-1]) + 1 : skip, left : int(xs[-1]) + 1 : skip]
    tall = _resample(np.ascontiguousarray(crop), (ys - top) / skip)
    wide = _resample(np.ascontiguousarray(tall.transpose(1, 2, 0)), (xs - left) / skip)
    squares = wide.reshape(len(xs) - 1, SAMPLES, 3, len(ys) - 1, SAMPLES)
    return squares.transpose(3, 0, 2, 4, 1).reshape(-1, 3, SAMPLES, SAMPLES)


def _resample(image: Pixels | Floats, lines: Floats) -> Floats:
    """Along the first axis, each sample is the mean of the pixels that it covers, by how much of each."""
    bounds = np.interp(np.arange((len(lines) - 1) * SAMPLES + 1) / SAMPLES, np.arange(len(lines)), lines)
    starts, stops = bounds[:-1], bounds[1:]
    total = np.zeros((len(starts), *image.shape[1:]), "f")
    for step in range(int((np.ceil(stops) - np.floor(starts)).max())):
        at = np.floor(starts).astype(np.intp) + step
        shares = np.maximum(0, np.minimum(at + 1, stops) - np.maximum(at, starts)) / (stops - starts)
        part = image[at.clip(0, len(image) - 1)].astype("f", copy=False)
        part *= shares.astype("f")[:, None, None]
        total += part
    return total


def _take_apart(squares: Floats) -> Squares:
    faces = _faces(squares)
    change = squares - faces[..., None, None]
    lighter = np.einsum("c,ncyx->nyx", _LUMA, change)
    # JPEG smears color, so brightness counts for more.
    ink = np.sqrt(lighter**2 + 0.2 * np.einsum("ncyx,ncyx->nyx", change, change))
    middle = ink[:, 5:-5, 5:-5]
    # A gloss changes slowly, and a drawing at once.
    slopes = np.maximum(
        np.abs(middle[:, 2:, 2:] - middle[:, :-2, 2:]), np.abs(middle[:, 2:, 2:] - middle[:, 2:, :-2])
    )
    drawn = (slopes > 0.7 * _FAINTEST_INK).sum((1, 2)) > 10
    drawn &= (middle > _FAINTEST_INK).sum((1, 2)) > 6
    ink = _without_rims(ink[drawn])
    is_left = ink.sum((1, 2)) > 3
    drawn[drawn], ink = is_left, ink[is_left]
    fields = _drawings(squares[drawn], ink, faces[drawn])
    squares[drawn] = np.where(ink[:, None] > 0, faces[drawn, :, None, None], squares[drawn])
    spread = [np.zeros((len(squares), *field.shape[1:]), "f") for field in fields]
    for whole, field in zip(spread, fields, strict=True):
        whole[drawn] = field
    # The middle of each side, from the outside in, and each half of it apart.
    turned = squares.swapaxes(2, 3)
    sides = np.stack(
        [side[:, :, :4, 4:-4] for side in (squares, turned, squares[:, :, ::-1], turned[:, :, ::-1])], 2
    )
    rims = np.sort(sides[..., ::2], axis=4)[..., 3:5].mean(4)
    rims = (rims[..., 1:] + rims[..., :-1]) / 2
    relief = np.einsum("c,ncsd->nsd", _LUMA, rims).reshape(len(rims), -1) - (faces @ _LUMA)[:, None]
    grounds = np.c_[rims.reshape(len(rims), -1), 2 * faces] / np.float32(48**0.5)
    return Squares(grounds, faces, relief, drawn, *spread)


def _faces(squares: Floats) -> Floats:
    """The color that is common both in the middle, unlike a rim's, and around that, unlike a drawing's."""
    diagonals = np.indices(_DEPTH.shape).sum(0)
    half = diagonals % 2 == 0
    colors, depths = squares.reshape(len(squares), 3, -1).compress(half.ravel(), 2), _DEPTH[half]
    shades = (np.einsum("c,ncs->ns", _LUMA, colors) / 6).astype(np.intp) + 1
    shades += _SHADES // 2 * (np.ptp(colors, axis=1) > 150)  # a vivid color may be as bright as a gray
    slots = shades + _SHADES * np.arange(len(squares))[:, None]
    around, is_first = (depths > 0) & (depths < 5), diagonals[half] < SAMPLES
    shares = []
    for part in (depths > 3, around & is_first, around & ~is_first):
        weights = np.where(depths[part] == 4, 0.4, 1)
        counts = np.bincount(slots[:, part].ravel(), np.tile(weights, len(slots)), _SHADES * len(slots))
        shares.append(np.convolve(counts, [1, 1.2, 1], "same").reshape(-1, _SHADES) / weights.sum())
    scores = np.minimum(shares[0], 0.4) * (np.minimum(shares[1], shares[2]) + 0.1) ** 2
    # A heavy number can outweigh its face, but its color is the face of few other squares.
    usual = np.convolve(np.bincount(scores.argmax(1), minlength=_SHADES) / len(scores), np.ones(3), "same")
    commonest = (scores * (usual + 0.01) ** 0.7).argmax(1)
    chosen = (np.abs(shades - commonest[:, None]) <= 1) * np.where(depths < 5, depths > 1, 0.2).astype("f")
    return _mean_color(colors, chosen)


def _mean_color(colors: Floats, weights: Floats) -> Floats:
    mean: Floats = np.einsum("ncs,ns->nc", colors, weights) / (weights.sum(1)[:, None] + 1e-6)
    return mean


def _without_rims(ink: Floats) -> Floats:
    """Ink from 0 to 1, without the lines, bevels and round corners."""
    # A gloss shows at both ends of a row or a column.
    ends = [np.minimum(each[..., 1:5].min(2), each[..., -5:-1].min(2)) for each in (ink, ink.swapaxes(1, 2))]
    by_row, by_column = (end * (end < _MOST_GLOSS) for end in ends)
    ink = ink - np.maximum(by_row[:, :, None], by_column[:, None]) * (_DEPTH > 1)
    strongest = np.sort(ink[:, 5:-5, 5:-5].reshape(len(ink), (SAMPLES - 10) ** 2), axis=1)[:, -7]
    ink = np.clip(ink / strongest.clip(_FAINTEST_INK / 2, _FULL_INK)[:, None, None] * 1.5 - 0.3, 0, 1)
    # A rim runs the whole length of a side, and all that lies outside it goes too.
    lined = [np.sort(image[:, :, 1:-1], axis=2)[:, :, 2] > 0.12 for image in (ink, ink.swapaxes(1, 2))]
    for image, rim in zip((ink, ink.swapaxes(1, 2)), lined, strict=True):
        rim[:, (0, -1)] = True
        for side, is_lined in ((image, rim), (image[:, ::-1], rim[:, ::-1])):
            is_lined[:, 3] &= is_lined[:, 2]  # further in, a line on its own is a flag's pole
            is_lined[:, 4] &= is_lined[:, 3]
            side[:, 4::-1][np.logical_or.accumulate(is_lined[:, 4::-1], axis=1)] = 0
    labels, count = label_groups(ink.reshape(-1, SAMPLES) > 0.2)
    labels = labels.reshape(ink.shape)
    central = np.bincount(labels[:, 6:-6, 6:-6].ravel(), minlength=count + 1) > 0
    kept: Floats = ink * (central[labels] & (labels > 0))
    return kept


def _drawings(squares: Floats, ink: Floats, faces: Floats) -> tuple[Floats, ...]:
    colors, weights = squares.reshape(len(ink), 3, SAMPLES**2), ink.reshape(len(ink), SAMPLES**2) ** 3
    used = ink.max(2) > 0.4
    heights = used.sum(1)
    depth = np.repeat(used.cumsum(1) / np.maximum(heights, 1)[:, None], SAMPLES, axis=1)
    inks = np.stack([_mean_color(colors, weights * part) for part in (1, depth < 0.45, depth > 0.7)], 1)
    # One ink, however thinly it is laid on, changes the face in one direction.
    change, usual = colors - faces[..., None], inks[:, 0] - faces
    along = np.einsum("ncs,nc->ns", change, usual) / (np.linalg.norm(usual, axis=1, keepdims=True) + 1e-6)
    other = along < 0.75 * np.sqrt(np.einsum("ncs,ncs->ns", change, change))
    stray = (other * (weights > 0)).sum(1) / ((weights > 0).sum(1) + 1e-6)
    labels, count = label_groups(ink.reshape(-1, SAMPLES) < 0.65)
    owners = np.zeros(count + 1, np.intp)
    owners[labels.ravel()] = np.arange(labels.size) // SAMPLES**2
    holes = np.bincount(owners[2:], minlength=len(ink))  # the first place is around them all
    middles = np.stack([ink.sum(1), ink.sum(2)]) @ (np.arange(SAMPLES) + 0.5) / ink.sum((1, 2))
    offsets = np.abs(middles / SAMPLES - 0.5).max(0)
    return describe(ink), inks, offsets, holes.astype("f"), stray
