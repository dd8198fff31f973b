"""The squares that a message speaks of, by the mark that each is given."""

from collections.abc import Sequence
from typing import NamedTuple

from .grid import Square

LETTERS = "AB"


class Highlights(NamedTuple):
    """Each kind has a shape as well as a color."""

    clues: Sequence[Square] = ()  # outlined
    safe: Sequence[Square] = ()  # ticked
    mines: Sequence[Square] = ()  # crossed
    earlier_mines: Sequence[Square] = ()  # lightly crossed: proved by an earlier step
    noted: Sequence[Square] = ()  # a diamond: the move or square in question
    earlier_safe: Sequence[Square] = ()  # lightly ticked
    dotted: Sequence[Square] = ()  # a mine lies among these
    best: Sequence[Square] = ()  # a star: the best guess
    remaining: Sequence[tuple[Square, int]] = ()  # a small figure: the mines that a number has left to find
    supposed: Sequence[tuple[Square, bool]] = ()  # a circled cross if it would be a mine, or a circled tick
    earlier_supposed: Sequence[tuple[Square, bool]] = ()  # the same, small
    lettered: Sequence[Square] = ()  # clues that a text calls by the `LETTERS`

    @property
    def squares(self) -> list[Square]:
        """Those to bring into view, with the conclusion first. The move in question may be far from it."""
        supposed = [square for square, _ in self.supposed]
        return [*self.safe, *self.mines, *self.best, *supposed, *self.clues, *self.dotted] or [*self.noted]


NO_HIGHLIGHTS = Highlights()
