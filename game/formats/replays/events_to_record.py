"""What every replay format holds, and how that becomes a record.

A replay file is a layout and timed pointer events, with no moves: those come from playing the events through
the same gestures as a live game. *Events* are a table with a row of `(time_ms, kind, x, y)` each.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...core.board import Effect, Outcome
from ...core.entries import NOWHERE
from ...core.gestures import Gestures
from ...core.grid import Mask
from ...core.moves import Action
from ...core.position import Tiles
from ...core.printable import printable
from ...core.progress import Report, reporting, unreported
from ...core.record import Entries, Origin, Record
from ...core.rules import Grade, Rules
from ...core.tally import Tally
from ...core.text import tr
from ...core.track import Pointer, Track
from ..binary import Numbers, holds_at_least
from ..errors import BadFileError, OverLimitError
from .quick_play import QuickPlay

TIME, KIND, X, Y = range(4)
USUAL_RESOLUTION = 16
MOST_BUTTON_EVENTS = 1_000_000  # more than a day of fast play; it bounds the work that a file can ask for
_LARGEST = 2**31 - 1  # of the numbers in a track
_ROWS_AT_ONCE = 4096
_LONGEST_NAME = 200


class Mode(Enum):
    """How a game was dealt and played. The values are those of EVF and RMV."""

    STANDARD = 0
    AIDED = 1  # "UPK": the board was seen before. It is the one mark of an unfair game that all readers take
    OPENING = 4  # the first click always finds an opening
    NO_GUESS = 5


_FRESH_DEALS = {0: Mode.STANDARD, 3: Mode.STANDARD, 4: Mode.OPENING, 5: Mode.NO_GUESS}
_LAST_WITH_USUAL_RULES = 10


def numbered_mode(number: int) -> Mode:
    """Cheating, and the variants that move mines out of the player's way, count as aids."""
    if number > _LAST_WITH_USUAL_RULES:
        raise BadFileError(tr("it was played in mode {number}, which has other rules", number=number))
    return _FRESH_DEALS.get(number, Mode.AIDED)


@dataclass(eq=False)
class ImportedEvents:
    layout: Mask
    events: Numbers
    resolution: int = USUAL_RESOLUTION  # pixels in one square
    marks: bool = False
    player: str = ""
    mode: Mode = Mode.STANDARD
    one_click_chord: bool = False
    clock_waits: bool = False  # the clock starts when the first square opens, and not at time 0
    played_at: datetime | None = None


class PlayedThrough(NamedTuple):
    """A record, and what was learned in finding its moves, which spares playing it a second time."""

    record: Record
    outcome: Outcome
    tiles: Tiles  # at the end, but with no mines shown
    tally: Tally


def event_table(times: ArrayLike, kinds: ArrayLike, x: ArrayLike, y: ArrayLike) -> Numbers:
    """In 32 bits, as a track has it. A position too far off the board for that stays off the board."""
    columns = np.broadcast_arrays(times, kinds, x, y)
    if columns[TIME].max(initial=0) > _LARGEST:
        raise OverLimitError(tr("it is damaged: its events run on for more than 24 days"))
    events = np.empty((len(columns[TIME]), 4), np.int32)
    for place, column in enumerate(columns):
        events[:, place] = column.clip(-_LARGEST, _LARGEST) if column.itemsize > 4 else column
    return events


def check_presses(count: int | np.integer) -> None:
    """Each reader calls this as soon as it can count, so that the rest of its work is spared."""
    if count > MOST_BUTTON_EVENTS:
        cause = tr("it holds more than {most_button_events:,} presses and releases")
        raise OverLimitError(cause.fill(most_button_events=MOST_BUTTON_EVENTS))


def check_press_records(codes: range, data: bytes, place: int, lengths: list[int]) -> None:
    """The same for records of several lengths, before they are found one by one."""
    if holds_at_least(MOST_BUTTON_EVENTS + 1, codes, data, place, lengths):
        check_presses(MOST_BUTTON_EVENTS + 1)


def rows_of(table: Numbers) -> Iterator[list[int]]:
    """A table's rows as plain numbers, made a few at a time, since they take ten times the memory."""
    for start in range(0, len(table), _ROWS_AT_ONCE):
        yield from table[start : start + _ROWS_AT_ONCE].tolist()


def on_board(events: Numbers, shape: tuple[int, ...], resolution: int) -> Mask:
    x, y = events[:, X], events[:, Y]
    return (x >= 0) & (y >= 0) & (x < shape[1] * resolution) & (y < shape[0] * resolution)


def to_record(replay: ImportedEvents, report: Report = unreported) -> Record:
    """The record of the game that the events make. It takes over their table, up to a win or a loss."""
    return _play(replay, _rules(replay), None, report)[0]


def to_played(replay: ImportedEvents) -> PlayedThrough:
    tally = Tally(rules := _rules(replay))
    record, play = _play(replay, rules, tally, unreported)
    return PlayedThrough(record, play.outcome, play.tiles, tally)


def _rules(replay: ImportedEvents) -> Rules:
    if replay.resolution == 0:
        raise BadFileError(tr("it is damaged: its squares are 0 pixels wide"))
    rows, columns = replay.layout.shape
    return Rules(
        rows,
        columns,
        int(np.count_nonzero(replay.layout)),
        opening=replay.mode is Mode.OPENING,
        flag_limit=False,
        grade=Grade.STANDARD if replay.mode is Mode.NO_GUESS else None,  # no format names a grade
    )


def _play(
    replay: ImportedEvents, rules: Rules, tally: Tally | None, report: Report
) -> tuple[Record, QuickPlay]:
    events = _tidied(replay.events)
    play = QuickPlay(replay.layout, Gestures(replay.marks, one_click_chord=replay.one_click_chord))
    entries, started_ms = _find_moves(events, replay, play, tally, report)
    if play.over:
        events = events[: entries[-1].pointer_events]
    times = events[:, TIME]
    if replay.clock_waits:
        times[:] = np.maximum(times - started_ms, 0)
        moves = entries.table().copy()
        moves[:, TIME] = np.maximum(moves[:, TIME] - started_ms, 0)
        entries = Entries(moves)
    record = Record(
        rules,
        Origin.REPLAY,
        replay.layout,
        entries,
        track=Track(events, replay.resolution),
        time_ms=times.item(-1) if times.size else 0,
        player=printable(replay.player[:_LONGEST_NAME]).strip(),
        played_at=replay.played_at,
    )
    return record, play


def _tidied(events: Numbers) -> Numbers:
    """In place, for a track: time starts at 0 and never steps back, and no position is a dummy."""
    events[:, TIME] = np.maximum.accumulate(events[:, TIME].clip(0))
    if (dummies := events[:, KIND] == Pointer.SWITCH_MARKS.value).any():
        last_real = np.maximum.accumulate(np.where(dummies, 0, np.arange(len(events))))
        events[:, X:] = events[last_real, X:]
    return events


def _find_moves(
    events: Numbers, replay: ImportedEvents, play: QuickPlay, tally: Tally | None, report: Report
) -> tuple[Entries, int]:
    """The moves, and the time of the first to open a square (or a time after all).

    Movement changes nothing in the gestures but the square they point at, so only the rest is fed to them.
    """
    indices = np.flatnonzero(events[:, KIND] != Pointer.MOVE.value)
    check_presses(indices.size)
    buttons = np.column_stack([events[indices], indices.astype(np.int32) + 1])
    buttons[:, [X, Y]] //= replay.resolution
    moves = array("i")  # the rows of `Entries.table`, end to end
    started_ms, layout = _LARGEST, replay.layout
    if replay.mode is Mode.AIDED:
        moves.fromlist([0, Action.AID, *NOWHERE, 0])
        if tally:
            tally.count(Action.AID, None, Effect.NOTHING, False, layout)
    rows, columns = layout.shape
    for time_ms, kind, column, row, count in reporting(rows_of(buttons), len(buttons), report):
        square = (row, column) if 0 <= row < rows and 0 <= column < columns else None
        if (action := play.feed(kind, square)) is not None:
            moves.fromlist([time_ms, action, *(square or NOWHERE), count])
            if tally:
                tally.count(action, square, play.effect, play.opened_safe, layout)
            if started_ms == _LARGEST and (play.opened_safe or play.over):
                started_ms = time_ms
            if play.over:
                break
    return Entries(np.array(moves, np.int32).reshape(-1, 5)), started_ms
