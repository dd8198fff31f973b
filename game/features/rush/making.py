"""Puzzles of a wanted kind, cut from the player's games or from ones that are played for the purpose."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...coach.hint import simplest_steps
from ...core.deal import deal
from ...core.grid import Mask, Square, count_neighbors, squares_of
from ...core.position import Position, Tile, Tiles
from ...core.record import Record
from ...core.rules import Level, Rules
from ...solver.odds import odds
from ...solver.proof.deductions import Inference, Reasoner
from ...solver.proof.patterns import find_pattern
from ...solver.proof.proofs import ClueMap
from ..course.topics import topic_of
from .cutting import SIDE, cut_around, slow_moves
from .kinds import PuzzleKind

FEWEST_OPEN = 20  # squares, so that a puzzle looks like a game under way
MOST_STEPS, MOST_NUMBERS = 2, 3  # of a proof that can be found in seconds
_BEYOND_PAIRS = (PuzzleKind.SEVERAL, PuzzleKind.COUNTING)
_WALL = np.array([[square == "*" for square in row] for row in ("..**..", "......", "......", "......")])


def generate(kind: PuzzleKind, random: "np.random.Generator") -> Position:
    """A small position whose simplest answer takes this kind of reasoning."""
    while True:
        moments = [*_moments(kind, *_dealt(kind, random), random)]
        for index in random.permutation(len(moments)):
            puzzle = cut_around(*moments[index])
            if puzzle and _is_playable(puzzle) and _teaches(kind, puzzle):
                return puzzle


def from_game(kind: PuzzleKind, record: Record, chosen: slice) -> Position | None:
    """From one of its slow moves. For a harder kind the easy moves are made first, to leave it no others."""
    for position, square in slow_moves(record, chosen):
        if kind is not PuzzleKind.SINGLE and record.layout is not None:
            numbers, opened = count_neighbors(record.layout), ~position.covered
            while (safe := _plainly_safe(numbers, opened, flags := np.zeros_like(opened))).any():
                opened |= safe
            position = _position(numbers, opened, flags, position.mines)
            if opened[square]:
                continue
        if (puzzle := cut_around(position, square)) and _teaches(kind, puzzle):
            return puzzle
    return None


def _dealt(kind: PuzzleKind, random: "np.random.Generator") -> tuple[Mask, Square]:
    """A layout and a start. Hardly a game needs a plain 1-2-2-1, unless it starts in front of one."""
    while True:
        rules = Rules(*list(Level)[random.integers(len(Level))].value)
        first = int(random.integers(rules.rows)), int(random.integers(rules.columns))
        layout = deal(rules, first, random)
        if kind is not PuzzleKind.ONE_TWO_TWO_ONE:
            return layout, first
        for row, column in squares_of((sliding_window_view(layout, _WALL.shape) == _WALL).all((2, 3))):
            return layout, (row + 2, column + 2)


def _moments(
    kind: PuzzleKind, layout: Mask, first: Square, random: "np.random.Generator"
) -> Iterator[tuple[Position, Square]]:
    """Play a game by the simplest reasoning, and yield when and where this kind may be the way on."""
    numbers, opened, flags = count_neighbors(layout), np.zeros_like(layout), np.zeros_like(layout)
    opened[first], mines = True, int(layout.sum())

    def one_of(squares: Mask) -> Square:
        return squares_of(squares)[random.integers(np.count_nonzero(squares))]

    while (left := ~opened & ~layout).any():
        if (safe := _plainly_safe(numbers, opened, flags)).any():
            # Never in the middle of an opening.
            if kind is PuzzleKind.SINGLE and not (left & _beside(opened & (numbers == 0))).any():
                yield _position(numbers, opened, flags, mines), one_of(safe)
            opened |= safe
            continue
        clue_map = ClueMap(_position(numbers, opened, flags, mines), flags, first)
        pairs = Reasoner(clue_map.clues, clue_map.given).pair_wave()
        for pair in pairs:
            if _shows(kind, pair, clue_map):
                yield clue_map.position, clue_map.square(min(pair.found, key=pair.found.__getitem__))
            for cell, mine in pair.found.items():
                (flags if mine else opened)[clue_map.square(cell)] = True
        if not pairs:  # the player finds a harder proof, or is lucky
            front = left & _beside(opened)
            opened[square := one_of(front if front.any() else left)] = True
            if kind in _BEYOND_PAIRS:
                yield clue_map.position, square


def _plainly_safe(numbers: Tiles, opened: Mask, flags: Mask) -> Mask:
    """By single numbers, whose plain mines it first adds to `flags`."""
    flags |= ~opened & _beside(opened & (numbers == count_neighbors(~opened)))
    return ~opened & ~flags & _beside(opened & (numbers == count_neighbors(flags)))


def _position(numbers: Tiles, opened: Mask, flags: Mask, mines: int) -> Position:
    tiles = np.where(opened, numbers, np.where(flags, Tile.FLAG, Tile.COVERED))
    return Position(tiles.astype(np.uint8), mines)


def _beside(squares: Mask) -> Mask:
    return count_neighbors(squares) > 0


def _shows(kind: PuzzleKind, pair: Inference, clue_map: ClueMap) -> bool:
    if not (found := find_pattern(pair, clue_map.given, clue_map.by_cell, clue_map.stride)):
        return False
    pattern, line = found
    plain = [clue.number for clue in line] == pattern.numbers
    return pattern.value == kind.value if plain else kind is PuzzleKind.SUBTRACTING


def _is_playable(puzzle: Position) -> bool:
    """It has the usual size and a wrong answer, and its cut has left no blank beside a covered square."""
    covered = puzzle.covered
    return bool(
        covered.shape == (SIDE, SIDE)
        and np.count_nonzero(~covered) >= FEWEST_OPEN
        and not (covered & _beside(puzzle.tiles == 0)).any()
        and (covered & ~puzzle.flagged & ~odds(puzzle).safe).any()
    )


def _teaches(kind: PuzzleKind, puzzle: Position) -> bool:
    steps = simplest_steps(puzzle)
    if len(steps) > MOST_STEPS or topic_of(puzzle, steps) is not kind.topic:
        return False
    if kind in _BEYOND_PAIRS:
        return len(steps) == 1 and len(steps[0].clues) <= MOST_NUMBERS
    patterns = [step.pattern.value for step in steps if step.pattern]
    return kind.value in patterns or kind in (PuzzleKind.SINGLE, PuzzleKind.SUBTRACTING)
