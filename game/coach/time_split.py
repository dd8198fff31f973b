"""Where a game's time went: its milliseconds, in parts that add up to it exactly.

A click's *gap* is the time since the click before. The *pace* is the median gap of the game's easy, useful
clicks close to the one before. Of each gap, one pace belongs to the click itself: steady play, unless the
click was wasted. Of the rest, a far click first gets the time that its trip takes at that pace. What is
still left is thought about the next move that opens something, and takes its part from that move's grade.
So every part but steady play is time that the same player, at the same pace, could have saved.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.entries import ACTION, COLUMN, POINTER_EVENTS, ROW, TIME
from ..core.grid import Mask, Square
from ..core.moves import Action
from ..core.record import Record
from ..solver.grades import Reasoning
from .review import Judged, MoveKind, Review

LONG_TRIP = 4  # squares, in a straight line, from one click to the next
PAUSE = 2  # paces; an easy click that takes no longer than this is normal variation, not a pause

_Integers = NDArray[np.int64]


class Part(StrEnum):
    STEADY = "steady"
    PAUSES = "pauses"  # before moves that single clues prove
    REASONING = "reasoning"  # before moves that need two clues or more
    GUESSES = "guesses"  # before moves that were not provably safe
    TRIPS = "trips"
    UNUSED_FLAGS = "unused_flags"  # marks that no chord made use of, and their removal
    EMPTY_CLICKS = "empty_clicks"  # clicks that changed nothing, undo and redo


PARTS = tuple(Part)
_CODE = {part: code for code, part in enumerate(PARTS)}
_START, _END, _PART, _ROW, _COLUMN, _ENTRY = range(6)
_NO_CLICKS = (Action.AID.value, Action.INTERRUPTED.value)


class Stretch(NamedTuple):
    start_ms: int
    end_ms: int
    part: Part
    square: Square | None  # that of the entry; None off the board
    entry: int | None  # the click, or the move that was thought about; None if no move followed

    @property
    def length_ms(self) -> int:
        return self.end_ms - self.start_ms


@dataclass(frozen=True, eq=False)
class TimeSplit:
    pace_ms: int
    table: NDArray[np.int32]  # a row for each stretch, so that a long game passes between processes at once

    def totals(self) -> dict[Part, int]:
        """Milliseconds, for every part."""
        sums = np.bincount(self.table[:, _PART], _lengths(self.table), len(PARTS))
        return dict(zip(PARTS, map(int, sums), strict=True))

    def stretches(self, part: Part | None = None) -> Iterator[Stretch]:
        """In order. None is empty, and those of all the parts cover the game from end to end."""
        return map(_stretch, self._of(part).tolist())

    def longest(self, part: Part, count: int) -> list[Stretch]:
        rows = self._of(part)
        return [_stretch(row) for row in rows[np.argsort(-_lengths(rows), kind="stable")[:count]].tolist()]

    def by_square(self, part: Part, shape: tuple[int, int]) -> NDArray[np.int32]:
        """The milliseconds of a part that each square took."""
        rows, spent = self._of(part), np.zeros(shape, np.int32)
        rows = rows[rows[:, _ROW] >= 0]
        np.add.at(spent, (rows[:, _ROW], rows[:, _COLUMN]), _lengths(rows))
        return spent

    def profile(self, slices: int) -> NDArray[np.float64]:
        """The milliseconds of each part (a row) in each of so many equal slices of the game."""
        ends, lengths = np.append(0, self.table[:, _END]), _lengths(self.table)
        edges = np.linspace(0, ends[-1], slices + 1)
        so_far = (
            np.append(0, np.cumsum(lengths * (self.table[:, _PART] == code))) for code in _CODE.values()
        )
        return np.diff([np.interp(edges, ends, spent) for spent in so_far])

    def _of(self, part: Part | None) -> NDArray[np.int32]:
        return self.table if part is None else self.table[self.table[:, _PART] == _CODE[part]]


def time_split(record: Record, found: Review) -> TimeSplit:
    """Split `record.time_ms`, given the record's review."""
    table = record.entries.table().astype(np.int64)
    entries = np.flatnonzero(~np.isin(table[:, ACTION], _NO_CLICKS))
    # The end of the game counts as one more click, with no square, to take the time after the last move.
    last = len(table)
    table = np.vstack([table, [record.time_ms, 0, -1, -1, 0]])
    entries = np.append(entries, last)
    ends = table[entries, TIME].clip(max=record.time_ms)
    gaps = np.diff(ends, prepend=0)

    own = np.full(last + 1, _CODE[Part.STEADY])
    own[list(found.unused_marks)] = _CODE[Part.UNUSED_FLAGS]
    own[list(found.empty_clicks)] = _CODE[Part.EMPTY_CLICKS]
    own = own[entries]
    moves = np.array([*(move.entry for move in found.moves), last])
    causes = np.array([*(_CODE[_cause(move)] for move in found.moves), _CODE[_part_for(found.easiest_left)]])
    following = np.searchsorted(moves, entries)
    subject, cause = moves[following], causes[following]

    far, trip_paces = _trips(table[entries])
    easy = cause == _CODE[Part.PAUSES]
    pace = _pace(gaps[:-1], (easy & ~far & (own == _CODE[Part.STEADY]))[:-1])
    spare = (gaps - pace).clip(min=0)
    trip = np.minimum(spare, np.rint(trip_paces * pace).astype(np.int64)) * far
    thought = spare - trip
    thought[easy & (thought <= (PAUSE - 1) * pace)] = 0

    starts = ends - gaps
    pieces = [
        (starts, starts + thought, cause, subject),
        (starts + thought, starts + thought + trip, np.full_like(own, _CODE[Part.TRIPS]), entries),
        (starts + thought + trip, ends, own, entries),
    ]
    start, end, part, entry = np.array(pieces).transpose(1, 2, 0).reshape(4, -1)
    rows = np.column_stack([start, end, part, table[entry, ROW], table[entry, COLUMN], entry])
    rows[entry == last, _ENTRY] = -1
    return TimeSplit(pace, rows[end > start].astype(np.int32))


def _cause(move: Judged) -> Part:
    if move.kind is MoveKind.UNKNOWN:
        return Part.REASONING
    return _part_for(move.reasoning)


def _part_for(reasoning: Reasoning | None) -> Part:
    if reasoning is None:
        return Part.GUESSES
    return Part.PAUSES if reasoning is Reasoning.SINGLE else Part.REASONING


def _trips(clicks: _Integers) -> tuple[Mask, NDArray[np.float64]]:
    """Which clicks are far from the last one on the board, and the extra paces that getting there takes.

    A hand's time grows with the logarithm of the distance (Fitts's law). The keyboard's cursor takes a key
    for each square, and a pace is two keys: one to move and one to act.
    """
    placed = np.flatnonzero(clicks[:, ROW] >= 0)
    down, across = np.zeros((2, len(clicks)))
    down[placed[1:]], across[placed[1:]] = np.abs(np.diff(clicks[placed][:, [ROW, COLUMN]], axis=0)).T
    distance = np.hypot(down, across)
    by_keys = np.diff(clicks[:, POINTER_EVENTS], prepend=0) == 0
    return distance >= LONG_TRIP, np.where(by_keys, (down + across - 1) / 2, np.log2(1 + distance) - 1)


def _pace(gaps: _Integers, typical: Mask) -> int:
    for chosen in (gaps[typical & (gaps > 0)], gaps[gaps > 0]):
        if chosen.size:
            return int(np.sort(chosen)[(chosen.size - 1) // 2])
    return 0


def _lengths(rows: NDArray[np.int32]) -> NDArray[np.int32]:
    return rows[:, _END] - rows[:, _START]


def _stretch(numbers: list[int]) -> Stretch:
    start, end, part, row, column, entry = numbers
    return Stretch(start, end, PARTS[part], None if row < 0 else (row, column), None if entry < 0 else entry)
