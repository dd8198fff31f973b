"""The count of a position's layouts, kept so that the guesser can ask "what if?" at the cost of one front."""

from collections.abc import Iterator
from itertools import chain
from math import exp
from typing import NamedTuple

from ..odds.errors import TooMuchWork
from ..odds.first_pass import Constraint
from ..odds.fronts import Front, split
from ..odds.sweep import FrontTally, sweep
from ..odds.weights import SHORT_SPAN, Weights, span_of, squares_in, weigh

SWEEP_LIMIT = 16_000
ROUNDING = 1e-7  # the most by which `share_of` is off, on the largest board


class LayoutCount(NamedTuple):
    fronts: list[Front]
    tallies: list[FrontTally]
    weights: Weights
    squares: int  # all that are unknown, in the fronts and outside
    mines: int  # on those squares

    @property
    def outside(self) -> int:
        return self.squares - squares_in(self.tallies)

    def boxes(self) -> Iterator[tuple[float, list[int]]]:
        """Every box, after the chance of a mine on each of its squares."""
        for front, tally, weights in zip(self.fronts, self.tallies, self.weights.fronts, strict=True):
            yield from zip(tally.chances(weights), front.boxes, strict=True)

    def given(self, clues: list[Constraint]) -> "LayoutCount | None":
        """The count with these clues added, or None if they cannot hold."""
        cells = {cell for clue in clues for cell in clue[0]}
        touched, fronts, tallies = list(clues), [], []
        for front, tally in zip(self.fronts, self.tallies, strict=True):
            if cells.isdisjoint(chain.from_iterable(front.boxes)):
                fronts.append(front)
                tallies.append(tally)
            else:
                touched += front.clues
        return _count_with(touched, fronts, tallies, self.squares, self.mines)

    def share_of(self, whole: "LayoutCount") -> float:
        """The chance of what was supposed to get this count from the `whole` one."""
        return exp(self.weights.log_layouts - whole.weights.log_layouts)


def count_layouts(clues: list[Constraint], squares: int, mines: int) -> LayoutCount | None:
    return _count_with(clues, [], [], squares, mines)


def _count_with(
    clues: list[Constraint], fronts: list[Front], tallies: list[FrontTally], squares: int, mines: int
) -> LayoutCount | None:
    """Count the fronts of `clues`, and weigh them with those that are counted already."""
    for front in split(clues):
        tally = sweep(front, SWEEP_LIMIT).tally
        if tally is None:
            raise TooMuchWork
        if not tally.ways:
            return None
        fronts.append(front)
        tallies.append(tally)
    if span_of(tallies) > SHORT_SPAN:
        raise TooMuchWork
    weights = weigh(tallies, squares - squares_in(tallies), mines)
    return LayoutCount(fronts, tallies, weights, squares, mines) if weights else None
