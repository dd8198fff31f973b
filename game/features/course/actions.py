"""The ways into the course."""

from ...shell.shell import Shell
from .course_screen import CourseScreen
from .topics import Topic


def go_on(shell: Shell) -> None:
    """From where the player was. With nothing left to do, they choose a chapter."""
    shell.screens.show(screen := CourseScreen(shell, None))
    if screen.all_finished:
        screen.list_chapters()


def list_chapters(shell: Shell) -> None:
    if not isinstance(screen := shell.screens.current, CourseScreen):
        shell.screens.show(screen := CourseScreen(shell, None))
    screen.list_chapters()


def show_chapter(shell: Shell, topic: str) -> None:
    shell.screens.show(CourseScreen(shell, Topic(topic)))
