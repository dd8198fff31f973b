"""The daily board: one no-guess board per date and level, the same everywhere and for ever.

It is the first of a fixed sequence of layouts that the rules in `bitboard` solve. The sequence comes from
SHAKE-256, because neither numpy nor `random` promises to keep its streams.
"""

import datetime
import hashlib
from itertools import count

import numpy as np

from ...core.grid import Mask, Square
from ...core.rules import Level
from ...dealing.bitboard import Bitboards, pack


def daily_board(day: datetime.date, level: Level) -> tuple[Mask, Square]:
    """The layout, and the square to start on."""
    rows, columns, _ = level.value
    row, column = start = rows // 2, columns // 2
    boards = Bitboards(rows, columns)
    layouts = (_layout(day, level, start, attempt) for attempt in count())
    opened = 1 << row * boards.stride + column
    return next(layout for layout in layouts if boards.solvable(pack(layout), opened)), start


def _layout(day: datetime.date, level: Level, start: Square, attempt: int) -> Mask:
    """Every square gets a 32-bit key. Outside the opening, the lowest keys are the mines."""
    rows, columns, mines = level.value
    name = f"{day.year}-{day.month}-{day.day} {rows}x{columns}x{mines} {attempt}"
    digest = hashlib.shake_256(name.encode()).digest(4 * rows * columns)
    keys = np.frombuffer(digest, "<u4").astype(np.int64).reshape(rows, columns)
    keys[start[0] - 1 : start[0] + 2, start[1] - 1 : start[1] + 2] = 1 << 32
    layout = np.zeros(rows * columns, np.bool_)
    layout[keys.ravel().argsort(kind="stable")[:mines]] = True
    return layout.reshape(rows, columns)
