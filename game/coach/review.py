"""A game's moves, each judged by what the player could see before it."""

import math
from collections import Counter
from enum import Enum
from typing import NamedTuple

import numpy as np

from ..core.board import Board
from ..core.grid import Mask, Square, neighbours
from ..core.moves import Action, Move
from ..core.position import Position, Tile
from ..core.record import Record
from ..core.timeline import Timeline
from ..solver.odds import DEFAULT_BUDGET, Odds, odds
from ..solver.proof.deductions import Reasoner
from ..solver.proof.proofs import ClueMap
from .wording import reviews

REVIEW_BUDGET = 30 * DEFAULT_BUDGET  # for a whole game
MODEST_BUDGET = 20_000  # enough for nearly every position of real play, with a little more on larger boards
SQUARES_PER_WORK = 5
LARGE_BOARD = 2_500  # squares; beyond this, a look around the move is quicker than the odds
REACH = 4
SLOW_MS = 1000  # a quicker move is not worth calling slow


class MoveKind(Enum):
    BLUNDER = "blunder"  # it opened a square that was provably a mine
    SAFE = "safe"  # it opened only provably safe squares
    NEEDLESS = "needless"  # a guess while a provably safe square existed
    FORCED = "forced"  # a guess, and no square was provably safe
    UNKNOWN = "unknown"  # the work budget could not settle it


MISTAKES = frozenset({MoveKind.BLUNDER, MoveKind.NEEDLESS})
GUESSES = frozenset({MoveKind.NEEDLESS, MoveKind.FORCED})


class Judgement(NamedTuple):
    kind: MoveKind
    chance: float | None = None  # that the move would hit a mine
    best_chance: float | None = None  # the lowest of any square; both are None if the kind is unknown


class Judged(NamedTuple):
    entry: int  # its index in the record's entries
    time_ms: int
    squares: list[Square]  # those that it opened directly, before any spread
    thought_ms: int  # since the last move that opened something
    kind: MoveKind
    chance: float | None
    best_chance: float | None
    fatal: bool = False  # it struck a mine


class Review(NamedTuple):
    moves: list[Judged]

    def counts(self) -> dict[str, int]:
        counted = Counter(move.kind for move in self.moves)
        return {kind.value: counted[kind] for kind in MoveKind}

    @property
    def survival(self) -> float:
        """The chance of surviving all the guesses that were made."""
        return math.prod((1 - (move.chance or 0) for move in self.moves if move.kind in GUESSES), start=1.0)

    def slowest(self, count: int = 3) -> list[Judged]:
        timed = [move for move in self.moves if move.thought_ms >= SLOW_MS]
        return sorted(timed, key=lambda move: -move.thought_ms)[:count]

    def key_move(self) -> Judged | None:
        """The first fatal move, or else the worst mistake, the riskiest guess or the longest pause."""
        risky = [move for move in self.moves if move.kind in MISTAKES | GUESSES]
        risky.sort(key=lambda move: (move.kind not in MISTAKES, -(move.chance or 0)))
        return next(iter([move for move in self.moves if move.fatal] + risky + self.slowest()), None)

    def totals(self) -> list[str]:
        """The counts and the chance of survival, in words."""
        return reviews.totals(self.counts(), self.survival)

    def summary(self) -> list[str]:
        """The totals and the slowest moves, for a reader who has no board to look at."""
        slow = [reviews.slow_move(move.squares[0], move.thought_ms, move.time_ms) for move in self.slowest()]
        return [*self.totals(), reviews.SLOWEST_MOVES, *slow] if slow else self.totals()


def review(record: Record) -> Review:
    """Judge every move that opens something, except the first and those that were made for the player."""
    if record.layout is None:
        return Review([])
    timeline = Timeline(record)
    board, judge = timeline.board, _Judge(timeline.board)
    untouched = board.counts.safe_left
    moves, last_ms = [], 0
    for index, (time_ms, move, _) in enumerate(record.entries):
        if squares := board.targets(move):
            if index >= record.given and board.counts.safe_left < untouched:
                judgement, fatal = judge.judge(move, squares), any(record.layout[each] for each in squares)
                moves.append(Judged(index, time_ms, squares, time_ms - last_ms, *judgement, fatal))
            last_ms = time_ms
        elif move.action is Action.UNDO:
            judge.forget()
        timeline.apply(move)
    return Review(moves)


def classify(position: Position, known: Odds, move: Move, squares: list[Square]) -> Judgement:
    """Judge a move that opens `squares`, given the position's odds."""
    if all(known.safe[square] for square in squares):
        return Judgement(MoveKind.SAFE, 0.0, 0.0)
    best_chance = float(np.nanmin(known.probabilities))
    if any(known.mines[square] for square in squares):
        return Judgement(MoveKind.BLUNDER, 1.0, best_chance)
    if not known.exact:
        return Judgement(MoveKind.UNKNOWN)
    # A chord hits a mine exactly when one of its flags is wrong. So its largest single risk is its whole
    # risk if only one square, or only one flag, is in doubt. Otherwise it is the least that the risk can be.
    risks = [known.probabilities[square] for square in squares]
    risks += [1 - known.probabilities[flag] for flag in chorded_flags(position, move)]
    return Judgement(MoveKind.FORCED if best_chance else MoveKind.NEEDLESS, float(max(risks)), best_chance)


def chorded_flags(position: Position, move: Move) -> list[Square]:
    if move.action is not Action.CHORD or move.square is None:
        return []
    return [
        near for near in neighbours(move.square, position.tiles.shape) if position.tiles[near] == Tile.FLAG
    ]


class _Judge:
    """Judges one game's moves in order. A square once proven safe stays so, which spares most of the odds."""

    def __init__(self, board: Board) -> None:
        self.board, self.budget = board, REVIEW_BUDGET
        self.safe: Mask = np.zeros(board.rules.shape, np.bool_)

    def forget(self) -> None:
        self.safe.fill(False)

    def judge(self, move: Move, squares: list[Square]) -> Judgement:
        if all(self.safe[square] or self._safe_nearby(square) for square in squares):
            return Judgement(MoveKind.SAFE, 0.0, 0.0)
        if self.budget <= 0:
            return Judgement(MoveKind.UNKNOWN)
        position = self.board.position()
        for allowance in (MODEST_BUDGET + position.tiles.size // SQUARES_PER_WORK, DEFAULT_BUDGET):
            self.budget -= allowance
            known = odds(position, allowance)
            self.safe |= known.safe
            judgement = classify(position, known, move, squares)
            if judgement.kind is not MoveKind.UNKNOWN:
                break
        return judgement

    def _safe_nearby(self, square: Square) -> bool:
        """On a large board, whether one or two clues at a time, close to the square, prove it safe."""
        if self.board.rules.squares <= LARGE_BOARD:
            return False
        top, left = max(square[0] - REACH - 1, 0), max(square[1] - REACH - 1, 0)
        tiles = self.board.tiles[top : square[0] + REACH + 2, left : square[1] + REACH + 2]
        centre = square[0] - top, square[1] - left
        clue_map = ClueMap(Position(tiles, self.board.rules.mines), np.zeros(tiles.shape, np.bool_), centre)
        # The numbers on the rim of the cutting have lost some of their neighbours.
        reasoner = Reasoner([clue for clue in clue_map.clues if clue_map.distance(clue.cell) <= REACH**2], {})
        while clue_map.centre not in reasoner.facts and reasoner.wave():
            pass
        return reasoner.facts.get(clue_map.centre) is False
