"""AVF, the replays of Minesweeper Arbiter. Filler of no stated length lies between its parts."""

import re

import numpy as np

from ...core.grid import Mask
from ...core.text import tr
from ...core.track import Pointer
from ..binary import CUT_IN_BOARD, CUT_IN_EVENTS, Cursor, Numbers, field, unknown_event, whole_rows
from ..boards.mbf import place_mines
from ..decoding import decode_name
from ..errors import BadFileError
from . import dates
from .events_to_record import ImportedEvents, check_presses, event_table

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_MARKS_ON = 17
_INFO_BLOCK = re.compile(rb"\[[0-3]\|")
_FIRST_EVENT = re.compile(rb".[\0\1]\x01", re.DOTALL)  # it lies in the clock's first second
_EVENT_LENGTH = 8
_CODES = {
    Pointer.MOVE: [1],
    Pointer.LEFT_DOWN: [3],
    Pointer.LEFT_UP: [5, 21],
    Pointer.RIGHT_DOWN: [9],
    Pointer.RIGHT_UP: [17, 145],
    Pointer.MIDDLE_DOWN: [33],
    Pointer.MIDDLE_UP: [65, 193],
    Pointer.SHIFT_LEFT_DOWN: [11],
}
_KIND_OF_CODE = np.select([np.isin(range(256), codes) for codes in _CODES.values()], list(_CODES))


def read(data: bytes) -> ImportedEvents:
    cursor = Cursor(data)
    layout = _read_layout(cursor)
    _seek(cursor, _INFO_BLOCK, tr("it is cut off or damaged: the game's details are missing"))
    marks = data[cursor.place - 2] == _MARKS_ON
    played_at = dates.from_arbiter(cursor.until(b"]"))
    _seek(cursor, _FIRST_EVENT, CUT_IN_EVENTS)
    events = _read_events(cursor)
    *before_banner, _ = data[cursor.place :].rsplit(b"\r", 2)
    player = decode_name(before_banner[-1]) if len(before_banner) == 2 else ""
    return ImportedEvents(layout, events, marks=marks, player=player, played_at=played_at)


def _read_layout(cursor: Cursor) -> Mask:
    level = cursor.take(6)[5]
    if level == _CUSTOM:
        columns, rows, mines = cursor.number(1) + 1, cursor.number(1) + 1, cursor.number(2)
    elif level in _LEVELS:
        rows, columns, mines = _LEVELS[level]
    else:
        raise BadFileError(tr("it is damaged or not an AVF file: {level} is not a level", level=level))
    cursor.if_cut = CUT_IN_BOARD
    return place_mines(rows, columns, cursor.table(mines, 2), first=1)


def _seek(cursor: Cursor, pattern: re.Pattern[bytes], if_cut: str) -> None:
    found = pattern.search(cursor.data, cursor.place)
    if not found:
        raise BadFileError(if_cut)
    cursor.place, cursor.if_cut = found.start(), if_cut


def _read_events(cursor: Cursor) -> Numbers:
    table = whole_rows(cursor.rest(), _EVENT_LENGTH)
    seconds = field(table, 6, 2)  # counted from 1, so that 0 can end the list
    if seconds.all():
        raise BadFileError(CUT_IN_EVENTS)
    count = int(seconds.argmin())
    table = cursor.table(count + 1, _EVENT_LENGTH)[:count]
    kinds = _KIND_OF_CODE[table[:, 0]]
    if not kinds.all():
        raise unknown_event(table[kinds.argmin(), 0])
    check_presses(np.count_nonzero(kinds != Pointer.MOVE.value))
    times = (seconds[:count] - 1) * 1000 + field(table, 4) * 10
    return event_table(times, kinds, field(table, 1, 3), field(table, 5, 7))
