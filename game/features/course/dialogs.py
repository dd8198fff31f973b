"""The list of chapters, and how far the player has come in each."""

from collections.abc import Callable

from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.table import Field, Table
from .chapters import chapters
from .progress import CourseProgress
from .topics import Topic


class ChaptersDialog(Dialog):
    def __init__(
        self, progress: CourseProgress, current: Topic, open_chapter: Callable[[Topic], None]
    ) -> None:
        self.rows = rows = [(f"{topic.number}. {topic.title}", _state(progress, topic)) for topic in Topic]
        self._open_chapter = open_chapter
        fields = [Field("Chapter", 5), Field("Progress", 2)]
        self.table = Table("Chapters", fields, rows.__getitem__, lines=len(rows))
        self.table.fill(len(rows), current.number - 1)
        self.table.on_open = self._open
        finished = sum(progress.has(topic.value, "finished") for topic in Topic)
        summary = Label(f"{finished} of {len(rows)} finished. Take them in any order.")
        buttons = [Button("Open", self._open), Button("Close", self.close)]
        super().__init__("Course", [self.table, summary], buttons, 270)
        self.form.focus = self.table

    def _open(self) -> None:
        self.close()
        self._open_chapter(list(Topic)[self.table.selected])


def _state(progress: CourseProgress, topic: Topic) -> str:
    if progress.has(topic.value, "finished"):
        return "Finished"
    pages = len(chapters()[topic])
    return f"Page {page + 1}" if (page := progress.page(topic.value, pages)) else ""
