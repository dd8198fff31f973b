"""A screenshot's boards, with the squares that could not be read for certain."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.errors import GameError
from ...core.grid import Mask, Square, count_neighbors, label_groups
from ...core.position import Edge, Position, Tile, Tiles, in_full_view
from ...core.rules import USUAL_MINES
from ...core.text import Text, tr
from ...solver.odds.counting import count_fronts
from ...solver.odds.errors import ImpossibleNumbers
from .blanks import read_blanks
from .drawings import Group, clear_numbers, decide, group_drawings, repeated, without_textures
from .extent import edges_within, find_block, is_cut_off, unseen_edges
from .lattice import LEAST_PITCH, LEAST_SIDE, Edges, Lattice, Pixels, brightness
from .paintings import find_paintings, name_paintings
from .shapes import FLAG
from .squares import Squares, take_apart

MOST_SQUARES = 10_000
_MOST_BOARDS = 4
_USUAL_SIDE = 5  # a smaller block may be a part of a board, or of something else
_MOST_DOUBT = 0.25  # the share of doubtful squares above which a grid is taken for something else
_MOST_QUESTIONS, _MOST_CONTRADICTIONS = 12, 4
_MOST_EXAMINED = 15_000  # squares of grids that were no board, before the search is given up
_MOST_OFFSET = 0.125  # of the usual number from the middle of its square
_CLEAREST = 0.82  # the least likeness of a board's best number
# Into how many parts each side of the picture is cut, and whether the squares are square.
_SEARCHES = ((1, True), (2, True), (1, False), (4, True), (2, False))
_SAMPLE_SIDE = 8
_POINTER = 40  # the height of a large one, in pixels
_CHECK_BUDGET = 100_000

_NO_GRID = tr(
    "no Minesweeper board was found in the picture: it shows no grid of squares. "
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
    edges, found = Edges(gray), list[Reading]()
    refusals, seen = [(_NO_GRID, (0, 0))], list[Lattice]()
    while len(found) < _MOST_BOARDS:
        readings = []
        # Every good picture pays for the search for another board, so that is a short one.
        for block in _blocks(gray, edges, seen, thorough=not found):
            is_text = (len(seen) > 1 or block.squares > MOST_SQUARES) and _is_text(pixels, block)
            reading = _UNCLEAR if is_text else _read(pixels, gray, block)
            if isinstance(reading, Text):
                refusals.append((reading, block.shape))
            elif _is_likely(reading, bool(found), gray.size):
                readings.append((reading, block))
                if _worth(reading) > 0 and min(block.shape) >= _USUAL_SIDE:
                    break
        if not readings:
            break
        reading, block = max(readings, key=lambda each: _worth(each[0]))
        larger = [why for why, shape in refusals if np.prod(shape) > block.squares]
        if not found and (_CUT_OFF in larger or (_UNCLEAR in larger and min(block.shape) < _USUAL_SIDE)):
            break  # this is a part of that board
        found.append(reading)
        edges.erase(block)
    if found:
        return sorted(found, key=lambda each: (_worth(each) <= 0, -each.tiles.size))
    if painted := _read_paintings(pixels, gray):
        return [painted]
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


def _blocks(gray: Pixels, edges: Edges, seen: list[Lattice], thorough: bool) -> Iterator[Lattice]:
    for parts, is_square in _SEARCHES[: None if thorough else 1]:
        for guess in edges.guesses(parts, is_square)[: None if thorough else 1]:
            if sum(block.squares for block in seen) > _MOST_EXAMINED:
                return
            if (block := find_block(gray, edges, guess)) and not any(_is_same(block, each) for each in seen):
                seen.append(block)
                yield block


def _is_same(block: Lattice, other: Lattice) -> bool:
    return block.shape == other.shape and all(
        np.allclose(one.places, two.places, atol=2) for one, two in zip(block, other, strict=True)
    )


def _read(pixels: Pixels, gray: Pixels, board: Lattice) -> Reading | Text:
    """The reading, or else which refusal it is."""
    if board.squares > MOST_SQUARES:
        return _TOO_LARGE
    squares = take_apart(pixels, board.rows.places, board.columns.places)
    groups = without_textures(group_drawings(squares), squares, board.shape)
    numbers = clear_numbers(groups, board.shape)
    if not any(group.is_number and group.scores.max() > _CLEAREST for group in groups) and not _is_untouched(
        squares, board
    ):
        return _UNCLEAR if squares.drawn.mean() > 0.1 else _NO_NUMBERS
    is_number = numbers.ravel() < Tile.COVERED
    if is_number.any() and np.median(squares.offsets[is_number]) > _MOST_OFFSET:
        return _UNCLEAR  # the lines were fitted to the numbers' strokes, so the block's size is chance
    flags = [at for group in groups if group.kind == FLAG and len(group.squares) > 1 for at in group.squares]
    unseen, trusted = unseen_edges(gray, board), repeated(groups, numbers)
    # A number at an unseen edge may have its mines beyond it, so it is the last resort.
    inside = np.where(in_full_view(board.shape, unseen) | (numbers == Tile.COVERED), numbers, 0)
    blanks = read_blanks(squares, inside, trusted, flags)
    if unseen and (blanks.opened | squares.drawn).all():
        blanks = read_blanks(squares, numbers, trusted, flags)
    decide(groups, squares, blanks, numbers)
    tiles = np.where(blanks.opened, 0, Tile.COVERED).astype(np.uint8).reshape(board.shape)
    for group in groups:
        tiles.flat[group.squares] = group.tile
    doubts = [group.squares for group in groups if not group.sure]
    doubts += [
        np.flatnonzero(blanks.unsure & (blanks.patches == patch))
        for patch in np.unique(blanks.patches[blanks.unsure])
    ]
    if (
        len(doubts) > _MOST_QUESTIONS
        or not _check(tiles, groups, doubts, unseen)
        or _is_hidden(board, doubts)
        or _has_margin(tiles, blanks.unsure.reshape(board.shape))
    ):
        return _UNCLEAR
    if sum(map(len, doubts)) > max(_MOST_DOUBT, 1 / max(1, len(doubts))) * tiles.size:
        return _UNCLEAR
    if is_cut_off(gray, board):
        return _CUT_OFF if sum(map(len, doubts)) < 0.1 * tiles.size else _UNCLEAR
    return _reading(gray, board, tiles, doubts, unseen)


def _read_paintings(pixels: Pixels, gray: Pixels) -> Reading | None:
    if not (found := find_paintings(pixels, gray)):
        return None
    board, kinds = found
    unseen = edges_within(gray, board, 1)
    named = name_paintings(kinds, lambda tiles: not _contradiction(tiles, unseen))
    if not named or len(named[1]) > _MOST_QUESTIONS:
        return None
    return _reading(gray, board, *named, unseen)


def _reading(
    gray: Pixels, board: Lattice, tiles: Tiles, doubts: list[NDArray[np.intp]], unseen: set[Edge]
) -> Reading:
    ys, xs = (
        np.rint(lines.places).astype(int).clip(0, size).tolist()
        for lines, size in zip(board, gray.shape, strict=True)
    )
    doubts.sort(key=len, reverse=True)
    asked = tuple(tuple(divmod(at, board.columns.squares) for at in group.tolist()) for group in doubts)
    return Reading(tiles, asked, tuple(edge for edge in Edge if edge in unseen), tuple(ys), tuple(xs))


def _is_hidden(board: Lattice, doubts: list[NDArray[np.intp]]) -> bool:
    """Whether unlike doubts lie together over more than a pointer could hide, as under a menu or a dialog."""
    doubtful = np.zeros(board.shape, np.bool_)
    for members in doubts:
        doubtful.flat[members] = True
    clumps, count = label_groups(doubtful | (count_neighbors(doubtful) > 1))
    for clump in range(1, count + 1):
        within = [members for members in doubts if (clumps.flat[members] == clump).all()]
        if len(within) > 1:
            places = np.unravel_index(np.concatenate(within), board.shape)
            if np.ptp(places, axis=1).max() > max(2, _POINTER / board.rows.pitch + 1):
                return True
    return False


def _has_margin(tiles: Tiles, unsure: Mask) -> bool:
    """Whether an outer row is all blanks that touch covered squares, and so is no part of the board."""
    return any(
        (np.rot90(unsure, turns)[np.rot90(tiles, turns).any(1).cumsum() == 0]).sum() > 1 for turns in range(4)
    )


def _is_text(pixels: Pixels, board: Lattice) -> bool:
    """Judge a large grid by its middle, since to read all of a table takes long."""
    groups = group_drawings(
        take_apart(
            pixels,
            *(each.places[max(0, each.squares - _SAMPLE_SIDE) // 2 :][: _SAMPLE_SIDE + 1] for each in board),
        )
    )
    return len(groups) > 8 and sum(group.is_number for group in groups) < len(groups) / 4


def _is_untouched(squares: Squares, board: Lattice) -> bool:
    """Graph paper has only lines. Covered squares have bevels, or else light gaps and a usual size."""
    is_square = abs(board.rows.pitch / board.columns.pitch - 1) < 0.05
    is_even = np.median(np.abs(squares.faces - np.median(squares.faces, axis=0))) < 10
    rim = np.median(squares.relief, axis=0)
    is_raised = rim.max() > 10 and (rim.min() < -10 or board.shape in USUAL_MINES)
    return bool(
        is_square and is_even and is_raised and min(board.shape) >= _USUAL_SIDE and squares.drawn.mean() < 0.1
    )


def _check(tiles: Tiles, groups: list[Group], doubts: list[NDArray[np.intp]], unseen: set[Edge]) -> bool:
    """Let the rules choose between like shapes. Where no layout fits, add to the doubts or unseen edges."""
    known = np.minimum(tiles, Tile.COVERED.value)
    torn = [group for group in groups if group.sure and group.rivals]
    for members in doubts + [group.squares for group in torn]:
        known.flat[members] = Tile.COVERED
    for group in torn:
        fitting = []
        for tile in dict.fromkeys((group.tile, *group.rivals)):
            known.flat[group.squares] = tile
            if not _contradiction(known, unseen):
                fitting.append(tile)
        tiles.flat[group.squares] = (*fitting, group.tile)[0]
        known.flat[group.squares] = min(fitting[0], Tile.COVERED) if len(fitting) == 1 else Tile.COVERED
        if len(fitting) != 1:
            doubts.append(group.squares)
    for _ in range(_MOST_CONTRADICTIONS):
        if not (place := _contradiction(known, unseen)):
            return True
        if not _contradiction(known, set(Edge)):  # the board goes on
            needed = {edge for edge in Edge if _contradiction(known, set(Edge) - {edge})}
            unseen.update(set(Edge) if _contradiction(known, unseen | needed) else needed)
            return True
        near = np.zeros(tiles.shape, np.bool_)
        near[tuple(slice(max(0, middle - 1), middle + 2) for middle in place)] = True
        near &= known < Tile.COVERED
        suspects = [group for group in groups if near.flat[group.squares].any()]
        suspect = min(suspects, key=lambda group: group.strength, default=None)
        doubts.append(suspect.squares if suspect else np.flatnonzero(near))
        known.flat[doubts[-1]] = Tile.COVERED
    return False


def _contradiction(tiles: Tiles, unseen: set[Edge]) -> Square | None:
    """A place where no layout fits. Each flag is taken for a mine, and more may lie beyond unseen edges."""
    top, bottom, left, right = (int(edge in unseen) for edge in Edge)
    tiles = np.pad(tiles, ((top, bottom), (left, right)), constant_values=Tile.COVERED)
    flags = tiles == Tile.FLAG
    found = count_neighbors(flags) * (tiles < Tile.COVERED)
    wanted = np.where(found > tiles, 8, tiles - found) * ~flags  # beside a flag, there is no room for 8
    try:
        count_fronts(Position(wanted, 0), _CHECK_BUDGET, ~flags)  # which never looks at the count
    except ImpossibleNumbers as error:
        return error.square[0] - top, error.square[1] - left
    return None
