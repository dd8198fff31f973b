"""RMV, the replays of Viennasweeper, in versions 1 and 2. The header gives each section's length."""

from array import array

import numpy as np

from ...core.text import tr
from ...core.track import Pointer
from ..binary import (
    CUT_IN_BOARD,
    CUT_IN_EVENTS,
    CUT_IN_HEADER,
    Bytes,
    Cursor,
    Numbers,
    field,
    gather,
    unknown_event,
    walk,
)
from ..boards.mbf import read_layout
from ..decoding import decode_name
from ..errors import BadFileError
from . import dates
from .events_to_record import (
    KIND,
    TIME,
    USUAL_RESOLUTION,
    ImportedEvents,
    X,
    Y,
    check_press_records,
    event_table,
    numbered_mode,
)

_SIGNATURE = b"*rmv"
_SECTIONS = {
    1: ("result", "program", "player", "board", "early flags", "properties", "events", "checksum"),
    2: ("program", "player", "board", "early flags", "properties", "extensions", "events", "checksum"),
}
_MOUSE_CODES = range(1, 8)  # the same numbers as `Pointer`
_STEP = 28  # a small movement, relative to the event before
_END_CODES = (15, 16, 17)
_SHARED_LENGTHS = dict.fromkeys(_MOUSE_CODES, 9) | dict.fromkeys([*range(9, 15), *range(18, 28)], 3)
_LENGTHS = {
    version: [(_SHARED_LENGTHS | own).get(code, 0) for code in range(256)]
    for version, own in {1: {0: 5}, 2: {_STEP: 3}}.items()
}
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}  # version 1 measures from the window's corner


def read(data: bytes) -> ImportedEvents:
    version, sections = _split(data)
    played_at = dates.from_unix_time(sections["board"].number(4))
    layout = read_layout(sections["board"])
    properties = sections["properties"]
    marks, _, mode, _ = properties.take(4)
    resolution = properties.take(3)[2] if version == 2 else USUAL_RESOLUTION
    utf8 = version == 2 or properties.data[4:5] == b"\1"
    name = sections["player"].counted() if sections["player"].number(2) else b""
    player = name.decode(errors="replace") if utf8 else decode_name(name)
    mouse = _read_mouse(sections["events"].data, version)
    flags = _read_early_flags(sections["early flags"], resolution)
    events = np.concatenate([flags, _missing_press(mouse), mouse])
    return ImportedEvents(
        layout, events, resolution, bool(marks), player, numbered_mode(mode), played_at=played_at
    )


def _split(data: bytes) -> tuple[int, dict[str, Cursor]]:
    cursor = Cursor(data)
    if cursor.take(len(_SIGNATURE)) != _SIGNATURE:
        raise BadFileError(tr("it is not an RMV file, which begins with *rmv"))
    version = cursor.number(2)
    if version not in _SECTIONS:
        raise BadFileError(tr("RMV version {version} is not supported, only 1 and 2", version=version))
    cursor.take(6 if version == 2 else 4)  # the program, and a file length that real files get wrong
    lengths = {name: cursor.number(4 if name == "events" else 2) for name in _SECTIONS[version]}
    del lengths["checksum"]
    sections = {}
    for name, length in lengths.items():
        cursor.if_cut = {"board": CUT_IN_BOARD, "events": CUT_IN_EVENTS}.get(name, CUT_IN_HEADER)
        sections[name] = Cursor(cursor.take(length), cursor.if_cut)
    return version, sections


def _read_early_flags(section: Cursor, resolution: int) -> Numbers:
    squares = section.table(section.number(2) if section.data else 0, 2)
    x, y = (field(squares, axis) * resolution + resolution // 2 for axis in (0, 1))
    return event_table(0, Pointer.EARLY_FLAG.value, x, y)


def _missing_press(mouse: Numbers) -> Numbers:
    """Recording begins with the release that starts the clock."""
    press: Numbers = mouse[:1][mouse[:1, KIND] == Pointer.LEFT_UP.value]
    press[:, KIND] = Pointer.LEFT_DOWN
    return press


def _mouse_records(data: bytes, version: int) -> Bytes:
    check_press_records(_MOUSE_CODES[1:], data, 0, _LENGTHS[version])
    starts = array("i")
    end = walk(data, 0, _LENGTHS[version], starts)
    if data[end] not in _END_CODES:
        raise unknown_event(data[end])
    if end + 4 > len(data):
        raise BadFileError(CUT_IN_EVENTS)
    places = np.asarray(starts)
    codes = np.frombuffer(data, np.uint8)[places]
    mouse = (codes >= _MOUSE_CODES.start) & (codes < _MOUSE_CODES.stop)
    return gather(data, places[mouse | (codes == _STEP)], 9)


def _read_mouse(data: bytes, version: int) -> Numbers:
    table = _mouse_records(data, version)
    events = event_table(field(table, 1, 2, 3), table[:, 0], 0, 0)
    for column, first, corner in zip((X, Y), (5, 7), _BOARD_CORNER[version], strict=True):
        events[:, column] = field(table, first, first + 1, signed=True) - corner
    return _with_steps(events, table) if version == 2 else events


def _with_steps(events: Numbers, table: Bytes) -> Numbers:
    """Put each step where it leads: the last full event, plus the sum of the steps since."""
    stepped = table[:, 0] == _STEP
    if stepped[:1].any():
        raise BadFileError(tr("it is damaged: its first movement has nowhere to start from"))
    nibbles = table[:, 2].view(np.int8)
    last_full = np.maximum.accumulate(np.where(stepped, 0, np.arange(len(table), dtype=np.int32)))
    for column, steps in ((TIME, table[:, 1]), (X, nibbles >> 4), (Y, ((nibbles & 15) ^ 8) - 8)):
        totals = np.cumsum(steps * stepped, dtype=np.int32)
        events[:, column] = (events[:, column] - totals)[last_full] + totals
    events[stepped, KIND] = Pointer.MOVE
    return events
