"""How far apart the squares are, and where their sides fall.

A *lattice* is evenly spaced lines across the whole picture, a *pitch* apart. Edges that repeat along both
axes suggest a few. The lines need not be drawn: a gap, a bevel or a change of color will do.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Steps = NDArray[np.int16]

LEAST_PITCH, MOST_PITCH = 10, 260
LEAST_SIDE = 3  # squares
_MOST_OBLONG = 1.45  # one side of a square over the other
_BAND = 12  # pixels along an edge
_STRONG = 24  # a greater step counts no more, so that numbers and frames do not outweigh faint lines
_OVERHANG = 0.2  # how much of a square a careless crop may take
_STRAY_PRICE = 0.3  # in lines
_GUESSES = 3  # at each size of the parts searched


class Lines(NamedTuple):
    """The lines along one axis, in pixels. There is one more than there are squares."""

    places: Floats
    pitch: float

    @property
    def squares(self) -> int:
        return len(self.places) - 1

    def at(self, *fractions: float) -> Floats:
        """By fraction and square, these places within each square."""
        places: Floats = self.places[:-1] + np.array(fractions)[:, None] * self.pitch
        return places

    def part(self, first: int, stop: int) -> "Lines":
        return Lines(self.places[first : stop + 1], self.pitch)

    def span(self, margin: float = 0) -> slice:
        first, last = self.places[[0, -1]].tolist()
        return slice(max(0, round(first - margin * self.pitch)), round(last + margin * self.pitch))


class Lattice(NamedTuple):
    rows: Lines
    columns: Lines

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.squares, self.columns.squares

    @property
    def squares(self) -> int:
        return self.rows.squares * self.columns.squares


class Guess(NamedTuple):
    """Squares of about this height and width repeat in this part of the picture."""

    height: float
    width: float
    ys: slice
    xs: slice


class Edges:
    """The steps in brightness that run straight for a band of pixels, going down and going across."""

    def __init__(self, gray: Pixels) -> None:
        self.gray, self.down, self.across = gray, _steps(gray.T), _steps(gray)

    def guesses(self, parts: int, is_square: bool) -> list[Guess]:
        """Likeliest first. A busy screen can drown a small board, so each side may be cut into parts."""
        found = [
            (strength, Guess(height, width, ys, xs))
            for ys in _overlapping(self.down.shape[1], parts)
            for xs in _overlapping(self.across.shape[1], parts)
            for strength, height, width in _sizes(*self._within(ys, xs), is_square)
        ]
        best: dict[tuple[int, int], Guess] = {}
        for _, guess in sorted(found, key=lambda each: -each[0]):
            best.setdefault((round(guess.height), round(guess.width)), guess)
        return list(best.values())[:_GUESSES]

    def fit(self, guess: Guess) -> Lattice:
        """The lines across the whole picture that suit this part of it."""
        down, across = self._within(guess.ys, guess.xs)
        if abs(guess.height - guess.width) < 0.5:
            height = width = _exact((guess.height + guess.width) / 2, down, across)
        else:
            height, width = _exact(guess.height, down), _exact(guess.width, across)
        rows = _lines(_straightness(self.gray[:, guess.xs].T, height), guess.ys, height)
        return Lattice(rows, _lines(_straightness(self.gray[guess.ys], width), guess.xs, width))

    def erase(self, board: Lattice) -> None:
        ys, xs = board.rows.span(0.2), board.columns.span(0.2)
        for each in (self.gray[ys, xs], *self._within(board.rows.span(0.5), board.columns.span(0.5))):
            each[:] = 0

    def _within(self, ys: slice, xs: slice) -> tuple[Steps, Steps]:
        return (
            self.down[xs.start // _BAND : xs.stop // _BAND, ys],
            self.across[ys.start // _BAND : ys.stop // _BAND, xs],
        )


def brightness(pixels: Pixels) -> Pixels:
    """Near enough the luma that JPEG keeps at full resolution."""
    gray = np.empty(pixels.shape[:2], np.uint8)
    for top in range(0, len(gray), 64):
        band = pixels[top : top + 64]
        red, green, blue = (band[..., color].astype(np.uint16) for color in range(3))
        gray[top : top + 64] = (5 * red + 9 * green + 2 * blue) >> 4
    return gray


def _differences(gray: Pixels) -> Steps:
    rows = gray.astype(np.int16, order="C")
    rows[:, 1:], rows[:, 0] = rows[:, 1:] - rows[:, :-1], 0
    return rows


def _steps(gray: Pixels) -> Steps:
    """By band and column, the least step from the column before, if its sign is the same all along."""
    steps = _differences(gray[: len(gray) // _BAND * _BAND : _BAND // 4]).reshape(-1, 4, gray.shape[1])
    least: Steps = np.clip(steps.min(1), 0, _STRONG) - np.clip(steps.max(1), -_STRONG, 0)
    least[least < 2] = 0
    return least


def _overlapping(length: int, parts: int) -> list[slice]:
    size = min(length, max(length // parts, 160))
    return [slice(start, start + size) for start in range(0, length - size + 2, size // 2)]


def _sizes(down: Steps, across: Steps, is_square: bool) -> Iterator[tuple[float, float, float]]:
    """How well the edges repeat at each height and width, as a text's and a table's do not."""
    for (by_height, height), (by_width, width) in product(_pitches(down), _pitches(across)):
        oblong = max(height / width, width / height)
        if oblong < _MOST_OBLONG and (oblong < 1.02 + 1 / width) == is_square:
            yield (by_height * by_width / height) ** 0.5, height, width


def _pitches(steps: Steps) -> Iterator[tuple[float, float]]:
    profile = np.convolve(np.sqrt(steps.sum(0)), [1, 2, 1], "same")
    profile = profile - np.convolve(profile, np.ones(31) / 31)[15:-15]
    size = 1 << (len(profile) + MOST_PITCH).bit_length()
    repeats = np.fft.irfft(np.abs(np.fft.rfft(profile, size)) ** 2)
    lags = np.arange(LEAST_PITCH, min(MOST_PITCH, len(profile) // LEAST_SIDE + 2))
    lags = lags[(repeats[lags] > np.maximum(repeats[lags - 1], 0)) & (repeats[lags] >= repeats[lags + 1])]
    at = repeats[: MOST_PITCH + 1].tolist()
    for lag in sorted(lags.tolist(), key=lambda lag: -at[lag] / lag**0.5)[:6]:
        before, peak, after = at[lag - 1 : lag + 2]
        pitch = lag + (after - before) / (2 * (2 * peak - before - after))
        # Every multiple of a pitch repeats about as well as the pitch itself.
        between = (min(at[round(pitch * n / parts)] for n in range(1, parts)) for parts in (2, 3, 5))
        if max(between) < 0.85 * peak:
            yield peak, pitch


def _exact(rough: float, *axes: Steps) -> float:
    """The pitch whose harmonics are strongest."""
    profiles = [np.sqrt(steps.sum(0)) for steps in axes]
    pitches = rough + np.linspace(-1, 1, 401) * max(0.7, rough / 40)
    size = 16 << max(map(len, profiles)).bit_length()
    power = np.sum([np.abs(np.fft.rfft(profile - profile.mean(), size)) for profile in profiles], axis=0)
    harmonics = np.arange(1, min(12, int(rough / 2.5)) + 1)[:, None]
    return float(pitches[np.interp(harmonics * size / pitches, np.arange(len(power)), power).sum(0).argmax()])


def _lines(edges: Floats, span: slice, pitch: float) -> Lines:
    reach = int(0.27 * pitch)
    # A line lies amid the edges that a gap or two bevels make.
    kernel, starts = 1 - (np.arange(-reach, reach + 1) / (0.27 * pitch)) ** 2, np.arange(64) / 64 * pitch
    start = 0.0
    for counted in (edges, edges.clip(0)):  # round corners are short edges too, so they only tell roughly
        near = np.convolve(counted[span], kernel)
        weights = _values(near, starts[:, None] + np.arange(-1, len(near) / pitch) * pitch + reach)
        # By the root of each line's weight, a window's border counts for little more than one of them.
        start = starts[(np.sign(weights) * np.sqrt(np.abs(weights))).sum(1).argmax()]
        starts = start + np.linspace(-0.2, 0.2, 41) * pitch
    start += span.start
    places = np.arange(start % pitch - pitch, len(edges) + pitch, pitch)
    places += _strays(np.convolve(np.sqrt(edges.clip(0)), [1, 2, 1], "same"), places, span, reach)
    return Lines(places[np.abs(places - len(edges) / 2) < len(edges) / 2 + _OVERHANG * pitch], pitch)


def _strays(edges: Floats, places: Floats, span: slice, reach: int) -> NDArray[np.intp]:
    """How far each line is from its place, since some programs give their spare pixels to the first squares.

    It is the path that meets most edges like the usual line's, where each step of a pixel has its price.
    """
    around, shifts = np.arange(-reach, reach + 1), np.arange(-3 * reach, 3 * reach + 1)
    inside = (span.start < places) & (places < span.stop)
    usual = _values(edges, places[inside, None] + around).sum(0)
    likeness = np.correlate(edges, usual - usual.mean(), "same")
    gains = _values(likeness, places[:, None] + shifts)
    gains = np.minimum(gains / (np.quantile(_values(likeness, places[inside]), 0.9).clip(0) + 1e-6), 1)
    gains -= 0.001 * np.abs(shifts)
    gains[:, [0, -1]] = -np.inf
    for before, here in pairwise(gains):
        here[1:-1] += np.maximum(before[1:-1], np.maximum(before[:-2], before[2:]) - _STRAY_PRICE)
    path = [int(gains[-1].argmax())]
    for row in gains[-2::-1].tolist():
        at = path[-1]
        aside = at - 1 if row[at - 1] > row[at + 1] else at + 1
        path.append(aside if row[aside] - _STRAY_PRICE > row[at] else at)
    return shifts[path[::-1]]


def _values(profile: Floats, places: Floats) -> Floats:
    values: Floats = np.interp(places, np.arange(len(profile)), profile, 0, 0)
    return values


def _straightness(gray: Pixels, pitch: float) -> Floats:
    """For each column, its long edges, as a square has, less its short ones, as a drawing has."""
    steps = _differences(gray[:: max(2, round(pitch / 8))])
    total = np.zeros(gray.shape[1])
    for signed in (steps, -steps):
        run = (signed - 1).clip(0, _STRONG // 2).astype(np.uint8)
        for weight in (-0.15, 0, 0.35, 0, 0.5, 1.5):
            total += weight and weight * run.sum(0, np.uint16)
            run = np.minimum(run[1:], run[:-1])
    return total
