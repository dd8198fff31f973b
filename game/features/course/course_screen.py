"""The course: the pages of each chapter in turn, from where the player was."""

from functools import partial

from ...core.moves import Move
from ...shell.board_screen import command_button
from ...shell.menus import offered
from ...shell.shell import Shell
from ...ui.command import SEPARATOR, Command, Menu
from ...ui.widgets.message import Link
from .answers import Progress, Puzzle
from .chapters import ChapterPage, PuzzlePage, ShowPage, chapters
from .dialogs import ChaptersDialog
from .exercise import Exercise
from .exercise_screen import ExerciseScreen
from .guided import Guided
from .progress import CourseProgress
from .puzzle import PuzzleExercise
from .topics import Topic
from .whole_game import WholeGame

TOPICS = list(Topic)
NEXT_CHAPTER = [Link("Next chapter (N)", "course.next"), Link("Play a real game", "beginner")]
REAL_GAMES = [Link("Play Beginner", "beginner"), Link("Practice", "practice")]


class CourseScreen(ExerciseScreen):
    name = "Course"

    def __init__(self, shell: Shell, topic: Topic | None) -> None:
        """It opens at the start of the `topic`, or else where the player was."""
        buttons = [
            command_button(shell, "Chapters", "chapters"),
            command_button(shell, "Back", "course.back"),
        ]
        super().__init__(shell, buttons, "course.start_again")
        self.progress, self._answers = (
            CourseProgress(self.services.database),
            Progress(self.services.database),
        )
        self.topic, self.page_number = TOPICS[0], 0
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
            "&Learn",
            *self.exercise_commands(),
            Command(
                "course.back", "&Back", self.go_back, ["B"], lambda: self.page_number or self.topic.number > 1
            ),
            Command("course.start_again", "&Start This Board Again", self._start_again),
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
        self.heading.name = f"{topic.number}. {topic.title}"
        self.tally.name = f"{page_number + 1} of {len(chapters()[topic])}"
        self.set_exercise(self._exercise_for(self.page))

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
        super().make(move)
        if isinstance(self.exercise, Guided) and self.exercise.page.moves and self.exercise.finished:
            self.go_on()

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
            count = partial(self._answers.answer, Puzzle(page.kind, position)) if page.kind else None
            return PuzzleExercise(self._tools, position, page.text, count, chords_only=page.chords_only)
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
