"""Asking the coach for an explanation, and showing it one slide at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..coach import jobs
from ..core.grid import Square
from ..core.position import Position
from ..jobs.jobs import Question, Worker
from ..ui.widgets.message_area import Link, Say

if TYPE_CHECKING:
    from ..coach.slides import Slide


def report_no_answer(say: Say, cause: str) -> None:
    say(f"The coach has no answer: {cause}.", warning=True)


class Walkthrough:
    def __init__(self, worker: Worker, say: Say, command: str, key: str = "") -> None:
        """`command` is the one that goes on to the next slide, and `key` its shortcut."""
        self._question, self._say, self._command, self._key = Question(worker), say, command, key
        self._slides: list[Slide] = []
        self._links: Sequence[Link] = ()
        self._shown = 0

    @property
    def pending(self) -> bool:
        return self._question.pending

    def hint(
        self,
        position: Position,
        near: Square,
        links: Sequence[Link] = (),
        reword: Callable[[list[Slide]], list[Slide]] = list,
    ) -> None:
        self.ask(partial(jobs.advise, position, near), links, reword)

    def ask(
        self,
        work: Callable[[], list[Slide]],
        links: Sequence[Link] = (),
        reword: Callable[[list[Slide]], list[Slide]] = list,
    ) -> None:
        self.dismiss()
        self._question.ask(
            work, lambda slides: self.show(reword(slides), links), partial(report_no_answer, self._say)
        )

    def show(self, slides: list[Slide], links: Sequence[Link] = ()) -> None:
        self._slides, self._links, self._shown = slides, links, -1
        self.advance()

    def advance(self) -> bool:
        """Show the next slide, or after the last the first again. Return whether there are any."""
        if self._slides:
            self._shown = (self._shown + 1) % len(self._slides)
            text, highlights, onward = self._slides[self._shown]
            more = Link(f"{onward} ({self._key})" if self._key else onward, self._command)
            self._say(text, [more][: len(self._slides) - 1 - self._shown] + list(self._links), highlights)
        return bool(self._slides)

    def dismiss(self) -> None:
        self._question.cancel()
        self._slides = []
