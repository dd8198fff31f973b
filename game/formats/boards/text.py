"""The two text forms: a *board* shows the mines, and a *position* shows what the player sees."""

import re

import numpy as np
from numpy.typing import NDArray

from ...core.grid import Mask, Square, count_neighbors, squares_of
from ...core.position import Draft, Position, Tile
from ...core.record import Record
from ...core.rules import MAX_SIDE, Rules
from ...core.text import Text, tr, tr_n
from ..errors import BadFileError, OverLimitError, PositionNotBoardError
from . import challenge
from .lines import Line, has_grid, plain_text, split_grid
from .link import find_layout
from .remarks import Count, stated_count
from .spacing import check_spacing

Symbols = NDArray[np.uint8]  # a grid of upper-case ASCII codes

_COVERED, _FLAGS = "H?#XU", "F!M"
_BOARD_SYMBOLS = "*.Ss0123456789"
_POSITION_SYMBOLS = f".012345678{_COVERED}{_FLAGS}{(_COVERED + _FLAGS).lower()}"
_SYMBOLS = _BOARD_SYMBOLS + _POSITION_SYMBOLS
_SYMBOL_OF_TILE = np.frombuffer(b"012345678HFHHHF", np.uint8)
_TILE_OF_SYMBOL = bytes.maketrans(
    f"012345678{_COVERED}{_FLAGS}".encode(),
    bytes([*range(9), *[Tile.COVERED] * len(_COVERED), *[Tile.FLAG] * len(_FLAGS)]),
)
_LOSS_TILES = {"*": Tile.MINE, "X": Tile.EXPLODED, "!": Tile.WRONG_FLAG}
_LONE_LINK = re.compile(r"\s*+https?://\S++\s*+")
_IS_A_BOARD = tr("it is a board, which shows its mines; a position has 0 to 8, H and F")
_NOT_OF_A_BOARD = tr("{symbol} is not a square; use * for a mine, . for a safe square or S for the start")
_NOT_OF_A_POSITION = tr("{symbol} is not a square; use 0 to 8, F for a flag, or H if it is covered")
_NOT_OF_A_LOSS = tr(
    "{symbol} is not a square; use 0 to 8, F for a flag, or H if it is covered; "
    "a lost game may have * beside H, with X for the mine that was hit"
)


def read_board(data: bytes | str) -> Record:
    """From a grid, a link or a challenge."""
    if race := challenge.find(plain := plain_text(data)):
        return race
    if (linked := _linked_layout(plain)) is not None:
        return _board_of(linked, None)
    header, lines, remarks = split_grid(plain, _SYMBOLS)
    _check_size(lines, _SYMBOLS)
    stated, _ = stated_count(header, remarks, lines)
    if _is_position(stated, _symbols_used(lines)):
        raise PositionNotBoardError(tr("it is a position, which does not say where the mines are"))
    grid = _read_grid(header, lines, _BOARD_SYMBOLS, _NOT_OF_A_BOARD)
    layout = grid == ord("*")
    if stated and stated.mines != (mines := np.count_nonzero(layout)):
        # Translators: source is "header" or "line 3".
        cause = tr("the mine count is {stated} ({source}), but the grid has {mines}")
        raise BadFileError(cause.fill(stated=stated.mines, source=stated.source, mines=mines))
    if header is None:
        check_spacing(lines)
    _check_numbers(grid, layout, lines)
    starts = squares_of(grid == ord("S"))
    if len(starts) > 1:
        raise lines[starts[1][0]].fault(tr("a second S, but a board has only one square to start on"))
    return _board_of(layout, starts[0] if starts else None)


def write_board(layout: Mask, start: Square | None) -> str:
    grid = np.where(layout, ord("*"), ord(".")).astype(np.uint8)
    if start is not None:
        grid[start] = ord("S")
    return _write_grid(grid, int(np.count_nonzero(layout)))


def read_position(data: bytes | str) -> Position:
    """From a text that gives its count, as those of `write_position` do."""
    draft = read_draft(data)
    if draft.mines is None:
        raise BadFileError(tr("it does not give the number of mines"))
    return Position(draft.tiles, draft.mines)


def read_draft(data: bytes | str, mines: int | None = None) -> Draft:
    """`mines` is the count from `--mines`. Whether a layout fits the numbers is for the solver to say."""
    if _linked_layout(plain := plain_text(data)) is not None or challenge.find(plain):
        raise BadFileError(_IS_A_BOARD)
    header, lines, remarks = split_grid(plain, _SYMBOLS)
    _check_size(lines, _SYMBOLS)
    used = _symbols_used(lines)
    if used & set("*S") and not used & set(_COVERED + _FLAGS):
        raise BadFileError(_IS_A_BOARD)
    legend = _NOT_OF_A_LOSS if "*" in used else _NOT_OF_A_POSITION
    grid = _read_grid(header, lines, _POSITION_SYMBOLS + "*" * _is_lost(used), legend)
    if header is None:
        check_spacing(lines)
    _check_not_a_board(header, used)
    tiles = np.frombuffer(_TILE_OF_SYMBOL, np.uint8)[grid]
    tiles[grid == ord(".")] = 0 if used & set(_COVERED) else Tile.COVERED
    for symbol, tile in _LOSS_TILES.items() if _is_lost(used) else ():
        tiles[grid == ord(symbol)] = tile
    rows, columns = tiles.shape
    stated, unclear = stated_count(header, remarks, lines)
    if stated and mines not in (None, stated.mines):
        raise BadFileError(f"the mine count is {stated.mines} ({stated.source}), but --mines says {mines}")
    if (mines := stated.mines if stated else mines) is None:
        return Draft(tiles, None, count_remark=unclear).showing(tiles)
    return Draft(tiles, Rules(rows, columns, mines).mines).showing(tiles)


def read_any(data: bytes | str) -> Record | Draft:
    """A board or a position, whichever it is."""
    try:
        return read_board(data)
    except PositionNotBoardError:
        return read_draft(data)


def write_position(position: Position) -> str:
    """What a loss gives away is left out: its mines are covered, and its wrong flags are flags."""
    return _write_grid(_SYMBOL_OF_TILE[position.tiles], position.mines)


def grid_lines(grid: Symbols) -> str:
    return "".join(f"{row.tobytes().decode()}\n" for row in grid)


def _write_grid(grid: Symbols, mines: int) -> str:
    rows, columns = grid.shape
    return f"{columns}x{rows}x{mines}\n{grid_lines(grid)}"


def _linked_layout(plain: str) -> Mask | None:
    """Beside a grid, a link is only a remark."""
    layout = None if "m=" not in plain or has_grid(plain, _SYMBOLS) else find_layout(plain)
    if layout is None and _LONE_LINK.fullmatch(plain):
        raise BadFileError(tr("the link spells out no board, and links are never opened; copy what it shows"))
    return layout


def _board_of(layout: Mask, start: Square | None) -> Record:
    if layout.all():
        raise BadFileError(tr("every square is a mine, and a board needs a safe one"))
    return Record.of_layout(layout, start)


def _symbols_used(lines: list[Line]) -> set[str]:
    """In upper case. A line with anything else in it is about to be refused, and is ignored."""
    squares = "".join(line.row for line in lines if not line.row.strip(_SYMBOLS)).upper()
    return {symbol for symbol in _SYMBOLS if symbol in squares}


def _is_position(stated: Count | None, used: set[str]) -> bool:
    """Dots with no `*` among them are covered squares if a number or a count says that there are mines."""
    if used & set("*S"):
        return _is_lost(used)
    has_mines = bool(used & set("12345678") or (stated and stated.mines))
    return bool(used & set(_COVERED + _FLAGS)) or ("." in used and "9" not in used and has_mines)


def _is_lost(used: set[str]) -> bool:
    """`*` alone may be somebody's flag, and `X` a covered square. Beside a third symbol they are mines."""
    return used >= set("*X") and bool(used & set(_COVERED) - {"X"})


def _check_not_a_board(header: Rules | None, used: set[str]) -> None:
    """Refuse what reads as a position, but is likelier a board with another symbol for a mine."""
    marks = sorted(used & set(_COVERED))
    if marks and "." in used and not used & set("012345678"):
        raise BadFileError(
            tr(
                "it has no number, so it may be a board with {marks} for a mine; write * for a mine, or 0 "
                "for an open square",
                marks=marks[0],
            )
        )
    if "1" in used and (used <= set("01") or (header is None and used <= set("012345678"))):
        raise BadFileError(
            tr("no square is covered; a position has H for those, and a board has * for a mine")
        )


def _check_size(lines: list[Line], symbols: str) -> None:
    rows = [line.row for line in lines if not line.row[: MAX_SIDE + 1].strip(symbols)]
    if any(len(row) > MAX_SIDE for row in rows):
        raise OverLimitError(tr("the grid has more than {most} columns", most=MAX_SIDE))
    if len(rows) > MAX_SIDE:
        raise OverLimitError(tr("the grid has more than {most} rows", most=MAX_SIDE))


def _check_numbers(grid: Symbols, layout: Mask, lines: list[Line]) -> None:
    """A false number means that the text is something else: a position, or a board with 1 or 9 for a mine."""
    around = count_neighbors(layout)
    false = (grid >= ord("1")) & (grid <= ord("9")) & (grid != around + ord("0"))
    if false.any():
        row, column = divmod(int(false.argmax()), grid.shape[1])
        cause = tr_n(
            "the {number} at [{row}, {column}] touches {n} mine, so this is no board; "
            "a board has * for a mine, and a position has H for a covered square",
            "the {number} at [{row}, {column}] touches {n} mines, so this is no board; "
            "a board has * for a mine, and a position has H for a covered square",
            around.item(row, column),
            number=chr(grid[row, column]),
            row=row,
            column=column,
        )
        raise lines[row].fault(cause)


def _read_grid(header: Rules | None, lines: list[Line], symbols: str, legend: Text) -> Symbols:
    if not lines:
        raise BadFileError(tr("there is a header, but no grid below it"))
    rows = [line.row for line in lines]
    columns = len(rows[0])
    if header and len(set(map(len, rows))) > 1:
        columns = header.columns
    for line, row in zip(lines, rows, strict=True):
        if stray := row.lstrip(symbols):
            raise line.fault(legend.fill(symbol=repr(stray[0])))
        if len(row) != columns:
            cause = tr("this row's length is {length}, but the first row's is {columns}")
            if header:
                cause = tr("this row's length is {length}, but the header says {columns}")
            raise line.fault(cause.fill(length=len(row), columns=columns))
    if header and header.shape != (len(rows), columns):
        cause = tr("the header says {width} wide and {height} high, but the grid is {columns} by {rows}")
        raise BadFileError(
            cause.fill(width=header.columns, height=header.rows, columns=columns, rows=len(rows))
        )
    return np.frombuffer("".join(rows).upper().encode(), np.uint8).reshape(len(rows), columns)
