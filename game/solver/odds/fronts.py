"""Split clues into the independent problems that they pose.

A *box* is the unknown squares that touch exactly the same clues; only how many mines it holds matters.
Its *signature* is an integer with a field of bits for each clue, holding one if the box touches it.
A *front* is the boxes that clues link together, in an order that keeps few clues half done at a time.
"""

from dataclasses import dataclass
from typing import NamedTuple

from .first_pass import Constraint

FIELD = 10  # the bits that each clue has in a box's signature and in a state of the sweep
SHORT_FRONT = 30  # clues; up to here any order is as quick as the best
LONGEST_FRONT = 1000  # clues; signatures grow with the front, so a longer one is not boxed at all


class FrontShape(NamedTuple):
    """The problem that a front poses, without its place on the board."""

    wanted: tuple[int, ...]  # per clue
    signatures: tuple[int, ...]  # per box
    sizes: tuple[int, ...]  # per box


@dataclass(slots=True)
class Front:
    clues: list[Constraint]
    boxes: list[list[int]]
    shape: FrontShape


def split(clues: list[Constraint]) -> list[Front]:
    touching: dict[int, list[int]] = {}  # for each cell, the indices of its clues
    for index, (cells, _) in enumerate(clues):
        for cell in cells:
            if cell in touching:
                touching[cell].append(index)
            else:
                touching[cell] = [index]
    fronts = []
    waiting = [True] * len(clues)
    for start in range(len(clues)):
        if waiting[start]:
            order, signatures = _walk(start, clues, touching, waiting)
            if SHORT_FRONT < len(order) <= LONGEST_FRONT:
                order = _narrow_order(order[-1], clues, touching)  # a walk ends at an end of the front
                signatures = _signatures([clues[index] for index in order])
            fronts.append(_boxed([clues[index] for index in order], signatures))
    return fronts


def _walk(
    start: int, clues: list[Constraint], touching: dict[int, list[int]], waiting: list[bool]
) -> tuple[list[int], dict[int, int]]:
    """The clues linked to `start`, nearest first, and the signatures of their cells."""
    order, field = [start], 1
    signatures: dict[int, int] = {}
    waiting[start] = False
    for index in order:
        for cell in clues[index][0]:
            if cell in signatures:
                signatures[cell] += field
                continue
            signatures[cell] = field
            for other in touching[cell]:
                if waiting[other]:
                    waiting[other] = False
                    order.append(other)
        field = field << FIELD if len(order) <= LONGEST_FRONT else 0
    return order, signatures


def _narrow_order(start: int, clues: list[Constraint], touching: dict[int, list[int]]) -> list[int]:
    """Of the clues begun, always finish the one that begins the fewest others.

    The states of a sweep multiply with every clue that is half done, and a walk begins all branches at once.
    """

    def linked(index: int) -> set[int]:
        return {other for cell in clues[index][0] for other in touching[cell]} - seen

    order, seen = [], {start}
    begun = {start: linked(start)}  # each with the clues that finishing it would begin
    while begun:
        order.append(min(begun, key=lambda index: len(begun[index])))
        if fresh := begun.pop(order[-1]):
            seen |= fresh
            for others in begun.values():
                others -= fresh
            begun.update({index: linked(index) for index in sorted(fresh)})
    return order


def _signatures(clues: list[Constraint]) -> dict[int, int]:
    signatures: dict[int, int] = {}
    for index, (cells, _) in enumerate(clues):
        for cell in cells:
            signatures[cell] = signatures.get(cell, 0) | 1 << FIELD * index
    return signatures


def _boxed(clues: list[Constraint], signatures: dict[int, int]) -> Front:
    if len(clues) > LONGEST_FRONT:
        return Front(clues, [], FrontShape((), (), ()))
    boxes: dict[int, list[int]] = {}
    for cell, signature in signatures.items():
        if signature in boxes:
            boxes[signature].append(cell)
        else:
            boxes[signature] = [cell]
    shape = FrontShape(tuple([wanted for _, wanted in clues]), tuple(boxes), tuple(map(len, boxes.values())))
    return Front(clues, list(boxes.values()), shape)
