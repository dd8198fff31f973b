"""The rules of a *run*: a rush, which ends with its time or its lives, or a *drill* of twenty of one kind.

A *calm* run has no clock. The first answer starts the clock of any other, and so has no time of its own.
"""

from collections import defaultdict
from typing import NamedTuple

from ...core.grid import Square
from .kinds import PuzzleKind
from .supply import DRILL_LENGTH, Task

LENGTH_MS, LIVES = 180_000, 3
METER, BONUS_MS = 5, 5000  # so many right answers in a row add this much time
PENALTY_MS = 5000  # for a miss in a drill, so that guessing cannot lower its mean

Times = dict[str, list[int]]  # of the right answers, by the kind of puzzle


class Miss(NamedTuple):
    task: Task
    squares: list[Square]


class Run:
    def __init__(self, drill: PuzzleKind | None, *, calm: bool) -> None:
        self.drill, self.calm = drill, calm
        self.score = self.streak = 0
        self.misses: list[Miss] = []
        self.times: Times = defaultdict(list)
        self.allowed_ms = LENGTH_MS
        self.used_ms = 0  # by the last answer

    @property
    def kind(self) -> str:
        """It is stored, and runs are compared only with others of their kind."""
        return (f"drill {self.drill.value}" if self.drill else "rush") + " calm" * self.calm

    @property
    def counts_down(self) -> bool:
        return not (self.drill or self.calm)

    @property
    def answers(self) -> int:
        return self.score + len(self.misses)

    @property
    def lives(self) -> int:
        return LIVES - len(self.misses)

    @property
    def earned_bonus(self) -> bool:
        """With the last answer."""
        return self.counts_down and self.streak > 0 and not self.streak % METER

    @property
    def mean_ms(self) -> int:
        """Of a whole drill with the clock, and otherwise 0."""
        if not self.drill or self.calm or self.answers < DRILL_LENGTH:
            return 0
        return (self.used_ms + PENALTY_MS * len(self.misses)) // (DRILL_LENGTH - 1)

    def is_over(self, clock_ms: int) -> bool:
        if self.drill:
            return self.answers >= DRILL_LENGTH
        return not self.lives or clock_ms >= self.allowed_ms

    def answer(self, task: Task, squares: list[Square], clock_ms: int) -> None:
        taken_ms, self.used_ms = clock_ms - self.used_ms, clock_ms
        if not task.accepts(squares):
            self.misses.append(Miss(task, squares))
            self.streak = 0
            return
        if taken_ms:
            self.times[task.kind].append(taken_ms)
        self.score += 1
        self.streak += 1
        self.allowed_ms += BONUS_MS * self.earned_bonus
