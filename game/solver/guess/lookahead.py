"""Judge a guess by where it leads: for each number that it may show, how well the player then stands.

A *dead* square can show only one number, so opening it is no step forward.
"""

from collections.abc import Callable, Iterator
from heapq import merge
from itertools import islice
from operator import mul

from .what_if import ROUNDING, LayoutCount

Around = Callable[[int], set[int]]  # a cell's unknown neighbors

NEXT_SAFEST = (0.6, 0.25, 0.15)  # the weights of the safest squares that are not dead: one may not be enough
PROGRESS = 0.07  # the bonus for freeing `PLENTY` of safe squares
PLENTY = 6
BEST_STANDING = 1 + PROGRESS


def outlook(counted: LayoutCount, cell: int, safety: float, around: Around, to_beat: float) -> float | None:
    """The mean standing once `cell` has proved safe, or None if it is dead.

    Stops at zero as soon as it is clear that the mean cannot exceed `to_beat`.
    """
    near = tuple(around(cell))
    if not near:
        return None
    mean, unseen = 0.0, 1.0
    for number in range(len(near) + 1):
        if (after := counted.given([((cell,), 0), (near, number)])) is None:
            continue
        share = after.share_of(counted) / safety
        if share > 1 - ROUNDING:
            return None
        mean += share * _standing(after, cell, around)
        unseen -= share
        if mean + unseen * BEST_STANDING <= to_beat:
            return 0.0
        if unseen < ROUNDING:
            break
    return mean


def _standing(counted: LayoutCount, opened: int, around: Around) -> float:
    """About the chance to survive the next move, and a little more if it brings many safe squares."""
    safeties: list[float] = []
    for safety in islice(_useful_safeties(counted, opened, around), PLENTY):
        if safety < 1 and len(safeties) >= len(NEXT_SAFEST):
            break
        safeties.append(safety)
    bonus = 1 + PROGRESS * safeties.count(1.0) / PLENTY
    safeties += [safeties[-1] if safeties else 1.0] * len(NEXT_SAFEST)
    return bonus * sum(map(mul, NEXT_SAFEST, safeties))


def _useful_safeties(counted: LayoutCount, opened: int, around: Around) -> Iterator[float]:
    """The chance of being safe of each square that does not look dead, the safest first.

    A square looks dead if its neighbors in doubt are none, or are all that some clue has in doubt beside it.
    """
    boxes = sorted(counted.boxes())
    certain = {cell for chance, box in boxes if chance in (0, 1) for cell in box}
    of_clues = {frozenset(cells) - certain for front in counted.fronts for cells, _ in front.clues}

    def is_useful(cell: int) -> bool:
        near = frozenset(around(cell) - certain)
        return cell != opened and bool(near) and near not in of_clues and near | {cell} not in of_clues

    on_fronts = (chance for chance, box in boxes for cell in box if is_useful(cell))
    outside = [counted.weights.outside] * min(counted.outside, PLENTY)
    return (1 - chance for chance in merge(on_fronts, outside) if chance < 1)
