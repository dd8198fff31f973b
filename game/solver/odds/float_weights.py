"""The weights of thousands of fronts, in floats, where whole numbers would be too slow.

A *bias* favors each mine by a factor of e ** bias. All whole layouts have the same number of mines, so it
changes no odds, but the right one brings the counts that matter into the range of a float. There are only
sums and products, and no positive value may fall below a floor, so a zero still means that no layout fits.
"""

from math import log

import numpy as np
from numpy.typing import NDArray

from .sweep import FrontTally, chance

Floats = NDArray[np.float64]

FLOOR = 1e-100  # far too small to matter, and a product of two does not underflow
WHOLE = 2.0**400  # makes a whole number of anything from the floor up, with every digit kept
STEEPEST = 400.0


class LogWays:
    """The ways of many fronts, as logarithms, end to end in one array."""

    def __init__(self, tallies: list[FrontTally]) -> None:
        self._lengths = np.array([len(tally.ways) for tally in tallies], np.intp)
        self._starts = self._lengths.cumsum() - self._lengths
        self._logs = np.array([log(ways) if ways else -np.inf for tally in tallies for ways in tally.ways])
        self._mines = np.arange(self._logs.size) - self._starts.repeat(self._lengths)

    def chances(self, bias: float) -> list[Floats]:
        """For each front on its own, the chance of each number of mines."""
        chances = np.where(self._logs > -np.inf, np.maximum(self._biased(bias), FLOOR), 0)
        return np.split(chances, self._starts)[1:]

    def balance(self, outside: int, spare: int) -> float:
        """The bias at which the fronts and the outside, each on its own, hold `spare` mines on average."""
        low, high = -STEEPEST, STEEPEST
        for _ in range(24):
            bias = (low + high) / 2
            mean = self._biased(bias).dot(self._mines) + outside / (1 + np.exp(-bias))
            low, high = (bias, high) if mean < spare else (low, bias)
        return low

    def _biased(self, bias: float) -> Floats:
        logs = self._logs + bias * self._mines
        chances: Floats = np.exp(logs - np.logaddexp.reduceat(logs, self._starts).repeat(self._lengths))
        return chances


def weigh_many(tallies: list[FrontTally], outside: int, mines: int) -> tuple[list[list[int]], float] | None:
    """Like `weights.weigh`: each front's weights and the chance outside, or None if no layout fits."""
    spare, log_ways = mines - sum(tally.fewest for tally in tallies), LogWays(tallies)
    bias = log_ways.balance(outside, spare)
    alone = log_ways.chances(bias)
    levels = _multiply_up(alone)
    together = levels.pop()[0]
    left = spare - np.arange(together.size)
    rest = _outside_ways(outside, left, bias)
    by_taken = together * rest
    if not by_taken.any():
        return None
    joined = [_floored(own * beyond) for own, beyond in zip(alone, _share_down(levels, rest), strict=True)]
    mines_outside, safe_outside = (int(by_taken.dot(each) * WHOLE * WHOLE) for each in (left, outside - left))
    return list(map(whole_weights, tallies, joined)), chance(mines_outside, mines_outside + safe_outside)


def draw_mine_counts(
    tallies: list[FrontTally], outside: int, mines: int, random: np.random.Generator
) -> list[int]:
    """How many mines each front holds in a layout drawn from all that fit. There must be one."""
    if not tallies:
        return []

    def draw(weights: Floats) -> int:
        return int(random.choice(weights.size, p=weights / weights.sum())) if weights.size > 1 else 0

    spare, log_ways = mines - sum(tally.fewest for tally in tallies), LogWays(tallies)
    bias = log_ways.balance(outside, spare)
    levels = _multiply_up(log_ways.chances(bias))
    together = levels.pop()[0]
    taken = [draw(together * _outside_ways(outside, spare - np.arange(together.size), bias))]
    for level in reversed(levels):  # each node shares its mines between its two children
        shared = []
        for total, first, second in zip(taken, level[::2], [*level[1::2], np.ones(1)], strict=False):
            own = np.arange(max(total - second.size + 1, 0), min(total + 1, first.size))
            share = own.item(draw(first[own] * second[total - own]))
            shared += [share, total - share]
        taken = shared[: len(level)]
    return [tally.fewest + more for tally, more in zip(tallies, taken, strict=True)]


def whole_weights(tally: FrontTally, chances: Floats) -> list[int]:
    """The weights that give a front these chances of each number of mines."""
    scaled = zip((chances * WHOLE).tolist(), tally.ways, strict=True)
    return [(int(share) << tally.width) // ways if ways else 0 for share, ways in scaled]


def _multiply_up(fronts: list[Floats]) -> list[list[Floats]]:
    """A tree, level by level: the fronts, the products of pairs of them, and so on up to one product."""
    levels = [fronts]
    while len(level := levels[-1]) > 1:
        products = [_floored(np.convolve(level[i - 1], level[i])) for i in range(1, len(level), 2)]
        levels.append(products + level[2 * len(products) :])
    return levels


def _share_down(levels: list[list[Floats]], rest: Floats) -> list[Floats]:
    """For each front, the weight of all beyond it. A node's is its parent's, joined by its sibling."""
    beyond = [rest]
    for level in reversed(levels):
        beyond = [
            _floored(np.correlate(beyond[i // 2], level[i ^ 1])) if i ^ 1 < len(level) else beyond[i // 2]
            for i in range(len(level))
        ]
    return beyond


def _outside_ways(outside: int, left: NDArray[np.intp], bias: float) -> Floats:
    """In proportion to the biased ways to put each of a falling row of mine counts outside."""
    fits = (left >= 0) & (left <= outside)
    ways = np.zeros(left.size)
    if fits.any():
        mines = left[fits][:-1]
        logs = np.append(0, np.cumsum(np.log(mines / (outside - mines + 1)) - bias))
        ways[fits] = np.maximum(np.exp(logs - logs.max()), FLOOR)
    return ways


def _floored(values: Floats) -> Floats:
    np.maximum(values, FLOOR, out=values, where=values > 0)
    return values
