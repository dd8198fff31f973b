"""How a text points at clues: by name, and by the marks that go with it."""

from collections.abc import Iterable

from ...core.grid import Square
from ...core.plural import fill
from ...solver.proof.deductions import Clue, Facts
from ...solver.proof.proofs import ClueMap

_NAMES = {  # at the start of a sentence, and within one
    None: ("The {number}", "the {number}"),
    "left": ("The left {number}", "the left {number}"),
    "right": ("The right {number}", "the right {number}"),
    "upper": ("The upper {number}", "the upper {number}"),
    "lower": ("The lower {number}", "the lower {number}"),
}


def names(clue: Clue, other: Clue, clue_map: ClueMap) -> list[str]:
    """A clue's number, with its side if the other shows the same."""
    (row, column), (other_row, other_column) = clue_map.square(clue.cell), clue_map.square(other.cell)
    if clue.number != other.number:
        side = None
    elif abs(column - other_column) >= abs(row - other_row):
        side = "left" if column < other_column else "right"
    else:
        side = "upper" if row < other_row else "lower"
    return [fill(name, number=clue.number) for name in _NAMES[side]]


def squares(cells: Iterable[int], clue_map: ClueMap) -> list[Square]:
    return [clue_map.square(cell) for cell in sorted(cells)]


def remaining(clues: list[Clue], facts: Facts, clue_map: ClueMap) -> list[tuple[Square, int]]:
    """What is left of each number that the mines among the facts reduce."""
    left = [(clue, clue.wants(facts)) for clue in sorted(clues)]
    return [(clue_map.square(clue.cell), wants) for clue, wants in left if 0 <= wants < clue.number]
