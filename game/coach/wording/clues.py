"""How a text points at clues: by the marks that go with it."""

from collections.abc import Iterable

from ...core.grid import Square
from ...core.highlights import LETTERS
from ...solver.proof.deductions import Clue, Facts
from ...solver.proof.proofs import ClueMap


def letter(clue: Clue, other: Clue) -> str:
    """Two clues are lettered in reading order."""
    return LETTERS[clue.cell > other.cell]


def squares(cells: Iterable[int], clue_map: ClueMap) -> list[Square]:
    return [clue_map.square(cell) for cell in sorted(cells)]


def remaining(clues: list[Clue], facts: Facts, clue_map: ClueMap) -> list[tuple[Square, int]]:
    """What is left of each number that the mines among the facts reduce."""
    left = [(clue, clue.wants(facts)) for clue in sorted(clues)]
    return [(clue_map.square(clue.cell), wants) for clue, wants in left if 0 <= wants < clue.number]
