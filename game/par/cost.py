"""What it costs to clear a board with a given set of chords. Their order plays no part.

A chord is named by the square of its number. A *unit* of 3BV is a lone number or an opening, and an opening
is named by its first zero. Two chords are *linked* if they are neighbors or border the same opening: either
uncovers the other. So a *group* of linked chords needs only one click to begin it.
"""

from collections.abc import Collection, Iterable

from ..core.grid import Mask, Square, neighbors, squares_of
from ..core.measures import Terrain


class CostModel:
    def __init__(self, layout: Mask) -> None:
        self.terrain = terrain = Terrain(layout)
        first_zeros: dict[int, Square] = {}
        # The unit of each zero and lone number.
        self.unit_of = {square: square for square in squares_of(terrain.lone_numbers)}
        for zero in squares_of(terrain.zeros):
            self.unit_of[zero] = first_zeros.setdefault(terrain.opening_labels.item(zero), zero)
        self.units = set(self.unit_of.values())
        self.openings = set(first_zeros.values())
        # For each number: the flags that a chord on it needs, and the units that are then clear.
        self.mines_beside: dict[Square, set[Square]] = {}
        self.units_cleared: dict[Square, set[Square]] = {}
        self.shape = layout.shape
        for number in squares_of(~layout & ~terrain.zeros):
            around = [number, *neighbors(number, layout.shape)]
            self.mines_beside[number] = {near for near in around if layout[near]}
            self.units_cleared[number] = {self.unit_of[near] for near in around if near in self.unit_of}

    def clicks(self, chords: Collection[Square]) -> int:
        return len(chords) + len(self.flags(chords)) + len(self.groups(chords)) + len(self.units_left(chords))

    def flags(self, chords: Iterable[Square]) -> set[Square]:
        return {mine for chord in chords for mine in self.mines_beside[chord]}

    def units_left(self, chords: Iterable[Square]) -> set[Square]:
        return self.units.difference(*(self.units_cleared[chord] for chord in chords))

    def groups(self, chords: Iterable[Square]) -> list[list[Square]]:
        ungrouped = set(chords)
        bordering: dict[Square, list[Square]] = {}
        for chord in sorted(ungrouped):
            for opening in self.units_cleared[chord] & self.openings:
                bordering.setdefault(opening, []).append(chord)
        groups = []
        for first in sorted(ungrouped):
            if first in ungrouped:
                ungrouped.remove(first)
                groups.append(group := [first])
                for chord in group:
                    linked = neighbors(chord, self.shape)
                    for unit in self.units_cleared[chord]:
                        linked += bordering.pop(unit, [])
                    group += sorted(ungrouped.intersection(linked))
                    ungrouped.difference_update(linked)
        return groups
