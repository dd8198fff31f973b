"""A screenshot's boards, with the squares that could not be read for certain."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core.errors import GameError
from ...core.grid import Mask, Square, count_neighbors, label_groups
from ...core.position import Edge, Tile, Tiles
from ...core.text import Text, tr
from .extent import MOST_SQUARES, Block, find_block, unseen_edges
from .groups import Group, Indexes, group_squares, kinds_of
from .lattice import LEAST_PITCH, LEAST_SIDE, Edges, Lattice, Pixels, brightness
from .markings import read_markings
from .meanings import doubt_misfits, read_meanings
from .networks import Shape
from .rules import Clues
from .squares import Trust, read_squares, trust_in

_MOST_BOARDS = 4
_USUAL_SIDE = 5  # a smaller block may be a part of a board, or of something else
_MOST_DOUBT = 0.25  # the share of doubtful squares above which a grid is taken for something else
_MOST_QUESTIONS = 12
_MOST_EXAMINED = 15_000  # squares of grids that were no board, before the search is given up
# Into how many parts each side of the picture is cut, and whether the squares are square.
_SEARCHES = ((1, True), (2, True), (1, False), (4, True), (2, False))
_SIDES = np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]
_POINTER = 40  # the height of a large one, in pixels

_NO_GRID = tr(
    "no Minesweeper board was found in the picture: it shows no grid of numbers and covered squares. "
    "Try a screenshot, not a photo, at full size"
)
_NO_NUMBERS = tr(
    "no Minesweeper board was found in the picture: a grid of {rows} by {columns} shows no numbers. "
    "If it is the board, open a square first"
)
_UNCLEAR = tr(
    "no Minesweeper board was found in the picture: too much of a grid of {rows} by {columns} is unclear. "
    "Try a larger screenshot, with nothing over the board"
)
_CUT_OFF = tr(
    "the board in the picture is cut off, or partly hidden, beyond its {rows} by {columns} whole squares. "
    "Try a screenshot of the whole window"
)
_TOO_LARGE = tr(
    "the grid in the picture has more than 10,000 squares: it is {rows} by {columns}. Try a part of it"
)
_REFUSALS = (_NO_GRID, _NO_NUMBERS, _UNCLEAR, _TOO_LARGE, _CUT_OFF)  # the later tell more


class Reading(NamedTuple):
    """One board, as the picture shows it: a lost game has its mines, wrong flags and exploded square."""

    tiles: Tiles  # a doubtful square has its likeliest tile
    doubts: tuple[
        tuple[Square, ...], ...
    ]  # groups that look alike and that one answer settles, largest first
    unseen: tuple[Edge, ...]  # where the picture does not show that the board ends
    row_edges: tuple[int, ...]  # in pixels, within the picture; one more than there are rows
    column_edges: tuple[int, ...]


def read_boards(pixels: Pixels) -> list[Reading]:
    """The boards in a picture of red, green and blue by row and column, likeliest first.

    With none, raises `GameError`, which says what was seen and what to try.
    """
    if min(pixels.shape[:2]) < LEAST_SIDE * LEAST_PITCH:
        raise GameError(_NO_GRID)
    gray = brightness(pixels)
    edges, found, boards = Edges(gray), list[Reading](), list[Lattice]()
    refusals, seen = [(_NO_GRID, (0, 0))], list[Block]()
    while len(found) < _MOST_BOARDS:
        readings = []
        # Every good picture pays for the search for another board, so that is a short one.
        for block in _blocks(pixels, edges, seen, thorough=not found):
            if any(block.lattice.overlaps(board) for board in boards):
                continue
            reading = _read(pixels, gray, block)
            if isinstance(reading, Text):
                refusals.append((reading, block.lattice.shape))
            elif _is_likely(reading, bool(found), gray.size):
                readings.append((reading, block.lattice))
                if (
                    _worth(reading) > 0
                    and len(reading.doubts) < 4
                    and min(reading.tiles.shape) >= _USUAL_SIDE
                ):
                    break
        if not readings:
            break
        reading, board = max(readings, key=lambda each: _worth(each[0]))
        larger = [why for why, shape in refusals if np.prod(shape) > board.squares]
        if not found and (_CUT_OFF in larger or (_UNCLEAR in larger and min(board.shape) < _USUAL_SIDE)):
            break  # this is a part of that board
        found.append(reading)
        boards.append(board)
        edges.erase(board)
    if found:
        return sorted(found, key=lambda each: (_worth(each) <= 0, -each.tiles.size))
    refusal, (rows, columns) = max(refusals, key=lambda each: (_REFUSALS.index(each[0]), np.prod(each[1])))
    raise GameError(refusal.fill(rows=rows, columns=columns))


def _worth(reading: Reading) -> int:
    """How well it explains the picture: each number counts for it, and each doubt more against it."""
    numbers = (reading.tiles > 0) & (reading.tiles < Tile.COVERED)
    return int(numbers.sum()) - sum(len(group) + 1 for group in reading.doubts)


def _is_likely(reading: Reading, is_second: bool, pixels: int) -> bool:
    if min(reading.tiles.shape) < _USUAL_SIDE:
        is_all = not reading.unseen or np.ptp(reading.row_edges) * np.ptp(reading.column_edges) > pixels / 2
        return bool(is_all) and not is_second and not reading.doubts and _worth(reading) > 3
    return _worth(reading) >= 0 or (not is_second and len(reading.doubts) < 3)


def _blocks(pixels: Pixels, edges: Edges, seen: list[Block], thorough: bool) -> Iterator[Block]:
    for parts, is_square in _SEARCHES[: None if thorough else 1]:
        for guess in edges.guesses(parts, is_square)[: None if thorough else 1]:
            if sum(block.lattice.squares for block in seen) > _MOST_EXAMINED:
                return
            block = find_block(pixels, edges, guess)
            if block and not any(block.lattice.is_same(each.lattice) for each in seen):
                seen.append(block)
                yield block


def _read(pixels: Pixels, gray: Pixels, block: Block) -> Reading | Text:
    """The reading, or else which refusal it is."""
    board = block.lattice
    if board.squares > MOST_SQUARES:
        return _TOO_LARGE
    squares = read_squares(pixels, block)
    if (groups := group_squares(squares, trust := trust_in(squares))) is None:
        return _UNCLEAR
    clues = Clues(np.full(board.shape, Tile.COVERED, np.uint8), unseen_edges(gray, board))
    trust = read_meanings(groups, clues, trust)
    # A blank beside a covered square contradicts the rules, and which of the two is wrong is a question.
    is_odd = (clues.tiles == 0) & (count_neighbors(_tiles(groups, board, sure=True) == Tile.COVERED) > 0)
    top, bottom, left, right = (int(is_odd[side].any() and not clues.tiles[side].any()) for side in _SIDES)
    if top or bottom or left or right:  # a whole outer row of such blanks is the margin
        inner = block.part(slice(top, -bottom or None), slice(left, -right or None))
        return _read(pixels, gray, inner) if min(inner.lattice.shape) >= LEAST_SIDE else _UNCLEAR
    clues.tiles[is_odd] = Tile.COVERED
    numbers = [group for group in groups if 0 < group.tile < Tile.COVERED]
    if not _is_legible(numbers, clues, trust) and not _is_untouched(groups, clues):
        return _UNCLEAR if sum(group.shape != Shape.PLAIN for group in groups) > 2 else _NO_NUMBERS
    fits = doubt_misfits(numbers, clues)
    read_markings([group for group in groups if group.tile == Tile.COVERED], clues, trust)
    tiles, (patches, count) = _tiles(groups, board), label_groups(is_odd)
    doubts = _questions([group for group in groups if not group.sure])
    doubts += [np.flatnonzero(patches == patch) for patch in range(1, count + 1)]
    if not fits or _is_too_doubtful(doubts, board):
        return _UNCLEAR
    if block.is_cut_off or _is_hidden(board, squares.hidden):
        return _CUT_OFF
    return _reading(gray, board, tiles, doubts, clues.unseen)


def _questions(doubtful: list[Group]) -> list[Indexes]:
    kinds = [[group] for group in doubtful if group.hidden or group.tile < Tile.COVERED]
    for tile in {group.tile for group in doubtful} - set(range(Tile.COVERED)):
        kinds += kinds_of([group for group in doubtful if group.tile == tile and not group.hidden])
    return [np.concatenate([group.squares for group in kind]) for kind in kinds]


def _is_too_doubtful(doubts: list[Indexes], board: Lattice) -> bool:
    """An outer row of doubts is something beside the board."""
    is_doubtful = np.isin(np.arange(board.squares), np.concatenate([[], *doubts])).reshape(board.shape)
    outer = max(is_doubtful[side].mean() for side in _SIDES)
    return len(doubts) > (2 if outer > 0.5 or is_doubtful.mean() > _MOST_DOUBT else _MOST_QUESTIONS)


def _is_legible(numbers: list[Group], clues: Clues, trust: Trust) -> bool:
    """Numbers that are hard to read must repeat, as they do not on wrong lines, and need an opening."""
    repeated = sum(len(group) for group in numbers if len(group) > 2 and group.shape != Shape.PLAIN)
    has_digits = any(group.chances[group.tile] > 0.5 for group in numbers)
    if has_digits and trust.unclear < 0.2:
        return True
    return repeated > sum(map(len, numbers)) / 2 and (has_digits or bool((clues.tiles == 0).any()))


def _is_untouched(groups: list[Group], clues: Clues) -> bool:
    """With no bevels and no frame, it may as well be graph paper."""
    upper, face, lower = groups[0].look[[0, 3, -1], 2:-2].mean((1, 2))
    is_plain = len(kinds_of(groups)) < 3 and all(
        group.sure and group.tile and group.shape == Shape.PLAIN for group in groups
    )
    return is_plain and min(clues.tiles.shape) >= _USUAL_SIDE and (upper > face > lower or not clues.unseen)


def _tiles(groups: list[Group], board: Lattice, sure: bool = False) -> Tiles:
    tiles = np.zeros(board.shape, np.uint8)
    for group in groups:
        tiles.flat[group.squares] = group.tile * (group.sure or not sure)
    return tiles


def _reading(gray: Pixels, board: Lattice, tiles: Tiles, doubts: list[Indexes], unseen: set[Edge]) -> Reading:
    ys, xs = (
        np.rint(lines.places).astype(int).clip(0, size).tolist()
        for lines, size in zip(board, gray.shape, strict=True)
    )
    doubts.sort(key=len, reverse=True)
    asked = tuple(tuple(divmod(at, board.columns.squares) for at in group.tolist()) for group in doubts)
    return Reading(tiles, asked, tuple(edge for edge in Edge if edge in unseen), tuple(ys), tuple(xs))


def _is_hidden(board: Lattice, hidden: Mask) -> bool:
    """Whether more is hidden than a pointer could hide, as under a menu or a dialog."""
    return bool(hidden.sum() > (_POINTER / board.rows.pitch + 1.5) ** 2)
