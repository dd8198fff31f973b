"""MVF, the replays of Minesweeper Clone: versions 0.97, 2006 and 2007, and 0.96 and older.

It stores *samples* in place of events: rows of `(time_ms, buttons held, x, y)`.
"""

import math
import struct

import numpy as np

from ...core.text import tr
from ...core.track import Pointer
from ..binary import CUT_IN_EVENTS, Bytes, Cursor, Numbers, field, whole_rows
from ..boards.mbf import read_layout
from ..decoding import decode_name
from ..errors import BadFileError
from . import dates
from .events_to_record import KIND, ImportedEvents, Mode, X, check_presses, event_table

SIGNATURE = b"\x11\x4d"
_MODIFIED = tr("it comes from a modified Minesweeper Clone, or is not an MVF file")
_UNFAIR_MODES = (3, 4)  # a board seen before, and cheating
_NAME_LENGTH = 100
_BUTTONS = KIND  # a sample's column
_CHANGES = np.array(  # in the order in which one sample's events happen
    [
        Pointer.MOVE,
        *(Pointer.LEFT_DOWN, Pointer.RIGHT_DOWN, Pointer.MIDDLE_DOWN),
        *(Pointer.LEFT_UP, Pointer.RIGHT_UP, Pointer.MIDDLE_UP),
    ]
)


def read(data: bytes) -> ImportedEvents:
    if data.startswith(b"\0\0"):
        raise BadFileError(_MODIFIED)
    return _read_shuffled(Cursor(data)) if data.startswith(SIGNATURE) else _read_plain(Cursor(data))


def _read_shuffled(cursor: Cursor) -> ImportedEvents:
    version = cursor.take(71)[27:28]
    if version not in b"567":
        raise BadFileError(_MODIFIED)
    from_2006 = version != b"5"
    cursor.take(0 if from_2006 else 3)
    month, day, year, hour, minute, second, _level = struct.unpack(">BBHBBBB", cursor.take(8))
    played_at = dates.from_fields(year, month, day, hour, minute, second)
    mode = Mode.AIDED if cursor.number(1) in _UNFAIR_MODES else Mode.STANDARD
    cursor.take(3 if from_2006 else 13)  # the results that it claims
    marks = bool(cursor.number(1))
    layout = read_layout(cursor, first=1)
    cursor.if_cut = CUT_IN_EVENTS
    player, key = decode_name(cursor.counted()), cursor.number(2)
    table = cursor.table(cursor.number(3), 6 if from_2006 else 5)
    order = _bit_order(key, table.shape[1])

    def bits(first: int, last: int) -> Numbers:
        return _unshuffle(table, order[first : last + 1])

    buttons = bits(0, 2)
    _check_changes(buttons)
    if from_2006:
        samples = event_table(bits(25, 46), buttons, bits(14, 24) - 32, bits(3, 13) - 32)
    else:
        samples = event_table(bits(28, 37) * 1000 + bits(21, 27) * 10, buttons, bits(12, 20), bits(3, 11))
    return ImportedEvents(
        layout, _events(samples, (4, 1, 2)), marks=marks, player=player, mode=mode, played_at=played_at
    )


def _check_changes(buttons: Bytes | Numbers) -> None:
    changes = buttons[1:] ^ buttons[:-1]
    check_presses(sum(np.count_nonzero(changes & bit) for bit in (1, 2, 4)))


def _bit_order(key: int, sample_length: int) -> list[int]:
    """For each plain bit of a sample, where it is stored. The key yields eight digits a byte to sort by."""
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    values = (
        *(math.cos(c + 1000), math.sin(math.sqrt(b)), math.cos(c)),
        *(math.sin(math.sqrt(a) + 1000), math.cos(d), math.sin(d)),
    )
    digits = "".join(f"{round(abs(value) * 10**8) % 10**8:08}" for value in values[:sample_length])
    return sorted(range(len(digits)), key=digits.__getitem__)


def _unshuffle(table: Bytes, places: list[int]) -> Numbers:
    """From every sample, the number whose bits are stored at these places, the lowest first."""
    numbers = np.zeros(len(table), np.int32)
    for place in reversed(places):
        numbers <<= 1
        numbers |= table[:, place // 8] >> place % 8 & 1
    return numbers


def _read_plain(cursor: Cursor) -> ImportedEvents:
    layout = read_layout(cursor)
    marks = bool(cursor.take(2)[0])
    data = cursor.data
    trailer = _trailer_length(data)
    if len(data) - trailer < cursor.place + 8:
        raise BadFileError(CUT_IN_EVENTS)
    table = whole_rows(cursor.rest()[:-trailer], 8)
    cursor.place = len(data) - trailer
    game_ms = cursor.number(2) * 1000 + cursor.number(1) * 10
    player = decode_name(cursor.take(_NAME_LENGTH)) if trailer > _NAME_LENGTH else ""

    times = field(table, 0) * 1000 + field(table, 1) * 10
    # Nothing marks the end of the samples but a time that makes no sense.
    count = np.count_nonzero(np.logical_and.accumulate((np.diff(times, prepend=0) >= 0) & (times <= game_ms)))
    table = table[:count]
    _check_changes(table[:, 2])
    samples = event_table(times[:count], table[:, 2], field(table, 3, 4), field(table, 5, 6))
    release = samples[-1:].copy()
    release[:, _BUTTONS] = 0
    return ImportedEvents(
        layout, _events(np.concatenate([samples, release]), (1, 4, 2)), marks=marks, player=player
    )


def _trailer_length(data: bytes) -> int:
    """How far from the end the game's time stands, which differs between the old versions."""
    if not data[-1:].isdigit() and not data[-22:-21].isdigit():
        return 125
    return 113 if data[-13:-10] == b"   " else 13


def _events(samples: Numbers, left_right_middle: tuple[int, int, int]) -> Numbers:
    """The differences between each sample and the one before. The buttons are given by their bits."""
    moved = np.ones(len(samples), np.bool_)
    moved[1:] = (samples[1:, X:] != samples[:-1, X:]).any(axis=1)
    held = np.stack([samples[:, _BUTTONS] & bit != 0 for bit in left_right_middle], axis=1)
    before = np.zeros_like(held)
    before[1:] = held[:-1]
    sample, change = np.column_stack([moved, held & ~before, before & ~held]).nonzero()
    events: Numbers = samples[sample]
    events[:, KIND] = _CHANGES[change]
    return events
