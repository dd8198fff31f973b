"""What can be said under the board."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from ...core.highlights import NO_HIGHLIGHTS, Highlights
from ...core.text import changed, joined, sentences, tr

TASK = "» "  # begins a line that says what to do, which stands out. Within a line it ends a quotation


class Link(NamedTuple):
    """One with a note is shown as a *tile*."""

    text: str
    command: str  # its id
    note: str = ""
    symbol: str = ""
    dismissal: str = ""  # the command of a cross in the tile's corner


class Headline(NamedTuple):
    text: str
    tone: Literal["won", "record", "lost"]


class Message(NamedTuple):
    """One with a headline is shown as a *card*, whose links are buttons."""

    text: str = ""
    links: Sequence[Link] = ()
    highlights: Highlights = NO_HIGHLIGHTS  # the squares that it speaks of
    warning: bool = False
    headline: Headline | None = None

    @property
    def words(self) -> str:
        text = self.text and changed(_without_task_marks, self.text)
        return sentences(tr("{headline}.", headline=self.headline.text), text) if self.headline else text


def task(text: str) -> str:
    """It belongs at the start of a line."""
    return joined("", [TASK, text])


def run_together(text: str) -> str:
    """Without its line breaks, but for that before a task."""
    return joined("\n", (sentences(*part.split("\n")) for part in re.split(f"\n(?={TASK})", text)))


def _without_task_marks(text: str) -> str:
    return "\n".join(line.removeprefix(TASK) for line in text.split("\n"))


class Say(Protocol):
    """A screen's `say`, which is all that its helpers get of it."""

    def __call__(
        self,
        text: str,
        links: Sequence[Link] = ...,
        highlights: Highlights = ...,
        *,
        warning: bool = ...,
        headline: Headline | None = ...,
    ) -> None: ...
