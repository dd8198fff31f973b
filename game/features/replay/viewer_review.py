"""What the viewer shows of a review. Its size hardly grows with the game, so taking it in costs no frame."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...coach.review import GUESSES, MISTAKES, Judged, review
from ...coach.time_split import Part, Stretch, TimeSplit, time_split
from ...core.progress import Report, unreported
from ...core.record import Record

MOST_NOTABLE = 2000  # far more than a seek bar can mark
LONGEST_STRETCHES = 100  # of each part
SLICES = 2048  # of the game's time: at least one for each pixel of a seek bar


class ViewerReview(NamedTuple):
    totals: list[str]
    notable: list[Judged]  # the mistakes and guesses, in order
    slowest: list[Judged]
    key_move: Judged | None
    split: TimeSplit
    spent: dict[Part, int]
    longest: dict[Part, list[Stretch]]
    profile: NDArray[np.float64]  # see `TimeSplit.profile`


def viewer_review(record: Record, report: Report = unreported) -> ViewerReview:
    found = review(record, report)
    split, key_move = time_split(record, found), found.key_move()
    notable = [move for move in found.moves if move.fatal or move.kind in MISTAKES | GUESSES]
    notable.sort(key=lambda move: (move is not key_move, not move.fatal, move.kind not in MISTAKES))
    return ViewerReview(
        found.totals(),
        sorted(notable[:MOST_NOTABLE]),
        found.slowest(),
        key_move,
        split,
        split.totals(),
        {part: split.longest(part, LONGEST_STRETCHES) for part in Part},
        split.profile(SLICES),
    )
