"""The *habits* that Insights can name, and the *lapses* in which one game shows them."""

from enum import IntEnum
from typing import NamedTuple

from ...coach.surplus import Kind
from ..course.topics import Topic


class Habit(IntEnum):
    """These values are stored in digests and goals, so one that is given up is never used again."""

    PAUSES = 0  # before an easy move, with one close to the pointer
    SEARCHING = 1  # the same, with none close to the pointer
    REASONING = 2
    SLOW_GUESSES = 3
    TRIPS = 4  # only those that left an easy move behind, since the others had to be made
    BLUNDERS = 8
    WRONG_FLAGS = 9
    NEEDLESS_GUESSES = 10
    POOR_GUESSES = 11
    SURPLUS = 15  # clicks of all kinds, since each kind alone is too small to be named

    @property
    def loses_games(self) -> bool:
        """The others lose time."""
        return Habit.BLUNDERS <= self <= Habit.POOR_GUESSES


class Lapses(NamedTuple):
    """All of one game's lapses of one habit and topic. A cost is in seconds, or else a chance of losing."""

    habit: Habit
    topic: Topic | Kind | None  # the kind of surplus, or the reasoning that was slow or missed, if worked out
    times: int
    cost: float
    typical_cost: float  # of the median one
    typical_entry: int
    typical_from_ms: int  # when it began
