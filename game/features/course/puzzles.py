"""Practice puzzles: positions in which to find a safe square, made to order or from a player's mistake."""

from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from ...coach.hint import explain, nearest, simplest_steps
from ...coach.review import Judged
from ...coach.verdict import SAME_CHANCE
from ...coach.wording import Step
from ...core.deal import deal, spared_squares
from ...core.grid import Mask, Square, count_neighbors
from ...core.playback import Playback
from ...core.position import Position, Tile
from ...core.record import Record
from ...core.rules import Rules
from ...solver.odds import ImpossiblePosition, Odds, odds
from ...solver.proof.deductions import Facts, Inference, Reasoner
from ...solver.proof.patterns import find_pattern
from ...solver.proof.proofs import ClueMap
from .topics import Topic, topic_of
from .wording import A_MINE, KIND_TITLES, OPEN_ALREADY, RIGHT, a_guess, riskier_guess, safest_guess

SIDE = 7
DENSITY = 0.2
FEWEST_OPEN = 18  # squares, so that a puzzle looks like a game under way
MOST_NUMBERS = 3  # in the proof of a puzzle on counting, or on several numbers
LARGEST = (16, 30)
MARGINS = range(2, 16)


class PuzzleKind(Enum):
    """What a puzzle teaches, easiest first. These values are stored with the player's progress."""

    SINGLE = "single"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    SUBTRACTING = "subtracting"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    SEVERAL = "several"
    COUNTING = "counting"

    @property
    def title(self) -> str:
        return KIND_TITLES.get(self.value, self.topic.title)

    @property
    def topic(self) -> Topic:
        return Topic({"single": "numbers", "1-2-2-1": "1-2-1"}.get(self.value, self.value))


_WALLS = {PuzzleKind.ONE_TWO_ONE: "*.*", PuzzleKind.ONE_TWO_TWO_ONE: ".**."}


class Answer(NamedTuple):
    square: Square
    right: bool
    text: str
    steps: list[Step]


def judge(position: Position, square: Square) -> Answer:
    """Any square that is certainly safe is right. Where there is none, the safest guess is."""
    if not position.covered[square]:
        return Answer(square, False, OPEN_ALREADY, [])
    known = odds(position)
    if known.safe[square]:
        return Answer(square, True, RIGHT, explain(position, square, known))
    solution = simplest_steps(position, square, known)
    if known.mines[square]:
        why = explain(position, square, known)
        if solution and topic_of(position, why).number > topic_of(position, solution).number:
            why = []  # it would take more than the puzzle asks of the player
        return Answer(square, False, A_MINE, why + [step for step in solution if step not in why])
    chance, lowest = known.probabilities.item(square), float(np.nanmin(known.probabilities))
    if solution:
        return Answer(square, False, a_guess(chance), solution)
    if chance <= lowest * (1 + SAME_CHANCE):
        return Answer(square, True, safest_guess(chance), [])
    return Answer(square, False, riskier_guess(chance, lowest), [])


def judge_all(position: Position, squares: list[Square]) -> Answer:
    """A chord is as good as the worst square that it opens."""
    return min((judge(position, square) for square in squares), key=lambda answer: answer.right)


def first_within(positions: list[Position], topics: Collection[Topic]) -> int | None:
    """The index of the first position whose simplest answer belongs to one of the topics."""
    needs = (topic_of(position, simplest_steps(position)) for position in positions)
    return next((index for index, topic in enumerate(needs) if topic in topics), None)


def generate(kind: PuzzleKind, random: "np.random.Generator") -> Position:
    """A small position where nothing simpler than this kind of reasoning finds a safe square."""
    while True:
        layout, opened = _planted(kind, random) if kind in _WALLS else _dealt(random)
        puzzle = _play_until(kind, layout, opened)
        if puzzle and np.count_nonzero(~puzzle.covered) >= FEWEST_OPEN:
            return puzzle


def _dealt(random: "np.random.Generator") -> tuple[Mask, Mask]:
    """A layout, and the squares that are open at the start."""
    rules = Rules(SIDE, SIDE + 1, round(DENSITY * SIDE * (SIDE + 1)))
    first = int(random.integers(rules.rows)), int(random.integers(rules.columns))
    return deal(rules, first, random), spared_squares(rules, first)


def _planted(kind: PuzzleKind, random: "np.random.Generator") -> tuple[Mask, Mask]:
    """A deal with the pattern set into it, because chance seldom leaves one that is the only way on.

    Its wall of covered squares ends at an open square or the edge. Were it longer, 1-2 alone would do.
    """
    wall = [symbol == "*" for symbol in _WALLS[kind]]
    layout = random.random((SIDE, SIDE + 1)) < DENSITY
    row, left = random.integers(2, SIDE - 2), random.integers(SIDE + 2 - len(wall))
    pattern, wider = slice(left, left + len(wall)), slice(max(left - 1, 0), left + len(wall) + 1)
    layout[: row + 1] |= random.random((row + 1, SIDE + 1)) < DENSITY
    layout[row : row + 3, wider] = False
    layout[row, pattern] = wall
    opened = np.zeros_like(layout)
    opened[row : row + 3, wider] = True
    opened[row, pattern] = False
    turns = int(random.integers(4))
    return np.rot90(layout, turns), np.rot90(opened, turns)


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


def from_mistake(position: Position, square: Square) -> Position | None:
    """The position before a mistake on `square` as a puzzle, or None if it has no safe square to find.

    It is cut down to the nearest safe square and its proof, as far as that adds no answers of its own.
    """
    known = odds(position)
    if not known.safe.any():
        return None
    answer = nearest(known.safe, square)
    action = [square, answer, *(clue for step in explain(position, answer, known) for clue in step.clues)]
    fallback = None
    for window in _windows(action if _fits(action) else action[1:], position.tiles.shape):
        puzzle = _cut(position, known, window)
        try:
            safe = odds(puzzle).safe
        except ImpossiblePosition:
            continue
        if safe[answer[0] - window[0].start, answer[1] - window[1].start]:
            if not (safe & ~known.safe[window]).any():
                return puzzle
            fallback = puzzle
    if position.tiles.shape[0] <= LARGEST[0] and position.tiles.shape[1] <= LARGEST[1]:
        return _cut(position, known, (slice(None), slice(None)))
    return fallback


def mistake_puzzles(record: Record, mistakes: list[Judged]) -> list[Position | None]:
    playback, puzzles = Playback(record), []
    for move in mistakes:
        playback.seek_entry(move.entry, made=False)
        puzzles.append(from_mistake(playback.board.position(), move.squares[0]))
    return puzzles


def _fits(squares: list[Square]) -> bool:
    return bool((np.ptp(squares, axis=0) + 1 + 2 * MARGINS[0] <= LARGEST).all())


def _windows(squares: list[Square], shape: tuple[int, ...]) -> Iterator[tuple[slice, slice]]:
    """Ever larger windows around the squares, up to the largest that a puzzle may be."""
    if _fits(squares):
        first, last = np.min(squares, axis=0), np.max(squares, axis=0) + 1
        for margin in MARGINS:
            margins = np.minimum(margin, (LARGEST - (last - first)) // 2)
            (top, left), (bottom, right) = np.maximum(first - margins, 0), np.minimum(last + margins, shape)
            yield slice(top, bottom), slice(left, right)


def _cut(position: Position, known: Odds, window: tuple[slice, slice]) -> Position:
    """A window as a board of its own: the numbers on its rim lose the mines that are likely beyond it."""
    beyond = known.probabilities > 0.5
    beyond[window] = False
    numbers = position.tiles - np.minimum(count_neighbors(beyond), position.tiles)
    marks = np.where(position.flagged & known.mines, Tile.FLAG, Tile.COVERED)
    tiles = np.where(position.covered, marks, numbers)[window].astype(np.uint8)
    return Position(tiles, round(float(np.nansum(known.probabilities[window]))))
