"""The two text forms: a *board* shows the mines, and a *position* shows what the player sees."""

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask, Square, count_neighbours, squares_of
from ...core.plural import fill
from ...core.position import Position, Tile
from ...core.record import Record
from ...core.rules import MAX_SIDE, Rules
from ..errors import BadFileError, OverLimitError
from .lines import Line, split_grid
from .spacing import check_spacing

Symbols = NDArray[np.uint8]  # a grid of upper-case ASCII codes

_BOARD_SYMBOLS = "*.Ss0123456789"
_POSITION_SYMBOLS = "012345678HhFf?"
_SYMBOL_OF_TILE = np.frombuffer(b"012345678HFHHHF", np.uint8)
_TILE_OF_SYMBOL = bytes.maketrans(b"012345678HF?", bytes([*range(9), Tile.COVERED, Tile.FLAG, Tile.COVERED]))


def read_board(data: bytes | str) -> Record:
    header, lines = split_grid(data, _BOARD_SYMBOLS)
    _check_size(lines, _BOARD_SYMBOLS)
    if _holds_only(lines, _POSITION_SYMBOLS) and not _holds_only(lines, _BOARD_SYMBOLS):
        raise BadFileError("it is a position, which does not say where the mines are")
    grid = _read_grid(header, lines, _BOARD_SYMBOLS, "* for a mine, . for a safe square or S for the start")
    layout = grid == ord("*")
    if header and header.mines != (mines := np.count_nonzero(layout)):
        text = "the header says {said} {said:mine|mines}, but the grid has {mines}"
        raise BadFileError(fill(text, said=header.mines, mines=mines))
    if header is None:
        check_spacing(lines)
    _check_numbers(grid, layout, lines)
    starts = squares_of(grid == ord("S"))
    if len(starts) > 1:
        raise lines[starts[1][0]].fault("a second S, but a board has only one square to start on")
    if layout.all():
        raise BadFileError("every square is a mine, and a board needs a safe one")
    return Record.of_layout(layout, starts[0] if starts else None)


def write_board(layout: Mask, start: Square | None) -> str:
    grid = np.where(layout, ord("*"), ord(".")).astype(np.uint8)
    if start is not None:
        grid[start] = ord("S")
    return _write_grid(grid, int(np.count_nonzero(layout)))


def read_position(data: bytes | str) -> Position:
    """Whether some layout satisfies the numbers is for the solver to say."""
    header, lines = split_grid(data, _POSITION_SYMBOLS)
    _check_size(lines, _POSITION_SYMBOLS)
    if _holds_only(lines, _BOARD_SYMBOLS) and any("*" in line.text or "." in line.text for line in lines):
        raise BadFileError("it is a board, which shows its mines; a position has 0 to 8, H and F")
    if header is None:
        raise lines[0].fault("a position begins with its columns, rows and mines, such as 30x16x99")
    grid = _read_grid(header, lines, _POSITION_SYMBOLS, "0 to 8, F for a flag, or H or ? if it is covered")
    return Position(np.frombuffer(_TILE_OF_SYMBOL, np.uint8)[grid], header.mines)


def write_position(position: Position) -> str:
    """What a loss gives away is left out: its mines are covered, and its wrong flags are flags."""
    return _write_grid(_SYMBOL_OF_TILE[position.tiles], position.mines)


def grid_lines(grid: Symbols) -> str:
    return "".join(f"{row.tobytes().decode()}\n" for row in grid)


def _write_grid(grid: Symbols, mines: int) -> str:
    rows, columns = grid.shape
    return f"{columns}x{rows}x{mines}\n{grid_lines(grid)}"


def _check_size(lines: list[Line], symbols: str) -> None:
    rows = [line.row for line in lines if not line.row[: MAX_SIDE + 1].strip(symbols)]
    if any(len(row) > MAX_SIDE for row in rows):
        raise OverLimitError(f"the grid has more than {MAX_SIDE} columns")
    if len(rows) > MAX_SIDE:
        raise OverLimitError(f"the grid has more than {MAX_SIDE} rows")


def _check_numbers(grid: Symbols, layout: Mask, lines: list[Line]) -> None:
    """A false number means that the text is something else: a position, or a board with 1 or 9 for a mine."""
    around = count_neighbours(layout)
    false = (grid >= ord("1")) & (grid <= ord("9")) & (grid != around + ord("0"))
    if false.any():
        row, column = divmod(int(false.argmax()), grid.shape[1])
        text = (
            "the {number} at [{row}, {column}] touches {mines} {mines:mine|mines}, so this is no board; "
            "a board has * for a mine, and a position has a header and H for a covered square"
        )
        mines = around.item(row, column)
        raise lines[row].fault(fill(text, number=chr(grid[row, column]), row=row, column=column, mines=mines))


def _holds_only(lines: list[Line], symbols: str) -> bool:
    return not any(line.row.strip(symbols) for line in lines)


def _read_grid(header: Rules | None, lines: list[Line], symbols: str, legend: str) -> Symbols:
    if not lines:
        raise BadFileError("there is a header, but no grid below it")
    rows = [line.row for line in lines]
    columns = len(rows[0])
    if header and len(set(map(len, rows))) > 1:
        columns = header.columns
    for line, row in zip(lines, rows, strict=True):
        if stray := row.lstrip(symbols):
            raise line.fault(f"{stray[0]!r} is not a square; use {legend}")
        if len(row) != columns:
            text = "this row has {squares} {squares:square|squares}, but the first has {columns}"
            if header:
                text = "this row has {squares} {squares:square|squares}, but the header says {columns}"
            raise line.fault(fill(text, squares=len(row), columns=columns))
    if header and header.shape != (len(rows), columns):
        text = (
            "the header says {said.columns} {said.columns:column|columns} "
            "and {said.rows} {said.rows:row|rows}, "
            "but the grid has {columns} {columns:column|columns} and {rows} {rows:row|rows}"
        )
        raise BadFileError(fill(text, said=header, columns=columns, rows=len(rows)))
    return np.frombuffer("".join(rows).upper().encode(), np.uint8).reshape(len(rows), columns)
