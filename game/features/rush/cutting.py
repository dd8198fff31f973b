"""Puzzles cut from the player's own games, where they were slow or wrong."""

from collections.abc import Iterator, Sequence
from itertools import product, starmap

import numpy as np

from ...coach.hint import explain, nearest
from ...coach.review import Judged
from ...core.board import Outcome
from ...core.entries import TIME
from ...core.grid import Square, count_neighbors
from ...core.playback import Playback
from ...core.position import Position, Tile
from ...core.record import Record
from ...solver.odds import ImpossiblePosition, Odds, odds

SIDE = 8  # a puzzle is square, so that turning it moves nothing in the window
LARGEST_SIDE = 9  # a board no larger than Beginner's may be taken whole
MOST_WINDOWS = 6
SLOW = 2  # times the game's median wait before a move


def cut_around(position: Position, square: Square) -> Position | None:
    """A puzzle that holds the safe square nearest to `square` and its proof, and adds no answer of its own.

    None if there is no safe square, or its proof is too wide.
    """
    known = odds(position)
    if not known.safe.any():
        return None
    answer = nearest(known.safe, square)
    proof = [answer, *(clue for step in explain(position, answer, known) for clue in step.clues)]
    for window in _windows(proof, position.tiles.shape):
        puzzle = _cut(position, known, window)
        try:
            within = odds(puzzle)
        except ImpossiblePosition:
            continue
        holds_answer = within.safe[answer[0] - window[0].start, answer[1] - window[1].start]
        if holds_answer and not (within.safe & ~known.safe[window]).any():
            puzzle.tiles[puzzle.flagged & ~within.mines] = Tile.COVERED  # its proof was cut away
            return puzzle
    if max(position.tiles.shape) <= LARGEST_SIDE:
        return _cut(position, known, (slice(None), slice(None)))
    return None


def mistake_puzzles(record: Record, mistakes: list[Judged]) -> list[Position | None]:
    return [*starmap(cut_around, _before(Playback(record), [move.entry for move in mistakes]))]


def slow_moves(record: Record, chosen: slice) -> Iterator[tuple[Position, Square]]:
    """The `chosen` ones of a game's worst moves: the fatal one, and then the slowest."""
    playback = Playback(record)
    openings = np.array(playback.openings)
    if len(openings) < 2:
        return
    waits = np.diff(record.entries.table()[openings, TIME]).astype(float)
    slow = SLOW * np.median(waits)
    playback.seek(record.time_ms)
    if playback.board.outcome is Outcome.LOST:
        waits[-1] = np.inf
    order = np.argsort(-waits)
    yield from _before(playback, openings[1:][order[waits[order] > slow]][chosen].tolist())


def _before(playback: Playback, entries: Sequence[int]) -> Iterator[tuple[Position, Square]]:
    for entry in entries:
        playback.seek_entry(entry, made=False)
        if square := playback.record.entries[entry].move.square:
            yield playback.board.position(), square


def _windows(squares: list[Square], shape: tuple[int, ...]) -> list[tuple[slice, slice]]:
    """A few that hold the squares and their neighbors, with the best centered first."""
    first, last = np.maximum(np.min(squares, axis=0) - 1, 0), np.minimum(np.max(squares, axis=0) + 2, shape)
    starts = map(
        range, np.maximum(last - SIDE, 0), np.minimum(first, np.maximum(np.subtract(shape, SIDE), 0)) + 1
    )
    corners = sorted(product(*starts), key=lambda corner: np.abs((first + last - SIDE) / 2 - corner).sum())
    return [(slice(top, top + SIDE), slice(left, left + SIDE)) for top, left in corners[:MOST_WINDOWS]]


def _cut(position: Position, known: Odds, window: tuple[slice, slice]) -> Position:
    """A window as a board of its own: the numbers on its rim lose the mines that are likely beyond it."""
    beyond = known.probabilities > 0.5
    beyond[window] = False
    numbers = position.tiles - np.minimum(count_neighbors(beyond), position.tiles)
    marks = np.where(position.flagged & known.mines, Tile.FLAG, Tile.COVERED)
    tiles = np.where(position.covered, marks, numbers)[window].astype(np.uint8)
    return Position(tiles, round(float(np.nansum(known.probabilities[window]))))
