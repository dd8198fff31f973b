"""What to do about a finding: a chapter, a kind of puzzle, or an exercise in real games."""

from typing import NamedTuple

from ..course.puzzles import PuzzleKind
from ..course.topics import Topic
from .findings import Finding
from .habits import Habit
from .situations import Situation

_CHAPTERS = {
    Habit.SLOW_GUESSES: Topic.GUESSING,
    Habit.WRONG_FLAGS: Topic.CHORDS,
    Habit.NEEDLESS_GUESSES: Topic.GUESSING,
    Habit.POOR_GUESSES: Topic.GUESSING,
}
_USUAL_TOPICS = {Habit.REASONING: Topic.ONE_TWO, Habit.BLUNDERS: Topic.NUMBERS}  # where none stands out


class Drill(NamedTuple):
    chapter: Topic | None = None
    puzzles: PuzzleKind | None = None
    exercise: bool = False


def drill_for(finding: Finding) -> Drill:
    if finding.habit in _CHAPTERS:
        return Drill(_CHAPTERS[finding.habit])
    if finding.habit in _USUAL_TOPICS:
        topic = finding.topic or _USUAL_TOPICS[finding.habit]
        return Drill(topic, next((kind for kind in PuzzleKind if kind.topic is topic), None))
    slow_reading = any(contrast.situation is Situation.HIGH_NUMBERS for contrast in finding.contrasts)
    return Drill(puzzles=PuzzleKind.SINGLE if slow_reading else None, exercise=True)
