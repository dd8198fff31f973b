"""The search for a screenshot's boards among the grids that it shows."""

from collections.abc import Iterator

import numpy as np

from ...core.errors import GameError
from ...core.position import Tile
from ...core.text import Text, tr
from .extent import Block, find_block
from .lattice import LEAST_PITCH, LEAST_SIDE, Edges, Lattice, Pixels, brightness
from .one_board import CUT_OFF, NO_NUMBERS, TOO_LARGE, UNCLEAR, USUAL_SIDE, Reading, read_block

_MOST_BOARDS = 4
_MOST_EXAMINED = 15_000  # squares of grids that were no board, before the search is given up
# Into how many parts each side of the picture is cut, and whether the squares are square.
_SEARCHES = ((1, True), (2, True), (1, False), (4, True), (2, False))

_NO_GRID = tr(
    "no Minesweeper board was found in the picture: it shows no grid of numbers and covered squares. "
    "Try a screenshot, not a photo, at full size"
)
_REFUSALS = (NO_NUMBERS, UNCLEAR, TOO_LARGE, CUT_OFF)  # the later tell more


def read_boards(pixels: Pixels) -> list[Reading]:
    """The boards in a picture of red, green and blue by row and column, likeliest first.

    With none, raises `GameError`, which says what was seen and what to try.
    """
    if min(pixels.shape[:2]) < LEAST_SIDE * LEAST_PITCH:
        raise GameError(_NO_GRID)
    gray = brightness(pixels)
    edges, found, seen = Edges(gray), list[tuple[Reading, Lattice]](), list[Block]()
    candidates, refusals = list[tuple[Reading, Lattice]](), list[tuple[Text, Lattice]]()
    while len(found) < _MOST_BOARDS:
        for block in _blocks(pixels, edges, seen, [board for _, board in found]):
            reading = read_block(pixels, gray, block)
            if isinstance(reading, Text) or not _is_likely(reading, block, gray.size):
                refusals.append((reading if isinstance(reading, Text) else UNCLEAR, block.lattice))
            else:
                candidates.append((reading, block.lattice))
                if _is_convincing(reading):
                    break
        candidates = [each for each in candidates if not found or _may_be_another(*each, found)]
        best = max(candidates, key=lambda each: _worth(each[0]), default=None)
        if not best or (not found and any(_is_part(best[1], *each) for each in refusals)):
            break
        found.append(best)
        edges.erase(best[1])
    if found:
        boards = sorted((each for each, _ in found), key=lambda each: each.column_edges[0])
        return sorted(boards, key=lambda each: (_worth(each) <= 0, -each.tiles.size))
    if not refusals:
        raise GameError(_NO_GRID)
    refusal, grid = max(refusals, key=lambda each: (_REFUSALS.index(each[0]), each[1].size))
    raise GameError(refusal.fill(rows=grid.rows.size, columns=grid.columns.size))


def _blocks(pixels: Pixels, edges: Edges, seen: list[Block], taken: list[Lattice]) -> Iterator[Block]:
    """Every good picture pays for the search for another board, so that is a short one."""
    for parts, is_square in _SEARCHES[: 1 if taken else None]:
        for guess in edges.guesses(parts, is_square)[: 2 if taken else None]:
            if sum(block.lattice.size for block in seen) > _MOST_EXAMINED:
                return
            block = find_block(pixels, edges, guess, taken)
            if block and not any(block.lattice.is_same(each.lattice) for each in seen):
                seen.append(block)
                yield block


def _worth(reading: Reading) -> int:
    """How well it explains the picture: each number counts for it, and each doubt more against it."""
    numbers = (reading.tiles > 0) & (reading.tiles < Tile.COVERED)
    return int(numbers.sum()) - sum(len(group) + 1 for group in reading.doubts)


def _is_likely(reading: Reading, block: Block, area: int) -> bool:
    if min(reading.tiles.shape) >= USUAL_SIDE:
        return _worth(reading) >= 0 or len(reading.doubts) < 3
    is_whole = not reading.unseen or np.ptp(reading.row_edges) * np.ptp(reading.column_edges) > area / 2
    return bool(is_whole and block.survey.on_board.min() > 2 and not reading.doubts and _worth(reading) > 3)


def _is_convincing(reading: Reading) -> bool:
    """Whether other lines need not be tried."""
    return _worth(reading) > 0 and len(reading.doubts) < 4 and min(reading.tiles.shape) >= USUAL_SIDE


def _may_be_another(reading: Reading, board: Lattice, found: list[tuple[Reading, Lattice]]) -> bool:
    is_apart = not any(board.overlaps(each) for _, each in found)
    return is_apart and _worth(reading) >= 0 and min(board.shape) >= USUAL_SIDE


def _is_part(board: Lattice, refusal: Text, grid: Lattice) -> bool:
    """Whether it belongs to a larger board that was refused. A dialog may lie between the two."""
    is_related = board.overlaps(grid) or abs(board.rows.pitch / grid.rows.pitch - 1) < 0.02
    may_be_board = refusal == CUT_OFF or (refusal == UNCLEAR and min(board.shape) < USUAL_SIDE)
    return is_related and may_be_board and grid.size > board.size
