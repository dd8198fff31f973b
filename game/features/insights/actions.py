"""Where the buttons of Insights lead: to a moment of a replay, the course, Practice or a new game."""

from functools import partial

from ...core.highlights import Highlights
from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ...ui.widgets.message_area import Link
from ..course.actions import CourseCommands
from ..my_games.summaries import BoardSize
from ..replay.actions import StoredGameCommands
from ..replay.screen import ReplayScreen
from . import wording as words
from .findings import Finding
from .habits import Habit
from .tab import InsightActions

LEAD_IN_MS = 1500  # enough to see the pace that a lapse then breaks


def insight_actions(shell: Shell, services: Services, screens: Switcher) -> InsightActions:
    course, stored = CourseCommands(shell, services, screens), StoredGameCommands(shell, services, screens)

    def watch(finding: Finding) -> None:
        stored.watch_and(finding.example.game_id, partial(_show_example, finding))

    def exercise(size: BoardSize, goal: str) -> None:
        screens.show_game().new_game(size, text=goal)

    return InsightActions(watch, course.show_course, lambda kind: course.practice(kind.value), exercise)


def _show_example(finding: Finding, viewer: ReplayScreen) -> None:
    """A fault of reasoning is explained, and one of the hand is there to be watched."""
    example = finding.example
    if finding.habit.loses_games or finding.habit is Habit.REASONING:
        viewer.explain_entry(example.entry)
    else:
        square = viewer.playback.record.entries[example.entry].move.square
        viewer.seek(example.from_ms - LEAD_IN_MS)
        marks = Highlights(noted=[square] if square else [])
        viewer.say(words.example(finding), [Link(words.PLAY, "play")], marks)
