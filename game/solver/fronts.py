"""Split clues into the independent problems that they pose.

A *box* is the unknown squares that touch exactly the same clues; only how many mines it holds matters.
A *front* is the boxes that clues link together, in an order that keeps few clues half done at a time.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .survey import Clue

FIELD = 10  # the bits that each clue has in a box's signature and in a state of the sweep
SHORT_FRONT = 8  # clues; up to here any order is as quick as the best
LONGEST_FRONT = 1500  # clues; signatures grow with the front, so a longer one is not boxed at all

Shape = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


class Front(NamedTuple):
    clues: list[Clue]
    boxes: list[list[int]]
    # Each clue's wanted mines, each box's signature and each box's size: the problem without its place.
    shape: Shape


def split(clues: Iterable[Clue]) -> list[Front]:
    touching: dict[int, list[Clue]] = {}
    for clue in dict.fromkeys(clues):
        for cell in clue[0]:
            if cell in touching:
                touching[cell].append(clue)
            else:
                touching[cell] = [clue]
    fronts = []
    placed: set[int] = set()
    for cell, (start, *_) in touching.items():
        if cell not in placed:
            linked = _walk(start, touching, placed)
            if SHORT_FRONT < len(linked) <= LONGEST_FRONT:
                linked = _walk(linked[-1], touching, set())  # a walk ends at an end: go along from there
            fronts.append(_boxed(linked))
    return fronts


def _walk(start: Clue, touching: dict[int, list[Clue]], placed: set[int]) -> list[Clue]:
    """The clues linked to `start`, nearest first. Their cells are added to `placed`."""
    linked, seen = [start], {start}
    for cells, _ in linked:
        for cell in cells:
            if cell not in placed:
                placed.add(cell)
                for clue in touching[cell]:
                    if clue not in seen:
                        seen.add(clue)
                        linked.append(clue)
    return linked


def _boxed(clues: list[Clue]) -> Front:
    """Group the cells by *signature*, which has a one in the field of each clue that the cell touches."""
    if len(clues) > LONGEST_FRONT:
        return Front(clues, [], ((), (), ()))
    signatures: dict[int, int] = {}
    field = 1
    for cells, _ in clues:
        for cell in cells:
            signatures[cell] = signatures.get(cell, 0) + field
        field <<= FIELD
    boxes: dict[int, list[int]] = {}
    for cell, signature in signatures.items():
        if signature in boxes:
            boxes[signature].append(cell)
        else:
            boxes[signature] = [cell]
    shape = tuple([wanted for _, wanted in clues]), tuple(boxes), tuple(map(len, boxes.values()))
    return Front(clues, list(boxes.values()), shape)
