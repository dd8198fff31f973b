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

from ...core.grid import neighbour_offsets
from ..odds.fronts import Front
from ..odds.sweep import Tally, fillings

Layout = tuple[int, ...]  # the cells of its mines


class Choice(NamedTuple):
    cell: int
    safe: int  # the layouts with no mine here
    shows: list[int]  # those, split by the number shown


class _OutOfWork(Exception):
    pass


def list_layouts(parts: list[tuple[Front, Tally]], outside: list[int], mines: int) -> list[Layout]:
    """Every way to put `mines` on some fronts and the `outside` cells."""
    # Bit k of `can_hold[i]` says that the parts from i on, with the outside, can hold k mines.
    can_hold = [(2 << len(outside)) - 1]
    for _, tally in reversed(parts):
        reach = 0
        for count in tally.mine_counts():
            reach |= can_hold[0] << count
        can_hold.insert(0, reach)

    def from_part(index: int, left: int) -> Iterator[Layout]:
        if index == len(parts):
            yield from combinations(outside, left)
            return
        front, tally = parts[index]
        for count in tally.mine_counts():
            if count <= left and can_hold[index + 1] >> left - count & 1:
                rests = list(from_part(index + 1, left - count))
                yield from (own + rest for own in _front_layouts(front, count) for rest in rests)

    return list(from_part(0, mines))


def best_cell(cells: list[int], layouts: list[Layout], stride: int, budget: int) -> int | None:
    """The cell that wins the most layouts, or None if it takes over `budget` looks at a square."""
    choices, everything = _choices(cells, layouts, stride), (1 << len(layouts)) - 1
    try:
        _, cell = _Search(budget).best(everything, choices)
    except _OutOfWork:
        return None
    return max(choices, key=lambda choice: choice.safe.bit_count()).cell if cell is None else cell


class _Search:
    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}

    def best(self, layouts: int, choices: list[Choice]) -> tuple[int, int | None]:
        """How many of the layouts can be won, and by opening which cell; None if all are dead."""
        self._budget -= len(choices)
        if self._budget < 0:
            raise _OutOfWork
        living = _living(layouts, choices)
        choices = [choice for _, choice in living]
        most, cell = 1, None
        for survivors, choice in living:
            if survivors <= most:
                break
            wins = self._wins_after(choice, layouts, choices, survivors, most)
            if wins > most:
                most, cell = wins, choice.cell
            if survivors == layouts.bit_count():
                break  # nothing beats looking under a safe square
        return most, cell

    def _wins_after(self, choice: Choice, layouts: int, choices: list[Choice], hope: int, bar: int) -> int:
        """Start from the `hope` of winning every survivor, and give up once that is down to the `bar`."""
        for shows in choice.shows:
            part = shows & layouts
            if (size := part.bit_count()) > 1:
                if part not in self._wins:
                    self._wins[part] = self.best(part, choices)[0]
                hope -= size - self._wins[part]
                if hope <= bar:
                    break
        return hope


def _living(layouts: int, choices: list[Choice]) -> list[tuple[int, Choice]]:
    """The choices that are not dead, each after how many layouts survive it, the safest first."""
    living = []
    for choice in choices:
        if safe := choice.safe & layouts:
            for shows in choice.shows:
                if part := shows & safe:
                    if part != safe:
                        living.append((safe.bit_count(), choice))
                    break
    living.sort(key=itemgetter(0), reverse=True)
    return living


def _choices(cells: list[int], layouts: list[Layout], stride: int) -> list[Choice]:
    """`cells` are in rising order. Mines off them are the same in every layout, and so tell nothing."""
    mines = np.zeros((len(cells), len(layouts)), np.bool_)
    mines[np.searchsorted(cells, np.array(layouts).T), np.arange(len(layouts))] = True
    touching = np.isin(np.subtract.outer(cells, cells), neighbour_offsets(stride))
    choices = []
    for cell, safe, near in zip(cells, ~mines, touching, strict=True):
        numbers = mines[near].sum(axis=0)
        by_number = np.packbits(
            safe & (numbers == np.unique(numbers[safe])[:, np.newaxis]), axis=1, bitorder="little"
        )
        shows = [int.from_bytes(row.tobytes(), "little") for row in by_number]
        choices.append(Choice(cell, sum(shows), shows))
    return choices


def _front_layouts(front: Front, mines: int) -> Iterator[Layout]:
    for filling in fillings(front, mines):
        for placed in product(*map(combinations, front.boxes, filling)):
            yield tuple(chain.from_iterable(placed))
