"""A game's *pace*: when each square was first opened. Its *share* is how much is open of what the start left.

The player can see that share on the board, so unlike solved 3BV it tells nothing about a covered square.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .board import OPENING_EFFECTS, Outcome
from .errors import GameError
from .grid import Square, pad, unpad
from .position import Tile
from .progress import Report, reporting, unreported
from .record import NO_NAME, Origin, Record, Rival
from .text import tr
from .timeline import Timeline, start_square

SPLITS = 24
NEVER = -1


class Pace(NamedTuple):
    """A *step* is a move that opened new squares. Step 0 is the start."""

    outcome: Outcome
    start: Square | None
    times: NDArray[np.int64]  # of each step
    shares: NDArray[np.float64]  # after each step
    steps: NDArray[np.int32]  # the one that opened each square, or NEVER


def pace_of(record: Record, report: Report = unreported) -> Pace:
    """Up to the first ending."""
    timeline, times, counts = Timeline(record), list[int](), list[int]()
    steps = pad(np.zeros(record.rules.shape, np.int32))
    steps.fill(NEVER)
    for time_ms, move, _ in reporting(record.entries, len(record.entries), report):
        change = timeline.apply(move)
        if change.effect in OPENING_EFFECTS:
            opened = change.cells[(change.after < Tile.COVERED.value) & (steps[change.cells] == NEVER)]
            if opened.size:
                steps[opened] = len(times)
                times.append(time_ms)
                counts.append(opened.size)
        if timeline.board.over:
            break
    after_start = np.cumsum([0, *counts[1:]])
    left = record.rules.squares - record.rules.mines - sum(counts[:1])
    shares = after_start / left if left else np.ones(1)
    by_square = unpad(steps, record.rules.columns + 2)
    return Pace(timeline.board.outcome, start_square(record), np.array([0, *times[1:]]), shares, by_square)


def race_against(record: Record, report: Report = unreported) -> Record:
    """An unplayed game on the board of a won one, with that as its rival."""
    pace = pace_of(record, report)
    if pace.outcome is not Outcome.WON or record.layout is None:
        raise GameError(tr("only a won game makes a challenge"))
    if record.given > 1:
        raise GameError(tr("a game that began halfway through makes no challenge"))
    # A file states its own time, which may be rounded differently from that of its last move.
    time_ms = record.time_ms if record.origin is Origin.REPLAY else pace.times.item(-1)
    splits = pace.times[np.searchsorted(pace.shares, np.arange(1, SPLITS) / SPLITS)].clip(max=time_ms)
    race = Record.of_layout(record.layout, pace.start)
    race.rival = Rival(record.player or NO_NAME, (*splits.tolist(), time_ms))
    return race


def share_at(rival: Rival, time_ms: float | NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.interp(time_ms, (0, *rival.splits), np.linspace(0, 1, len(rival.splits) + 1)))


def time_at(rival: Rival, share: float | NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.interp(share, np.linspace(0, 1, len(rival.splits) + 1), (0, *rival.splits)))
