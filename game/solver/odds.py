"""Each covered square's chance of a mine, over all the layouts that fit what the player sees.

`survey` proves the easy squares, `fronts` splits the rest into independent parts, `sweep` counts each
part's layouts, and `weights` joins the counts. What the work budget cannot count is left to `estimate`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..core.grid import Cells, Mask, label_groups, unpad
from ..core.position import Position
from .estimate import estimate
from .fronts import Front, split
from .survey import ImpossiblePosition, Survey, block_sums
from .sweep import Floats, Sweep, Tally, sweep
from .weights import Weights, box_chances, tilted, weigh

__all__ = ["DEFAULT_BUDGET", "Census", "ImpossiblePosition", "Odds", "odds"]

DEFAULT_BUDGET = 2_000_000  # a unit of work is one state of a sweep, about a microsecond
FIRST_LIMIT = 4_000  # the work that every front may use before any front gets more
CLUE_WORK = 12
PRODUCTS_PER_WORK = 2_000
MANY_CLUES = 200  # from here on the two-clue rule saves more time than it takes
TWO_CLUE_ROUNDS = 4


class Census(NamedTuple):
    """The count behind exact odds, which the guesser builds on."""

    survey: Survey
    fronts: list[Front]
    tallies: list[Tally]
    outside: int
    weights: Weights
    work: int


@dataclass(frozen=True, eq=False)
class Odds:
    probabilities: Floats  # NaN where open; 0.0 or 1.0 only where proven
    safe: Mask
    mines: Mask
    exact: bool  # if not, the probabilities are estimates and the masks may lack some certain squares
    census: Census | None = None


def odds(position: Position, budget: int = DEFAULT_BUDGET) -> Odds:
    """Flags count as covered squares. Raises `ImpossiblePosition` if it finds that no layout fits."""
    survey = Survey(position)
    clues = _simplify(survey)
    chosen = _affordable(survey, clues, budget // CLUE_WORK)
    fronts = split(survey.clues(chosen))
    sweeps, work = _sweep_all(survey, fronts, budget)
    tallies = [each.tally for each in sweeps if each.tally]
    span = sum([len(tally.ways) - 1 for tally in tallies])
    if len(chosen) < len(clues) or len(tallies) < len(fronts) or span**2 > budget * PRODUCTS_PER_WORK:
        return _estimated(survey, fronts, sweeps)

    squares = int(np.count_nonzero(survey.unknown))
    outside = squares - sum([sum(front.shape[2]) for front in fronts])
    weights = weigh(tallies, outside, survey.mines_left, squares)
    if weights is None:
        raise _wrong_mine_count(survey, tallies, outside)
    chances = survey.unknown * weights.outside
    _write(chances, fronts, list(map(box_chances, tallies, weights.fronts)))
    return _finished(survey, chances, Census(survey, fronts, tallies, outside, weights, work))


def _simplify(survey: Survey) -> Cells:
    """Prove what the cheap rules can, and return the clues that remain."""
    survey.apply_one_clue_rule()
    clues = survey.clue_cells()
    for _ in range(TWO_CLUE_ROUNDS):
        if len(clues) < MANY_CLUES or not survey.apply_two_clue_rule():
            break
        survey.apply_one_clue_rule()
        clues = survey.clue_cells()
    return clues


def _affordable(survey: Survey, clues: Cells, most: int) -> Cells:
    """At most `most` of the clues, in whole fronts: those of the smallest patches of the board."""
    if len(clues) <= most:
        return clues
    patches = np.zeros(survey.unknown.size, np.uint8)
    patches[clues] = 1
    patches |= survey.unknown & (block_sums(patches, survey.stride) > 0)
    labels = label_groups(patches.view(np.bool_).reshape(-1, survey.stride))[0].ravel()[clues]
    sizes = np.bincount(labels)
    smallest_first = sizes.argsort(kind="stable")
    return clues[np.isin(labels, smallest_first[sizes[smallest_first].cumsum() <= most])]


def _sweep_all(survey: Survey, fronts: list[Front], budget: int) -> tuple[list[Sweep], int]:
    """Sweep in rounds with a rising limit, so that a hard front cannot take the work of the easy ones."""
    sweeps = [Sweep(0)] * len(fronts)
    waiting = [index for index, front in enumerate(fronts) if front.boxes]
    work, limit = 0, FIRST_LIMIT
    while waiting and limit < 8 * budget:
        waiting.sort(key=lambda index: len(fronts[index].boxes))
        for index in waiting:
            if work >= budget:
                break
            sweeps[index] = swept = sweep(fronts[index].shape, min(limit, budget - work))
            work += swept.work
            if swept.tally and not swept.tally.ways.size:
                survey.reject(fronts[index].boxes[0][0])
        waiting = [index for index in waiting if not sweeps[index].tally]
        limit *= 8
    return sweeps, work


def _estimated(survey: Survey, fronts: list[Front], sweeps: list[Sweep]) -> Odds:
    """Counted fronts keep their proofs, and feel the mine count only through the estimate's tilt."""
    counted = [front for front, swept in zip(fronts, sweeps, strict=True) if swept.tally]
    tallies = [swept.tally for swept in sweeps if swept.tally]
    elsewhere = int(np.count_nonzero(survey.unknown)) - sum(sum(front.shape[2]) for front in counted)
    if survey.total_mines not in _mine_range(survey, tallies, elsewhere):
        raise _wrong_mine_count(survey, tallies, elsewhere)
    rough, tilt = estimate(survey)
    chances = rough.astype(np.float64)
    for front, swept in zip(fronts, sweeps, strict=True):
        for box, chance in zip(front.boxes, swept.plain or (), strict=False):
            if chance in (0, 1):
                chances[box] = chance
    weights, _ = tilted([tally.ways for tally in tallies], tilt)
    _write(chances, counted, list(map(box_chances, tallies, weights)))
    return _finished(survey, chances, None)


def _write(chances: Floats, fronts: list[Front], by_box: list[list[float]]) -> None:
    cells = chances.data  # far quicker than the array for one item at a time
    for front, of_front in zip(fronts, by_box, strict=True):
        for box, chance in zip(front.boxes, of_front, strict=True):
            for cell in box:
                cells[cell] = chance  # type: ignore[call-overload]


def _finished(survey: Survey, chances: Floats, census: Census | None) -> Odds:
    chances += survey.mines
    probabilities = unpad(np.where(survey.covered, chances, np.nan), survey.stride).copy()
    return Odds(probabilities, probabilities == 0, probabilities == 1, census is not None, census)


def _mine_range(survey: Survey, tallies: list[Tally], elsewhere: int) -> range:
    fewest = survey.total_mines - survey.mines_left + sum(tally.fewest for tally in tallies)
    return range(fewest, fewest + sum(len(tally.ways) - 1 for tally in tallies) + elsewhere + 1)


def _wrong_mine_count(survey: Survey, tallies: list[Tally], elsewhere: int) -> ImpossiblePosition:
    possible = _mine_range(survey, tallies, elsewhere)
    reason = "the numbers rule it out"
    if survey.total_mines < possible[0]:
        reason = f"the numbers need at least {possible[0]}"
    elif survey.total_mines > possible[-1]:
        reason = f"there is room for at most {possible[-1]}"
    return ImpossiblePosition(f"no layout fits a mine count of {survey.total_mines}: {reason}")
