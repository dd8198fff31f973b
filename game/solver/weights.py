"""Join the fronts through the one thing they share: the number of mines.

The *outside* is the unknown squares that touch no clue. A front's layouts with k mines *weigh* as much as
the ways to put the other mines in the other fronts and outside. These are sums and products of positive
floats that are kept from underflow, so a weight is zero only when no layout has it.
"""

from collections.abc import Callable
from math import comb, log
from typing import NamedTuple

import numpy as np

from .sweep import Floats, Tally

FEW_SQUARES = 1000  # no count of their layouts overflows a float
FLOOR = 1e-100  # far too small to matter, and three such factors still do not underflow
STEEPEST_TILT = 400.0
ALMOST_ONE = 1 - 2.0**-53

_ONE = np.ones(1)


class Weights(NamedTuple):
    log_layouts: float
    fronts: list[Floats]  # for each front, in proportion to the chance of each column of its tally
    outside: float  # the chance of a mine on an outside square


def box_chances(tally: Tally, weights: Floats) -> list[float]:
    sums = tally.shares.dot(weights).tolist()
    boxes = len(sums) // 2
    return list(map(_chance, sums[:boxes], sums[boxes:]))


def weigh(tallies: list[Tally], outside: int, mines: int, squares: int) -> Weights | None:
    """Weigh fronts that, with the outside, hold `mines` on `squares`. None if they cannot."""
    spare = mines - sum([tally.fewest for tally in tallies])
    ways = [tally.ways for tally in tallies]
    span = sum(map(len, ways)) - len(ways) + 1
    # The fronts take some of the spare mines, from `low` to `high`, and leave the rest outside.
    low, high = max(spare - outside, 0), min(spare, span - 1)
    if low > high:
        return None
    rest = np.zeros(span)
    if squares <= FEW_SQUARES:
        rest[low : high + 1] = _binomials(outside, spare - low, spare - high)
        log_scale, tidy = 0.0, None
    else:
        tilt = _balance(ways, outside, spare)
        ways, log_scale = tilted(ways, tilt)
        left = np.arange(spare - low, spare - high - 1, -1)
        logs = _log_binomials(outside, left) + tilt * (left - left[0])
        rest[low : high + 1] = np.maximum(np.exp(logs - logs.max()), FLOOR)
        log_scale, tidy = log_scale + logs.max() - tilt * low, _floored
    together, weights = _share_out(ways, rest, tidy)
    layouts = mines_outside = safe_outside = 0.0
    for taken, count in enumerate((together * rest).tolist()):
        layouts += count
        mines_outside += count * (spare - taken)
        safe_outside += count * (outside - spare + taken)
    if not layouts:
        return None
    return Weights(log(layouts) + log_scale, weights, _chance(mines_outside, safe_outside))


def tilted(ways: list[Floats], tilt: float) -> tuple[list[Floats], float]:
    """Favour each mine by a factor of e ** tilt, and scale each front to a sum of one.

    Every whole layout has the same number of mines, so a tilt changes no odds. The right one brings the
    counts that matter into the range of a float. The second result is the logarithm of the scale.
    """
    if not ways:
        return [], 0.0
    flat = _Flat(ways)
    chances, log_scale = flat.tilted(tilt)
    chances = np.where(flat.logs > -np.inf, np.maximum(chances, FLOOR), 0)
    return [
        chances[start : start + len(each)] for start, each in zip(flat.starts, ways, strict=True)
    ], log_scale


class _Flat:
    """The ways of many fronts, end to end in one array."""

    def __init__(self, ways: list[Floats]) -> None:
        self.lengths = np.array([len(each) for each in ways])
        self.starts = self.lengths.cumsum() - self.lengths
        with np.errstate(divide="ignore"):
            self.logs = np.log(np.concatenate(ways))
        self.mines = np.arange(self.logs.size) - self.starts.repeat(self.lengths)

    def tilted(self, tilt: float) -> tuple[Floats, float]:
        logs = self.logs + tilt * self.mines
        scales = np.logaddexp.reduceat(logs, self.starts)
        return np.exp(logs - scales.repeat(self.lengths)), float(scales.sum())


def _balance(ways: list[Floats], outside: int, spare: int) -> float:
    """The tilt at which the fronts and the outside, left to themselves, hold `spare` mines on average."""
    flat = _Flat([_ONE, *ways])
    low, high = -STEEPEST_TILT, STEEPEST_TILT
    for _ in range(24):
        tilt = (low + high) / 2
        mean = flat.tilted(tilt)[0].dot(flat.mines) + outside / (1 + np.exp(-tilt))
        low, high = (tilt, high) if mean < spare else (low, tilt)
    return low


def _share_out(
    ways: list[Floats], rest: Floats, tidy: Callable[[Floats], Floats] | None
) -> tuple[Floats, list[Floats]]:
    """The ways of all the fronts together, and each front's weights.

    Fronts are multiplied in pairs up a tree. On the way down, each half learns the weight of all that
    lies beyond it: that of its parent, and its sibling.
    """
    if not ways:
        return _ONE, []
    levels = [ways]
    while len(level := levels[-1]) > 1:
        products = [np.correlate(level[i - 1], level[i][::-1], "full") for i in range(1, len(level), 2)]
        levels.append((list(map(tidy, products)) if tidy else products) + level[2 * len(products) :])
    beyond = [rest]
    for level in levels[-2::-1]:
        beyond = [
            np.correlate(beyond[i // 2], level[i ^ 1]) if i ^ 1 < len(level) else beyond[i // 2]
            for i in range(len(level))
        ]
        beyond = list(map(tidy, beyond)) if tidy else beyond
    weights = list(map(np.multiply, ways, beyond))
    return levels[-1][0], list(map(tidy, weights)) if tidy else weights


def _binomials(squares: int, most: int, fewest: int) -> list[float]:
    ways = [float(comb(squares, most))]
    for mines in range(most, fewest, -1):
        ways.append(ways[-1] * mines / (squares - mines + 1))
    return ways


def _log_binomials(squares: int, falling: np.ndarray) -> Floats:
    from math import lgamma

    most = int(falling[0])
    first = lgamma(squares + 1) - lgamma(most + 1) - lgamma(squares - most + 1)
    return first + np.concatenate([[0], np.log(falling[:-1] / (squares - falling[:-1] + 1)).cumsum()])


def _floored(values: Floats) -> Floats:
    return np.maximum(values, FLOOR, out=values, where=values > 0)


def _chance(mines: float, safe: float) -> float:
    if not safe:
        return 1.0
    chance = mines / (mines + safe)
    return chance if chance < 1 else ALMOST_ONE
