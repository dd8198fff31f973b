"""How far the pointer travelled over the board, in sixteenths of a square."""

import numpy as np

from .record import Record
from .timeline import first_opening
from .track import Pointer


def path_length(record: Record, pointer_events: int | None = None) -> float:
    """From the player's first opening to the end of the track, or of its first `pointer_events`.

    A trip off the board counts as the straight line from where it left to where it came back.
    """
    first = first_opening(record, skip=record.given)
    if first is None:
        return 0.0
    _, kinds, x, y = record.track.table()[max(first.pointer_events - 1, 0) : pointer_events].T
    size, rules = record.track.resolution, record.rules
    counted = (x >= 0) & (y >= 0) & (x // size < rules.columns) & (y // size < rules.rows)
    counted &= (kinds != Pointer.SWITCH_MARKS.value) & (kinds != Pointer.CANCEL.value)  # they have no place
    return float(np.hypot(np.diff(x[counted]), np.diff(y[counted])).sum()) * 16 / size
