"""Join the fronts through the one thing that they share: the number of mines.

The *outside* is the unknown squares that touch no clue. A front's layout with k mines *weighs* as much as
the ways to put the other mines in the other fronts and outside. The *spare* mines are those left once each
front has its fewest, and the *span* is how many of them the fronts could take.
"""

from math import lgamma, log, prod
from operator import mul
from typing import NamedTuple

from .sweep import FrontTally, chance

SHORT_SPAN = 120  # beyond this, whole numbers are too slow: see `float_weights`


class Weights(NamedTuple):
    fronts: list[list[int]]  # for each front, in proportion to the weight of each number of mines
    outside: float  # the chance of a mine on an outside square
    log_layouts: float  # the logarithm of the number of whole layouts


def span_of(tallies: list[FrontTally]) -> int:
    return sum([len(tally.ways) for tally in tallies]) - len(tallies)


def squares_in(tallies: list[FrontTally]) -> int:
    return sum([sum(tally.sizes) for tally in tallies])


def weigh(tallies: list[FrontTally], outside: int, mines: int) -> Weights | None:
    """The weights in whole numbers, or None if no layout has this many mines."""
    spare, fixed = mines, 1
    before = [[1]]  # the ways of none, one, two... of the fronts that vary, taken together
    for tally in tallies:
        spare -= tally.fewest
        if len(tally.ways) > 1:
            before.append(convolve(before[-1], tally.ways))
        else:
            fixed *= tally.ways[0]
    together = before.pop()
    beyond, log_scale = _outside_ways(outside, spare, len(together) - 1)
    by_taken = list(map(mul, together, beyond))
    if not (layouts := sum(by_taken)):
        return None
    mines_outside = sum(map(mul, by_taken, range(spare, -1, -1)))

    weights = []
    for tally in reversed(tallies):
        if len(tally.ways) > 1:
            weights.append(_correlate(beyond, before.pop()))
            beyond = _correlate(beyond, tally.ways) if before else []
        else:
            weights.append([1])
    return Weights(weights[::-1], chance(mines_outside, outside * layouts), log(layouts * fixed) + log_scale)


def log_binomial(squares: int, mines: int) -> float:
    return lgamma(squares + 1) - lgamma(mines + 1) - lgamma(squares - mines + 1)


def _outside_ways(outside: int, spare: int, span: int) -> tuple[list[int], float]:
    """For each number of mines that the fronts take, in proportion to the ways to put the rest outside.

    The binomials themselves can have a million bits, but their ratios are small. The second result is the
    logarithm of the factor left out.
    """
    ways = [0] * (span + 1)
    low, high = max(spare - outside, 0), min(spare, span)
    if low > high:
        return ways, 0.0
    ways[low] = prod(range(outside - spare + low + 1, outside - spare + high + 1))
    for taken in range(low, high):
        ways[taken + 1] = ways[taken] * (spare - taken) // (outside - spare + taken + 1)
    return ways, log_binomial(outside, spare - low) - log(ways[low])


def convolve(first: list[int], second: list[int]) -> list[int]:
    if first == [1]:
        return second
    ways = [0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(second):
        for mines, count in enumerate(first, start):
            ways[mines] += factor * count
    return ways


def _correlate(beyond: list[int], ways: list[int]) -> list[int]:
    """The weight of each number of mines taken so far, once `ways` has joined what lies `beyond`."""
    if ways == [1]:
        return beyond
    return [sum(map(mul, beyond[taken:], ways)) for taken in range(len(beyond) - len(ways) + 1)]
