"""How far the player has come in the course. Each fact is a row of `settings`, and grows with progress."""

import contextlib
import json
from typing import Literal

from ...storage.database import Database
from ...storage.settings import save_setting

Milestone = Literal["taught", "finished"]  # the idea has been shown; the game has been played through


class CourseProgress:
    """A stored value that makes no sense counts as none."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._values: dict[str, object] = {}
        for name, text in database.query("SELECT name, value FROM settings WHERE name LIKE 'course.%'"):
            with contextlib.suppress(TypeError, ValueError, RecursionError):
                self._values[name] = json.loads(text)

    def is_current(self, chapter: int) -> bool:
        return self._values.get("course.chapter") == chapter

    def page(self, topic: str, pages: int) -> int:
        page = self._values.get(f"course.{topic}.page")
        return page if isinstance(page, int) and 0 <= page < pages else 0

    def has(self, topic: str, milestone: Milestone) -> bool:
        return self._values.get(f"course.{topic}.{milestone}") is True

    def go_to(self, chapter: int, topic: str, page: int) -> None:
        self._store("course.chapter", chapter)
        self._store(f"course.{topic}.page", page)

    def reach(self, topic: str, milestone: Milestone) -> None:
        self._store(f"course.{topic}.{milestone}", True)

    def _store(self, name: str, value: object) -> None:
        if self._values.get(name) != value:
            self._values[name] = value
            save_setting(self._database, name, value)
