"""Perfect play, once the layouts are few enough to list.

A set of layouts is one integer with a bit for each. Opening a square splits the set by the number that the
square would show, and loses the layouts that have a mine there. The search finds the square after which the
most layouts can still be won. A *dead* square can show only one number: it teaches nothing, so it can wait.
"""

from collections.abc import Iterator
from itertools import chain, combinations, product
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ...core.grid import neighbor_offsets
from ..odds.errors import TooMuchWork
from ..odds.fronts import Front
from ..odds.sweep import fillings
from .what_if import LayoutCount

MineCells = tuple[int, ...]  # one layout


class Option(NamedTuple):
    cell: int
    safe: int  # the layouts with no mine here
    shows: list[int]  # those, split by the number shown


def list_layouts(counted: LayoutCount, unknown: list[int]) -> list[MineCells]:
    """Every way to put the mines that were counted on the `unknown` cells."""
    parts = list(zip(counted.fronts, counted.tallies, strict=True))
    on_fronts = {cell for front in counted.fronts for box in front.boxes for cell in box}
    outside = [cell for cell in unknown if cell not in on_fronts]
    # Bit k of `can_hold[i]` says that the parts from i on, with the outside, can hold k mines.
    can_hold = [(2 << len(outside)) - 1]
    for _, tally in reversed(parts):
        can_hold.insert(0, tally.added_to(can_hold[0]))

    def from_part(index: int, left: int) -> Iterator[MineCells]:
        if index == len(parts):
            yield from combinations(outside, left)
            return
        front, tally = parts[index]
        for count in tally.mine_counts():
            if count <= left and can_hold[index + 1] >> left - count & 1:
                rests = list(from_part(index + 1, left - count))
                yield from (own + rest for own in _front_layouts(front, count) for rest in rests)

    return list(from_part(0, counted.mines))


class EndgameSearch:
    """Its answers share a `budget` of looks at a square, and raise `TooMuchWork` once that is spent."""

    def __init__(self, cells: list[int], layouts: list[MineCells], stride: int, budget: int) -> None:
        self.layouts, self._budget = len(layouts), budget
        self._options, self._everything = _options(cells, layouts, stride), (1 << len(layouts)) - 1
        self._ceilings: dict[int, tuple[int, bool]] = {}  # the most that a set may win, and whether it does

    def best(self) -> tuple[int, int]:
        """How many layouts perfect play wins, and a cell to begin with."""
        wins, cell = self._best(self._everything, self._options, 0)
        if cell is None:
            cell = max(self._options, key=lambda option: option.safe.bit_count()).cell
        return wins, cell

    def wins_after(self, cell: int) -> int:
        option = next(option for option in self._options if option.cell == cell)
        return self._wins_after(option, self._everything, self._options, option.safe.bit_count(), 0)

    def _best(self, layouts: int, options: list[Option], bar: int) -> tuple[int, int | None]:
        """How many of the layouts can be won, and by opening which cell; None if all are dead.

        A count that does not beat the `bar` is only a ceiling.
        """
        self._budget -= len(options)
        if self._budget < 0:
            raise TooMuchWork
        useful = _not_dead(layouts, options)
        options = [option for _, option in useful]
        most, cell = 1, None
        tried: list[int] = []
        for survivors, option in useful:
            if survivors <= bar or survivors <= most:
                return max(most, survivors), cell
            safe = option.safe & layouts
            if safe in [safe & other for other in tried]:
                continue  # a square already tried is safe whenever this one is, and so no worse
            tried.append(safe)
            wins = self._wins_after(option, layouts, options, survivors, max(most, bar))
            if wins > most:
                most, cell = wins, option.cell
            if safe == layouts:
                break  # nothing beats looking under a safe square
        return most, cell

    def _wins_after(self, option: Option, layouts: int, options: list[Option], upper: int, bar: int) -> int:
        """`upper` bounds the wins: all survivors at first. The search stops once it is down to `bar`."""
        unsettled = []
        for shows in option.shows:
            part = shows & layouts
            if (size := part.bit_count()) > 1:
                ceiling, exact = self._ceilings.get(part, (size, False))
                upper -= size - ceiling
                if not exact:
                    unsettled.append((ceiling, part))
        for ceiling, part in sorted(unsettled, reverse=True):  # the largest is likeliest to fall short
            if upper <= bar:
                break
            upper -= ceiling
            wins = self._best(part, options, bar - upper)[0]
            upper += wins
            self._ceilings[part] = wins, upper > bar
        return upper


def _not_dead(layouts: int, options: list[Option]) -> list[tuple[int, Option]]:
    """The options that are not dead, each after how many layouts survive it, the safest first."""
    useful = []
    for option in options:
        if safe := option.safe & layouts:
            for shows in option.shows:
                if part := shows & safe:
                    if part != safe:
                        useful.append((safe.bit_count(), option))
                    break
    useful.sort(key=itemgetter(0), reverse=True)
    return useful


def _options(cells: list[int], layouts: list[MineCells], stride: int) -> list[Option]:
    """`cells` are in rising order. Mines off them are the same in every layout, and so tell nothing."""
    mines = np.zeros((len(cells), len(layouts)), np.bool_)
    mines[np.searchsorted(cells, np.array(layouts).T), np.arange(len(layouts))] = True
    touching = np.isin(np.subtract.outer(cells, cells), neighbor_offsets(stride))
    options = []
    for cell, safe, near in zip(cells, ~mines, touching, strict=True):
        numbers = mines[near].sum(axis=0)
        by_number = np.packbits(
            safe & (numbers == np.unique(numbers[safe])[:, np.newaxis]), axis=1, bitorder="little"
        )
        shows = [int.from_bytes(row.tobytes(), "little") for row in by_number]
        options.append(Option(cell, sum(shows), shows))
    return options


def _front_layouts(front: Front, mines: int) -> Iterator[MineCells]:
    for filling in fillings(front, mines):
        for placed in product(*map(combinations, front.boxes, filling)):
            yield tuple(chain.from_iterable(placed))
