"""The list of chapters, and how far the player has come in each."""

from collections.abc import Callable

from ...core.text import tr, tr_in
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
        self.rows = rows = [(topic.heading, _state(progress, topic)) for topic in Topic]
        self._open_chapter = open_chapter
        fields = [Field(tr("Chapter"), 5), Field(tr("Progress"), 2)]
        self.table = Table(tr("Chapters"), fields, rows.__getitem__, lines=len(rows))
        self.table.fill(len(rows), current.number - 1)
        self.table.on_open = self._open
        finished = sum(progress.has(topic.value, "finished") for topic in Topic)
        tally = tr("Finished: {done} of {all}. Take them in any order.", done=finished, all=len(rows))
        buttons = [Button(tr_in("a chosen chapter", "Open"), self._open), Button(tr("Close"), self.close)]
        super().__init__(tr("Course"), [self.table, Label(tally)], buttons, 270)
        self.form.focus = self.table

    def _open(self) -> None:
        self.close()
        self._open_chapter(list(Topic)[self.table.selected])


def _state(progress: CourseProgress, topic: Topic) -> str:
    if progress.has(topic.value, "finished"):
        return tr_in("of a chapter", "Finished")
    pages = len(chapters()[topic])
    return tr("Page {page}", page=page + 1) if (page := progress.page(topic.value, pages)) else ""
