"""Practice: puzzles without end, from the player's own mistakes and of each kind of reasoning."""

from functools import partial

import numpy as np

from ...core.board import Board
from ...core.position import Position
from ...core.rules import Rules
from ...jobs.jobs import Question
from ...shell.board_screen import command_button
from ...shell.menus import offered
from ...shell.shell import Shell
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.widgets.controls import Label
from ...ui.widgets.message import Link
from .answers import MISTAKE, Progress, Puzzle
from .dialogs import ScoresDialog
from .exercise_screen import ExerciseScreen
from .progress import CourseProgress
from .puzzle import PuzzleExercise
from .puzzles import PuzzleKind, first_within, generate
from .topics import Topic
from .wording import with_task

MIXED, EVERY_KIND = "mixed", "all"
TITLES = {kind.value: kind.title for kind in PuzzleKind} | {MISTAKE: "My mistakes"}
LABELS = {
    MIXED: "What I Have &Learned",
    EVERY_KIND: "&Every Kind",
    "single": "&Single Number",
    "1-1": "&1-1 Pattern",
    "1-2": "1-&2 Pattern",
    "subtracting": "Su&btracting Found Mines",
    "1-2-1": "1-2-1 P&attern",
    "1-2-2-1": "1-2-2-1 Pa&ttern",
    "several": "Se&veral Numbers",
    "counting": "Co&unting Mines",
    MISTAKE: "M&y Mistakes",
}
LEAN = 2  # what each unit of trouble adds to a kind's weight, which starts at 1
TASK = "Open a square that is certainly safe."
NOTHING_LEARNED = (
    "Practice asks only what you have learned, so start with the course. Or do you know the game already?"
)
_BLANK = Rules(7, 9, 0)


def weights(progress: Progress, kinds: list[PuzzleKind]) -> list[float]:
    return [1 + LEAN * progress.trouble(kind.value, kind.topic.value) for kind in kinds]


class PracticeScreen(ExerciseScreen):
    name = "Practice"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, [command_button(shell, "Progress", "course.progress")], "course.next")
        services = self.services
        self.progress, self._course = Progress(services.database), CourseProgress(services.database)
        self.choice = MIXED
        self.puzzle: Puzzle | None = None
        self._random, self._question = services.random, Question(services.jobs)
        self.show_board(Board(_BLANK))
        self.go_on()

    def menu(self) -> Menu:
        def item(choice: str, label: str) -> Command:
            choose = partial(self.choose, choice)
            return Command(f"course.puzzles.{choice}", label, choose, checked=lambda: self.choice == choice)

        return Menu(
            "&Practice",
            *self.exercise_commands(),
            Command(
                "course.progress", "&Progress…", lambda: self.shell.open(ScoresDialog(self.progress, TITLES))
            ),
            Menu("&Kind of Puzzle", *map(item, LABELS, LABELS.values())),
            SEPARATOR,
            *offered(self.shell, "practice"),
        )

    def choose(self, choice: str) -> None:
        self.choice = choice
        self.go_on()

    def go_on(self) -> None:
        last = self.puzzle
        if last and isinstance(self.exercise, PuzzleExercise) and not self.exercise.answered:
            self.progress.postpone(last)
        self.leave()
        self.puzzle = self.exercise = None
        self.say("Setting a puzzle…")
        waiting = self._waiting(last)
        if self.choice == MIXED and waiting and waiting[0].kind == MISTAKE:
            # A game may have been lost to something that the player has yet to learn.
            mistakes = [each for each in waiting if each.kind == MISTAKE]
            work = partial(first_within, [each.position for each in mistakes], self._learned())
            self._question.ask(work, partial(self._set_mistake, mistakes, waiting))
        else:
            self._set_first(waiting, last)

    def leave(self) -> None:
        super().leave()
        self._question.cancel()

    def _waiting(self, last: Puzzle | None) -> list[Puzzle]:
        if self.choice == MISTAKE:
            return sorted(self.progress.waiting(MISTAKE), key=lambda each: each is last)
        mixed = self.choice in (MIXED, EVERY_KIND)
        due = filter(self.progress.is_due, self.progress.waiting(None if mixed else self.choice))
        # Mistakes take turns with the other puzzles.
        return [each for each in due if not (last and last.kind == each.kind == MISTAKE)]

    def _learned(self) -> set[Topic]:
        taught = {topic for topic in Topic if self._course.has(topic.value, "taught")}
        return taught | {kind.topic for kind in PuzzleKind if self.progress.tried[kind.value]}

    def _kinds(self) -> list[PuzzleKind]:
        if self.choice == MIXED:
            tried, course = self.progress.tried, self._course
            return [
                kind for kind in PuzzleKind if tried[kind.value] or course.has(kind.topic.value, "taught")
            ]
        return [kind for kind in PuzzleKind if self.choice in (EVERY_KIND, kind.value)]

    def _set_mistake(self, mistakes: list[Puzzle], waiting: list[Puzzle], index: int | None) -> None:
        others = [each for each in waiting if each.kind != MISTAKE]
        self._set_first(others if index is None else [mistakes[index]], None)

    def _set_first(self, waiting: list[Puzzle], last: Puzzle | None) -> None:
        """Set the first of the puzzles that wait, or else a new one."""
        if waiting and waiting[0] is last:
            self._set(last, "The same again, as no other is waiting.")
        elif waiting:
            self._set(waiting[0], "Back for another try." * self.progress.was_put_off(waiting[0]))
        elif kinds := self._kinds():
            shares = np.array(weights(self.progress, kinds))
            kind = kinds[self._random.choice(len(kinds), p=shares / shares.sum())]
            work = partial(generate, kind, self._random.spawn(1)[0])
            self._question.ask(work, partial(self._set_made, kind))
        else:
            self.heading.name, self.tally.name = self.name, ""
            self.show_board(Board(_BLANK))
            if self.choice == MISTAKE:
                self.say(
                    "None of your mistakes is waiting.", [Link("Try other puzzles", "course.puzzles.mixed")]
                )
            else:
                self.say(
                    NOTHING_LEARNED,
                    [Link("Start the course", "learn"), Link("Try every kind", "course.puzzles.all")],
                )

    def _set_made(self, kind: PuzzleKind, position: Position) -> None:
        self._set(Puzzle(kind.value, position))

    def _set(self, puzzle: Puzzle, remark: str = "") -> None:
        self.puzzle, self.heading.name = puzzle, TITLES.get(puzzle.kind, "A puzzle")
        _show_tally(self.tally, self.progress, puzzle.kind)
        links = [
            Link(kind.topic.link_text, kind.topic.command) for kind in PuzzleKind if kind.value == puzzle.kind
        ]
        count, text = partial(_count, self.tally, self.progress, puzzle), with_task(remark, TASK)
        self.set_exercise(PuzzleExercise(self._tools, puzzle.position, text, count, links=links))


def _count(tally: Label, progress: Progress, puzzle: Puzzle, right: bool) -> None:
    progress.answer(puzzle, right)
    _show_tally(tally, progress, puzzle.kind)


def _show_tally(tally: Label, progress: Progress, kind: str) -> None:
    tally.name = f"{progress.right[kind]} solved" if progress.right[kind] else ""
