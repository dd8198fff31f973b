"""The Insights tab: the three habits that cost most, each with an example and a drill, and luck."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...core.highlights import Highlights
from ...jobs.jobs import Job
from ...play.screen import the_game
from ...shell.shell import Shell
from ...ui.widgets.controls import Button, Label, ProgressBar
from ...ui.widgets.layout import Column, Flow, Spring
from ...ui.widgets.message import Link
from ...ui.widgets.widget import Widget
from ..course.puzzles import PuzzleKind
from ..course.topics import Topic
from ..my_games.game_filter import GameFilter
from ..my_games.summaries import BoardSize, Summaries
from ..my_games.tab import Tab
from ..my_games.wording import size_name
from ..replay.actions import watch_stored
from ..replay.screen import ReplayScreen
from . import wording as words
from .findings import Finding
from .habits import Habit
from .reviewing import Gathered, Made, digest_games, gather
from .situations import Situation

SHOWN = 3
LEAD_IN_MS = 1500  # enough to see the pace that a lapse then breaks


class FindingCard(Column):
    """Its buttons outlast a change of its figures, so that one keeps the focus while reviews come in."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(gap=3)
        self._shell = shell
        self._buttons: dict[str, Button] = {}

    def show(self, rank: int, finding: Finding, size: BoardSize) -> None:
        shell, drill = self._shell, drill_for(finding)
        watch = partial(watch_stored, shell, finding.example.game_id, partial(_show_example, finding))
        offers: dict[str, Callable[[], object]] = {words.WATCH: watch}
        if drill.exercise:
            offers[words.START_EXERCISE] = lambda: (
                the_game(shell).come_forward().new_game(size, text=words.exercise_begun(finding))
            )
        if drill.chapter:
            offers[drill.chapter.link_text] = partial(shell.request, drill.chapter.command)
        if drill.puzzles:
            offers[words.practice(drill.puzzles.topic.value)] = partial(
                shell.request, f"practice:{drill.puzzles.value}"
            )
        for text, action in offers.items():
            self._buttons.setdefault(text, Button(text, action)).action = action
        self.name = words.title(rank, finding)
        self.children = [
            _title(self.name),
            Label(f"{words.evidence(finding)} {words.trend(finding)}"),
            Label(words.exercise(finding) if drill.exercise else words.advice(finding)),
            Flow(*(self._buttons[text] for text in offers), gap=5),
        ]


class InsightsTab(Tab[Gathered]):
    id, name, label = "insights", "Insights", "Insi&ghts"

    def __init__(self, shell: Shell) -> None:
        super().__init__(Spring(), filler=-1, gap=12)
        self._database, self._jobs = shell.services.database, shell.services.jobs
        self._cards = [FindingCard(shell) for _ in range(SHOWN)]
        self._digesting: Job | None = None
        self._made: Made = {}
        self._failure = ""

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Gathered]:
        return partial(gather, self._database, self._made.copy(), summaries, chosen)

    def show(self, found: Gathered) -> None:
        self.found = found
        if found.size is None:
            self.children = [Label(words.NO_GAMES)]
        elif found.missing and not found.insights.findings:
            self.children = [self._progress(found)]
        else:
            self.children = [self._progress(found)] if found.missing else []
            self.children += self._report(found, found.size)

    @property
    def busy(self) -> bool:
        return self._digesting is not None

    def update(self) -> None:
        missing = (
            [key for key in self.found.missing if key not in self._made]
            if self.found and not self.busy
            else []
        )
        if missing and not self._failure:
            self._digesting = self._jobs.on_pool(
                partial(digest_games, self._database, missing), self._keep, self._fail
            )

    def leave(self) -> None:
        if self._digesting:
            self._digesting.cancel()
        self._digesting = None

    def _keep(self, made: Made) -> None:
        self._made, self._digesting, self.outdated = self._made | made, None, True

    def _fail(self, cause: str) -> None:
        self._failure, self._digesting, self.outdated = cause, None, True

    @property
    def summary(self) -> str:
        return words.unreadable(self.found.unreadable) if self.found and self.found.unreadable else ""

    def _progress(self, found: Gathered) -> Widget:
        if self._failure:
            return Label(words.failure(self._failure), "warning")
        done = found.games - len(found.missing)
        bar = ProgressBar(words.progress(done, found.games))
        bar.done = done / found.games
        return Column(Label(bar.name), bar, gap=3)

    def _report(self, found: Gathered, size: BoardSize) -> list[Widget]:
        findings = found.insights.findings
        parts: list[Widget] = [Label(words.basis(found.insights, size_name(size)))]
        for rank, (card, finding) in enumerate(zip(self._cards, findings, strict=False), 1):
            card.show(rank, finding, size)
            parts.append(card)
        if lesser := findings[SHOWN:]:
            parts.append(Label(words.lesser(lesser)))
        if found.insights.played_here:
            luck = words.luck(found.insights.luck) if found.chosen.flags is None else words.LUCK_NEEDS_ALL
            parts.append(Column(_title(words.LUCK), Label(luck), gap=3))
        return parts


def _title(text: str) -> Label:
    """Unlike a `Heading`, it wraps."""
    title = Label(text, "bold")
    title.role = "heading"
    return title


def _show_example(finding: Finding, viewer: ReplayScreen) -> None:
    """A fault of reasoning is explained, and one of the hand is there to be watched."""
    example = finding.example
    if finding.habit.loses_games or finding.habit is Habit.REASONING:
        viewer.explain_entry(example.entry)
    else:
        square = viewer.playback.record.entries[example.entry].move.square
        viewer.seek(example.from_ms - LEAD_IN_MS)
        marks = Highlights(noted=[square] if square else [])
        viewer.say(words.example(finding), [Link(words.PLAY, "replay.play")], marks)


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
