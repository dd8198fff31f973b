"""Where a race was won and lost. The time before a move is shared among the squares that it opened.

Two players seldom open a square with the same move, so times are compared by *patch*: a block of squares.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Square
from ...core.pace import NEVER, Pace, pace_of, share_at, time_at
from ...core.playback import Playback
from ...core.progress import Report, part_of
from ...core.record import Record
from ...core.times import seconds_text
from ...storage.database import Database
from ...ui.widgets.plot import Plot, round_steps
from .stored import rivals_record

SMALLEST_PATCH, MOST_PATCHES = 3, 8  # along a side
LARGEST = 3
LINE_POINTS, DOTS = 400, 50

Floats = NDArray[np.float64]


class Difference(NamedTuple):
    lost_ms: float  # below zero if it was gained
    square: Square  # where the player took longest in the patch
    began_ms: int  # when they turned to that square


class Comparison(NamedTuple):
    playback: Playback
    rival: Playback | None
    pace: Pace
    side: int  # of a patch
    lost_ms: Floats  # in each patch
    largest: list[Difference]
    plot: Plot


def compare(database: Database, race: Record, report: Report) -> Comparison:
    assert race.rival
    pace, record = pace_of(race, part_of(report, 0, 0.25)), rivals_record(database, race)
    end_ms = max(race.rival.time_ms, pace.times.item(-1), 1)
    moments = np.linspace(0, race.rival.time_ms, DOTS)
    if record:
        theirs = pace_of(record, part_of(report, 0.25, 0.5))
        their_costs, their_curve = _costs(theirs.steps, theirs.times), _curve(theirs, moments)
    else:  # the splits do not say where the rival was, so they are taken to have gone the same way
        their_costs = _costs(pace.steps, time_at(race.rival, pace.shares))
        their_curve = share_at(race.rival, moments)
    side = max(SMALLEST_PATCH, -(-max(race.rules.shape) // MOST_PATCHES))
    costs = _costs(pace.steps, pace.times)
    lost_ms = np.where(pace.steps == NEVER, 0, costs - their_costs)
    for axis, length in enumerate(race.rules.shape):
        lost_ms = np.add.reduceat(lost_ms, range(0, length, side), axis)
    playback = Playback(race, part_of(report, 0.5, 0.75))
    if record:  # whose pointer is watched to its finish
        playback.end_ms = max(race.time_ms, race.rival.time_ms)
    return Comparison(
        playback,
        Playback(record, part_of(report, 0.75, 1)) if record else None,
        pace,
        side,
        lost_ms,
        _largest(pace, costs, lost_ms, side),
        _plot(pace, np.array([moments / end_ms, their_curve]), end_ms),
    )


def _costs(steps: NDArray[np.int32], times: NDArray[np.number]) -> Floats:
    counts = np.bincount(steps[steps != NEVER], minlength=len(times))
    return np.where(steps == NEVER, 0, (np.diff(times, prepend=0) / counts.clip(min=1))[steps])


def _curve(pace: Pace, moments: Floats) -> Floats:
    return pace.shares[np.searchsorted(pace.times, moments, "right") - 1]


def _largest(pace: Pace, costs: Floats, lost_ms: Floats, side: int) -> list[Difference]:
    found = []
    for patch in np.argsort(-abs(lost_ms), axis=None, kind="stable")[:LARGEST].tolist():
        top, left = (side * each for each in divmod(patch, lost_ms.shape[1]))
        within = costs[top : top + side, left : left + side]
        down, across = divmod(int(within.argmax()), within.shape[1])
        square = top + down, left + across
        if abs(lost_ms.item(patch)) >= 1:
            began_ms = pace.times.item(max(pace.steps.item(square) - 1, 0))
            found.append(Difference(lost_ms.item(patch), square, began_ms))
    return found


def _plot(pace: Pace, dots: Floats, end_ms: int) -> Plot:
    moments = np.linspace(0, pace.times.item(-1), LINE_POINTS)
    step_s = next(step for step in round_steps() if end_ms <= 6000 * step)
    return Plot(
        dots,
        np.ones(DOTS),
        np.array([moments / end_ms, _curve(pace, moments)]),
        [
            (1000 * second / end_ms, seconds_text(second, ","))
            for second in range(0, end_ms // 1000 + 1, step_s)
        ],
        [(share, f"{share:.0%}") for share in (0, 0.5, 1)],
    )
