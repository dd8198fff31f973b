"""The window's questions that take several parts of the solver, each answered in one trip to the worker."""

import numpy as np

from ..core.grid import Mask, Square
from ..core.moves import Action, Move
from ..core.playback import Playback
from ..core.position import Position
from ..core.record import Record
from .guess import best_square
from .odds import odds
from .puzzles import from_mistake
from .review import MoveKind, Review
from .verdict import Verdict, verdict

MISTAKES = frozenset({MoveKind.BLUNDER, MoveKind.NEEDLESS})
MOVES_AT_ONCE = 40
MOST_PUZZLES = 5  # from one game


def next_moves(position: Position, near: Square) -> list[Move]:
    """Flag the certain mines and open the certainly safe squares, nearest first. With none safe, guess."""
    known, flagged = odds(position), position.flagged
    squares = _nearest_first(known.safe | (known.mines & ~flagged), near)
    if not known.safe.any() and (guess := best_square(position, known)):
        squares.append(guess)
    moves = []
    for square in squares:
        if flagged[square]:
            moves.append(Move(Action.CLEAR, square))
        moves.append(Move(Action.FLAG if known.mines[square] else Action.REVEAL, square))
    return moves


def judge_loss(position: Position, move: Move, hit: list[Square]) -> tuple[Verdict, Position | None]:
    """The verdict and, if it was a mistake, a puzzle made from it."""
    found = verdict(position, move, hit)
    return found, from_mistake(position, hit[0]) if found.avoidable else None


def mistake_puzzles(record: Record, found: Review) -> list[Position]:
    playback, puzzles = Playback(record), []
    for move in [move for move in found.moves if move.kind in MISTAKES][:MOST_PUZZLES]:
        playback.seek_entry(move.entry, made=False)
        puzzles.append(from_mistake(playback.board.position(), move.squares[0]))
    return [puzzle for puzzle in puzzles if puzzle]


def _nearest_first(squares: Mask, near: Square) -> list[Square]:
    """A walk that always goes to the nearest square left, as a player's hand would."""
    left = np.argwhere(squares)
    walk: list[Square] = []
    while len(left) and len(walk) < MOVES_AT_ONCE:
        index = ((left - near) ** 2).sum(axis=1).argmin()
        near = int(left[index, 0]), int(left[index, 1])
        walk.append(near)
        left = np.delete(left, index, axis=0)
    return walk
