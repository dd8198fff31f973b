"""Asking the coach for an explanation, and showing it one slide at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ..core.grid import Square
from ..core.position import Position
from ..core.text import joined
from ..jobs.jobs import Jobs, Question
from ..lazy import at_first_use
from ..ui.widgets.message import Link, Say

with at_first_use():
    from ..coach import questions, slides


class Walkthrough:
    def __init__(self, jobs: Jobs, say: Say, command: str, key: str = "") -> None:
        """`command` is the one that goes on to the next slide, and `key` its shortcut."""
        self._question, self._say, self._command, self._key = Question(jobs), say, command, key
        self._slides: list[slides.Slide] = []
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
        reword: Callable[[list[slides.Slide]], list[slides.Slide]] = list,
    ) -> None:
        self.ask(partial(questions.advise, position, near), links, reword)

    def ask(
        self,
        work: Callable[[], list[slides.Slide]],
        links: Sequence[Link] = (),
        reword: Callable[[list[slides.Slide]], list[slides.Slide]] = list,
    ) -> None:
        self.dismiss()
        self._question.ask(work, lambda found: self.show(reword(found), links))

    def show(self, shown: list[slides.Slide], links: Sequence[Link] = ()) -> None:
        self._slides, self._links, self._shown = shown, links, -1
        self.advance()

    def advance(self) -> bool:
        """Show the next slide, or after the last the first again. Return whether there are any."""
        if self._slides:
            self._shown = (self._shown + 1) % len(self._slides)
            text, highlights, onward = self._slides[self._shown]
            more = Link(joined(" ", [onward, f"({self._key})"]) if self._key else onward, self._command)
            self._say(text, [more][: len(self._slides) - 1 - self._shown] + list(self._links), highlights)
        return bool(self._slides)

    def dismiss(self) -> None:
        self._question.cancel()
        self._slides = []
