"""All that the coach says, one module for each subject.

A text is read beside the board: its clues are *outlined*, the mines that it proves are *crossed*, the safe
squares are *ticked*, and the squares where a mine is known to lie, but not on which, are *dotted*. Two clues
that are compared are *lettered*. So it says "number A" and "the ticked square", and gives no coordinates.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.grid import Square
from ...core.highlights import Highlights
from ...core.text import sentences
from ...solver.proof.patterns import Pattern

LONGEST_TEXT = 156  # that is shown at one time, in English


class Stage(NamedTuple):
    """One thought of a step that takes several."""

    text: str
    marks: Highlights


class Step(NamedTuple):
    reason: str
    sequel: str = ""  # a second thought, which a small window shows by itself
    clues: Sequence[Square] = ()
    uses_mine_count: bool = False
    safe: Sequence[Square] = ()
    mines: Sequence[Square] = ()
    dotted: Sequence[Square] = ()
    pattern: Pattern | None = None
    remaining: Sequence[tuple[Square, int]] = ()  # what is left of the clues that earlier mines reduce
    stages: Sequence[Stage] = ()  # if there are any, the window shows these, and the text sums them up
    lettered: Sequence[Square] = ()

    @property
    def text(self) -> str:
        return sentences(self.reason, self.sequel)


def percent(chance: float) -> str:
    """A chance in whole percent, which is 0 or 100 only if it is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
