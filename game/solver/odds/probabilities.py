"""Each covered square's chance of a mine, over all the layouts that fit what the player sees.

`first_pass` proves the easy squares, `fronts` splits the rest into independent parts, `sweep` counts each
part's layouts, and `weights` joins the counts. What the work budget cannot count is left to `estimate`.
"""

from dataclasses import dataclass

import numpy as np

from ...core.grid import Cells, Mask, label_groups, unpad
from ...core.position import Position
from .errors import ImpossibleMineCount
from .estimate import estimate
from .first_pass import BlockSums, FirstPass
from .float_weights import Floats, LogWays, weigh_many, whole_weights
from .fronts import Front, split
from .sweep import FrontTally, Sweep, sweep
from .weights import SHORT_SPAN, span_of, squares_in, weigh

DEFAULT_BUDGET = 2_000_000  # a unit of work is one edge of a sweep, about a microsecond
FIRST_LIMIT = 4_000  # the work that every front may use before any front gets more
GROWTH = 8
CLUE_WORK = 12  # to place one clue in its front
PRODUCTS_PER_WORK = 2_000  # of floats, in joining the fronts
MANY_CLUES = 200  # from here on the two-clue rule saves more time than it takes
TWO_CLUE_ROUNDS = 4

_NOT_SWEPT = Sweep(0)


@dataclass(frozen=True, eq=False)
class Odds:
    probabilities: Floats  # NaN where open; 0.0 or 1.0 only where proven
    safe: Mask
    mines: Mask
    exact: bool  # if not, the probabilities are estimates and the masks may lack some certain squares


def odds(position: Position, budget: int = DEFAULT_BUDGET) -> Odds:
    """Flags count as covered squares. Raises `ImpossiblePosition` if it finds that no layout fits."""
    first_pass = FirstPass(position)
    clues = _simplify(first_pass, MANY_CLUES)
    chosen = _affordable(first_pass, clues, budget // CLUE_WORK)
    fronts = sorted(split(first_pass.clues(chosen)), key=lambda front: len(front.clues))
    sweeps = _sweep_all(first_pass, fronts, budget)
    tallies = [each.tally for each in sweeps if each.tally]
    span = span_of(tallies)
    if len(chosen) < len(clues) or len(tallies) < len(fronts) or span**2 > budget * PRODUCTS_PER_WORK:
        return _estimated(first_pass, fronts, sweeps)

    outside = _unknown_beside(first_pass, tallies)
    joined = (weigh if span <= SHORT_SPAN else weigh_many)(tallies, outside, first_pass.mines_left)
    if joined is None:
        raise _wrong_mine_count(first_pass, tallies)
    chances = _chances_by_first_pass(first_pass, joined[1])
    _write(chances, fronts, tallies, joined[0])
    return _finished(unpad(chances, first_pass.stride), exact=True)


def _simplify(first_pass: FirstPass, many: int) -> Cells:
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
    """Sweep in rounds with a rising limit, so that a hard front cannot take the work of the easy ones."""
    sweeps = [_NOT_SWEPT] * len(fronts)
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


def _estimated(first_pass: FirstPass, fronts: list[Front], sweeps: list[Sweep]) -> Odds:
    """Counted fronts keep their proofs, and feel the mine count only through the estimate's bias."""
    counted = [front for front, swept in zip(fronts, sweeps, strict=True) if swept.tally]
    tallies = [swept.tally for swept in sweeps if swept.tally]
    if first_pass.total_mines not in _mine_range(first_pass, tallies):
        raise _wrong_mine_count(first_pass, tallies)
    _simplify(first_pass, 1)
    if first_pass.total_mines not in _mine_range(first_pass, []):
        raise _wrong_mine_count(first_pass, [])
    rough, bias = estimate(first_pass)
    chances = np.where(first_pass.unknown, rough, _chances_by_first_pass(first_pass, 0.0))
    for front, swept in zip(fronts, sweeps, strict=True):
        for box, chance in zip(front.boxes, swept.plain.chances([1]) if swept.plain else (), strict=False):
            if chance in (0, 1):
                chances[box] = chance
    _write(chances, counted, tallies, list(map(whole_weights, tallies, LogWays(tallies).chances(bias))))
    return _finished(unpad(chances, first_pass.stride), exact=False)


def _chances_by_first_pass(first_pass: FirstPass, of_unknown: float) -> Floats:
    chances = np.where(first_pass.covered, first_pass.mines, np.nan)
    chances[first_pass.unknown] = of_unknown
    return chances


def _write(chances: Floats, fronts: list[Front], tallies: list[FrontTally], weights: list[list[int]]) -> None:
    for front, tally, of_front in zip(fronts, tallies, weights, strict=True):
        for box, chance in zip(front.boxes, tally.chances(of_front), strict=True):
            for cell in box:
                chances[cell] = chance


def _finished(probabilities: Floats, exact: bool) -> Odds:
    probabilities = probabilities.copy()
    return Odds(probabilities, probabilities == 0.0, probabilities == 1.0, exact)


def _unknown_beside(first_pass: FirstPass, tallies: list[FrontTally]) -> int:
    return int(np.count_nonzero(first_pass.unknown)) - squares_in(tallies)


def _mine_range(first_pass: FirstPass, tallies: list[FrontTally]) -> range:
    fewest = first_pass.total_mines - first_pass.mines_left + sum(tally.fewest for tally in tallies)
    return range(fewest, fewest + span_of(tallies) + _unknown_beside(first_pass, tallies) + 1)


def _wrong_mine_count(first_pass: FirstPass, tallies: list[FrontTally]) -> ImpossibleMineCount:
    possible = _mine_range(first_pass, tallies)
    return ImpossibleMineCount(first_pass.total_mines, possible[0], possible[-1])
