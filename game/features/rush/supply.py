"""The *tasks* of a run, which the worker keeps a few ahead of the player.

A task is a puzzle that is ready to play, so that an answer needs no thinking on the window's thread.
"""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from ...coach.hint import simplest_steps
from ...core.errors import GameError
from ...core.grid import Mask, Square
from ...core.position import Position, Tile
from ...jobs.jobs import Question
from ...shell.services import Services
from ...solver.odds import ImpossiblePosition, TooMuchWork, odds
from ...solver.odds.sampling import random_layout
from ...storage.database import Database
from ...storage.one_game.games import load_game
from ..course.topics import Topic, topic_of
from .answers import Puzzle
from .cutting import SIDE
from .kinds import PuzzleKind
from .making import from_game, generate

AHEAD = 6
DRILL_LENGTH = 20
STEP = 3  # positions for each new kind of reasoning, and the kinds that are mixed on the way up
LATEST_GAMES, MOST_MOVES = 100, 20  # where a drill looks, and at how many of a game's moves at a time
# An imported game counts once the player has said that its name is theirs.
_GAMES = """
    SELECT id FROM games WHERE outcome != 'unfinished' AND rows * columns <= 2500
    AND (NOT imported OR 'player.' || name IN (SELECT name FROM settings WHERE value = 'true'))
    ORDER BY played_at DESC LIMIT ?
"""


class Task(NamedTuple):
    kind: str
    position: Position
    safe: Mask  # the right answers
    layout: Mask  # one that fits, so that a square can open
    topic: Topic  # the chapter that teaches its simplest answer
    own: bool  # it is from the player's games, or was missed before

    def accepts(self, squares: list[Square]) -> bool:
        """A chord is right only if all that it opens is certainly safe."""
        return all(self.safe[square] for square in squares)


def kind_at(place: int, random: "np.random.Generator") -> PuzzleKind:
    """Each new kind comes first by itself, and then mixed with the two before it. At the top, all mix."""
    kinds, newest = list(PuzzleKind), place // STEP
    if newest >= len(kinds):
        return kinds[random.integers(2, len(kinds))]
    return kinds[max(newest - int(random.integers(STEP)), 0) if place % STEP else newest]


def prepare(kind: str, position: Position, random: "np.random.Generator", *, own: bool) -> Task | None:
    """Turned and mirrored at random. None if it has no answer."""
    tiles = position.tiles[:: random.choice((1, -1)), :: random.choice((1, -1))]
    tiles = tiles.T if tiles.shape == (SIDE, SIDE) and random.integers(2) else tiles
    position = Position(tiles.copy(), position.mines)
    with suppress(ImpossiblePosition, TooMuchWork):
        known = odds(position)
        position.tiles[position.flagged & ~known.mines] = Tile.COVERED  # its proof was cut away
        if steps := simplest_steps(position, None, known):
            return Task(
                kind, position, known.safe, random_layout(position, random), topic_of(position, steps), own
            )
    return None


def made_task(kind: PuzzleKind, random: "np.random.Generator") -> Task | None:
    return prepare(kind.value, generate(kind, random), random, own=False)


def _own_task(
    kind: PuzzleKind, database: Database, games: list[int], moves: slice, random: "np.random.Generator"
) -> Task | None:
    """From one of these games, or else made."""
    with database.for_this_thread() as own:
        for game_id in games:
            with suppress(GameError):
                if position := from_game(kind, load_game(own, game_id).record, moves):
                    return prepare(kind.value, position, random, own=True)
    return made_task(kind, random)


class Supply:
    def __init__(self, services: Services, drill: PuzzleKind | None, waiting: list[Puzzle]) -> None:
        """The `waiting` puzzles take turns with the others."""
        self.ready: deque[tuple[Task, Puzzle]] = deque()  # each with the puzzle that its answer counts for
        self._drill, self._waiting, self._place = drill, deque(waiting), 0
        self._database, self._random = services.database, services.random
        self._question = Question(services.jobs)
        self._games = (
            [game_id for (game_id,) in self._database.query(_GAMES, (LATEST_GAMES,))] if drill else []
        )
        self._random.shuffle(self._games)

    def fill(self) -> None:
        if len(self.ready) < AHEAD and not self._question.pending:
            stored = self._waiting.popleft() if self._waiting and self._place % 2 else None
            self._question.ask(self._work(stored), partial(self._add, stored))

    def cancel(self) -> None:
        self._question.cancel()

    def _work(self, stored: Puzzle | None) -> Callable[[], Task | None]:
        random = self._random.spawn(1)[0]
        if stored:
            return partial(prepare, *stored, random, own=True)
        if self._drill and self._games and self._place < DRILL_LENGTH:
            # With few games, each is visited several times, and gives other moves each time.
            visits = math.ceil(DRILL_LENGTH / len(self._games))
            visit, game = divmod(self._place, len(self._games))
            moves = slice(visit, visits * MOST_MOVES, visits)
            games = self._games[game::DRILL_LENGTH]
            return partial(_own_task, self._drill, self._database, games, moves, random)
        return partial(made_task, self._drill or kind_at(self._place, random), random)

    def _add(self, stored: Puzzle | None, task: Task | None) -> None:
        if task:
            self.ready.append((task, stored or Puzzle(task.kind, task.position)))
            self._place += 1
        self.fill()
