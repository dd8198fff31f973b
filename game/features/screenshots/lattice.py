"""How far apart the squares are, and the picture cut into cells of that size.

A *lattice* is lines across the picture, a *pitch* apart. Edges that repeat along both axes suggest a few.
The lines need not be drawn: a gap, a bevel, a change of color or the drawings themselves will do.
"""

from collections.abc import Iterator
from itertools import product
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
_AT_ONCE = 2_000_000  # pixels that are resampled, which bounds the memory
_GUESSES = 3  # at each size of the parts searched


class Lines(NamedTuple):
    """The lines along one axis, in pixels. There is one more than there are squares."""

    places: Floats
    pitch: float

    @property
    def size(self) -> int:
        return len(self.places) - 1

    def at(self, *fractions: float) -> Floats:
        """By fraction and square, these places within each square."""
        places: Floats = self.places[:-1] + np.array(fractions)[:, None] * self.pitch
        return places

    def part(self, first: int, stop: int) -> "Lines":
        """It may reach beyond these."""
        numbers = np.arange(first, stop + 1)
        nearest = numbers.clip(0, self.size)
        return Lines(self.places[nearest] + (numbers - nearest) * self.pitch, self.pitch)

    def span(self, margin: float = 0) -> slice:
        first, last = self.places[[0, -1]].tolist()
        return slice(max(0, round(first - margin * self.pitch)), round(last + margin * self.pitch))


class Lattice(NamedTuple):
    rows: Lines
    columns: Lines

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.size, self.columns.size

    @property
    def size(self) -> int:
        return self.rows.size * self.columns.size

    def overlaps(self, other: "Lattice") -> bool:
        spans = [(one.span(-0.5), two.span(-0.5)) for one, two in zip(self, other, strict=True)]
        return all(one.start < two.stop and two.start < one.stop for one, two in spans)

    def is_same(self, other: "Lattice") -> bool:
        return self.shape == other.shape and all(
            np.allclose(one.places, two.places, atol=one.pitch / 4)
            for one, two in zip(self, other, strict=True)
        )


class Guess(NamedTuple):
    """Squares of about this height and width repeat in this part of the picture."""

    height: float
    width: float
    ys: slice
    xs: slice


class Edges:
    """The steps in brightness that run straight for a band of pixels, going down and going across."""

    def __init__(self, gray: Pixels) -> None:
        self.down, self.across = _steps(gray.T), _steps(gray)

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

    def pitches(self, guess: Guess) -> tuple[float, float]:
        """The guessed height and width, to a small part of a pixel."""
        down, across = self._within(guess.ys, guess.xs)
        if abs(guess.height - guess.width) < 0.5:
            return (_exact((guess.height + guess.width) / 2, down, across),) * 2
        return _exact(guess.height, down), _exact(guess.width, across)

    def fitted(self, block: Lattice, *offsets: Floats) -> Lattice:
        """The lines of squares that lie beyond the block's cells by about these shares of a pitch."""
        guess = Guess(block.rows.pitch, block.columns.pitch, block.rows.span(0.1), block.columns.span(0.1))
        middles = (
            lines.at(0.5)[0] + shares * lines.pitch - span.start
            for lines, shares, span in zip(block, offsets, (guess.ys, guess.xs), strict=True)
        )
        pitches, starts = self.pitches(guess), (guess.ys.start, guess.xs.start)
        places = map(_sharpest, middles, pitches, self._within(guess.ys, guess.xs))
        return Lattice(*map(Lines, map(np.add, places, starts), pitches))

    def thickest(self, guess: Guess) -> tuple[int, int]:
        """The place in that part of the picture around which most edges repeat, both ways."""
        down, across = map(_repeating, self._within(guess.ys, guess.xs), guess[:2])
        rows, columns = np.minimum(down.T.shape, across.shape)
        reach = round(3 * guess.height / _BAND)
        down, across = (_blurred(_blurred(each[:rows, :columns], reach), reach) for each in (down.T, across))
        row, column = divmod(int((down * across).argmax()), int(columns))
        return guess.ys.start + row * _BAND, guess.xs.start + column * _BAND

    def erase(self, board: Lattice) -> None:
        for each in self._within(board.rows.span(0.5), board.columns.span(0.5)):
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


def _steps(gray: Pixels) -> Steps:
    """By band and column, the least step from the column before, if its sign is the same all along."""
    rows = gray[: len(gray) // _BAND * _BAND : _BAND // 4].astype(np.int16, order="C")
    steps = np.diff(rows, prepend=rows[:, :1])
    # Half a band later too, or squares of two bands could have a round corner in every one.
    bands = (each.reshape(-1, 4, gray.shape[1]) for each in (steps, np.roll(steps, -2, 0)))
    least: Steps = np.maximum(
        *(each.min(1).clip(0, _STRONG) - each.max(1).clip(-_STRONG, 0) for each in bands)
    )
    least[least < 2] = 0
    return least


def _repeating(steps: Steps, pitch: float) -> Floats:
    """By band both ways, how many edges have another a pitch further on, and none half as far."""
    is_edge, lag = steps > 0, int(pitch)
    again = (
        is_edge
        & (np.roll(is_edge, -lag, 1) | np.roll(is_edge, -lag - 1, 1))
        & ~np.roll(is_edge, -lag // 2, 1)
    )
    counts: Floats = np.add.reduceat(again, range(0, steps.shape[1], _BAND), 1, "f")
    return np.minimum(counts, 2)


def _blurred(values: Floats, reach: int) -> Floats:
    """Along the second axis, which becomes the first."""
    weights = np.bartlett(2 * reach + 1)
    return np.array([np.convolve(row, weights)[reach:-reach] for row in values]).T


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
        if max(between) < 0.96 * peak:
            yield peak, pitch


def _exact(rough: float, *axes: Steps) -> float:
    """The pitch whose harmonics are strongest."""
    profiles = [np.sqrt(steps.sum(0)) for steps in axes]
    pitches = rough + np.linspace(-1, 1, 401) * max(0.7, rough / 40)
    size = 16 << max(map(len, profiles)).bit_length()
    power = np.sum([np.abs(np.fft.rfft(profile - profile.mean(), size)) for profile in profiles], axis=0)
    harmonics = np.arange(1, min(12, int(rough / 2.5)) + 1)[:, None]
    return float(pitches[np.interp(harmonics * size / pitches, np.arange(len(power)), power).sum(0).argmax()])


def _sharpest(middles: Floats, pitch: float, steps: Steps) -> Floats:
    """Some programs give the leftover pixels to the first squares. Try that too, and keep the sharpest."""
    numbers = np.arange(len(middles) + 1)
    spare = np.minimum.outer(numbers[:: 1 + len(numbers) // 100], numbers)
    uneven = (numbers * (round(pitch) - less) + unit * spare for unit in (1, 2) for less in range(unit + 1))
    choices = np.vstack([numbers * pitch, *uneven])
    errors = middles - (choices[:, 1:] + choices[:, :-1]) / 2
    is_near = np.ptp(errors, axis=1) < np.ptp(errors[0]) + 0.1 * pitch
    choices = (choices + errors.mean(1, keepdims=True))[is_near]
    pixels = np.rint(choices[:, :-1, None]).astype(np.intp) + np.arange(int(pitch))
    sharpness = np.sqrt(steps.sum(0)).take(pixels, mode="clip").mean(1).var(1)
    sharpness[0] *= 1.1
    places: Floats = choices[sharpness.argmax()]
    return places


def resampled(pixels: Pixels, ys: Floats, xs: Floats, samples: int) -> Floats:
    """The picture between these lines, with so many samples along each side of every cell."""
    if len(ys) > 2 and (ys[-1] - ys[0]) * (xs[-1] - xs[0]) > _AT_ONCE:
        halves = ys[: len(ys) // 2 + 1], ys[len(ys) // 2 :]
        return np.concatenate([resampled(pixels, half, xs, samples) for half in halves])
    skip = 1 + int(ys[1] - ys[0]) // max(72, 4 * samples)
    top, left = max(0, int(ys[0])), max(0, int(xs[0]))
    crop = pixels[top : int(ys[-1]) + 1 : skip, left : int(xs[-1]) + 1 : skip]
    tall = _resample(np.ascontiguousarray(crop), (ys - top) / skip, samples)
    wide = _resample(np.ascontiguousarray(tall.transpose(1, 2, 0)), (xs - left) / skip, samples)
    return wide.transpose(2, 0, 1)


def _resample(image: Pixels | Floats, lines: Floats, samples: int) -> Floats:
    """Along the first axis, each sample is the mean of the pixels that it covers, by how much of each."""
    bounds = np.interp(np.arange((len(lines) - 1) * samples + 1) / samples, np.arange(len(lines)), lines)
    starts, stops = bounds[:-1], bounds[1:]
    total = np.zeros((len(starts), *image.shape[1:]), "f")
    for step in range(int((np.ceil(stops) - np.floor(starts)).max())):
        at = np.floor(starts).astype(np.intp) + step
        shares = np.maximum(0, np.minimum(at + 1, stops) - np.maximum(at, starts)) / (stops - starts)
        part = image[at.clip(0, len(image) - 1)].astype("f", copy=False)
        part *= shares.astype("f")[:, None, None]
        total += part
    return total
