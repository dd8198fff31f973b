"""The viewer's work for the worker. A review is cut to a size that hardly grows with the game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...coach.review import GUESSES, MISTAKES, Judged, review
from ...coach.time_split import Part, Stretch, TimeSplit, time_split
from ...core.errors import GameError
from ...core.playback import Playback
from ...core.progress import Report, part_of, unreported
from ...core.record import Record
from ...core.session import Session
from ...core.text import tr
from ...storage.database import Database
from ...storage.one_game.games import load_game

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


NOT_BEGUN = tr("That game has not begun, so there is nothing to watch.")


def stored_playback(database: Database, game_id: int, report: Report) -> Playback:
    record = load_game(database, game_id).record
    if record.layout is None:
        raise GameError(NOT_BEGUN)
    return Playback(record, report)


def branched(playback: Playback, report: Report) -> Session:
    return Session(playback.branch(part_of(report, 0, 0.5)), part_of(report, 0.5, 1))
