"""Each covered square's chance of a mine, over all the layouts that fit what the player sees.

`first_pass` proves the easy squares, `fronts` splits the rest into independent parts, `sweep` counts each
part's layouts, and `weights` joins the counts. What the work budget cannot count is left to `estimate`.
On a small board, `small_board` does the first two steps.
"""

from dataclasses import dataclass
from math import nan
from typing import cast

import numpy as np

from ...core.grid import Mask, unpad
from ...core.position import Position, Tiles
from .counting import (
    DEFAULT_BUDGET,
    FIRST_LIMIT,
    count_fronts,
    join,
    mine_range,
    simplify,
    unknown_beside,
    wrong_mine_count,
)
from .estimate import estimate
from .first_pass import FirstPass
from .float_weights import Floats, LogWays, whole_weights
from .fronts import Front
from .small_board import take_apart
from .sweep import FrontTally, Sweep, sweep_shape
from .weights import weigh

SMALL_BOARD_BUDGET = 10_000  # beyond this, `counting` does better


@dataclass(frozen=True, eq=False)
class Odds:
    probabilities: Floats  # NaN where open; 0.0 or 1.0 only where proven
    safe: Mask
    mines: Mask
    exact: bool  # if not, the probabilities are estimates and the masks may lack some certain squares


def odds(position: Position, budget: int = DEFAULT_BUDGET) -> Odds:
    """Flags count as covered squares. Raises `ImpossiblePosition` if it finds that no layout fits."""
    if budget >= SMALL_BOARD_BUDGET and (found := _of_small_board(position)):
        return found
    first_pass, fronts, sweeps, tallies = count_fronts(position, budget)
    if tallies is None:
        return _estimated(first_pass, fronts, sweeps)
    joined = join(tallies, unknown_beside(first_pass, tallies), first_pass.mines_left)
    if joined is None:
        raise wrong_mine_count(first_pass, tallies)
    chances = _chances_by_first_pass(first_pass, joined[1])
    _write(chances, [front.boxes for front in fronts], tallies, joined[0])
    return _finished(unpad(chances, first_pass.stride), exact=True)


def proven_by_numbers(tiles: Tiles, trusted: Mask) -> Odds:
    """What the numbers on the `trusted` squares prove, whatever the count. All other chances are NaN."""
    first_pass, fronts, sweeps, tallies = count_fronts(Position(tiles, 0), DEFAULT_BUDGET, trusted)
    chances = _chances_by_first_pass(first_pass, nan)
    _write_proven(chances, fronts, [swept.tally or swept.plain for swept in sweeps])
    return _finished(unpad(chances, first_pass.stride), exact=tallies is not None)


def _of_small_board(position: Position) -> Odds | None:
    """The same odds sooner, for nearly all of real play. None for a hard or impossible position."""
    if (board := take_apart(position)) is None:
        return None
    tallies, outside, work = [], board.unknown, 0
    for shape, _ in board.fronts:
        swept = sweep_shape(shape, FIRST_LIMIT)
        work += swept.work
        if swept.tally is None or not swept.tally.ways or work > SMALL_BOARD_BUDGET:
            return None
        tallies.append(swept.tally)
        outside -= sum(swept.tally.sizes)
    if (joined := weigh(tallies, outside, board.mines_left)) is None:
        return None
    chances = np.array((nan, 0.0, joined.outside, 1.0, nan)).take(
        np.frombuffer(board.states, np.uint8), mode="clip"
    )
    _write(chances, [boxes for _, boxes in board.fronts], tallies, joined.fronts)
    return _finished(unpad(chances, position.tiles.shape[1] + 2), exact=True)


def _estimated(first_pass: FirstPass, fronts: list[Front], sweeps: list[Sweep]) -> Odds:
    """Counted fronts keep their proofs, and depend on the mine count only through the estimate's bias."""
    counted = [front.boxes for front, swept in zip(fronts, sweeps, strict=True) if swept.tally]
    tallies = [swept.tally for swept in sweeps if swept.tally]
    if first_pass.total_mines not in mine_range(first_pass, tallies):
        raise wrong_mine_count(first_pass, tallies)
    simplify(first_pass, 1)
    if first_pass.total_mines not in mine_range(first_pass, []):
        raise wrong_mine_count(first_pass, [])
    rough, bias = estimate(first_pass)
    chances = np.where(first_pass.unknown, rough, _chances_by_first_pass(first_pass, 0.0))
    _write_proven(chances, fronts, [swept.plain for swept in sweeps])
    _write(chances, counted, tallies, list(map(whole_weights, tallies, LogWays(tallies).chances(bias))))
    return _finished(unpad(chances, first_pass.stride), exact=False)


def _chances_by_first_pass(first_pass: FirstPass, of_unknown: float) -> Floats:
    chances = np.where(first_pass.covered, first_pass.mines, np.nan)
    chances[first_pass.unknown] = of_unknown
    return chances


def _write(
    chances: Floats, boxes: list[list[list[int]]], tallies: list[FrontTally], weights: list[list[int]]
) -> None:
    cells = cast("memoryview[float]", chances.data)  # far quicker than the array, for one cell at a time
    for front, tally in enumerate(tallies):
        for box, chance in enumerate(tally.chances(weights[front])):
            for cell in boxes[front][box]:
                cells[cell] = chance


def _write_proven(chances: Floats, fronts: list[Front], tallies: list[FrontTally | None]) -> None:
    """The squares on which all the layouts of their front agree."""
    for front, tally in zip(fronts, tallies, strict=True):
        for box, chance in zip(
            front.boxes, tally.chances([1] * len(tally.ways)) if tally else (), strict=False
        ):
            if chance in (0, 1):
                chances[box] = chance


def _finished(probabilities: Floats, exact: bool) -> Odds:
    probabilities = probabilities.copy()
    return Odds(probabilities, probabilities == 0.0, probabilities == 1.0, exact)
