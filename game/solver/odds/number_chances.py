"""What a covered square may turn out to be: the chance of a mine, and of each number.

The *patch* is the square, its unknown neighbors and the fronts that they belong to. It is counted once for
each outcome, and the rest of the board is weighed against it as against a single front.
"""

from itertools import chain
from operator import mul
from typing import NamedTuple

from ...core.grid import Square, neighbor_offsets
from ...core.position import Position
from .counting import DEFAULT_BUDGET, count_exactly, join, unknown_beside
from .errors import TooMuchWork
from .first_pass import Constraint
from .fronts import split
from .sweep import FrontTally, chance, sweep
from .weights import convolve


class NumberChances(NamedTuple):
    """They add up to one. A chance is exactly 0 or 1 only when that is proven."""

    mine: float
    numbers: tuple[float, ...]  # that the square is safe and shows 0, 1, ... 8


def number_chances(position: Position, square: Square, budget: int = DEFAULT_BUDGET) -> NumberChances:
    """Flags count as covered squares. Raises `ImpossiblePosition` or `TooMuchWork`."""
    first_pass, fronts, tallies = count_exactly(position, budget)
    cell = first_pass.cell(square)
    if first_pass.mines[cell]:
        return NumberChances(1.0, (0.0,) * 9)
    around = [cell + step for step in neighbor_offsets(first_pass.stride)]
    near = tuple(each for each in around if first_pass.unknown[each])
    own = (cell,) if first_pass.unknown[cell] else ()
    patch, clues, others = {*own, *near}, [], []
    for front, tally in zip(fronts, tallies, strict=True):
        if patch.isdisjoint(chain.from_iterable(front.boxes)):
            others.append(tally)
        else:
            clues += front.clues
    patch.update(each for cells, _ in clues for each in cells)

    outcomes = [(mine, beside) for mine in range(len(own) + 1) for beside in range(len(near) + 1)]
    limit = budget // len(outcomes)
    ways = [_ways([(own, mine), (near, beside), *clues], len(patch), limit) for mine, beside in outcomes]
    together = list(map(sum, zip(*ways, strict=True)))
    held = [mines for mines, count in enumerate(together) if count]
    fewest, most = held[0], held[-1]
    others.append(
        FrontTally(fewest, together[fewest : most + 1], [], (len(patch),), max(together).bit_length())
    )
    joined = join(others, unknown_beside(first_pass, others), first_pass.mines_left)
    assert joined is not None
    weights = [sum(map(mul, each[fewest:], joined[0][-1])) for each in ways]

    numbers, proven, whole = [0.0] * 9, int(first_pass.mines[around].sum()), sum(weights)
    for beside in range(len(near) + 1):
        numbers[proven + beside] = chance(weights[beside], whole)
    return NumberChances(chance(sum(weights[len(near) + 1 :]), whole), tuple(numbers))


def _ways(clues: list[Constraint], squares: int, limit: int) -> list[int]:
    """The layouts that meet the clues, with no mines, with one, and so on up to `squares`."""
    fewest, ways = 0, [1]
    for front in split([clue for clue in clues if clue[0]]):
        swept = sweep(front, limit)
        if swept.tally is None:
            raise TooMuchWork
        fewest, ways = fewest + swept.tally.fewest, convolve(ways, swept.tally.ways or [0])
    return ([0] * fewest + ways + [0] * squares)[: squares + 1]
