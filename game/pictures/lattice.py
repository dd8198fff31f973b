"""Where the squares are.

A *lattice* is evenly spaced lines across the whole picture, a *pitch* apart. Long straight edges suggest a
few lattices, and in each the board is the block of cells that have a line on every side.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.grid import Mask

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]

LEAST_PITCH, MOST_PITCH = 11, 260
LEAST_SIDE = 3  # squares
_FAINTEST = 7  # the least step in brightness that counts as an edge
_STRONG = 40  # a greater step counts no more, so that numbers and frames do not outweigh faint lines
_PITCHES_TRIED = 4
_OVERHANG = 0.2  # how much of a square a careless crop may take


class Lines(NamedTuple):
    """The `squares + 1` lines along one axis."""

    start: float
    pitch: float
    squares: int

    def at(self, fractions: Floats) -> Floats:
        """These places within each square, in pixels."""
        return self.start + (np.arange(self.squares)[:, None] + fractions) * self.pitch

    def part(self, first: int, stop: int) -> "Lines":
        return Lines(self.start + first * self.pitch, self.pitch, stop - first)

    def span(self, margin: float = 0) -> slice:
        end = self.start + (self.squares + margin) * self.pitch
        return slice(max(0, round(self.start - margin * self.pitch)), round(end))


class Lattice(NamedTuple):
    rows: Lines
    columns: Lines

    @property
    def squares(self) -> int:
        return self.rows.squares * self.columns.squares


def brightness(pixels: Pixels) -> Pixels:
    """Near enough the luma that JPEG keeps at full resolution."""
    grey = np.empty(pixels.shape[:2], np.uint8)
    for top in range(0, len(grey), 64):
        band = pixels[top : top + 64].astype(np.uint16)
        grey[top : top + 64] = (5 * band[..., 0] + 9 * band[..., 1] + 2 * band[..., 2]) >> 4
    return grey


def find_lattices(grey: Pixels) -> list[Lattice]:
    """The blocks of squares that may be a board, largest first."""
    if min(grey.shape) < LEAST_SIDE * LEAST_PITCH:
        return []
    down, across = _edges(grey.T), _edges(grey)
    found: list[Lattice] = []
    for pitch in _pitches(np.abs(down).sum(0), np.abs(across).sum(0)):
        if block := _settle(grey, down, across, pitch):
            found.append(block)
    return sorted(found, key=lambda block: -block.squares)


def is_cut_off(grey: Pixels, board: Lattice) -> bool:
    """Whether the lines run on beyond a side, as where a crop or a scrolled view takes part of a row."""
    for image, along, across in ((grey, *board), (grey.T, *board[::-1])):
        for row, fractions in ((-1, (0.68, 0.72, 0.76)), (along.squares, (0.24, 0.28, 0.32))):
            places = along.part(row, row + 1).at(np.array(fractions))
            inside = places.min() >= 0 and places.max() < len(image)
            if inside and _lined(image, places, across)[0, 1:-1].mean() > 0.8:
                return True
    return False


def _edges(grey: Pixels) -> NDArray[np.int16]:
    """The step in brightness before each column, for bands of 12 rows, where it runs through the band."""
    rows = grey[1 : len(grey) // 12 * 12 : 3].astype(np.int16, order="C")
    steps = np.diff(rows, axis=1, prepend=rows[:, :1]).reshape(-1, 4, rows.shape[1])
    least: NDArray[np.int16] = np.clip(steps.min(1), 0, _STRONG) + np.clip(steps.max(1), -_STRONG, 0)
    least[np.abs(least) < 3] = 0
    return least


def _pitches(down: NDArray[Any], across: NDArray[Any]) -> Iterator[float]:
    """The distances at which the edges repeat along both axes, which those of a table or a text do not."""
    most = min(MOST_PITCH, len(down) // LEAST_SIDE + 1, len(across) // LEAST_SIDE + 1) + 2
    both = np.sqrt(_repeats(down)[:most] * _repeats(across)[:most])
    lags = [lag for lag in range(LEAST_PITCH, most - 1) if both[lag - 1] < both[lag] >= both[lag + 1]]
    # Every multiple of the pitch repeats about as well as it does, so the shorter are favoured.
    for lag in sorted(lags, key=lambda lag: -both[lag] / lag**0.5)[:_PITCHES_TRIED]:
        before, peak, after = both[lag - 1 : lag + 2]
        yield lag + (after - before) / (2 * (2 * peak - before - after))


def _repeats(profile: NDArray[Any]) -> Floats:
    profile = np.convolve(np.sqrt(profile), [1, 2, 1], "same")
    profile = profile - np.convolve(profile, np.ones(31) / 31, "same")
    return np.maximum(np.fft.irfft(np.abs(np.fft.rfft(profile, 2 * len(profile))) ** 2), 0)


def _settle(grey: Pixels, down: NDArray[Any], across: NDArray[Any], pitch: float) -> Lattice | None:
    """Fit a lattice to the whole picture, and then again to the block found, free of what lies around it."""
    ys, xs = slice(0, grey.shape[0]), slice(0, grey.shape[1])
    block = None
    for _ in range(3):
        rows = _fit(down[xs.start // 12 : xs.stop // 12], ys, pitch)
        columns = _fit(across[ys.start // 12 : ys.stop // 12], xs, pitch)
        block = _largest_block(grey, rows, columns)
        if not block or (block.rows.span(-0.3), block.columns.span(-0.3)) == (ys, xs):
            break
        ys, xs = block.rows.span(-0.3), block.columns.span(-0.3)
    return block


def _fit(edges: NDArray[Any], span: slice, pitch: float) -> Lines:
    """A square starts where brightness rises most: from a shadow to a highlight, or beside a grid line."""
    rises = np.maximum(edges[:, span], 0).sum(0).astype(float)
    rises = np.minimum(rises, np.quantile(rises, 1 - 0.5 / pitch))  # a frame counts as one line
    places = np.flatnonzero(rises)
    weights, places = rises[places], places + span.start
    reach = max(0.7, pitch / 50)
    pitches = pitch + np.linspace(-reach, reach, int(np.clip(6 * reach * len(rises) / pitch, 29, 1500)))
    bins = int(np.clip(2 * pitch, 32, 64))
    phases = (places / pitches[:, None] * bins + 0.5).astype(np.intp) % bins
    phases += bins * np.arange(len(pitches))[:, None]
    folded = np.bincount(phases.ravel(), np.tile(weights, len(pitches)), bins * len(pitches)).reshape(
        -1, bins
    )
    smooth = sum(np.roll(folded, shift, 1) * (3 - abs(shift)) for shift in range(-2, 3))
    best, phase = divmod(int(np.argmax(smooth)), bins)
    pitch = float(pitches[best])
    start = ((phase / bins + _OVERHANG) % 1 - _OVERHANG) * pitch
    return Lines(start, pitch, int((edges.shape[1] - start) / pitch + _OVERHANG))


def _lined(grey: Pixels, places: Floats, columns: Lines) -> Mask:
    """For each group of rows in `places`, which of the lines are there: on all but one of those rows."""
    offsets = np.linspace(-0.14, 0.14, int(np.clip(columns.pitch * 0.28 + 1.5, 6, 15)))
    xs = np.clip(columns.part(0, columns.squares + 1).at(offsets).astype(np.intp), 0, grey.shape[1] - 1)
    ys = np.clip(places.astype(np.intp), 0, len(grey) - 1)
    samples = grey[ys.T[:, None, :, None], xs.T[None, :, None, :]].astype(np.int16)
    steps = samples[:, 2:] - samples[:, :-2]
    votes = np.maximum((steps >= _FAINTEST).sum(0, np.int8), (steps <= -_FAINTEST).sum(0, np.int8))
    lined: Mask = votes.max(0) >= max(3, len(samples) - 1)
    return lined


def _largest_block(grey: Pixels, rows: Lines, columns: Lines) -> Lattice | None:
    if min(rows.squares, columns.squares) < LEAST_SIDE:
        return None
    along = np.linspace(0.2, 0.8, 5)
    upright, level = _lined(grey, rows.at(along), columns), _lined(grey.T, columns.at(along), rows).T
    left, right, top, bottom = upright[:, :-1], upright[:, 1:], level[:-1], level[1:]
    boxed = left & right & top & bottom
    if not boxed.any():
        return None
    # The outermost squares may lack their outer line, so a row joins by the lines that cross it.
    counts = np.pad(boxed, 1).astype(np.int8)
    counts = counts[:-2] + counts[1:-1] + counts[2:]
    counts = (counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:]) * boxed
    thickest = counts == counts.max()
    y, x = divmod(int(np.argmax(thickest * boxed.sum(0) * boxed.sum(1)[:, None])), columns.squares)
    ys, xs = (y, y + 1), (x, x + 1)
    while True:
        before = ys, xs
        ys = _grown(ys, upright[:, xs[0] : xs[1] + 1], level[:, xs[0] : xs[1]])
        xs = _grown(xs, level[ys[0] : ys[1] + 1].T, upright[ys[0] : ys[1]].T)
        if (ys, xs) == before:
            break
    block = Lattice(rows.part(*ys), columns.part(*xs))
    return block if min(block.rows.squares, block.columns.squares) >= LEAST_SIDE else None


def _grown(span: tuple[int, int], crossing: Mask, between: Mask) -> tuple[int, int]:
    """A run of rows with one more at each end, where the lines cross that row and one divides it off."""
    first, stop = span
    inner = crossing[:, 1:-1] if crossing.shape[1] > 2 else crossing
    if first and inner[first - 1].mean() > 0.6 and between[first].mean() > 0.5:
        first -= 1
    if stop < len(crossing) and inner[stop].mean() > 0.6 and between[stop].mean() > 0.5:
        stop += 1
    return first, stop
