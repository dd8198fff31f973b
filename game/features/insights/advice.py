"""What the three cards advise: the player's own habits, and *tips* for their level where those are too few.

A card's *scene* is the small piece of a board that shows what it means.
"""

from typing import NamedTuple

import numpy as np

from ...coach.hint import nearest
from ...coach.surplus import Kind
from ...core.errors import GameError
from ...core.grid import Square
from ...core.position import SYMBOLS, Tiles
from ...core.timeline import Timeline
from ...solver.odds import odds
from ...storage.database import Database
from ...storage.one_game.games import load_game
from ..course.topics import Topic
from ..my_games.game_filter import GameFilter
from ..my_games.summaries import Summaries
from .digest import LARGE_BOARD
from .findings import Finding
from .habits import Habit

CARDS = 3
SCENE_SHAPE = 5, 7
FEWEST_WINS, LEAST_SPEED = 5, 1.0  # a player below either is a beginner; the speed is the median 3BV/s


class Scene(NamedTuple):
    tiles: Tiles
    outlined: list[Square]
    safe: Square | None = None
    mine: Square | None = None


class Tip(NamedTuple):
    id: str
    topic: Topic
    scene: Scene
    practice: bool = False  # it leads to puzzles, and not to the chapter


def _tiles(rows: str) -> Tiles:
    return np.array([[SYMBOLS.index(symbol) for symbol in row] for row in rows.split()], np.uint8)


TIPS = (
    Tip("mines", Topic.NUMBERS, Scene(_tiles("00000 01121 01HHH 01HHH"), [(1, 1)], mine=(2, 2))),
    Tip("safe", Topic.NUMBERS, Scene(_tiles("00000 01121 01FHH 01HHH"), [(1, 2)], safe=(2, 3)), True),
    Tip("pattern", Topic.ONE_ONE, Scene(_tiles("00000 11111 HHHHH HHHHH"), [(1, 0), (1, 1)], safe=(2, 2))),
)
LATER_TIPS = (
    Tip("1-2", Topic.ONE_TWO, Scene(_tiles("00000 11122 HHHHH HHHHH"), [(1, 2), (1, 3)], mine=(2, 4)), True),
    Tip(
        "1-2-1",
        Topic.ONE_TWO_ONE,
        Scene(_tiles("00000 11211 HHHHH HHHHH"), [(1, 1), (1, 2), (1, 3)], safe=(2, 2)),
        True,
    ),
    Tip("chord", Topic.CHORDS, Scene(_tiles("00000 11211 HFHHH HHHHH"), [(1, 1)], safe=(2, 2))),
)


def is_beginner(summaries: Summaries) -> bool:
    """By all of the player's games, whatever the filter."""
    speeds = summaries.speed(summaries.fair_wins(GameFilter().rows(summaries)))
    return len(speeds) < FEWEST_WINS or bool(np.median(np.nan_to_num(speeds)) < LEAST_SPEED)


def choose_advice(findings: list[Finding], beginner: bool) -> list[Finding | Tip]:
    """A beginner hears of not losing first, and never of spare flags, since the course asks for every one."""
    if not beginner:
        return [*findings[:CARDS], *LATER_TIPS[: max(CARDS - len(findings), 0)]]
    losing = [each for each in findings if each.habit.loses_games]
    slow = [each for each in findings if not each.habit.loses_games and each.topic is not Kind.UNUSED_FLAGS]
    slow = slow[: CARDS - max(len(losing[:CARDS]), 1)]
    first: list[Finding | Tip] = [*losing, *TIPS]
    return [*first[: CARDS - len(slow)], *slow]


def scene_of(database: Database, finding: Finding) -> Scene | None:
    """The squares around the example's click, just before it. None if its game cannot be read."""
    habit, example = finding.habit, finding.example
    try:
        record = load_game(database, example.game_id).record
    except GameError:
        return None
    timeline, moves = Timeline(record), [entry.move for entry in record.entries[: example.entry + 1]]
    for move in moves if finding.topic is Kind.UNUSED_FLAGS else moves[:-1]:
        timeline.apply(move)
    squares = [move.square for move in moves if move.square]
    square = squares[-2:][0] if habit is Habit.TRIPS else squares[-1]  # a trip is shown where it began
    position = timeline.board.position()
    top, left = (
        max(min(at - span // 2, length - span), 0)
        for at, span, length in zip(square, SCENE_SHAPE, record.rules.shape, strict=True)
    )
    view = np.s_[top : top + SCENE_SHAPE[0], left : left + SCENE_SHAPE[1]]
    outlined, safe = (square[0] - top, square[1] - left), None
    if habit in (Habit.NEEDLESS_GUESSES, Habit.TRIPS) and record.rules.squares <= LARGE_BOARD:
        proven = odds(position).safe[view]
        safe = nearest(proven, outlined) if proven.any() else None
    return Scene(position.tiles[view].copy(), [outlined], safe, outlined if habit is Habit.BLUNDERS else None)
