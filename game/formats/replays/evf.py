"""EVF, the open replay format of Metasweeper. Versions 0 to 4 are read; 3 is written: more programs read it.

Its mouse codes 1 to 9 are the same numbers as `Pointer`. EVFS is a *set* of EVF files, one after another.
"""

import struct
from array import array
from collections.abc import Iterator
from datetime import datetime

import numpy as np

from ... import VERSION
from ...core.board import Outcome
from ...core.grid import Mask
from ...core.measures import Terrain
from ...core.progress import Report, unreported
from ...core.record import Record
from ...core.text import tr
from ...core.track import Pointer
from ..binary import (
    CUT_IN_BOARD,
    CUT_IN_CHECKSUM,
    CUT_IN_EVENTS,
    Bytes,
    Cursor,
    Numbers,
    field,
    gather,
    unknown_event,
    walk,
)
from ..boards.mbf import check_mine_count, check_not_empty, check_sides
from ..decoding import decode_name
from ..errors import BadFileError, CannotExportError
from . import dates
from .events_to_record import (
    KIND,
    TIME,
    USUAL_RESOLUTION,
    ImportedEvents,
    Mode,
    X,
    check_press_records,
    check_presses,
    event_table,
    numbered_mode,
    on_board,
)
from .record_to_events import PROGRAM, Dialect, to_events

_GAME = struct.Struct(">BBHBHH")  # rows, columns, mines, size, mode, 3BV
_WON, _FAIR, _NO_FLAGS, _CONVERTED = 0x80, 0x20, 0x10, 0x08
_LAST_MOUSE_CODE = 12
_PRESS_CODES = range(2, _LAST_MOUSE_CODE + 1)
_TOGGLES = {10: Pointer.LEFT_DOWN, 11: Pointer.RIGHT_DOWN, 12: Pointer.MIDDLE_DOWN}
_RELEASES = {
    Pointer.LEFT_DOWN: Pointer.LEFT_UP,
    Pointer.RIGHT_DOWN: Pointer.RIGHT_UP,
    Pointer.MIDDLE_DOWN: Pointer.MIDDLE_UP,
}
_CHECKSUM, _END = 0, 255  # either ends the events of version 3
_WAIT, _TEXT_MEASURE = 255, 201  # records of version 4
_KNOWN_LENGTHS = (
    dict.fromkeys(range(1, _LAST_MOUSE_CODE + 1), 6)
    | dict.fromkeys((81, 82, 83, 99), 2)  # the game's state
    | dict.fromkeys(range(100, 122), 4)  # a square's look
    | {200: 12, _WAIT: 3}  # 200 is a numeric measure
)
_LENGTHS = [_KNOWN_LENGTHS.get(code, 0) for code in range(256)]
_LONGEST_MS = 2**24 - 1
_DIALECT = Dialect(question_marks=False, shift=False, early_flags=True, early_clicks_on_flags=False)


def read(data: bytes) -> ImportedEvents:
    cursor = Cursor(data)
    if (version := cursor.number(1)) > 4:
        raise BadFileError(tr("EVF version {version} is not supported, only 0 to 4", version=version))
    summary = cursor.take(2 if version >= 3 else 1)[0]  # and the settings, which came with version 3
    rows, columns, mines, resolution, number, _ = _GAME.unpack(cursor.take(_GAME.size))
    mode = numbered_mode(number)
    player, played_at = (
        _read_details_3(cursor, version)
        if version <= 3
        else _read_details_4(cursor, bool(summary & _CONVERTED))
    )
    layout = _read_bitmap(cursor, rows, columns, mines)
    cursor.if_cut = CUT_IN_EVENTS
    events, checksum = _read_events_3(cursor) if version <= 3 else _read_events_4(cursor)
    # A program that signs its files vouches for every fair game. Others, such as this one, never do.
    if checksum and not summary & _FAIR:
        mode = Mode.AIDED
    _resolve_toggles(events[:, KIND])
    return ImportedEvents(
        layout,
        events,
        resolution,
        player=decode_name(player),
        mode=mode,
        clock_waits=True,
        played_at=played_at,
    )


def games_of_set(data: bytes) -> Iterator[bytes]:
    """Each game's bytes. Those before any damage are given before it is reported."""
    cursor = Cursor(data)
    if version := cursor.number(1):
        raise BadFileError(tr("EVFS version {version} is not supported, only 0", version=version))
    checksum_length, count = cursor.number(2), 0
    while cursor.place < len(data):
        count += 1
        cursor.if_cut = tr("it is cut off or damaged: it ends inside game {number}", number=count)
        cursor.until()  # its file name
        yield cursor.counted(4)
        cursor.take(checksum_length)
    if not count:
        raise BadFileError(tr("it is a set with no games in it"))


def _read_details_3(cursor: Cursor, version: int) -> tuple[bytes, datetime | None]:
    """The player and the start. The last text, the device, came with version 2."""
    cursor.take(3)  # the time that it claims
    _program, player, _, _, start, *_ = [cursor.until() for _ in range(8 if version >= 2 else 7)]
    return player, dates.from_text(start)


def _read_details_4(cursor: Cursor, converted: bool) -> tuple[bytes, datetime | None]:
    cursor.take(4 + 2)  # the time that it claims, and the country
    start_us, _end_us = cursor.number(8), cursor.number(8)
    *_, player, _competition, _tag = [cursor.until() for _ in range(6 if converted else 4)]
    cursor.counted(2)  # the device
    return player, dates.from_unix_time(start_us // 10**6)


def _read_bitmap(cursor: Cursor, rows: int, columns: int, mines: int) -> Mask:
    check_not_empty(rows, columns)
    cursor.if_cut = CUT_IN_BOARD
    bits = np.unpackbits(cursor.table(1, (rows * columns + 7) // 8), count=rows * columns)
    layout = bits.astype(np.bool_).reshape(rows, columns)
    check_mine_count(layout, mines)
    return layout


def _read_events_3(cursor: Cursor) -> tuple[Numbers, bytes]:
    codes = cursor.rest()[::8]
    others = np.flatnonzero((codes == 0) | (codes > _LAST_MOUSE_CODE))
    if not others.size:
        raise BadFileError(CUT_IN_EVENTS)
    table = cursor.table(int(others[0]), 8)
    if (end := cursor.number(1)) not in (_CHECKSUM, _END):
        raise unknown_event(end)
    cursor.if_cut = CUT_IN_CHECKSUM
    _check_codes(table[:, 0])
    events = event_table(field(table, 1, 2, 3), table[:, 0], field(table, 4, 5), field(table, 6, 7))
    return events, cursor.take(32 if end == _CHECKSUM else 0)


def _read_events_4(cursor: Cursor) -> tuple[Numbers, bytes]:
    for _ in range(cursor.number(2)):
        cursor.until()  # a custom measure's name
    check_press_records(_PRESS_CODES, cursor.data, cursor.place, _LENGTHS)
    starts = array("i")
    while True:
        cursor.place = walk(cursor.data, cursor.place, _LENGTHS, starts)
        if (code := cursor.number(1)) == _CHECKSUM:
            break
        if code != _TEXT_MEASURE:
            raise unknown_event(code)
        starts.append(cursor.place - 1)
        cursor.take(3)
        cursor.until()
    cursor.if_cut = CUT_IN_CHECKSUM
    places = np.asarray(starts)
    _check_codes(np.frombuffer(cursor.data, np.uint8)[places])
    table = gather(cursor.data, places, 6)
    times = np.where(table[:, 0] == _WAIT, field(table, 1, 2), table[:, 1]).cumsum()
    mouse = table[:, 0] <= _LAST_MOUSE_CODE
    table = table[mouse]
    x, y = field(table, 2, 3, signed=True).cumsum(), field(table, 4, 5, signed=True).cumsum()
    return event_table(times[mouse], table[:, 0], x, y), cursor.counted(2)


def _check_codes(codes: Bytes) -> None:
    check_presses(np.count_nonzero((codes >= _PRESS_CODES.start) & (codes < _PRESS_CODES.stop)))


def _resolve_toggles(codes: Numbers) -> None:
    """Turn each "this button changed" into the press or release that it is."""
    if codes.max(initial=0) < min(_TOGGLES):
        return
    held: set[int] = set()  # each by the code of its press
    press_of = {release.value: press for press, release in _RELEASES.items()}
    for index in np.flatnonzero(codes != Pointer.MOVE.value).tolist():
        code = codes.item(index)
        if press := _TOGGLES.get(code):
            code = codes[index] = _RELEASES[press] if press in held else press
        if code == Pointer.BOTH_DOWN:
            held.add(Pointer.RIGHT_DOWN if Pointer.LEFT_DOWN in held else Pointer.LEFT_DOWN)
        elif code in press_of:
            held.discard(press_of[code])
        else:
            held.add(code)


def write(record: Record, report: Report = unreported) -> bytes:
    if record.layout is not None:
        check_sides(record.layout, "EVF", ".rawvf")
    game = to_events(record, _DIALECT, report)
    rows, columns = game.layout.shape
    resolution = game.resolution
    if not 5 <= resolution <= 255 or max(rows, columns) * resolution > 32767:
        resolution = USUAL_RESOLUTION
    events = game.events_at(resolution)
    # Other readers cannot take a middle release off the board. It does nothing there but move.
    outside = ~on_board(events, (rows, columns), resolution)
    events[outside & (events[:, KIND] == Pointer.MIDDLE_UP.value), KIND] = Pointer.MOVE
    events[:, TIME] -= events[:1, TIME].sum()
    if events[:, TIME].max(initial=0) > _LONGEST_MS:
        raise CannotExportError(tr("EVF holds games of at most 4 hours 39 minutes; use .rawvf"))
    summary = _WON * (game.outcome is Outcome.WON) | _NO_FLAGS * (not game.flagged)
    mines, bbbv = record.rules.mines, Terrain(game.layout).bbbv
    start_us = int(record.played_at.timestamp()) * 10**6 if record.played_at else 0
    end_us = start_us and start_us + game.time_ms * 1000
    texts = (f"{PROGRAM} {VERSION}", game.player, "", "", str(start_us), str(end_us), "", "")
    return b"".join(
        [
            bytes([3, summary, 0]),
            _GAME.pack(rows, columns, mines, resolution, game.mode.value, bbbv),
            (0 if game.first_opening_ms is None else game.time_ms - game.first_opening_ms).to_bytes(3),
            *(text.encode() + b"\0" for text in texts),
            np.packbits(game.layout).tobytes(),
            _pack_events(events),
            bytes([_END]),
        ]
    )


def _pack_events(events: Numbers) -> bytes:
    packed = np.empty(len(events), [("code and time", ">u4"), ("position", ">u2", 2)])
    packed["code and time"] = events[:, KIND] << 24 | events[:, TIME]
    packed["position"] = events[:, X:]
    return packed.tobytes()
