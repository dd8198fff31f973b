"""What the window asks of the coach. Each question is answered, words and all, in one trip to the worker."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.board import Board
from ..core.grid import Mask, Square
from ..core.highlights import Highlights
from ..core.measures import Terrain
from ..core.moves import Action, Move
from ..core.pointer_path import path_lengths
from ..core.position import Position, Tile
from ..core.record import Record
from ..core.zini import zini
from ..solver.guess import best_square, first_square
from ..solver.odds import odds as odds
from .hint import hint_for_player
from .review import review
from .slides import Slide, hint_slides, verdict_highlights, verdict_slides
from .verdict import Verdict, verdict
from .wording.hints import MUST_GUESS
from .wording.reviews import verdict_on_win

MOVES_AT_ONCE = 40


class Loss(NamedTuple):
    summary: Slide  # for the final board
    slides: list[Slide]  # for the position before the fatal move
    hit: list[Square]
    verdict: Verdict | None  # None after a blind click, from which there is nothing to learn


class SlowFigures(NamedTuple):
    zini: int
    openings: int
    paths: NDArray[np.float64]  # the pointer's, by the number of its events so far


def slow_figures(record: Record) -> SlowFigures:
    assert record.layout is not None
    terrain = Terrain(record.layout)
    return SlowFigures(zini(record.layout, terrain), terrain.openings, path_lengths(record))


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


def first_move(board: Board) -> Move:
    """The move toward opening the best square to start on."""
    first = first_square(board.rules)
    return Move(Action.CLEAR if board.tile(first) == Tile.FLAG else Action.REVEAL, first)


def advise(position: Position, near: Square) -> list[Slide]:
    return hint_slides(hint_for_player(position, near))


def advise_in_a_game(position: Position, near: Square) -> list[Slide]:
    """The first slide says only whether a guess is needed, which is often help enough."""
    found = hint_for_player(position, near)
    must_guess = not found.steps if found.steps or found.exact else None  # an estimate may miss a safe square
    return [Slide(MUST_GUESS[must_guess], Highlights()), *hint_slides(found)]


def judge_win(record: Record) -> str:
    found = review(record)
    return verdict_on_win(found.counts(), found.survival)


def explain_move(position: Position, move: Move, squares: list[Square], hit: list[Square]) -> list[Slide]:
    """For a move that opened `squares`, and struck the mines in `hit`."""
    return verdict_slides(verdict(position, move, hit), squares)


def judge_loss(position: Position, move: Move, hit: list[Square], quick_game: Record | None = None) -> Loss:
    """A `quick_game` was lost within its quick start."""
    found = verdict(position, move, hit)
    blind = quick_game and all(each.blind for each in review(quick_game).moves)
    summary = Slide(found.text, verdict_highlights(found))
    return Loss(summary, verdict_slides(found, hit), hit, None if blind else found)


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
