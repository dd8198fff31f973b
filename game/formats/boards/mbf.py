"""MBF: a layout as a list of mines. RMV and MVF hold one too, and AVF a list much like it."""

import struct

import numpy as np

from ...core.grid import Mask
from ...core.text import tr
from ..binary import CUT_IN_BOARD, Bytes, Cursor
from ..errors import BadFileError, CannotExportError

LONGEST_SIDE = 255


def read(data: bytes) -> Mask:
    cursor = Cursor(data)
    layout = read_layout(cursor)
    if cursor.place < len(data):
        raise BadFileError(tr("it is damaged: it goes on after its last mine"))
    return layout


def write(layout: Mask) -> bytes:
    check_sides(layout, "MBF", ".txt")
    rows, columns = layout.shape
    mines = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return struct.pack(">BBH", columns, rows, len(mines)) + mines.tobytes()


def check_sides(layout: Mask, format_name: str, other_extension: str) -> None:
    rows, columns = layout.shape
    if max(rows, columns) > LONGEST_SIDE:
        raise CannotExportError(
            tr(
                "{format_name} holds at most {longest_side} rows and columns, and this board is {rows} by "
                "{columns}; use {other_extension}",
                format_name=format_name,
                longest_side=LONGEST_SIDE,
                rows=rows,
                columns=columns,
                other_extension=other_extension,
            )
        )


def check_not_empty(rows: int, columns: int) -> None:
    if not rows or not columns:
        raise BadFileError(tr("it is damaged: its board is {rows} by {columns}", rows=rows, columns=columns))


def check_mine_count(layout: Mask, mines: int) -> None:
    if (found := np.count_nonzero(layout)) != mines:
        cause = tr("it is damaged: the mine count is {mines}, but the board has {found}")
        raise BadFileError(cause.fill(mines=mines, found=found))


def read_layout(cursor: Cursor, first: int = 0) -> Mask:
    """`first` is the number of the first row and column."""
    cursor.if_cut = CUT_IN_BOARD
    columns, rows, mines = cursor.number(1), cursor.number(1), cursor.number(2)
    return place_mines(rows, columns, cursor.table(mines, 2)[:, ::-1], first)


def place_mines(rows: int, columns: int, squares: Bytes, first: int) -> Mask:
    check_not_empty(rows, columns)
    places = squares.astype(np.intp) - first
    if ((places < 0) | (places >= (rows, columns))).any():
        raise BadFileError(tr("it is damaged: a mine lies outside the board"))
    layout = np.zeros((rows, columns), np.bool_)
    layout[places[:, 0], places[:, 1]] = True
    if np.count_nonzero(layout) != len(places):
        raise BadFileError(tr("it is damaged: a mine is listed twice"))
    return layout
