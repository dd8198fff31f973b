"""Puzzles made to order: a small game is played by simpler reasoning until it needs the kind wanted."""

import numpy as np

from ...coach.hint import simplest_steps
from ...core.deal import deal, spared_squares
from ...core.grid import Mask, count_neighbors
from ...core.position import Position, Tile
from ...core.rules import Rules
from ...solver.proof.deductions import Facts, Inference, Reasoner
from ...solver.proof.patterns import find_pattern
from ...solver.proof.proofs import ClueMap
from ..course.topics import topic_of
from .kinds import PuzzleKind

SIDE = 8  # a puzzle is square, so that turning it moves nothing in the window
DENSITY = 0.2
FEWEST_OPEN = 18  # squares, so that a puzzle looks like a game under way
MOST_NUMBERS = 3  # in the proof of a puzzle on counting, or on several numbers
_WALLS = {PuzzleKind.ONE_TWO_ONE: "*.*", PuzzleKind.ONE_TWO_TWO_ONE: ".**."}


def generate(kind: PuzzleKind, random: "np.random.Generator") -> Position:
    """A small position where nothing simpler than this kind of reasoning finds a safe square."""
    while True:
        layout, opened = _planted(kind, random) if kind in _WALLS else _dealt(random)
        puzzle = _play_until(kind, layout, opened)
        if puzzle and np.count_nonzero(~puzzle.covered) >= FEWEST_OPEN:
            return puzzle


def _dealt(random: "np.random.Generator") -> tuple[Mask, Mask]:
    """A layout, and the squares that are open at the start."""
    rules = Rules(SIDE, SIDE, round(DENSITY * SIDE * SIDE))
    first = int(random.integers(rules.rows)), int(random.integers(rules.columns))
    return deal(rules, first, random), spared_squares(rules, first)


def _planted(kind: PuzzleKind, random: "np.random.Generator") -> tuple[Mask, Mask]:
    """A deal with the pattern set into it, because chance seldom leaves one that is the only way on.

    Its wall of covered squares ends at an open square or the edge. Were it longer, 1-2 alone would do.
    """
    wall = [symbol == "*" for symbol in _WALLS[kind]]
    layout = random.random((SIDE, SIDE)) < DENSITY
    row, left = random.integers(2, SIDE - 2), random.integers(SIDE + 1 - len(wall))
    pattern, wider = slice(left, left + len(wall)), slice(max(left - 1, 0), left + len(wall) + 1)
    layout[: row + 1] |= random.random((row + 1, SIDE)) < DENSITY
    layout[row : row + 3, wider] = False
    layout[row, pattern] = wall
    opened = np.zeros_like(layout)
    opened[row : row + 3, wider] = True
    opened[row, pattern] = False
    return layout, opened


def _play_until(kind: PuzzleKind, layout: Mask, opened: Mask) -> Position | None:
    """Play on by simpler reasoning, flagging the plain mines. Return where it stops if `kind` is next."""
    numbers, opened, flags = count_neighbors(layout), opened.copy(), np.zeros_like(layout)
    while (layout != ~opened).any():
        tiles = np.where(opened, numbers, np.where(flags, Tile.FLAG, Tile.COVERED)).astype(np.uint8)
        position = Position(tiles, int(layout.sum()))
        clue_map = ClueMap(position, flags, (0, 0))
        reasoner = Reasoner(clue_map.clues, clue_map.given)
        if wave := reasoner.single_wave():
            if kind is PuzzleKind.SINGLE and _only_finished_numbers(wave):
                return position
        else:
            pairs = reasoner.pair_wave()
            wave = [pair for pair in pairs if _is_simpler(pair, kind, clue_map.given)]
            if not wave:
                return position if _is_next(kind, pairs, clue_map) else None
        for inference in wave:
            for cell, mine in inference.found.items():
                (flags if mine else opened)[clue_map.square(cell)] = True
    return None


def _only_finished_numbers(wave: list[Inference]) -> bool:
    """Whether the blank squares have spread and the plain mines are flagged, so that only answers remain."""
    return all(inference.low.number for inference in wave)


def _is_simpler(pair: Inference, kind: PuzzleKind, facts: Facts) -> bool:
    """Pairs that find only safe squares, like 1-1, come before those that find a mine too, like 1-2."""
    if kind in _WALLS:
        return not all(pair.found.values())
    if kind is PuzzleKind.SUBTRACTING:
        return all(clue.wants(facts) == clue.number for clue in pair.clues)
    if kind is PuzzleKind.ONE_TWO:
        return not any(pair.found.values())
    return kind in (PuzzleKind.SEVERAL, PuzzleKind.COUNTING)


def _is_next(kind: PuzzleKind, pairs: list[Inference], clue_map: ClueMap) -> bool:
    """Whether the only pairs that find anything are this pattern, in plain numbers."""
    if kind in (PuzzleKind.SUBTRACTING, PuzzleKind.SEVERAL, PuzzleKind.COUNTING):
        steps = simplest_steps(clue_map.position)
        short = len(steps) == 1 and len(steps[0].clues) <= MOST_NUMBERS
        return short and topic_of(clue_map.position, steps) is kind.topic
    for pair in pairs:
        pattern, line = find_pattern(pair, clue_map.given, clue_map.by_cell, clue_map.stride) or (None, [])
        if not pattern or pattern.value != kind.value or [clue.number for clue in line] != pattern.numbers:
            return False
    return bool(pairs) and (kind in _WALLS or not all(all(pair.found.values()) for pair in pairs))
