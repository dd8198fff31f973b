"""The course: the pages of each chapter in turn, from where the player was."""

from functools import partial

import pygame

from ...core.moves import Move
from ...core.text import tr, tr_in
from ...shell.board_screen import BoardScreen, command_button
from ...shell.menus import offered
from ...shell.shell import Shell
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.geometry import Size
from ...ui.system.input import Input, InputKind
from ...ui.theme import Theme
from ...ui.widgets.controls import Label
from ...ui.widgets.layout import Column, Row, Spring
from ...ui.widgets.message import Link
from .chapters import ChapterPage, PuzzlePage, ShowPage, chapters
from .dialogs import ChaptersDialog
from .exercise import Exercise, Tools
from .guided import Guided
from .progress import CourseProgress
from .puzzle import PuzzleExercise
from .topics import Topic
from .whole_game import WholeGame

TOPICS = list(Topic)
NEXT_CHAPTER = [Link(tr("Next chapter (N)"), "course.next"), Link(tr("Play a real game"), "beginner")]
REAL_GAMES = [Link(tr("Play Beginner"), "beginner")]
USUAL_SIZE = 312, 520  # of a screen whose text has the usual size
MOST_GROWTH, GROWTH_STEP = 2, 1 / 12  # a step is one pixel of the font


class CourseScreen(BoardScreen):
    name = tr("Course")

    def __init__(self, shell: Shell, topic: Topic | None) -> None:
        """It opens at the start of the `topic`, or else where the player was."""
        self.heading, self.tally = Label(self.name, "bold"), Label()
        self.heading.stretches = True
        button = partial(command_button, shell)
        turning = (
            button(tr_in("to the page before", "Back"), "course.back"),
            button(tr("Next"), "course.next"),
        )
        controls = Row(
            button(tr("Chapters"), "chapters"), Spring(), *turning, button(tr("Close"), "close"), gap=3
        )
        strip = Column(controls, Row(self.heading, self.tally, gap=4), gap=3)
        super().__init__(shell, strip, "course.start_again")
        self._tools = Tools(shell.services.jobs, self.say, shell.play_sound)
        self._largest: Size = (0, 0)
        self.progress = CourseProgress(self.services.database)
        self.topic, self.page_number = TOPICS[0], 0
        self.exercise: Exercise = self._exercise_for(self.page)
        if topic:
            self.turn_to(topic, 0)
        else:
            self.resume(next((each for each in TOPICS if self.progress.is_current(each.number)), TOPICS[0]))

    @property
    def page(self) -> ChapterPage:
        return chapters()[self.topic][self.page_number]

    @property
    def all_finished(self) -> bool:
        return all(self.progress.has(topic.value, "finished") for topic in TOPICS)

    def menu(self) -> Menu:
        return Menu(
            tr_in("the title of the course's menu", "&Learn"),
            Command("course.next", tr("&Next"), self.go_on, ["N"]),
            Command("course.hint", tr("Sho&w Me"), self._explain, ["H", "W"]),
            Command(
                "course.back",
                tr("&Back"),
                self.go_back,
                ["B"],
                lambda: self.page_number or self.topic.number > 1,
            ),
            Command("course.start_again", tr("&Start This Board Again"), self._start_again),
            SEPARATOR,
            *offered(self.shell, "course"),
        )

    def list_chapters(self) -> None:
        self.shell.open(ChaptersDialog(self.progress, self.topic, self.resume))

    def resume(self, topic: Topic) -> None:
        self.turn_to(topic, self.progress.page(topic.value, len(chapters()[topic])))

    def turn_to(self, topic: Topic, page_number: int) -> None:
        self.topic, self.page_number = topic, page_number
        self.progress.go_to(topic.number, topic.value, page_number)
        self.heading.name = topic.heading
        self.tally.name = tr("{done} of {all}", done=page_number + 1, all=len(chapters()[topic]))
        self.leave()
        self.exercise = self._exercise_for(self.page)
        self.show_board(self.exercise.board)
        self.exercise.introduce()

    def go_on(self) -> None:
        if self.page_number + 1 < len(chapters()[self.topic]):
            self.turn_to(self.topic, self.page_number + 1)
            if not isinstance(self.page, ShowPage):  # here, since Back comes to a chapter by its end
                self.progress.reach(self.topic.value, "taught")
        elif self.topic is TOPICS[-1]:
            self.list_chapters()
        else:
            self.turn_to(TOPICS[self.topic.number], 0)

    def go_back(self) -> None:
        if self.page_number:
            self.turn_to(self.topic, self.page_number - 1)
        else:
            before = TOPICS[self.topic.number - 2]
            self.turn_to(before, len(chapters()[before]) - 1)

    def make(self, move: Move) -> None:
        """The page after a task goes on with the same board, so it needs no asking for."""
        self.exercise.make(move)
        self.animate(move)
        if isinstance(self.exercise, Guided) and self.exercise.page.moves and self.exercise.finished:
            self.go_on()

    def handle(self, event: Input) -> bool:
        on_board = self.form.focus is self.input or not self.form.shows_focus
        if event.kind is InputKind.KEY and event.key == "Enter" and on_board and self.exercise.finished:
            self.go_on()
            return True
        return super().handle(event)

    def leave(self) -> None:
        self.exercise.dismiss()

    def wanted_size(self, limit: Size) -> Size:
        """It never shrinks, so the buttons stay under the hand from one board to the next."""
        width, height = super().wanted_size(limit)
        self._largest = max(width, self._largest[0]), max(height, self._largest[1])
        return self._largest

    def arrange(
        self, theme: Theme, rect: pygame.Rect, window: pygame.Rect, beside_menus: pygame.Rect
    ) -> None:
        """The words are the lesson, so they grow with the window as the squares do."""
        room = min(rect.width / theme.px(USUAL_SIZE[0]), rect.height / theme.px(USUAL_SIZE[1]), MOST_GROWTH)
        if (growth := room // GROWTH_STEP * GROWTH_STEP) > 1:
            theme = theme.enlarged(growth)
        super().arrange(theme, rect, window, beside_menus)

    def _explain(self) -> None:
        self.exercise.explain(self.input.cursor)

    def _start_again(self) -> None:
        """The face gives a new board. A game that a page shows as ended has none but the next page's."""
        if isinstance(self.page, ShowPage) and self.board.over:
            self.go_on()
        else:
            self.turn_to(self.topic, self.page_number)

    def _exercise_for(self, page: ChapterPage) -> Exercise:
        if isinstance(page, ShowPage):
            return Guided(self._tools, page)
        if isinstance(page, PuzzlePage):
            position = page.setup.board().position()
            return PuzzleExercise(self._tools, position, page.text, chords_only=page.chords_only)
        setup = page.setups[self.services.random.integers(len(page.setups))]
        onward = REAL_GAMES if self.topic is TOPICS[-1] else NEXT_CHAPTER
        return WholeGame(self._tools, page, setup, partial(_finish, self.progress, self.topic), onward)


def _finish(progress: CourseProgress, topic: Topic) -> None:
    """A player who leaves now comes back to the next chapter that they have yet to finish."""
    progress.reach(topic.value, "finished")
    progress.go_to(topic.number, topic.value, 0)
    for later in TOPICS[topic.number :] + TOPICS[: topic.number]:
        if not progress.has(later.value, "finished"):
            progress.go_to(later.number, later.value, progress.page(later.value, len(chapters()[later])))
            return
