"""Where the squares are.

A *lattice* is evenly spaced lines across the whole picture, a *pitch* apart. Long straight edges suggest a
few lattices, and in each the board is the block of cells that have a line on every side.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask
from ...core.position import Edge
from .header import MAX_PIXELS

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]

LEAST_PITCH, MOST_PITCH = 11, 260
LEAST_SIDE = 3  # squares
SAMPLES = 24  # along the side of a square, whatever its size
_FAINTEST = 7  # the least step in brightness that counts as an edge
_STRONG = 40  # a greater step counts no more, so that numbers and frames do not outweigh faint lines
_PITCHES_TRIED = 6
_THINNEST_FRAME = 0.33  # of a square; from here on `is_cut_off` can tell whether the lines run on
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


class LongEdges(NamedTuple):
    down: NDArray[np.int16]
    across: NDArray[np.int16]


def brightness(pixels: Pixels) -> Pixels:
    """Near enough the luma that JPEG keeps at full resolution."""
    gray = np.empty(pixels.shape[:2], np.uint8)
    for top in range(0, len(gray), 64):
        band = pixels[top : top + 64].astype(np.uint16)
        gray[top : top + 64] = (5 * band[..., 0] + 9 * band[..., 1] + 2 * band[..., 2]) >> 4
    return gray


def find_edges(gray: Pixels) -> LongEdges:
    return LongEdges(_edges(gray.T), _edges(gray))


def find_lattices(gray: Pixels, edges: LongEdges) -> Iterator[Lattice]:
    """The blocks of squares that may be a board, likeliest first.

    A busy screen can drown a small board's edges, so after the whole picture its parts are searched.
    """
    down, across = edges
    tried = min(_PITCHES_TRIED, MAX_PIXELS // gray.size)  # fewer in a huge picture, to refuse it quickly
    seen = set()
    for parts in (1, 2, 4):
        suggested = [
            (strength, pitch, ys, xs)
            for ys in _overlapping(gray.shape[0], parts)
            for xs in _overlapping(gray.shape[1], parts)
            for strength, pitch in _pitches(_near(down, xs)[:, ys], _near(across, ys)[:, xs])[: 4 // parts]
        ]
        for _, pitch, ys, xs in sorted(suggested, key=lambda each: -each[0])[:tried]:
            block = _settle(gray, down, across, pitch, ys, xs)
            if block and block not in seen and not _spans_several(gray, block):
                seen.add(block)
                yield block


def find_another(gray: Pixels, edges: LongEdges, board: Lattice) -> Lattice | None:
    """The likeliest block once this board is rubbed out of `gray` and `edges`, which are changed."""
    ys, xs = board.rows.span(0.5), board.columns.span(0.5)
    gray[ys, xs] = _near(edges.down, xs)[:, ys] = _near(edges.across, ys)[:, xs] = 0
    whole = slice(0, gray.shape[0]), slice(0, gray.shape[1])
    pitches = _pitches(*edges)
    return _settle(gray, *edges, pitches[0][1], *whole) if pitches else None


def widened(gray: Pixels, board: Lattice) -> tuple[Lattice, Mask]:
    """The block with a square more on each side that no frame runs along, and which squares are new."""
    rows, columns = board
    top, bottom, left, right = (
        int(room > 0.88 and _is_plain(strip)) for room, strip in _surroundings(gray, board)
    )
    wider = Lattice(rows.part(-top, rows.squares + bottom), columns.part(-left, columns.squares + right))
    return wider, ~np.pad(np.ones((rows.squares, columns.squares), np.bool_), ((top, bottom), (left, right)))


def unseen_edges(gray: Pixels, board: Lattice) -> tuple[Edge, ...]:
    """The sides with no frame along them. In a thin strip, a frame cannot be told from the next bevels."""
    face = np.median(gray[board.rows.span(), board.columns.span()][::3, ::3])
    around = list(_surroundings(gray, board))
    # A sunken frame is dark on two sides and light on two. Lines further out on one color are a card's.
    on_a_card = np.ptp([np.median(strip[: SAMPLES // 4]) for _, strip in around]) < _FAINTEST

    def is_frame(strip: Pixels) -> bool:
        """A plain margin may be the page that a crop lies on, unless it is the squares' own light gray."""
        strip = strip[: SAMPLES // 4] if on_a_card else strip
        return not _is_plain(strip) or bool(face > 128 and abs(np.median(strip) - face) < 3 * _FAINTEST)

    sides = zip(Edge, around, strict=True)
    return tuple(edge for edge, (room, strip) in sides if room < _THINNEST_FRAME or not is_frame(strip))


def _is_plain(strip: Pixels) -> bool:
    return bool(np.median(np.ptp(strip, axis=0)) < 3 * _FAINTEST)


def _surroundings(gray: Pixels, board: Lattice) -> Iterator[tuple[float, Pixels]]:
    """For each `Edge`, how many squares' room the picture has beyond it, and cuts across the first."""
    for image, along, across in ((gray, *board), (gray.T, *board[::-1])):
        xs = across.at(np.zeros(1))[1:, 0].astype(np.intp)
        rooms = along.start, len(image) - along.start - along.squares * along.pitch
        for row, room in zip((-1, along.squares), rooms, strict=True):
            outward = np.linspace(0.12, 0.88, SAMPLES)[:: 1 if row > 0 else -1]
            ys = along.part(row, row + 1).at(outward)[0].astype(np.intp)
            yield room / along.pitch, image[np.ix_(np.clip(ys, 0, len(image) - 1), xs)]


def regrown(gray: Pixels, board: Lattice) -> Lattice:
    """The block again, for lines that have been moved."""
    ys, xs = board.rows.span(), board.columns.span()
    return _largest_block(gray, board.rows, board.columns, ys, xs) or board


def refined(gray: Pixels, board: Lattice, covered: Mask) -> Lattice:
    """The lattice moved onto the bevels. An open square's rise lies apart, which skews a first fit."""
    return Lattice(_refit(gray.T, board.columns, board.rows, covered.T), _refit(gray, *board, covered))


def _refit(gray: Pixels, rows: Lines, columns: Lines, covered: Mask) -> Lines:
    reach = round(0.12 * columns.pitch) + 1
    starts = columns.at(np.zeros(1))
    xs = np.rint(starts).astype(np.intp) + np.arange(-reach - 1, reach + 1)
    ys = np.clip(rows.at(np.linspace(0.14, 0.86, 7)).astype(np.intp), 0, len(gray) - 1)
    samples = gray[ys[:, None, :, None], np.clip(xs, 0, gray.shape[1] - 1)[None, :, None, :]]
    # A rise must run along nearly the whole side, as that beneath a flag's stand does not.
    rises = np.maximum(np.sort(np.diff(samples.astype("f")), axis=2)[:, :, 1], 0)
    weights = rises**2 * (np.abs(np.arange(-reach, reach + 1) + reach - rises.argmax(2)[..., None]) <= 1)
    errors = (weights * (xs[:, 1:] - starts)).sum(2) / (weights.sum(2) + 1e-6)
    # Each pairing of a square with the one before it has an offset of its own. The slope is common to all.
    pairs = 2 * covered[:, 1:] + covered[:, :-1]
    errors, seen = errors[:, 1:], rises.max(2)[:, 1:] >= _FAINTEST / 2
    index = np.broadcast_to(np.arange(1, columns.squares), pairs.shape)
    terms = np.stack([index, *(pairs == pair for pair in range(4))], axis=2).astype(float)
    used = seen
    for _ in range(3):
        fit = np.linalg.solve(
            terms[used].T @ terms[used] + np.diag([20, *[1e-3] * 4]), terms[used].T @ errors[used]
        )
        used = seen & (np.abs(terms @ fit - errors) < 0.6 + columns.pitch / 40)
    on_bevels = (errors - fit[0] * index)[seen & covered[:, 1:]]
    shift = np.median(on_bevels) if on_bevels.size else -fit[0] * columns.squares / 2
    return Lines(columns.start + float(shift), columns.pitch + float(fit[0]), columns.squares)


def is_cut_off(gray: Pixels, board: Lattice) -> bool:
    """Whether the lines run on beyond a side, as where a crop or a scrolled view takes part of a row."""
    for image, along, across in ((gray, *board), (gray.T, *board[::-1])):
        for row, fractions in ((-1, (0.68, 0.72, 0.76)), (along.squares, (0.24, 0.28, 0.32))):
            places = along.part(row, row + 1).at(np.array(fractions))
            inside = places.min() >= 0 and places.max() < len(image)
            if inside and _lined(image, places, across)[0, 1:-1].mean() > 0.8:
                return True
    return False


def _edges(gray: Pixels) -> NDArray[np.int16]:
    """The step in brightness before each column, for bands of 12 rows, where it runs through the band."""
    rows = gray[1 : len(gray) // 12 * 12 : 3].astype(np.int16, order="C")
    steps = np.diff(rows, axis=1, prepend=rows[:, :1]).reshape(-1, 4, rows.shape[1])
    least: NDArray[np.int16] = np.clip(steps.min(1), 0, _STRONG) + np.clip(steps.max(1), -_STRONG, 0)
    least[np.abs(least) < 3] = 0
    return least


def _overlapping(length: int, parts: int) -> list[slice]:
    size = min(length, max(length // parts, 160))
    return [slice(start, start + size) for start in range(0, length - size + 2, size // 2)]


def _near(edges: NDArray[Any], span: slice) -> NDArray[Any]:
    """The bands that lie in this span."""
    return edges[span.start // 12 : span.stop // 12]


def _pitches(down: NDArray[Any], across: NDArray[Any]) -> list[tuple[float, float]]:
    """How well, and at what distances, the edges repeat along both axes, as a table's or a text's do not."""
    most = min(MOST_PITCH, min(down.shape[1], across.shape[1]) // LEAST_SIDE + 1) + 2
    both = np.sqrt(_repeats(np.abs(down).sum(0))[:most] * _repeats(np.abs(across).sum(0))[:most])
    found = []
    for lag in range(LEAST_PITCH, most - 1):
        before, peak, after = both[lag - 1 : lag + 2].tolist()
        if before < peak >= after:
            # Every multiple of the pitch repeats about as well as it does, so the shorter are favored.
            found.append((peak / lag**0.5, lag + (after - before) / (2 * (2 * peak - before - after))))
    return sorted(found, reverse=True)


def _repeats(profile: NDArray[Any]) -> Floats:
    profile = np.convolve(np.sqrt(profile), [1, 2, 1], "same")
    profile = profile - np.convolve(profile, np.ones(31) / 31, "same")
    return np.maximum(np.fft.irfft(np.abs(np.fft.rfft(profile, 2 * len(profile))) ** 2), 0)


def _settle(
    gray: Pixels, down: NDArray[Any], across: NDArray[Any], pitch: float, ys: slice, xs: slice
) -> Lattice | None:
    """Fit a lattice to these spans, and then again to the block found, free of what lies around it."""
    block = None
    for _ in range(4):
        rows, columns = _fit(_near(down, xs), ys, pitch), _fit(_near(across, ys), xs, pitch)
        before, block = block, _largest_block(gray, rows, columns, ys, xs)
        if not block:
            return None
        if before and before.squares == block.squares:
            break
        ys, xs, pitch = block.rows.span(-0.3), block.columns.span(-0.3), (rows.pitch + columns.pitch) / 2
    return block


def _spans_several(gray: Pixels, block: Lattice) -> bool:
    """Whether lines divide each cell further, so that the pitch is a multiple of the true one."""
    for parts in (2, 3, 5, 7):
        rows, columns = (Lines(start, pitch / parts, min(count, 12) * parts) for start, pitch, count in block)
        if rows.pitch >= LEAST_PITCH / 2:
            upright, level = _all_lined(gray, rows, columns)
            between = [(upright[:, at::parts].mean(), level[at::parts].mean()) for at in range(1, parts)]
            if np.min(between) > 0.7:
                return True
    return False


def _fit(edges: NDArray[Any], span: slice, pitch: float) -> Lines:
    """A square starts where brightness rises most: from a shadow to a highlight, or beside a grid line."""
    rises = np.maximum(edges[:, span], 0).sum(0).astype(float)
    rises = np.minimum(rises, np.quantile(rises, 1 - 0.5 / pitch))  # a frame counts as one line
    places = np.flatnonzero(rises)
    weights, places = rises[places], places + span.start
    reach = max(1.1, pitch / 30)
    pitches = pitch + np.linspace(-reach, reach, int(np.clip(6 * reach * len(rises) / pitch, 29, 1500)))
    bins = int(np.clip(2 * pitch, 32, 64))
    phases = (places / pitches[:, None] * bins + 0.5).astype(np.intp) % bins
    phases += bins * np.arange(len(pitches))[:, None]
    folded = np.bincount(phases.ravel(), np.tile(weights, len(pitches)), bins * len(pitches)).reshape(
        -1, bins
    )
    smooth = sum(np.roll(folded, shift, 1) * (3 - abs(shift)) for shift in range(-2, 3))
    best, phase = divmod(int(np.argmax(smooth)), bins)
    return Lines(float(phase / bins * pitches[best]), float(pitches[best]), 0)


def _lined(gray: Pixels, places: Floats, columns: Lines) -> Mask:
    """For each group of rows in `places`, which of the lines are there: on all but one of those rows."""
    reach, lag = max(3, round(0.16 * columns.pitch)), max(2, round(columns.pitch / 16))
    lines = np.rint(columns.part(0, columns.squares + 1).at(np.zeros(1))).astype(np.intp)
    xs = np.clip(lines + np.arange(-reach, reach), 0, gray.shape[1] - 1)
    ys = np.clip(places.astype(np.intp), 0, len(gray) - 1)
    samples = gray[ys.T[:, None, :, None], xs.T[None, :, None, :]].astype(np.int16)
    steps = samples[:, lag:] - samples[:, :-lag]
    votes = np.maximum((steps >= _FAINTEST).sum(0, np.int8), (steps <= -_FAINTEST).sum(0, np.int8))
    lined: Mask = votes.max(0) >= max(3, len(samples) - 1)
    return lined


def _all_lined(gray: Pixels, rows: Lines, columns: Lines) -> tuple[Mask, Mask]:
    """Which of the upright and of the level sides of the cells have a line."""
    along = np.linspace(0.2, 0.8, 5)
    return _lined(gray, rows.at(along), columns), _lined(gray.T, columns.at(along), rows).T


def _around(lines: Lines, span: slice, length: int) -> Lines:
    """These lines, run through the span and well beyond it, as far as the picture goes."""
    reach = max(span.stop - span.start, 10 * lines.pitch)
    first = (max(0, span.start - reach) - lines.start) / lines.pitch - _OVERHANG
    stop = (min(length, span.stop + reach) - lines.start) / lines.pitch + _OVERHANG
    return lines.part(math.ceil(first), math.floor(stop))


def _largest_block(gray: Pixels, rows: Lines, columns: Lines, down: slice, across: slice) -> Lattice | None:
    rows, columns = _around(rows, down, gray.shape[0]), _around(columns, across, gray.shape[1])
    if min(rows.squares, columns.squares) < LEAST_SIDE:
        return None
    upright, level = _all_lined(gray, rows, columns)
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
    """A run of rows with one more at each end, if lines cross that row.

    Shrinking a picture without smoothing drops whole lines, so few need cross a row that has one along it,
    or that carries on those of the row before.
    """
    inner = crossing[:, 1:-1] if crossing.shape[1] > 2 else crossing

    def joins(row: int, last: int) -> bool:
        if not 0 <= row < len(crossing) or inner[row].mean() <= 0.4:
            return False
        carries_on = (inner[row] & inner[last]).sum() > 0.8 * inner[last].sum()
        return bool(carries_on or between[row : row + 2].mean(1).max() > 0.4 or inner[row].mean() > 0.8)

    return span[0] - joins(span[0] - 1, span[0]), span[1] + joins(span[1], span[1] - 1)
