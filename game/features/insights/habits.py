"""The *habits* that Insights can name, and the *lapses* in which one game shows them."""

from enum import IntEnum
from typing import NamedTuple

from ..course.topics import Topic


class Habit(IntEnum):
    """These values are stored in digests."""

    PAUSES = 0  # before an easy move, with one close to the pointer
    SEARCHING = 1  # the same, with none close to the pointer
    REASONING = 2
    SLOW_GUESSES = 3
    TRIPS = 4  # only those that left an easy move behind, since the others had to be made
    UNUSED_FLAGS = 5
    EMPTY_CHORDS = 6
    EMPTY_CLICKS = 7
    BLUNDERS = 8
    WRONG_FLAGS = 9
    NEEDLESS_GUESSES = 10
    POOR_GUESSES = 11
    COSTLY_CHORDS = 12
    OPENED_ANYWAY = 13
    MISSED_CHORDS = 14

    @property
    def loses_games(self) -> bool:
        """The others lose time."""
        return Habit.BLUNDERS <= self <= Habit.POOR_GUESSES


class Lapses(NamedTuple):
    """All of one game's lapses of one habit and topic. A cost is in seconds, or else a chance of losing."""

    habit: Habit
    topic: Topic | None  # the reasoning that was slow or missed, where that was worked out
    times: int
    cost: float
    typical_cost: float  # of the median one
    typical_entry: int
    typical_from_ms: int  # when it began
