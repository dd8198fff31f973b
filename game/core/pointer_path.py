"""How far the pointer traveled over the board, in sixteenths of a square."""

import numpy as np
from numpy.typing import NDArray

from .record import Record
from .timeline import first_opening
from .track import Pointer


def path_length(record: Record, pointer_events: int | None = None) -> float:
    """From the player's first opening to the end of the track, or of its first `pointer_events`.

    A trip off the board counts as the straight line from where it left to where it came back.
    """
    return float(_steps(record, pointer_events)[1].sum()) * 16 / record.track.resolution


def path_lengths(record: Record) -> NDArray[np.float64]:
    """`path_length` for every number of pointer events, from none to all."""
    events, steps = _steps(record, None)
    lengths = np.zeros(len(record.track) + 1)
    lengths[events + 1] = steps * (16 / record.track.resolution)
    return lengths.cumsum()


def _steps(record: Record, pointer_events: int | None) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The events that add to the path, and the distance to each from the one before."""
    first = first_opening(record, skip=record.given)
    start = len(record.track) if first is None else max(first.pointer_events - 1, 0)
    _, kinds, x, y = record.track.table()[start:pointer_events].T
    size, rules = record.track.resolution, record.rules
    counted = (x >= 0) & (y >= 0) & (x // size < rules.columns) & (y // size < rules.rows)
    counted &= (kinds != Pointer.SWITCH_MARKS.value) & (kinds != Pointer.CANCEL.value)  # they have no place
    return start + np.flatnonzero(counted)[1:], np.hypot(np.diff(x[counted]), np.diff(y[counted]))
