"""A game's moves, each judged by what the player could see before it."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..core.board import OPENING_EFFECTS, Board, Change, Effect
from ..core.grid import Mask, Square, neighbors, square_of
from ..core.moves import Action, Move
from ..core.position import Position, Tile
from ..core.progress import Report, reporting, unreported
from ..core.quick_start import quick_entries
from ..core.record import Record
from ..core.timeline import Timeline
from ..solver.grades import MoveGrader, Reasoning, safe_by
from ..solver.guess.win_chance import win_chances
from ..solver.odds import DEFAULT_BUDGET, Odds, odds
from .wording import reviews

REVIEW_BUDGET = 30 * DEFAULT_BUDGET  # for a whole game
MODEST_BUDGET = 20_000  # enough for nearly every position of real play, with a little more on larger boards
GUESS_BUDGET = 50_000  # to search one forced guess for its chance to win
SQUARES_PER_WORK = 5
MOST_CLUES = 500  # read for one grade: more than an Expert board has, and a bound on a huge one
SLOW_MS = 1000  # a quicker move is not worth calling slow
SAFE_BY_READING = 3  # provably safe moves in a row, which blind clicks hardly ever are


class MoveKind(Enum):
    BLUNDER = "blunder"  # it opened a square that was provably a mine
    SAFE = "safe"  # it opened only provably safe squares
    NEEDLESS = "needless"  # a guess while a provably safe square existed
    FORCED = "forced"  # a guess, and no square was provably safe
    UNKNOWN = "unknown"  # the work budget could not settle it


MISTAKES = frozenset({MoveKind.BLUNDER, MoveKind.NEEDLESS})
GUESSES = frozenset({MoveKind.NEEDLESS, MoveKind.FORCED})


class GuessWins(NamedTuple):
    """The chances to win, with perfect play afterward, of a guess that was played and of the best."""

    played: float
    best: float
    square: Square  # the best: the one played, if none was better

    @property
    def given_up(self) -> float:
        return self.best - self.played


class Judgment(NamedTuple):
    kind: MoveKind
    chance: float | None = None  # that the move would hit a mine
    best_chance: float | None = None  # the lowest of any square; both are None if the kind is unknown
    wins: GuessWins | None = None


_SAFE = Judgment(MoveKind.SAFE, 0.0, 0.0)


class Judged(NamedTuple):
    entry: int  # its index in the record's entries
    time_ms: int
    squares: list[Square]  # those that it opened directly, before any spread
    thought_ms: int  # since the last move that opened something
    kind: MoveKind
    chance: float | None
    best_chance: float | None
    fatal: bool = False  # it struck a mine
    reasoning: Reasoning | None = None  # the least that proves it, if it was safe
    wins: GuessWins | None = None  # for a forced guess, where they are known
    blind: bool = False  # part of a quick start, and so no sign of how the player reasons


class Review(NamedTuple):
    moves: list[Judged]
    empty_clicks: Sequence[int] = ()  # the entries that changed nothing, with undo and redo
    unused_marks: Sequence[int] = ()  # those that changed a mark, but for the flags that a chord then used
    easiest_left: Reasoning | None = None  # what would have proved another square, in a game left unfinished

    def counts(self) -> dict[str, int]:
        counted = Counter(move.kind for move in self.moves)
        return {kind.value: counted[kind] for kind in MoveKind}

    def reasoning(self) -> dict[str, int]:
        """The safe moves, by grade."""
        counted = Counter(move.reasoning for move in self.moves)
        return {grade.value: counted[grade] for grade in Reasoning}

    @property
    def survival(self) -> float:
        """The chance of surviving all the guesses that were made."""
        return math.prod((1 - (move.chance or 0) for move in self.moves if move.kind in GUESSES), start=1.0)

    @property
    def given_up(self) -> float:
        """The share of the chance to win that was lost by forced guesses which are known not to be best."""
        return 1 - math.prod(move.wins.played / move.wins.best for move in self.moves if move.wins)

    def slowest(self) -> list[Judged]:
        timed = [move for move in self.moves if move.thought_ms >= SLOW_MS]
        return sorted(timed, key=lambda move: -move.thought_ms)[:3]

    def key_move(self) -> Judged | None:
        """The first fatal move, or else the worst mistake, the worst guess or the longest pause."""
        risky = [move for move in self.moves if move.kind in MISTAKES | GUESSES]
        risky.sort(
            key=lambda move: (
                move.kind not in MISTAKES,
                -(move.wins.given_up if move.wins else 0),
                -(move.chance or 0),
            )
        )
        return next(iter([move for move in self.moves if move.fatal] + risky + self.slowest()), None)

    def totals(self) -> list[str]:
        """The counts and the chance of survival, in words."""
        return reviews.totals(self.counts(), self.survival, self.given_up)

    def summary(self) -> list[str]:
        """The totals and the slowest moves, for a reader who has no board to look at."""
        line = "  {:.1f} s on row {}, column {} (at {:.1f} s)"
        slow = [
            line.format(each.thought_ms / 1000, *each.squares[0], each.time_ms / 1000)
            for each in self.slowest()
        ]
        heading = ["Slowest moves (rows and columns count from 0):"] if slow else []
        return [*self.totals(), *heading, *slow]


def review(record: Record, report: Report = unreported) -> Review:
    """Judge every move that opens something, except the first and those that were made for the player."""
    if record.layout is None:
        return Review([])
    timeline = Timeline(record)
    board, judge = timeline.board, _Judge(timeline.board)
    untouched = board.counts.safe_left
    moves: list[Judged] = []
    last_ms, empty, blind_entries = 0, [], quick_entries(record)
    unused: set[int] = set()
    flagged_by: dict[Square, int] = {}
    for index, (time_ms, move, _) in enumerate(reporting(record.entries, len(record.entries), report)):
        if squares := board.targets(move):
            if index >= record.given and board.counts.safe_left < untouched:
                judgment, grade = judge.judge(move, squares)
                fatal = any(record.layout[each] for each in squares)
                kind, chance, lowest, wins = judgment
                thought_ms, blind = time_ms - last_ms, index < blind_entries and not _shows_reading(moves)
                findings = kind, chance, lowest, fatal, grade, wins, blind
                moves.append(Judged(index, time_ms, squares, thought_ms, *findings))
            unused.difference_update(flagged_by[flag] for flag in chorded_flags(judge.position, move))
            last_ms = time_ms
        elif move.action is Action.UNDO:
            judge.forget()
        effect = (change := timeline.apply(move)).effect
        if squares and effect is Effect.OPENED:
            judge.follow(change)
        if move.action in (Action.UNDO, Action.REDO):
            empty.append(index)
        elif effect is Effect.MARKED:
            unused.add(index)
            if move.action is Action.FLAG and move.square:
                flagged_by[move.square] = index
        elif effect not in OPENING_EFFECTS and move.action not in (Action.AID, Action.INTERRUPTED):
            empty.append(index)
    return Review(moves, empty, sorted(unused), None if board.over else judge.easiest())


def _shows_reading(moves: list[Judged]) -> bool:
    runs = groupby(move.kind for move in moves)
    return any(kind is MoveKind.SAFE and len(list(run)) >= SAFE_BY_READING for kind, run in runs)


def classify(position: Position, known: Odds, move: Move, squares: list[Square]) -> Judgment:
    """Judge a move that opens `squares`, given the position's odds."""
    if all(known.safe[square] for square in squares):
        return _SAFE
    best_chance = float(np.nanmin(known.probabilities))
    if any(known.mines[square] for square in squares):
        return Judgment(MoveKind.BLUNDER, 1.0, best_chance)
    if not known.exact:
        return Judgment(MoveKind.UNKNOWN)
    # A chord hits a mine exactly when one of its flags is wrong. So its largest single risk is its whole
    # risk if only one square, or only one flag, is in doubt. Otherwise it is the least that the risk can be.
    risks = [known.probabilities[square] for square in squares]
    risks += [1 - known.probabilities[flag] for flag in chorded_flags(position, move)]
    return Judgment(MoveKind.FORCED if best_chance else MoveKind.NEEDLESS, float(max(risks)), best_chance)


def guess_wins(position: Position, known: Odds, squares: list[Square], budget: int) -> GuessWins | None:
    """None if the search is too long, or for a chord that opened several squares at once."""
    found = win_chances(position, known, squares, budget) if len(squares) == 1 else None
    if not (found and found.after and found.square):
        return None
    played = found.after[squares[0]]
    return GuessWins(played, found.best, found.square if played < found.best else squares[0])


def chorded_flags(position: Position, move: Move) -> list[Square]:
    if move.action is not Action.CHORD or move.square is None:
        return []
    return [
        near for near in neighbors(move.square, position.tiles.shape) if position.tiles[near] == Tile.FLAG
    ]


class _Judge:
    """Judges one game's moves in order. The odds are counted only where the rules of the grades stop."""

    def __init__(self, board: Board) -> None:
        self.position = Position(board.tiles, board.rules.mines)  # no copy, so it follows the board
        self.grader, self.budget = MoveGrader(self.position, MOST_CLUES), REVIEW_BUDGET
        self.safe: Mask = np.zeros(board.rules.shape, np.bool_)

    def follow(self, opening: Change) -> None:
        stride = self.position.tiles.shape[1] + 2
        self.grader.opened([square_of(cell, stride) for cell in opening.cells.tolist()])

    def forget(self) -> None:
        self.grader.forget()
        self.safe.fill(False)

    def judge(self, move: Move, squares: list[Square]) -> tuple[Judgment, Reasoning | None]:
        grade = self.grader.grade(squares)
        if grade is not Reasoning.DEEPER or all(self.safe[square] for square in squares):
            return _SAFE, grade
        judgment = self._by_odds(move, squares)
        return judgment, grade if judgment.kind is MoveKind.SAFE else None

    def easiest(self) -> Reasoning | None:
        """The least reasoning that proves any square safe."""
        for grade in (Reasoning.SINGLE, Reasoning.PAIR):
            if safe_by(self.position, grade).any():
                return grade
        return Reasoning.DEEPER if odds(self.position, self._modest_budget()).safe.any() else None

    def _by_odds(self, move: Move, squares: list[Square]) -> Judgment:
        if self.budget <= 0:
            return Judgment(MoveKind.UNKNOWN)
        for allowance in (self._modest_budget(), DEFAULT_BUDGET):
            self.budget -= allowance
            known = odds(self.position, allowance)
            self.safe |= known.safe
            judgment = classify(self.position, known, move, squares)
            if judgment.kind is not MoveKind.UNKNOWN:
                break
        if judgment.kind is MoveKind.FORCED:
            self.budget -= GUESS_BUDGET
            return judgment._replace(wins=guess_wins(self.position, known, squares, GUESS_BUDGET))
        return judgment

    def _modest_budget(self) -> int:
        return MODEST_BUDGET + self.position.tiles.size // SQUARES_PER_WORK
