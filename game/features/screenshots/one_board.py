"""One block of squares read as a board, or the reason why it is none."""

from typing import NamedTuple

import numpy as np

from ...core.grid import Mask, Square, count_neighbors, label_groups
from ...core.position import Edge, Tile, Tiles
from ...core.text import Text, tr
from .extent import MOST_SQUARES, Block, unseen_edges
from .groups import Group, Indexes, group_squares, kinds_of
from .lattice import LEAST_SIDE, Lattice, Pixels
from .markings import places_of, read_markings
from .meanings import read_meanings, resolve_contradictions
from .networks import Shape
from .pointers import doubt_touched
from .rules import Clues
from .squares import Trust, read_squares, trust_in

USUAL_SIDE = 5  # a smaller block may be a part of a board, or of something else
_MOST_DOUBT = 0.25  # the share of doubtful squares above which a grid is taken for something else
_MOST_QUESTIONS = 12
_SIDES = np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]
_POINTER = 40  # the height of a large one, in pixels

NO_NUMBERS = tr(
    "no Minesweeper board was found in the picture: a grid of {rows} by {columns} shows no numbers. "
    "If it is the board, open a square first"
)
UNCLEAR = tr(
    "no Minesweeper board was found in the picture: too much of a grid of {rows} by {columns} is unclear. "
    "Try a larger screenshot, with nothing over the board"
)
CUT_OFF = tr(
    "the board in the picture is cut off, or partly hidden, beyond its {rows} by {columns} whole squares. "
    "Try a screenshot of the whole window"
)
TOO_LARGE = tr(
    "the grid in the picture has more than 10,000 squares: it is {rows} by {columns}. Try a part of it"
)


class Reading(NamedTuple):
    """One board, as the picture shows it: a lost game has its mines, wrong flags and exploded square."""

    tiles: Tiles  # a doubtful square has its likeliest tile
    doubts: tuple[tuple[Square, ...], ...]  # groups that one answer settles, largest first
    unseen: tuple[Edge, ...]  # where the picture does not show that the board ends
    row_edges: tuple[int, ...]  # in pixels, within the picture; one more than there are rows
    column_edges: tuple[int, ...]


def read_block(pixels: Pixels, gray: Pixels, block: Block) -> Reading | Text:
    """The reading, or else which refusal it is."""
    board = block.lattice
    if board.size > MOST_SQUARES:
        return TOO_LARGE
    squares = read_squares(pixels, block)
    if (groups := group_squares(squares, trust := trust_in(squares))) is None:
        return UNCLEAR
    clues = Clues(np.full(board.shape, Tile.COVERED, np.uint8), unseen_edges(gray, board))
    trust = read_meanings(groups, clues, trust)
    # A blank beside a covered square contradicts the rules, and which of the two is wrong is a question.
    is_covered = _tiles([group for group in groups if group.sure], board) == Tile.COVERED
    is_odd = (clues.tiles == 0) & (count_neighbors(is_covered) > 0)
    if inner := _without_margin(block, clues.tiles, is_odd):
        return read_block(pixels, gray, inner) if min(inner.lattice.shape) >= LEAST_SIDE else UNCLEAR
    clues.tiles[is_odd] = Tile.COVERED
    numbers = [group for group in groups if 0 < group.tile < Tile.COVERED]
    if not _is_legible(numbers, clues, trust) and not _is_untouched(groups, clues):
        return UNCLEAR if sum(group.shape != Shape.PLAIN for group in groups) > 2 else NO_NUMBERS
    fits = resolve_contradictions(numbers, clues)
    mines, safe = clues.mines_and_safe()
    places = places_of(clues.tiles, mines, safe)
    read_markings([group for group in groups if group.tile == Tile.COVERED], places, trust)
    doubt_touched(groups, board.shape, mines)
    patches, count = label_groups(is_odd)
    doubts = _questions([group for group in groups if not group.sure])
    doubts += [np.flatnonzero(patches == patch) for patch in range(1, count + 1)]
    if not fits or _is_too_doubtful(doubts, board):
        return UNCLEAR
    if block.is_cut_off or _is_hidden(board, squares.hidden):
        return CUT_OFF
    return _reading(gray, board, _tiles(groups, board), doubts, clues.unseen)


def _without_margin(block: Block, tiles: Tiles, is_odd: Mask) -> Block | None:
    """A whole outer row of blanks that touches covered squares is a margin. None if there is no such row."""
    top, bottom, left, right = outer = [int(is_odd[side].any() and not tiles[side].any()) for side in _SIDES]
    return block.part(slice(top, -bottom or None), slice(left, -right or None)) if any(outer) else None


def _questions(doubtful: list[Group]) -> list[Indexes]:
    kinds = [[group] for group in doubtful if group.hidden or group.tile < Tile.COVERED]
    for tile in {group.tile for group in doubtful} - set(range(Tile.COVERED)):
        kinds += kinds_of([group for group in doubtful if group.tile == tile and not group.hidden])
    return [np.concatenate([group.squares for group in kind]) for kind in kinds]


def _is_too_doubtful(doubts: list[Indexes], board: Lattice) -> bool:
    """An outer row of doubts is something beside the board."""
    is_doubtful = np.isin(np.arange(board.size), np.concatenate([[], *doubts])).reshape(board.shape)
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
    upper, face, lower = groups[0].thumbnail[[0, 3, -1], 2:-2].mean((1, 2))
    is_plain = len(kinds_of(groups)) < 3 and all(
        group.sure and group.tile and group.shape == Shape.PLAIN for group in groups
    )
    return is_plain and min(clues.tiles.shape) >= USUAL_SIDE and (upper > face > lower or not clues.unseen)


def _tiles(groups: list[Group], board: Lattice) -> Tiles:
    tiles = np.zeros(board.shape, np.uint8)
    for group in groups:
        tiles.flat[group.squares] = group.tile
    return tiles


def _reading(gray: Pixels, board: Lattice, tiles: Tiles, doubts: list[Indexes], unseen: set[Edge]) -> Reading:
    ys, xs = (
        np.rint(lines.places).astype(int).clip(0, size).tolist()
        for lines, size in zip(board, gray.shape, strict=True)
    )
    doubts.sort(key=len, reverse=True)
    asked = tuple(tuple(divmod(at, board.columns.size) for at in group.tolist()) for group in doubts)
    return Reading(tiles, asked, tuple(edge for edge in Edge if edge in unseen), tuple(ys), tuple(xs))


def _is_hidden(board: Lattice, hidden: Mask) -> bool:
    """Whether more is hidden than a pointer could hide, as under a menu or a dialog."""
    return bool(hidden.sum() > (_POINTER / board.rows.pitch + 1.5) ** 2)
