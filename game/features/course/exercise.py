"""An *exercise* is one board with something to do on it. It speaks for itself, and never holds its screen."""

from collections.abc import Callable
from typing import NamedTuple

from ...coach.slides import Slide
from ...coach.wording.hints import OPEN_IT
from ...core.board import Board
from ...core.grid import Square
from ...core.moves import Move
from ...core.text import tr
from ...jobs.jobs import Jobs
from ...shell.walkthrough import Walkthrough
from ...ui.widgets.message import Link, Say

NEXT = Link(tr("Next (N)"), "course.next")
SHOW_ME = Link(tr("Show me (H)"), "course.hint")
USE_A_CHORD = tr(
    "Here, open squares only with chords. Flag a number's mines, then double-click the number, "
    "hold a finger on it, or press Enter on it."
)
CHORD_IT = tr("Once the outlined number's mines are flagged, chord it to open what is left around it.")


class Tools(NamedTuple):
    jobs: Jobs
    say: Say
    play_sound: Callable[[str], None]


class Exercise:
    def __init__(self, tools: Tools, board: Board) -> None:
        self.board = board
        self.finished = False  # nothing is left but to go on
        self._say, self._play_sound = tools.say, tools.play_sound
        self._slides = Walkthrough(tools.jobs, tools.say, "course.hint", "H")

    def introduce(self) -> None:
        raise NotImplementedError

    def make(self, move: Move) -> None:
        raise NotImplementedError

    def explain(self, near: Square) -> None:
        raise NotImplementedError

    def dismiss(self) -> None:
        self._slides.dismiss()


def for_chords(slides: list[Slide]) -> list[Slide]:
    """A hint ends by asking for a click, which an exercise in chords does not take."""
    *reasons, last = slides
    return [*reasons, Slide(CHORD_IT, reasons[-1].highlights)] if last.text == OPEN_IT else slides
