"""How far the pointer traveled over the board, in sixteenths of a square."""

import numpy as np
from numpy.typing import NDArray

from .record import Record
from .timeline import first_opening
from .track import Pointer


def path_lengths(record: Record) -> NDArray[np.float64]:
    """From the player's first opening, for every number of pointer events from none to all.

    A trip off the board counts as the straight line from where it left to where it came back.
    """
    first = first_opening(record, skip=record.given)
    start = len(record.track) if first is None else max(first.pointer_events - 1, 0)
    _, kinds, x, y = record.track.table(start).T
    size, rules = record.track.resolution, record.rules
    counted = (x >= 0) & (y >= 0) & (x // size < rules.columns) & (y // size < rules.rows)
    counted &= (kinds != Pointer.SWITCH_MARKS.value) & (kinds != Pointer.CANCEL.value)  # they have no place
    steps = np.zeros(len(record.track) + 1)
    steps[start + 1 + np.flatnonzero(counted)[1:]] = np.hypot(np.diff(x[counted]), np.diff(y[counted]))
    steps *= 16 / size
    return steps.cumsum()
