"""Take a position apart and tally its fronts, within a budget of work."""

from functools import reduce
from operator import or_

import numpy as np

from ...core.grid import Cells, Mask, label_groups
from ...core.position import Position
from .errors import ImpossibleMineCount, TooMuchWork
from .first_pass import BlockSums, FirstPass
from .float_weights import weigh_many
from .fronts import Front, split
from .sweep import FrontTally, Sweep, sweep
from .weights import SHORT_SPAN, Weights, span_of, squares_in, weigh

DEFAULT_BUDGET = 2_000_000  # a unit of work is one edge of a sweep, about a microsecond
FIRST_LIMIT = 4_000  # the work that every front may use before any front gets more
GROWTH = 8
CLUE_WORK = 12  # to place one clue in its front
PRODUCTS_PER_WORK = 2_000  # of floats, in joining the fronts
MANY_CLUES = 200  # from here on the two-clue rule saves more time than it takes
TWO_CLUE_ROUNDS = 4


def count_fronts(
    position: Position, budget: int, trusted: Mask | None = None
) -> tuple[FirstPass, list[Front], list[Sweep], list[FrontTally] | None]:
    """The tallies are None unless the budget allows an exact count of the whole position."""
    first_pass = FirstPass(position, trusted)
    clues = simplify(first_pass, MANY_CLUES)
    chosen = _affordable(first_pass, clues, budget // CLUE_WORK)
    fronts = sorted(split(first_pass.clues(chosen)), key=lambda front: len(front.clues))
    sweeps = _sweep_all(first_pass, fronts, budget)
    tallies = [each.tally for each in sweeps if each.tally]
    whole = len(chosen) == len(clues) and len(tallies) == len(fronts)
    exact = whole and span_of(tallies) ** 2 <= budget * PRODUCTS_PER_WORK
    return first_pass, fronts, sweeps, tallies if exact else None


def count_exactly(position: Position, budget: int) -> tuple[FirstPass, list[Front], list[FrontTally]]:
    """Raises `ImpossiblePosition` or `TooMuchWork` unless it shows that some layout fits."""
    first_pass, fronts, _, tallies = count_fronts(position, budget)
    if tallies is None:
        raise TooMuchWork
    if not can_hold(tallies, unknown_beside(first_pass, tallies), first_pass.mines_left):
        raise wrong_mine_count(first_pass, tallies)
    return first_pass, fronts, tallies


def can_hold(tallies: list[FrontTally], outside: int, mines: int) -> bool:
    """Whether the fronts and the outside have any layout with this many mines."""
    reach = 1  # bit k says that the fronts so far can take k of the spare mines
    for tally in tallies:
        mines -= tally.fewest
        reach = reduce(or_, (reach << more for more, ways in enumerate(tally.ways) if ways), 0)
    return mines >= 0 and bool((reach & (2 << min(mines, reach.bit_length())) - 1) >> max(mines - outside, 0))


def join(
    tallies: list[FrontTally], outside: int, mines: int
) -> Weights | tuple[list[list[int]], float] | None:
    """Each front's weights and then the chance outside, or None if no layout has this many mines."""
    return (weigh if span_of(tallies) <= SHORT_SPAN else weigh_many)(tallies, outside, mines)


def simplify(first_pass: FirstPass, many: int) -> Cells:
    """Prove what the cheap rules can, and return the clues that remain. Pairs are tried among `many`."""
    first_pass.apply_one_clue_rule()
    clues = first_pass.clue_cells()
    for _ in range(TWO_CLUE_ROUNDS):
        if len(clues) < many or not first_pass.apply_two_clue_rule():
            break
        first_pass.apply_one_clue_rule()
        clues = first_pass.clue_cells()
    return clues


def _affordable(first_pass: FirstPass, clues: Cells, most: int) -> Cells:
    """At most `most` of the clues, in whole fronts: those of the smallest patches of the board."""
    if len(clues) <= most:
        return clues
    patches = np.zeros(first_pass.unknown.size, np.uint8)
    patches[clues] = 1
    patches |= first_pass.unknown & (BlockSums(patches, first_pass.stride)() > 0)
    labels = label_groups(patches.view(np.bool_).reshape(-1, first_pass.stride))[0].ravel()[clues]
    sizes = np.bincount(labels)
    smallest_first = sizes.argsort(kind="stable")
    return clues[np.isin(labels, smallest_first[sizes[smallest_first].cumsum() <= most])]


def _sweep_all(first_pass: FirstPass, fronts: list[Front], budget: int) -> list[Sweep]:
    """Sweep in rounds with a rising limit, so that a hard front cannot use up the easy ones' budget."""
    sweeps = [Sweep(0)] * len(fronts)
    most = budget // 2  # for one front, which is what bounds the memory
    work, limit, waiting = 0, min(FIRST_LIMIT, most), True
    while waiting and 0 < limit < GROWTH * most:
        waiting = False
        for index, front in enumerate(fronts):
            if sweeps[index].tally or work >= budget:
                continue
            sweeps[index] = swept = sweep(front, min(limit, most))
            work += swept.work
            if swept.tally is None:
                waiting = True
            elif not swept.tally.ways:
                first_pass.reject(front.boxes[0][0])
        limit *= GROWTH
    return sweeps


def unknown_beside(first_pass: FirstPass, tallies: list[FrontTally]) -> int:
    return int(np.count_nonzero(first_pass.unknown)) - squares_in(tallies)


def mine_range(first_pass: FirstPass, tallies: list[FrontTally]) -> range:
    fewest = first_pass.total_mines - first_pass.mines_left + sum(tally.fewest for tally in tallies)
    return range(fewest, fewest + span_of(tallies) + unknown_beside(first_pass, tallies) + 1)


def wrong_mine_count(first_pass: FirstPass, tallies: list[FrontTally]) -> ImpossibleMineCount:
    possible = mine_range(first_pass, tallies)
    return ImpossibleMineCount(first_pass.total_mines, possible[0], possible[-1])
