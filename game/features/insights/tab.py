"""The Insights tab: three cards of advice, and what each leads to."""

from collections.abc import Callable
from functools import partial

from ...core.highlights import Highlights
from ...core.text import tr
from ...jobs.jobs import Job
from ...play.screen import the_game
from ...shell.shell import Shell
from ...storage.one_game.summaries import new_game_id
from ...ui.widgets.controls import Label, ProgressBar
from ...ui.widgets.layout import Column, Panes, Spring
from ...ui.widgets.message import Link
from ...ui.widgets.widget import Widget
from ..course.topics import Topic
from ..my_games.game_filter import GameFilter
from ..my_games.summaries import BoardSize, Summaries
from ..my_games.tab import Tab
from ..my_games.wording import size_name
from ..replay.actions import watch_stored
from ..replay.screen import ReplayScreen
from ..rush.kinds import PuzzleKind
from . import wording as words
from .advice import Scene, Tip
from .card import Card
from .findings import Finding
from .goal import Goal, open_goal, save_goal
from .habits import Habit
from .reviewing import Gathered, Made, digest_games, gather

LEAD_IN_MS = 1500  # enough to see the pace that a lapse then breaks


class InsightsTab(Tab[Gathered]):
    id, name, label = "insights", tr("Insights"), tr("Insi&ghts")

    def __init__(self, shell: Shell) -> None:
        super().__init__(Spring(), filler=-1, gap=12)
        self._database, self._jobs = shell.services.database, shell.services.jobs
        self._shell = shell
        self.cards: dict[str, Card] = {}  # by id
        self._digesting: Job | None = None
        self._made: Made = {}
        self._failure = ""

    def question(self, summaries: Summaries, chosen: GameFilter) -> Callable[[], Gathered]:
        return partial(gather, self._database, self._made.copy(), summaries, chosen)

    def show(self, found: Gathered) -> None:
        self.found, self.meanings = found, {}
        if found.missing and not found.insights.findings:
            self.children = [self._progress(found)]
            return
        cards = [self._card(advice, scene, found.size) for advice, scene in found.advice]
        self.meanings = {
            card.title: words.evidence(advice)
            for card, (advice, _) in zip(cards, found.advice, strict=True)
            if isinstance(advice, Finding)
        }
        board = size_name(found.size) if found.ended else ""
        basis = words.basis(found.insights, board, found.ended) if board else words.NO_GAMES
        head = self._progress(found) if found.missing else Label(basis)
        self.children = [head, Panes(*cards, least_width=200)]
        # An early loss often has no flag yet, so the filter on flags would skew the luck.
        luck = found.insights.luck if found.chosen.flags is None else None
        if luck and self._shell.services.settings.my_games_details:
            self.children = [*self.children, Label(words.luck(luck))]

    @property
    def busy(self) -> bool:
        return self._digesting is not None

    def update(self) -> None:
        if not self.found or self.busy or self._failure:
            return
        if missing := [key for key in self.found.missing if key not in self._made]:
            work = partial(digest_games, self._database, missing)
            self._digesting = self._jobs.on_own_process(work, self._keep, self._fail)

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

    def _card(self, advice: Finding | Tip, scene: Scene | None, size: BoardSize | None) -> Card:
        shell, card_id = self._shell, advice.id if isinstance(advice, Tip) else advice.habit.name.lower()
        card = self.cards.setdefault(card_id, Card())
        view, view.scene = card.view, scene
        view.focusable = card.title.focusable = isinstance(advice, Finding)
        if isinstance(advice, Tip):
            title, view.name, sentence = words.TIPS[advice.id]
            view.role = "image"
            card.say(title, sentence, *_lesson(shell, advice.topic, advice.practice))
        else:
            view.role, view.name = "link", words.caption(advice)
            view.marks = words.marks(scene) if scene else ""
            view.action = partial(watch_stored, shell, advice.example.game_id, partial(_show_example, advice))
            card.say(words.title(advice), words.sentence(advice), *_drill(shell, advice, size))
        return card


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
_USUAL_TOPICS = {  # where none stands out
    Habit.PAUSES: Topic.NUMBERS,
    Habit.REASONING: Topic.ONE_TWO,
    Habit.BLUNDERS: Topic.NUMBERS,
}


Offer = tuple[str, Callable[[], object]]  # what a card's button says and does


def _drill(shell: Shell, finding: Finding, size: BoardSize | None) -> Offer:
    if finding.habit in _CHAPTERS:
        return _lesson(shell, _CHAPTERS[finding.habit], practice=False)
    if finding.habit in _USUAL_TOPICS:
        topic = finding.topic if isinstance(finding.topic, Topic) else _USUAL_TOPICS[finding.habit]
        return _lesson(shell, topic, practice=True)
    return words.TRY_IT, partial(_pursue_goal, shell, finding, size)


def _pursue_goal(shell: Shell, finding: Finding, size: BoardSize | None) -> None:
    """A goal that is under way stays as it is, though the games since would now set a lower one."""
    database, board = shell.services.database, [*map(int, size or ())]
    goal = open_goal(database, fresh=True)
    if not goal or (goal.habit, goal.size) != (finding.habit, board):
        save_goal(database, goal := Goal(new_game_id(), finding.habit, board, finding.target_times, []))
    the_game(shell).come_forward().new_game(size, text=words.exercise(finding, goal.most))


def _lesson(shell: Shell, topic: Topic, practice: bool) -> Offer:
    if practice and (kind := next((kind for kind in PuzzleKind if kind.topic is topic), None)):
        return words.drill(kind.title), partial(shell.request, f"rush:{kind.value}")
    return topic.link_text, partial(shell.request, topic.command)
