"""The ways into the course and Practice, from the game and from each other."""

from functools import partial

from ...shell.services import Services
from ...shell.shell import Shell
from ...shell.switcher import Switcher
from ...ui.command import Command, Menu
from . import course_screen, practice_screen
from .topics import Topic


class CourseCommands:
    def __init__(self, shell: Shell, services: Services, screens: Switcher) -> None:
        self._shell, self._services, self._screens = shell, services, screens

    def items(self) -> list[Command | Menu]:
        def chapter(topic: Topic) -> Command:
            return Command(topic.command, topic.title, partial(self.show_course, topic))

        return [
            Menu(
                "Co&urse",
                Command("course", "&Continue", self.go_on),
                Command("course.list", "&List of Chapters…", self._list_chapters),
                unlisted=[*map(chapter, Topic)],  # for the coach's links
            ),
            Command("practice", "&Practice", self.practice),
        ]

    def go_on(self) -> None:
        """From where the player was. With nothing left to do, they choose a chapter."""
        if (screen := self.show_course()).all_finished:
            screen.list_chapters()

    def _list_chapters(self) -> None:
        current = self._screens.current
        (current if isinstance(current, course_screen.CourseScreen) else self.show_course()).list_chapters()

    def show_course(self, topic: Topic | None = None) -> "course_screen.CourseScreen":
        screen = course_screen.CourseScreen(self._shell, self._services, self.items(), topic)
        self._screens.show(screen)
        return screen

    def practice(self, choice: str = "") -> None:
        screen = practice_screen.PracticeScreen(self._shell, self._services, self.items()[:1])
        self._screens.show(screen)
        if choice:
            screen.choose(choice)
