"""Split clues into the independent problems that they pose.

A *box* is the unknown squares that touch exactly the same clues; only how many mines it holds matters.
Its *signature* is an integer with a field of bits for each clue, holding one if the box touches it.
A *front* is the boxes that clues link together, in an order that keeps few clues half done at a time.
"""

from dataclasses import dataclass

from .first_pass import Constraint

FIELD = 10  # the bits that each clue has in a box's signature and in a state of the sweep
SHORT_FRONT = 30  # clues; up to here any order is as quick as the best
LONGEST_FRONT = 1000  # clues; signatures grow with the front, so a longer one is not boxed at all


# The problem that a front poses, without its place: what each clue wants, each box's signature, and its size.
FrontShape = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


@dataclass(slots=True)
class Front:
    clues: list[Constraint]
    shape: FrontShape
    boxes: list[list[int]]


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
            fronts.append(_front([clues[index] for index in order], signatures))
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


def _front(clues: list[Constraint], signatures: dict[int, int]) -> Front:
    if len(clues) > LONGEST_FRONT:
        return Front(clues, ((), (), ()), [])
    return Front(clues, *boxed([wanted for _, wanted in clues], signatures))


def boxed(wanted: list[int], signatures: dict[int, int]) -> tuple[FrontShape, list[list[int]]]:
    """A front's shape and boxes, from what each clue wants and the signature of each cell."""
    boxes: dict[int, list[int]] = {}
    for cell, signature in signatures.items():
        if signature in boxes:
            boxes[signature].append(cell)
        else:
            boxes[signature] = [cell]
    return (tuple(wanted), tuple(boxes), tuple(map(len, boxes.values()))), list(boxes.values())
