"""The Insights tab: the three habits that cost most, each with an example and a drill, and luck."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...storage.database import Database
from ...ui.widgets.controls import Button, Label
from ...ui.widgets.layout import Column, Flow, Spring
from ...ui.widgets.progress_bar import ProgressBar
from ...ui.widgets.widget import Widget
from ..course.puzzles import PuzzleKind
from ..course.topics import Topic
from ..my_games.game_filter import GameFilter
from ..my_games.summaries import BoardSize, Summaries
from ..my_games.tab import Tab
from ..my_games.wording import size_name
from . import wording as words
from .drills import drill_for
from .findings import Finding
from .reviewing import Digester, Gathered, gather

SHOWN = 3


class InsightActions(NamedTuple):
    watch: Callable[[Finding], object]
    learn: Callable[[Topic], object]
    practice: Callable[[PuzzleKind], object]
    exercise: Callable[[BoardSize, str], object]  # starts a game, and says what to aim for


class FindingCard(Column):
    """Its buttons outlast a change of its figures, so that one keeps the focus while reviews come in."""

    def __init__(self, actions: InsightActions) -> None:
        super().__init__(gap=3)
        self._actions = actions
        self._buttons: dict[str, Button] = {}

    def show(self, rank: int, finding: Finding, size: BoardSize) -> None:
        actions, drill = self._actions, drill_for(finding)
        offers = {words.WATCH: partial(actions.watch, finding)}
        if drill.exercise:
            offers[words.START_EXERCISE] = partial(actions.exercise, size, words.exercise_begun(finding))
        if drill.chapter:
            offers[drill.chapter.link_text] = partial(actions.learn, drill.chapter)
        if drill.puzzles:
            offers[words.practice(drill.puzzles.topic.value)] = partial(actions.practice, drill.puzzles)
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
    name, label = "Insights", "Insi&ghts"

    def __init__(self, database: Database, actions: InsightActions) -> None:
        super().__init__(Spring(), filler=-1, gap=12)
        self._database, self._digester = database, Digester(database)
        self._cards = [FindingCard(actions) for _ in range(SHOWN)]

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Gathered]:
        return partial(gather, self._database, self._digester.made.copy(), summaries, chosen)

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
        return self._digester.busy

    def update(self) -> None:
        self.outdated |= self._digester.update()
        if self.found:
            self._digester.begin(self.found.missing)

    def discard(self) -> None:
        super().discard()
        self._digester.close()

    @property
    def summary(self) -> str:
        return words.unreadable(self.found.unreadable) if self.found and self.found.unreadable else ""

    def _progress(self, found: Gathered) -> Widget:
        if self._digester.failure:
            return Label(words.failure(self._digester.failure), "warning")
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
